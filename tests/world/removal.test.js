import fc from 'fast-check';
import { castRay, createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const SCENE = {
  groups: { dots: { capacity: 50 } },
  limits: { forces: 9, colliders: 9, emitters: 9, points: 70 },
};

const zigzag = (size, k) => Array.from({ length: size }, (_, i) => [i + k, (i % 2) + 1]);
const ADDS = [
  (world, size, k) => world.addCollider({ shape: 'chain', points: zigzag(size, k) }),
  (world, size, k) =>
    world.addEmitter({
      group: 'dots',
      rate: 60,
      region: { shape: 'points', points: zigzag(size, k) },
    }),
  (world, size, k) =>
    world.addForce({ kind: 'field', size: [9, 9], columns: 2, vectors: zigzag(2 * size, k) }),
];

/** Makes the edits, and returns what it knows to be left. `between` runs after each. */
function edit(world, edits, between) {
  const left = [];
  edits.forEach(([action, pick, size], k) => {
    const entry = left[pick % left.length];
    try {
      if (action < 3) {
        const handle = ADDS[action](world, size, k);
        left.push({ handle, definition: handle.get() });
      } else if (action === 3 && entry?.handle.type === 'collider') {
        entry.handle.set({ points: zigzag(size, k) });
        entry.definition = { ...entry.definition, points: zigzag(size, k) };
      } else if (action > 3 && entry) {
        entry.handle.remove();
        left.splice(left.indexOf(entry), 1);
        expect([entry.handle.exists, world.find(entry.handle.id)]).toEqual([false, undefined]);
      }
    } catch (error) {
      if (!/there is no room/.test(error.message)) throw error;
    }
    between();
  });
  return left;
}

test('after any adding and removing, the rest are intact, however often the world was read', async () => {
  const one = fc.tuple(fc.nat(5), fc.nat(20), fc.integer({ min: 2, max: 6 }));
  const property = fc.asyncProperty(
    fc.array(one, { minLength: 150, maxLength: 200 }),
    async (edits) => {
      const [unread, read] = [await createWorld(SCENE), await createWorld(SCENE)];
      const left = edit(unread, edits, () => {});
      edit(read, edits, () => read.hash());
      for (const { handle, definition } of left) {
        expect([unread.find(handle.id) === handle, handle.get()]).toEqual([true, definition]);
      }
      const colliders = left.filter(({ handle }) => handle.type === 'collider');
      const listed = Array.from(
        { length: unread.colliderCount },
        (_, i) => unread.colliderAt(i).id,
      );
      expect(listed).toEqual(colliders.map(({ handle }) => handle.id));
      for (const world of [unread, read]) world.step(3);
      expect(unread.hash()).toBe(read.hash());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a ray, a snapshot and a restore each see a removal at once', async () => {
  const world = await createWorld({});
  const walls = [1, 2, 3, 4].map((x) =>
    world.addCollider({ shape: 'segment', a: [x, -1], b: [x, 1] }),
  );
  const firstHit = (target, hit = {}) => castRay(target, 0, 0, 9, 0, hit) && hit.id;
  const whole = world.snapshot();
  walls[0].remove();
  expect(firstHit(world)).toBe(walls[1].id);
  walls[1].remove();
  expect(firstHit(await createWorld(world.snapshot()))).toBe(walls[2].id);
  walls[2].remove();
  world.restore(whole);
  expect([firstHit(world), world.colliderCount]).toEqual([walls[0].id, 4]);
});
