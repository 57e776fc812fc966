// The figures here are those of docs/limits.md.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const PEG = { shape: 'circle', center: [0, 0], radius: 1 };
const SUN = { kind: 'attractor', position: [0, 0], strength: 1 };
const JET = { group: 'sparks' };
const groups = { sparks: { capacity: 1 } };
const many = (count, definition) => ({ ...Array(count).fill(definition) });
const zigzag = (count) => Array.from({ length: count }, (_, i) => [i, i % 2]);

test.each([
  ['groups', 32, (n) => ({ groups: many(n, { capacity: 1 }) })],
  ['forces', 10_000, (n) => ({ forces: many(n, SUN) })],
  ['emitters', 10_000, (n) => ({ groups, emitters: many(n, JET) })],
  ['limits.colliders', 1_000_000, (colliders) => ({ limits: { colliders } })],
  ['limits.events', 1_000_000, (events) => ({ limits: { events } })],
  ['limits.points', 4_000_000, (points) => ({ limits: { points } })],
  ['limits.shapePoints', 4_000_000, (shapePoints) => ({ limits: { shapePoints } })],
  ['limits.contacts', 4_000_000, (contacts) => ({ limits: { contacts } })],
  ['user', 10_000_000, (user) => ({ user })],
  ['substeps', 1024, (substeps) => ({ substeps })],
])('%s may be %i, and no more', async (path, most, sceneWith) => {
  const world = await createWorld(sceneWith(most));
  world.step();
  world.dispose();
  await expect(createWorld(sceneWith(most + 1))).rejects.toThrow(
    new RegExp(`${path} is ${most + 1}; .*${most}$`),
  );
});

const jet = (more) => ({
  groups: { sparks: { capacity: 1, attributes: ['color'] } },
  emitters: { jet: { ...JET, ...more } },
});
const parabola = (count) => Array.from({ length: count }, (_, i) => [i, i * i]);
const body = (shapes) => ({ bodies: { one: { shapes } } });

test.each([
  ['dt', 1e9, (dt) => ({ dt })],
  ['maxSubsteps', 1024, (maxSubsteps) => ({ maxSubsteps })],
  ['shapes', 1000, (n) => body(Array(n).fill(PEG))],
  ['shapes[0].points', 1000, (n) => body([{ shape: 'polygon', points: parabola(n) }])],
  ['region.points', 512, (n) => jet({ region: { shape: 'polygon', points: parabola(n) } })],
  ['rate', 1e12, (rate) => jet({ rate })],
  ['count', 1e12, (count) => jet({ bursts: [{ count }] })],
  ['bursts', 1000, (n) => jet({ bursts: Array(n).fill({ count: 1 }) })],
  ['color', 4096, (n) => jet({ color: Array(n).fill(0) })],
  ['prewarm', 3600, (prewarm) => ({ ...jet({ prewarm }), dt: 1 })],
  ['lifetime', 4e9, (lifetime) => ({ ...jet({ lifetime }), dt: 1 })],
])('a scene with %s of %i is made, and one with more is refused', async (path, most, sceneWith) => {
  (await createWorld(sceneWith(most))).dispose();
  await expect(createWorld(sceneWith(most + 1))).rejects.toThrow(`${path} is `);
});

test('a hundred million sparks fit in a world', async () => {
  const world = await createWorld({ groups: { sparks: { capacity: 100_000_000 } } });
  world.groups.sparks.spawn(0, 0, 60, 0);
  world.step();
  expect(world.groups.sparks.x[0]).toBeCloseTo(1, 5);
});

const ring = (capacity, more) => ({ groups: { one: { capacity, ...more } } });

test.each([
  ['solid', 500, (n) => ring(10 * n, { contact: 'solid', radius: 1 }), 10],
  ['fluid particle', 1200, (n) => ring(10 * n, { contact: 'fluid', radius: 1 }), 10],
  ['particle that can be linked', 185, (n) => ring(10 * n, { links: 1 }), 10],
  ['link', 580, (links) => ring(1000, { links }), 1],
  ['particle of a body', 700, (n) => ring(10 * n, { bodies: 1 }), 10],
  ['body', 19_000, (bodies) => ({ limits: { bodies } }), 1],
  ['collider', 2500, (colliders) => ({ groups, limits: { colliders } }), 1],
])('a %s takes about %i bytes', async (_, bytes, sceneWith, each) => {
  const [few, more] = [await createWorld(sceneWith(10_000)), await createWorld(sceneWith(20_000))];
  const share = (more.byteLength - few.byteLength) / (10_000 * each) / bytes;
  expect(Math.abs(share - 1)).toBeLessThan(0.15);
});

test('a list of over a million points is refused unread', async () => {
  const points = new Proxy(Array(1_000_001), {
    get: (list, key) => (key === '0' ? expect.fail('a point was read') : list[key]),
  });
  await expect(createWorld({ colliders: { land: { shape: 'chain', points } } })).rejects.toThrow(
    'colliders.land.points is a list of 1000001; it must be a list of 2 to 1000000',
  );
});

test.each([
  ['forces', 'addForce', SUN, 64],
  ['colliders', 'addCollider', PEG, 128],
  ['emitters', 'addEmitter', JET, 64],
])('%s: %s has room beyond the scene, and then names the limit', async (key, add, one, spare) => {
  const world = await createWorld({ groups, [key]: many(3, one) });
  const added = Array.from({ length: spare }, () => world[add](one));
  const hash = world.hash();
  expect(() => world[add](one)).toThrow(`limits.${key} is ${spare + 3}; raise it`);
  expect(world.hash()).toBe(hash);
  added[0].remove();
  expect(world[add](one).exists).toBe(true);
});

test('1,024 points can be added, and a removal gives them back', async () => {
  const world = await createWorld({});
  const add = (count) => world.addCollider({ shape: 'chain', points: zigzag(count) });
  const first = add(1024);
  expect(() => add(2)).toThrow('limits.points is 1024; raise it to 1026 or more');
  first.remove();
  expect(add(1024).get().points).toEqual(zigzag(1024));
});

test("a limit under the scene's own count is refused", async () => {
  await expect(createWorld({ forces: many(3, SUN), limits: { forces: 2 } })).rejects.toThrow(
    'there is no room for forces.2: limits.forces is 2; raise it',
  );
});
