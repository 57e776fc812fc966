// Free particles keep the bits of 0.1.0, so that its replays of them stay valid.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createWorld } from 'fourbeat';
import { createPlayer, verifyReplay } from 'fourbeat/replay';
import { beforeAll, expect, test } from 'vitest';
import { buildRelease } from './release.js';

const points = Array.from({ length: 300 }, (_, i) => [i * 0.07 - 10, 0.3 * Math.sin(i * 0.4)]);
const room = {
  walls: { shape: 'box', center: [0, 2], size: [6, 4], container: true },
  ball: { shape: 'circle', center: [1, 2], radius: 0.4 },
  ramp: { shape: 'segment', a: [-2, 1], b: [-1, 2] },
};
const mill = {
  floor: { shape: 'plane', point: [0, 0], normal: [0, 1] },
  sail: { shape: 'capsule', a: [1, 2], b: [3, 2], radius: 0.1, spin: 2 },
};

let release;
beforeAll(async () => {
  release = await import(pathToFileURL(join(await buildRelease(), 'dist/index.js')));
});

test.each([
  ['a chain', { ground: { shape: 'chain', points } }, 0.02],
  ['a furnished room', room, 0],
  ['a mill', mill, 0],
])('a fountain over %s has the hash that it had in 0.1.0', async (_, colliders, radius) => {
  const jet = { position: [0, 1], rate: 3000, speed: [3, 9], angle: [0.5, 2.6], lifetime: 2 };
  const scene = {
    gravity: [0, -9.81],
    groups: { drops: { capacity: 6000, radius, drag: 0.5, restitution: 0.5, friction: 0.1 } },
    colliders,
    emitters: { jet: { group: 'drops', ...jet } },
  };
  const [then, now] = [await release.createWorld(scene), await createWorld(scene)];
  for (const world of [then, now]) world.step(150);
  expect(now.hash()).toBe(then.hash());
});

test.each([0, 25])(
  'its replay of particles with no lifetime stays valid',
  async (keyframeEvery) => {
    const game = {
      scene: {
        gravity: [0, -9.81],
        groups: { dots: { capacity: 200 } },
        emitters: { jet: { group: 'dots', rate: 20, speed: 3, prewarm: 1 } },
      },
      inputCount: 1,
      update: (world) => world.groups.dots.spawn(0, 0),
    };
    const replays = await import(pathToFileURL(join(await buildRelease(), 'dist/replay.js')));
    const recorder = await replays.createRecorder(game, { keyframeEvery });
    for (let tick = 0; tick < 130; tick++) recorder.step([[0]]);
    const bytes = await recorder.save();
    const hash = recorder.world.hash();
    expect(await verifyReplay(game, bytes)).toMatchObject({ status: 'valid', hash });
    const player = await createPlayer(game, bytes);
    for (const tick of [130, 7, 130]) player.seek(tick);
    expect([player.warning, player.world.hash()]).toEqual([undefined, hash]);
  },
);
