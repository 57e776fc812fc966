import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { box, circle, eventsOver, floor, G, polygon, speedOf, yard } from './worlds.js';

const capsule = { shape: 'capsule', a: [-0.3, 0], b: [0.3, 0], radius: 0.25 };
const octagon = polygon(
  0.15,
  -0.25,
  0.25,
  -0.15,
  0.25,
  0.15,
  0.15,
  0.25,
  -0.15,
  0.25,
  -0.25,
  0.15,
  -0.25,
  -0.15,
  -0.15,
  -0.25,
);
const arch = polygon(
  -0.5,
  -0.25,
  -0.3,
  -0.25,
  -0.3,
  0.1,
  0.3,
  0.1,
  0.3,
  -0.25,
  0.5,
  -0.25,
  0.5,
  0.25,
  -0.5,
  0.25,
);
/** Each reaches 0.25 below its origin. */
const SHAPES = { box: box(0.5), circle: circle(0.25), capsule, octagon, arch };
const heightOf = (body, start) => body.y - start.y + start.height;

/** Each has its top, or the bottom of its inside, at y = 0 near x = 0. */
const GROUNDS = {
  plane: floor,
  box: { ...box(8, 1), center: [0, -0.5] },
  segment: { shape: 'segment', a: [-4, 0], b: [4, 0] },
  capsule: { shape: 'capsule', a: [-4, -1], b: [4, -1], radius: 1 },
  polygon: polygon(-4, 2, -3, 0, 0.1, 0, 3, 0, 4, 2, 4, -1, -4, -1),
  chain: { ...polygon(-4, 1, -2, 0, 0.1, 0, 2, 0, 4, 1), shape: 'chain' },
  'box container': { ...box(8), center: [0, 4], container: true },
  'capsule container': { shape: 'capsule', a: [-4, 4], b: [4, 4], radius: 4, container: true },
  'polygon container': { ...polygon(-4, 0, 4, 0, 4, 8, 0, 6, -4, 8), container: true },
};

describe.each(Object.entries(GROUNDS))('on a %s', (_, ground) => {
  test.each(Object.entries(SHAPES))(
    'a %s lands and rests, and at no speed passes',
    async (_, shape) => {
      const { world, add } = await yard({ colliders: { ground } });
      for (const speed of [0, 20]) {
        const body = add(shape, { position: [0, 2], velocity: [0, -speed] });
        const start = { y: body.y, height: 2 };
        world.step(120);
        expect(heightOf(body, start), `at ${speed}`).toBeCloseTo(0.25, 2.5);
        expect(speedOf(body), `at ${speed}`).toBeLessThan(0.01);
        body.remove();
      }
      const bullet = add(shape, { position: [0, 2], velocity: [0, -2000] });
      for (let tick = 0; tick < 2; tick++) {
        world.step();
        expect(bullet.y).toBeGreaterThan(0.2);
      }
    },
  );
});

test.each([
  ['circle', { ...circle(2), center: [0, 0], container: true }],
  ['box', { ...box(4), center: [0, 0], container: true, spin: 3 }],
  ['closed chain', { ...polygon(-2, -2, 2, -2, 2, 2, 0, 1, -2, 2), shape: 'chain', closed: true }],
])('bouncing bodies at up to 1,000 m/s stay in a %s', async (_, jar) => {
  const { world, add } = await yard({ colliders: { jar } }, { restitution: 0.9 });
  const random = createRandom(4);
  const bodies = [...Object.values(SHAPES), box(1, 0.04)].map((shape, k) =>
    add(shape, { position: [(k % 2) * 1.2 - 0.6, 0.6 * (k >> 1) - 0.9] }),
  );
  while (world.tick < 300) {
    if (world.tick % 20 === 0) {
      const speed = 10 ** (3 * random());
      for (const body of bodies)
        body.setVelocity(speed * (random() - 0.5), speed * (random() - 0.5), 100 * random());
    }
    world.step();
    for (const body of bodies) expect(Math.hypot(body.x, body.y)).toBeLessThan(2.83);
  }
});

const tiles = (make) =>
  Object.fromEntries(Array.from({ length: 60 }, (_, k) => [k, make(0.5 * k - 2)]));
