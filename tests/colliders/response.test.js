import { describe, expect, test } from 'vitest';
import { FLOOR, G, SOLID, WEIGHTLESS, worldOf } from './worlds.js';

const KINDS = [
  ['a free particle', {}],
  ['a Verlet particle', { integrator: 'verlet', radius: 0.05 }],
  ['a solid', SOLID],
];

/** Colliders whose top is the line y = 0 near the origin, before they are turned about it. */
const GROUNDS = {
  plane: FLOOR,
  segment: { shape: 'segment', a: [-30, 0], b: [30, 0] },
  box: { shape: 'box', center: [0, -1], size: [60, 2] },
  chain: { shape: 'chain', points: Array.from({ length: 601 }, (_, i) => [i / 10 - 30, 0]) },
};

const stateOf = (dots) => [dots.x[0], dots.y[0], dots.vx[0], dots.vy[0]];

describe.each(KINDS)('%s', (_, kind) => {
  const radius = kind.radius ?? 0;

  async function onSlope(ground, angle, friction) {
    const made = await worldOf(
      { slope: { ...GROUNDS[ground], pivot: [0, 0], angle } },
      { ...kind, friction },
    );
    made.dots.spawn(-Math.sin(angle) * (radius + 1e-7), Math.cos(angle) * (radius + 1e-7));
    return made;
  }

  describe.each(Object.keys(GROUNDS))('on a %s', (ground) => {
    test.each([0, 0.3])('slides down at g(sin θ − μ cos θ), with μ = %f', async (friction) => {
      const { world, dots } = await onSlope(ground, 0.5, friction);
      world.step(120);
      const acceleration = G * (Math.sin(0.5) - friction * Math.cos(0.5));
      expect(Math.hypot(dots.vx[0], dots.vy[0]) / (2 * acceleration)).toBeCloseTo(1, 2);
      expect(Math.hypot(dots.x[0], dots.y[0]) / (2 * acceleration)).toBeCloseTo(1, 1.7);
    });

    test('sticks where tan θ is just under μ', async () => {
      const { world, dots } = await onSlope(ground, 0.5, 1.02 * Math.tan(0.5));
      world.step(5);
      const [x, y] = stateOf(dots);
      world.step(300);
      expect(Math.hypot(dots.x[0] - x, dots.y[0] - y)).toBeLessThan(1e-6);
      expect(Math.hypot(dots.vx[0], dots.vy[0])).toBe(0);
    });

    test.each([0.5, 0.8, 1])('bounces to e² of its height, with e = %f', async (restitution) => {
      const { world, dots } = await worldOf({ ground: GROUNDS[ground] }, { ...kind, restitution });
      dots.spawn(0.03, 2 + radius);
      while (dots.vy[0] <= 0) world.step();
      let peak = 0;
      for (; dots.vy[0] > 0; world.step()) peak = Math.max(peak, dots.y[0] - radius);
      expect(Math.max(peak, dots.y[0] - radius) / (2 * restitution ** 2)).toBeCloseTo(1, 2);
    });
  });

  const VEE = [
    [-3, 2],
    [0.3, 0],
    [5, 0.7],
  ];
  test.each([
    ['a plane', { floor: FLOOR }],
    ['a chain', { floor: GROUNDS.chain }],
    ['a wide V', { vee: { shape: 'chain', points: VEE } }],
    [
      'a narrow V',
      {
        vee: {
          shape: 'chain',
          points: [
            [-0.3, 3],
            [0.1, -2],
            [0.4, 3],
          ],
        },
      },
    ],
    ['two planes', { a: { ...FLOOR, normal: [1, 2] }, b: { ...FLOOR, normal: [-3, 1] } }],
    [
      'two circles',
      {
        a: { shape: 'circle', center: [-0.9, 0], radius: 1 },
        b: { shape: 'circle', center: [1, 0], radius: 1 },
      },
    ],
  ])('comes to rest without jitter or friction on %s', async (_, colliders) => {
    const { world, dots } = await worldOf(colliders, { ...kind, restitution: 0.8, drag: 0.5 });
    dots.spawn(0, 1);
    world.step(1200);
    const [x, y] = stateOf(dots);
    for (let tick = 0; tick < 30; tick++) {
      world.step();
      expect([dots.x[0], dots.y[0]]).toEqual([x, y]);
      expect(Math.hypot(dots.vx[0], dots.vy[0])).toBeLessThan(1e-6);
    }
  });

  test('slides to a halt in v² / 2μg', async () => {
    const { world, dots } = await worldOf(
      { floor: { ...FLOOR, friction: 0.25 } },
      { ...kind, friction: 1 },
    );
    dots.spawn(0, radius, 5, 0);
    world.step(180);
    expect(dots.x[0] / (25 / (0.5 * G))).toBeCloseTo(1, 1.7);
    expect(dots.vx[0]).toBe(0);
  });

  test('loses μ(1 + e) of its approach from its speed along a wall', async () => {
    const { world, dots } = await worldOf(
      { floor: FLOOR },
      { ...kind, restitution: 0.5, friction: 0.2 },
      WEIGHTLESS,
    );
    dots.spawn(0, 1 + radius, 10, -6);
    world.step(30);
    expect(dots.vx[0]).toBeCloseTo(10 - 0.2 * 1.5 * 6, 4);
    expect(dots.vy[0]).toBeCloseTo(3, 4);
    expect(dots.y[0] - radius).toBeCloseTo(1, 3);
  });

  test('bounces many times in one tick, as if the box were unfolded', async () => {
    const box = {
      shape: 'box',
      container: true,
      center: [0, 0],
      size: [1 + 2 * radius, 1 + 2 * radius],
    };
    const { world, dots } = await worldOf({ box }, { ...kind, restitution: 1 }, WEIGHTLESS);
    dots.spawn(0, 0, 60 * 10.2, 60 * 7.3);
    world.step();
    for (const [k, value] of [0.2, -0.3, 612, -438].entries())
      expect(stateOf(dots)[k]).toBeCloseTo(value, 3);
  });

  test('keeps its speed round a smooth bowl, and stays on it', async () => {
    const bowl = { shape: 'circle', container: true, center: [0, 0], radius: 10 + radius };
    const { world, dots } = await worldOf({ bowl }, kind, WEIGHTLESS);
    dots.spawn(10, 0, 0, 5);
    world.step(120);
    expect(Math.hypot(dots.x[0], dots.y[0])).toBeCloseTo(10, 4);
    expect(Math.atan2(dots.y[0], dots.x[0])).toBeCloseTo(1, 2);
  });

  test('keeps its speed round a tight ring, and its height as it swings in a bowl', async () => {
    const bowl = { shape: 'circle', container: true, center: [0, 0], radius: 1 + radius };
    const ring = await worldOf({ bowl }, kind, WEIGHTLESS);
    ring.dots.spawn(1, 0, 0, 20);
    ring.world.step(60);
    expect(Math.hypot(ring.dots.vx[0], ring.dots.vy[0])).toBeCloseTo(20, 2);

    const { world, dots } = await worldOf({ bowl }, kind);
    dots.spawn(0.8, -0.6);
    world.step(1200);
    let peak = -1;
    for (let tick = 0; tick < 150; tick++, world.step()) peak = Math.max(peak, dots.y[0]);
    expect(Math.abs(peak + 0.6)).toBeLessThan(0.004);
  });

  test.each([1, 5, 10])('comes to rest in a wedge of %i°, however bouncy', async (degrees) => {
    const half = 20 * Math.tan((degrees * Math.PI) / 360);
    const points = [
      [-half, 20],
      [0, 0],
      [half, 20],
    ];
    for (const restitution of [0.5, 0.9]) {
      const group = { ...kind, radius: 0.05, restitution, contactEvents: true };
      const { world, dots } = await worldOf({ wedge: { shape: 'chain', points } }, group);
      dots.spawn(0, 1 / half + 1);
      world.step(900);
      expect(dots.y[0]).toBeCloseTo(0.05 / Math.sin((degrees * Math.PI) / 360), 2);
      expect(Math.hypot(dots.vx[0], dots.vy[0])).toBeLessThan(1e-6);
      expect(world.events.count).toBe(0);
    }
  });
});

