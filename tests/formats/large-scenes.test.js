// The largest scenes that 0.1.0 had room for. Pages that are never touched cost nothing.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createWorld } from 'fourbeat';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { buildRelease } from './release.js';

const SOLID = { contact: 'solid', radius: 0.05 };
const DROP = { capacity: 1, contact: 'fluid', radius: 0.05 };
const one = (capacity, more) => ({ groups: { one: { capacity, ...more } } });
const beside = (scene, other) => ({ groups: { ...scene.groups, other } });
const many = (count, definition) => ({ ...Array(count).fill(definition) });

/** Each with the greatest `n` that 0.1.0 accepts, in f32 and in f64. */
const LARGEST = [
  ['free particles', 54_991_616, 34_049_024, (n) => one(n)],
  ['solids', 1_602_768, 870_822, (n) => one(n, SOLID)],
  ['fluid', 1_765_941, 1_020_104, (n) => one(n, { ...DROP, capacity: n })],
  ['particles that can be linked', 12_477_440, 7_349_248, (n) => one(n, { links: 1 })],
  ['links', 5_831_627, 5_830_652, (links) => one(10, { links })],
  ['cloth', 1_305_350, 1_216_366, (n) => one(n, { links: 4 * n })],
  ['more bodies than particles', 7_249_577, 7_248_033, (bodies) => one(1000, { bodies })],
  ['particles of one body', 3_075_132, 2_598_193, (n) => one(n, { bodies: 1 })],
  ['solid bodies', 123_226, 77_170, (n) => one(9 * n, { ...SOLID, bodies: n })],
  ['bodies of one particle', 2_159_382, 1_912_756, (n) => beside(one(n, { bodies: n }), DROP)],
  ['groups of those', 67_472, 59_551, (n) => ({ groups: many(32, { capacity: n, bodies: n }) })],
  [
    'colliders and points, with fluid',
    855_559,
    649_828,
    (n) => ({
      ...one(1, { ...DROP, capacity: 70_000 }),
      limits: { colliders: n, points: 4 * n },
    }),
  ],
];

let release;
beforeAll(async () => {
  release = await import(pathToFileURL(join(await buildRelease(), 'dist/index.js')));
});

/** A device that gives nothing is asked only for a world that fits, so no memory is reserved. */
function refuseAllMemory() {
  const spy = vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
    throw new RangeError('out of memory');
  });
  onTestFinished(() => spy.mockRestore());
}

test.each(LARGEST)(
  '%s: the most that 0.1.0 had room for still fit',
  async (_, f32, f64, sceneOf) => {
    refuseAllMemory();
    await expect(release.createWorld(sceneOf(f32))).rejects.toThrow('this device');
    await expect(release.createWorld(sceneOf(f32 + 1))).rejects.toThrow('a world can have');
    await expect(createWorld(sceneOf(f32))).rejects.toThrow('this device');
    await expect(createWorld({ ...sceneOf(f64), precision: 'f64' })).rejects.toThrow('this device');
  },
);

const BALL = { region: { shape: 'circle', radius: 0.15 } };
const BALLS = {
  gravity: [0, -9.81],
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  ...one(950_000, { ...SOLID, bodies: 950_000 }),
};

test("0.1.0's snapshot with room for 950,000 bodies opens, and runs alike on any threads", async () => {
  const then = await release.createWorld(BALLS);
  const ids = [0, 1, 2].map((x) => then.groups.one.addBody({ ...BALL, position: [x, 0.2] }).id);
  const hashes = [];
  for (const threads of [1, 2]) {
    const world = await createWorld(then.snapshot(), { threads });
    onTestFinished(() => world.dispose());
    world.step(20);
    for (const id of ids) expect(world.find(id).y).toBeCloseTo(0.15, 2);
    hashes.push(world.hash());
  }
  expect(hashes[1]).toBe(hashes[0]);
});

/** So many that the room for contacts, corners and pins is the least there can be. */
const CRAMMED = { gravity: [0, -9.81], ...one(2_600_000, { bodies: 2_600_000, radius: 0.05 }) };

test('a world that is too large for all its threads has fewer', async () => {
  const world = await createWorld(one(2_700_000, { bodies: 2_700_000 }), { threads: 64 });
  onTestFinished(() => world.dispose());
  expect(world.threads).toBeGreaterThan(1);
  expect(world.threads).toBeLessThan(8);
});

test('there, each body still has room for a circle, and pins that find none are counted', async () => {
  const world = await createWorld({ ...CRAMMED, limits: { bodies: 5 } });
  const group = world.groups.one;
  const balls = Array.from({ length: 2000 }, (_, x) =>
    group.addBody({ ...BALL, position: [x, 0] }),
  );
  expect(world.find(balls.at(-1).id).shapes).toMatchObject([{ shape: 'circle', radius: 0.15 }]);
  for (const ball of balls.slice(0, 8)) group.pin(ball.particles[0]);
  world.restore(world.snapshot());
  world.step();
  expect(world.contactOverflow).toBe(3);
});

test('a body of particles whose outline finds no room is their discs, as in 0.1.0', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const turns = Array.from({ length: 900 }, (_, k) => (2 * Math.PI * k) / 900);
  const region = { shape: 'polygon', points: turns.map((t) => [Math.cos(t), Math.sin(t)]) };
  const world = await createWorld(one(100, { ...SOLID, radius: 0.3, bodies: 5 }));
  const bodies = [0, 3, 6, 9].map((x) => world.groups.one.addBody({ region, position: [x, 0] }));
  expect(bodies.map(({ shapes }) => shapes[0].shape)).toEqual([
    'polygon',
    'polygon',
    'circle',
    'circle',
  ]);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('limits.shapePoints is'));
});