describe.each([
  ['boxes', tiles((x) => ({ ...box(0.5), center: [x, -0.25] }))],
  ['polygons', tiles((x) => polygon(x, 0, x + 0.5, 0, x + 0.5, -1, x, -1))],
  ['segments', tiles((x) => ({ shape: 'segment', a: [x, 0], b: [x + 0.5, 0] }))],
  ['one-way boxes', tiles((x) => ({ ...box(0.5), center: [x, -0.25], oneWay: [0, 1] }))],
  [
    'one chain',
    { all: { shape: 'chain', points: Array.from({ length: 60 }, (_, k) => [0.5 * k - 2, 0]) } },
  ],
])('a floor of %s', (_, colliders) => {
  test.each(Object.entries(SHAPES))('does not catch a %s at its seams', async (_, shape) => {
    const { world, add } = await yard({ colliders }, { friction: 0 });
    for (const speed of [0.3, 3, 24]) {
      const body = add(shape, { position: [0, 0.25], velocity: [speed, 0] });
      const { y } = body;
      for (let tick = 0; tick < 60; tick++) {
        world.step();
        expect(Math.abs(body.y - y) + Math.abs(body.angle), `at ${speed}`).toBeLessThan(0.001);
      }
      // No more than it would gain or lose by a tenth of a millimetre's fall.
      expect(Math.abs(body.vx ** 2 - speed ** 2), `at ${speed}`).toBeLessThan(
        2 * G * 1e-4 + 2e-4 * speed ** 2,
      );
      body.remove();
    }
  });
});

test('a step that is higher than the slop stops a box', async () => {
  const step = { ...box(1), center: [2, -0.48] };
  const { world, add } = await yard(
    { colliders: { floor, step } },
    { friction: 0, fixedRotation: true },
  );
  const crate = add(box(0.5), { position: [0, 0.25], velocity: [2, 0] });
  world.step(90);
  expect([crate.x, crate.vx]).toEqual([1.25, 0].map((value) => expect.closeTo(value, 2)));
});

test.each([3, 30, 300])(
  'at %f m/s a ball misses a peg that it clears, and glances off one that it does not',
  async (speed) => {
    const peg = { ...circle(0.1), center: [0, 0] };
    const { world, add } = await yard(
      { gravity: [0, 0], colliders: { peg } },
      { friction: 0, restitution: 1, family: 1 },
    );
    const [clear, glancing] = [0.21, 0.1].map((y) =>
      add(circle(0.1), { position: [-1.03, y], velocity: [speed, 0] }),
    );
    world.step(30);
    expect([clear.vx, clear.vy]).toEqual([speed, 0]);
    // It meets the peg 30° from head on, and so leaves at 120°.
    expect(Math.atan2(glancing.vy, glancing.vx)).toBeCloseTo((2 * Math.PI) / 3, 1.3);
    expect(speedOf(glancing) / speed).toBeCloseTo(1, 3);
  },
);

test.each([0.3, 0.8, 1])(
  'a ball of restitution %f rebounds to the square of that times its height',
  async (restitution) => {
    const { world, add } = await yard({}, { restitution });
    const ball = add(circle(0.2), { position: [0, 2.2] });
    let highest = 0;
    for (world.step(40); world.tick < 100; world.step()) highest = Math.max(highest, ball.y - 0.2);
    expect(Math.abs(highest - 2 * restitution ** 2)).toBeLessThan(0.02);
  },
);

test.each(Object.entries(SHAPES))(
  'a %s jumps up through a one-way platform, and lands on it',
  async (_, shape) => {
    const platform = { ...box(4, 0.3), center: [0, 1.85], oneWay: [0, 1] };
    const { world, add } = await yard({ colliders: { floor, platform } });
    const body = add(shape, { position: [0, 0.25], velocity: [0, 7] });
    const start = { y: body.y, height: 0.25 };
    world.step(30);
    expect(body.vy).toBeCloseTo(7 - G / 2, 3);
    world.step(90);
    expect(heightOf(body, start)).toBeCloseTo(2.25, 2.5);
  },
);

test('a conveyor speeds a crate up at μg, to its own speed', async () => {
  const { world, add } = await yard({
    colliders: { belt: { ...floor, surfaceSpeed: 3, friction: 0.2 } },
  });
  const crate = add(box(1), { position: [0, 0.5] });
  world.step(60);
  expect(crate.vx).toBeCloseTo(0.2 * G, 1.5);
  world.step(120);
  expect(crate.vx).toBeCloseTo(3, 3);
});