test.each([1e-6, 1e-3, 1e3, 1e6])('lengths in units of %f change nothing', async (unit) => {
  const run = async (scale) => {
    const ground = {
      shape: 'chain',
      points: [
        [-9 * scale, scale],
        [9 * scale, -scale],
      ],
    };
    const { world, dots } = await worldOf(
      { ground },
      { restitution: 0.7, friction: 0.1 },
      { gravity: [0, -G * scale] },
    );
    dots.spawn(0, scale);
    world.step(200);
    return stateOf(dots).map((value) => value / scale);
  };
  const [scaled, plain] = [await run(unit), await run(1)];
  for (const [k, value] of plain.entries()) expect(scaled[k]).toBeCloseTo(value, 3);
});

test('with nothing pressing it, the slowest particle bounces', async () => {
  const { world, dots } = await worldOf({ floor: FLOOR }, { restitution: 0.5 }, WEIGHTLESS);
  dots.spawn(0, 1e-7, 0, -1e-6);
  world.step(20);
  expect(dots.vy[0] / 5e-7).toBeCloseTo(1, 5);
});

test('an elastic ball neither gains nor loses height in a thousand bounces', async () => {
  const { world, dots } = await worldOf({ floor: FLOOR }, { restitution: 1 }, { precision: 'f64' });
  dots.spawn(0, 1);
  world.step(55_000);
  let peak = 0;
  for (let tick = 0; tick < 200; tick++, world.step()) peak = Math.max(peak, dots.y[0]);
  expect(peak).toBeCloseTo(1, 2.5);
});

test.each([{}, SOLID])(
  'an attractor holds a bouncy particle still on a planet (%o)',
  async (kind) => {
    const { world, dots } = await worldOf(
      { planet: { shape: 'circle', center: [0, 0], radius: 1 } },
      { ...kind, restitution: 0.8, friction: 0.5 },
      { ...WEIGHTLESS, forces: { pull: { kind: 'attractor', position: [0, 0], strength: 10 } } },
    );
    dots.spawn(1, 1);
    world.step(600);
    const before = stateOf(dots);
    world.step(7);
    expect(stateOf(dots)).toEqual(before);
    expect(Math.hypot(before[0], before[1])).toBeCloseTo(1 + (kind.radius ?? 0), 5);
  },
);
