import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { eventsOf, FLOOR, G, run, SYSTEMS, WEIGHTLESS, worldIn, worldOf } from './worlds.js';

const R = 0.05;
const MATTER = [
  { contact: 'none', radius: 0 },
  { contact: 'none', radius: R },
  { contact: 'solid', radius: R },
  { contact: 'fluid', radius: R },
];
/** The top of each is at y = 0 near x = 0. */
const PLATFORMS = [
  FLOOR,
  { shape: 'segment', a: [-4, 0], b: [4, 0] },
  { shape: 'chain', points: [-4, -1, 0, 0.5, 4].map((x) => [x, 0]) },
  { shape: 'box', center: [0, -0.15], size: [8, 0.3] },
  { shape: 'capsule', a: [-4, -0.1], b: [4, -0.1], radius: 0.1 },
];

describe.each(SYSTEMS)('in $name', (system) => {
  describe.each(MATTER)('for contact $contact and radius $radius', (matter) => {
    const { radius } = matter;
    /** Runs `check` on a world with each platform. */
    async function onEach(fields, group, check, scene) {
      for (const shape of PLATFORMS) {
        const colliders = { it: { ...shape, ...fields } };
        await check(await worldIn(system, colliders, { ...matter, ...group }, scene), shape.shape);
      }
    }

    test('a particle jumps up through a one-way platform, and lands on it', () =>
      onEach({ oneWay: [0, 1], restitution: 0 }, {}, ({ world, spawn, stateOf }, shape) => {
        spawn(0, -1, 0, Math.sqrt(2 * G * 2));
        let top = -1;
        run(world, 120, () => {
          top = Math.max(top, stateOf(0).y);
        });
        // A free particle's one Euler step a tick falls short by v · dt / 2.
        expect(Math.abs(top - 1), shape).toBeLessThan(0.06);
        expect(stateOf(0).y, shape).toBeCloseTo(radius, 3);
      }));

    test('one that gets only part of the way through falls back', () =>
      onEach({ oneWay: [0, 1] }, {}, ({ world, spawn, stateOf }, shape) => {
        spawn(0, -0.5, 0, Math.sqrt(2 * G * 0.48));
        run(world, 60);
        expect(stateOf(0).y, shape).toBeLessThan(-1);
      }));

    test('a conveyor speeds a particle up at μg, and then carries it', () =>
      onEach({ surfaceSpeed: -1.5, friction: 0.3 }, {}, ({ world, spawn, stateOf }, shape) => {
        spawn(1, radius + 1e-6);
        run(world, 15);
        expect(stateOf(0).vx, shape).toBeCloseTo((-0.3 * G) / 4, 2);
        run(world, 45);
        expect(stateOf(0).vx, shape).toBeCloseTo(-1.5, 3);
      }));

    test('a bumper adds its kick to the rebound, along the normal', () =>
      onEach(
        { kick: 3, restitution: 0.5, friction: 0 },
        {},
        ({ world, spawn, stateOf }, shape) => {
          spawn(-0.3, 0.5, 1, -2);
          run(world, 30);
          expect(stateOf(0).vy, shape).toBeCloseTo(0.5 * 2 + 3, 3);
          expect(stateOf(0).vx, shape).toBeCloseTo(1, 3);
        },
        WEIGHTLESS,
      ));

    test('each field takes effect, and goes, on the tick after a set', async () => {
      const group = { ...matter, restitution: 0, friction: 1 };
      const floor = { ...FLOOR, friction: 1, restitution: 0 };
      const { world, convert, spawn, stateOf } = await worldIn(system, { floor }, group);
      const set = (fields) => world.colliders.floor.set(convert(fields));
      spawn(0, radius);
      run(world, 120);
      set({ surfaceSpeed: 1 });
      run(world, 30);
      expect(stateOf(0).vx).toBeCloseTo(1, 3);
      set({ surfaceSpeed: 0, kick: 2 });
      run(world, 120);
      // What lies on a bumper has not struck it.
      expect([stateOf(0).vx, stateOf(0).vy]).toEqual([expect.closeTo(0, 4), expect.closeTo(0, 4)]);
      set({ oneWay: [0, -1] });
      run(world, 30);
      expect(stateOf(0).y).toBeLessThan(-1);
    });
  });

  test('a one-way platform holds a pool and a pile, and lets them fall when it is turned over', async () => {
    for (const contact of ['solid', 'fluid']) {
      const colliders = {
        shelf: { shape: 'segment', a: [-1, 0], b: [1, 0], oneWay: [0, 1] },
        left: { shape: 'plane', point: [-0.5, 0], normal: [1, 0] },
        right: { shape: 'plane', point: [0.5, 0], normal: [-1, 0] },
      };
      const group = { contact, radius: R, capacity: 90 };
      const { world, spawn, stateOf } = await worldIn(system, colliders, group);
      for (let i = 0; i < 90; i++) spawn((i % 9) * 0.105 - 0.42 + i * 1e-4, 0.1 + i * 0.012);
      const heights = () => Array.from({ length: 90 }, (_, i) => stateOf(i).y);
      run(world, 150);
      expect(Math.min(...heights()), contact).toBeGreaterThan(0.9 * R);
      world.colliders.shelf.teleport(0, 0, Math.PI);
      run(world, 60);
      expect(Math.max(...heights()), contact).toBeLessThan(-1);
    }
  });

  test('a one-way lift passes a disc on its way down, and picks it up on its way back', async () => {
    const lift = { shape: 'box', center: [0, 1], size: [2, 0.2], oneWay: [0, 1] };
    const disc = { contact: 'solid', radius: R, restitution: 0 };
    const { world, convert, spawn, stateOf } = await worldIn(system, { floor: FLOOR, lift }, disc);
    spawn(0, R);
    world.colliders.lift.set(convert({ velocity: [0, -1] }));
    run(world, 90, () => expect(stateOf(0).y).toBeCloseTo(R, 4));
    world.colliders.lift.set(convert({ velocity: [0, 1] }));
    run(world, 90);
    expect(stateOf(0).y).toBeCloseTo(1.1 + R, 3);
  });

  test('a disc passes sideways through a one-way box, and reports nothing', async () => {
    const it = { shape: 'box', center: [0, 0], size: [1, 1], oneWay: [0, 1] };
    const disc = { radius: R, contactEvents: true };
    const { world, spawn, stateOf } = await worldIn(system, { it }, disc, WEIGHTLESS);
    spawn(-1, 0.2, 2, 0);
    run(world, 60, () => expect(eventsOf(world)).toEqual([]));
    expect(stateOf(0).x).toBeCloseTo(1, 4);
  });
});