test('a bumper adds its kick to the rebound', async () => {
  const bumper = { ...circle(0.5), center: [2, 0], kick: 4, restitution: 0.5 };
  const { world, add } = await yard({ gravity: [0, 0], colliders: { bumper } });
  const ball = add(circle(0.1), { velocity: [6, 0] });
  world.step(30);
  expect(ball.vx).toBeCloseTo(-7, 3);
});

test('a flipper throws a sleeping ball at twice its own speed there', async () => {
  const flipper = {
    shape: 'segment',
    a: [0, 0],
    b: [2, 0],
    pivot: [0, 0],
    friction: 0,
    restitution: 1,
  };
  const { world, add } = await yard({ gravity: [0, 0], colliders: { flipper } });
  const ball = add(circle(0.02), { position: [1.5, 0.3] });
  world.step(60);
  expect(ball.asleep).toBe(true);
  world.colliders.flipper.set({ spin: 20 });
  world.step();
  expect(speedOf(ball) / (2 * 20 * Math.hypot(1.5, 0.3))).toBeCloseTo(1, 1.5);
});

test('a crate rides a floor that moves round and round', async () => {
  const { world, add } = await yard({}, { friction: 0.8 });
  const crate = add(box(1, 0.5), { position: [0, 0.25] });
  while (world.tick < 600) {
    const s = 0.1 * (1 - Math.cos(2 * Math.PI * (world.time + world.dt)));
    world.colliders.floor.moveTo(s, s);
    world.step();
  }
  expect(Math.abs(crate.x)).toBeLessThan(0.002);
});

test.each(['box', 'polygon', 'plane'])(
  'a crate that is made inside a %s comes out, with no speed',
  async (name) => {
    const { world, add } = await yard({ gravity: [0, 0], colliders: { ground: GROUNDS[name] } });
    const crate = add(box(0.2), { position: [1, -0.3] });
    world.step(90);
    expect(crate.y).toBeCloseTo(0.1, 1.7);
    expect(speedOf(crate)).toBeLessThan(0.001);
  },
);

test('a collider that kills ends a body and its joints, with an event', async () => {
  const { world, add } = await yard({ colliders: { lava: { ...floor, response: 'kill' } } });
  const crate = add(box(1), { position: [0, 1] });
  const slider = world.addJoint({ kind: 'slider', a: crate.id, axis: [0, 1] });
  expect(eventsOver(world, 60)).toMatchObject([
    { type: 'death', cause: 'collided', body: crate.id },
  ]);
  expect([crate.exists, slider.exists, world.bodyCount]).toEqual([false, false, 0]);
});

test('layers, families and a collider’s layer say who meets whom', async () => {
  const shelf = { ...box(20, 1), center: [0, 2.5], layer: 3 };
  const { world, add } = await yard({ colliders: { floor, shelf } });
  const drop = (x, y, options) => add(box(1), { position: [x, y], ...options });
  const ghost = drop(0, 4, { meets: { layers: [0] } });
  const [, kin] = [drop(2, 4, { family: 7 }), drop(2, 6, { family: 7 })];
  const [, unmet] = [drop(4, 4, { meets: { layers: [0, 3] } }), drop(4, 6, { layer: 1 })];
  const [, met] = [drop(6, 4, { family: 1 }), drop(6, 6, { family: 2, layer: 1 })];
  world.step(120);
  expect([ghost, kin, unmet, met].map(({ y }) => y)).toEqual(
    [0.5, 3.5, 3.5, 4.5].map((y) => expect.closeTo(y, 2)),
  );
  met.set({ meets: { layers: [] } });
  world.step(60);
  expect(met.y).toBeLessThan(0);
});

test('a dumbbell that turns several times in a tick stays in a room of thin walls', async () => {
  const points = polygon(1.6, 1.6, -1.6, 1.6, -1.6, -1.6, 1.6, -1.6).points;
  const { world } = await yard({ colliders: { room: { shape: 'chain', points, closed: true } } });
  const shapes = [-0.15, 0.15].map((x) => ({ ...circle(0.04), center: [x, 0] }));
  for (let trial = 0; trial < 60; trial++) {
    const motion = { velocity: [150, 5 * trial], spin: 12 * trial, angle: trial };
    const dumbbell = world.addBody({ shapes, restitution: 1, ...motion });
    for (let tick = 0; tick < 20; tick++) {
      world.step();
      const reach = Math.max(Math.abs(dumbbell.x), Math.abs(dumbbell.y));
      expect(reach, `trial ${trial}`).toBeLessThan(1.6);
    }
    dumbbell.remove();
  }
});
