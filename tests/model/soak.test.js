import { getHeapCodeStatistics } from 'node:v8';
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { collectGarbage } from '../garbage.js';

const ROUND = 200;

/** Leaves out machine code, which V8 is still compiling long after the first reading. */
function heldBytes() {
  // Buffers that one collection finds are counted as free only after the next.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external - getHeapCodeStatistics().code_and_metadata_size;
}

test('a million ticks, with edits, events and rollback, hold memory flat', async () => {
  const world = await createWorld({
    substeps: 1,
    gravity: [0, -9.81],
    groups: {
      sparks: { capacity: 16, restitution: 0.5, deathEvents: true },
      sand: { capacity: 8, contact: 'solid', radius: 0.05, links: 2, bodies: 1 },
    },
    colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    emitters: { jet: { group: 'sparks', position: [0, 0.1], rate: 30, speed: 2, lifetime: 0.5 } },
  });
  const { sparks, sand } = world.groups;
  const { byteLength } = world;
  const reader = world.events.reader();
  let saved;
  let deaths = 0;

  function playRound() {
    const points = [
      [-1, 2],
      [1, 2 + world.random()],
    ];
    const added = [
      world.addCollider({ shape: 'chain', points }),
      world.addForce({ kind: 'wind', velocity: [world.random(), 0] }),
      sand.addBody({
        points: [
          [0, 0.1],
          [0.1, 0.1],
        ],
      }),
    ];
    sand.addRope({ from: [0, 0.3], to: [0.2, 0.3], segments: 2, lifetime: 1 });
    world.step(ROUND);
    while (reader.next()) deaths++;
    for (const handle of added) handle.remove();
    saved = world.snapshot(saved);
    world.addEmitter({ group: 'sparks' });
    world.restore(saved);
  }

  const held = [300_000, 1_000_000].map((tick) => {
    while (world.tick < tick) playRound();
    return heldBytes();
  });

  // One small object kept from each of the last 3,500 rounds would come to more.
  expect(held[1] - held[0]).toBeLessThan(100_000);
  expect([world.byteLength, sparks.lost, sand.lost, reader.missed]).toEqual([byteLength, 0, 0, 0]);
  expect([sparks.count, deaths + sparks.count]).toEqual([15, 500_000]);
});