test('a conveyor runs clockwise round a solid', async () => {
  const belt = { shape: 'box', center: [0, 0], size: [4, 1], surfaceSpeed: 1, friction: 1 };
  const { world, dots } = await worldOf({ belt }, { restitution: 0 }, WEIGHTLESS);
  dots.spawn(0, 1, 0, -5);
  dots.spawn(0, -1, 0, 5);
  run(world, 12);
  expect([dots.vx[0], dots.vx[1]]).toEqual([expect.closeTo(1, 4), expect.closeTo(-1, 4)]);
});

test.each([
  [{ oneWay: [0, 0] }, /oneWay.*not zero/],
  [{ oneWay: true }, /oneWay/],
  [{ surfaceSpeed: Number.NaN }, /surfaceSpeed.*NaN/],
  [{ kick: -1 }, /kick.*-1/],
])('%j is refused by name, and changes nothing', async (fields, message) => {
  const { world } = await worldOf({ floor: FLOOR });
  const hash = world.hash();
  expect(() => world.colliders.floor.set(fields)).toThrow(message);
  expect(() => world.addCollider({ ...FLOOR, ...fields })).toThrow(message);
  expect(world.hash()).toBe(hash);
});

test('the fields are read back, and a snapshot holds them with a crush and a shake in progress', async () => {
  const fields = { oneWay: [0, 2], surfaceSpeed: -1, kick: 0.5 };
  const scene = {
    gravity: [0, -G],
    groups: { dots: { capacity: 1, contact: 'solid', radius: 0.4, friction: 0.5 } },
    colliders: { floor: FLOOR, press: { shape: 'box', center: [0, 1.4], size: [4, 1] } },
  };
  const [world, copy] = [await createWorld(scene), await createWorld(scene)];
  const lower = (it) => {
    it.colliders.press.moveTo(0, 1.4 - 1e-4 * it.tick ** 2);
    it.step();
  };
  world.colliders.floor.set(fields);
  world.groups.dots.spawn(0, 0.4);
  while (world.tick < 50) lower(world);
  copy.restore(world.snapshot());
  expect(copy.colliders.floor.get()).toMatchObject(fields);
  for (const it of [world, copy]) while (it.tick < 80) lower(it);
  expect(copy.hash()).toBe(world.hash());
  world.colliders.floor.set({ oneWay: undefined });
  expect(world.colliders.floor.get().oneWay).toBeUndefined();
});
