import { createWorld } from 'fourbeat';
import { createRecorder } from 'fourbeat/replay';
import { expect, test } from 'vitest';
import { garbageOf } from '../garbage.js';
import { scene } from './game.js';

const CALLS = 2000;

/** The least garbage of several tries, since code makes some until the engine has compiled it. */
function leastGarbage(call) {
  let least = Infinity;
  for (let attempt = 0; attempt < 30 && least >= 4 * CALLS; attempt++) {
    const made = garbageOf(() => {
      for (let i = 0; i < CALLS; i++) call();
    });
    least = Math.min(least, made);
  }
  return least / CALLS;
}

test('recording an ordinary tick makes no object', async () => {
  const recorder = await createRecorder({ scene, update() {} }, { players: 2, hashEvery: 1e6 });
  const inputs = [[1, 2], Int32Array.of(3, -4)];
  expect(leastGarbage(() => recorder.step(inputs))).toBeLessThan(4);
});

test('a snapshot into a buffer that is reused makes no object', async () => {
  const world = await createWorld(scene);
  world.step(30);
  const saved = world.snapshot();
  expect(leastGarbage(() => world.snapshot(saved))).toBeLessThan(4);
});
