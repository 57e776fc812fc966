import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { garbageOf } from '../garbage.js';

const ring = Array.from({ length: 16_384 }, (_, i) => [Math.cos(i / 2608), Math.sin(i / 2608)]);
const scene = {
  groups: { g: { capacity: 99, attributes: ['color'] } },
  forces: { field: { kind: 'field', size: [4, 4], columns: 128, vectors: ring } },
  emitters: { points: { group: 'g', rate: 60, region: { shape: 'points', points: ring } } },
  colliders: { polygon: { shape: 'polygon', points: ring, container: true } },
};

test.each([
  ['forces', 'field', { strength: 2 }],
  ['emitters', 'points', { rate: 600 }],
  ['emitters', 'points', { color: ['#f00', '#00f'], bursts: [{ count: 3 }] }],
  ['colliders', 'polygon', { friction: 0.5 }],
])('an edit of %s.%s by %j leaves its points in place', async (family, name, changes) => {
  const [world, rewritten] = [await createWorld(scene), await createWorld(scene)];
  // Loading the points would make an array for each.
  expect(garbageOf(() => world[family][name].set(changes))).toBeLessThan(4 * ring.length);
  rewritten[family][name].set({ ...rewritten[family][name].get(), ...changes });
  expect(world[family][name].get()).toEqual(rewritten[family][name].get());
  for (const each of [world, rewritten]) each.step(5);
  expect(world.hash()).toBe(rewritten.hash());
});

test('an edit that gives the points another meaning checks them again', async () => {
  const world = await createWorld(scene);
  expect(() => world.forces.field.set({ columns: 100 })).toThrow('whole rows of 100');
});
