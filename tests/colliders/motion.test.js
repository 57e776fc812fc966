import { describe, expect, test } from 'vitest';
import { FLOOR, G, SOLID, WEIGHTLESS, worldOf } from './worlds.js';

const PADDLE = { shape: 'segment', a: [0, -1], b: [0, 1] };

describe.each([
  ['a free particle', { radius: 0.05 }],
  ['a solid', SOLID],
])('%s', (_, kind) => {
  test.each([0, 0.5, 1])(
    'leaves a thin, fast paddle at (1 + e) times its speed, with e = %f',
    async (restitution) => {
      const { world, dots } = await worldOf(
        { paddle: PADDLE },
        { ...kind, restitution },
        WEIGHTLESS,
      );
      dots.spawn(4.05, 0);
      world.colliders.paddle.moveTo(10, 0);
      world.step();
      expect(dots.vx[0] / 600).toBeCloseTo(1 + restitution, 4);
      expect(dots.x[0]).toBeCloseTo(10.05 + 6 * restitution, 3);
    },
  );

  test('is not touched by a paddle that teleports past it', async () => {
    const { world, dots } = await worldOf({ paddle: PADDLE }, kind, WEIGHTLESS);
    dots.spawn(4, 0);
    world.colliders.paddle.moveTo(1, 0);
    world.step();
    world.colliders.paddle.teleport(10, 0);
    world.step();
    expect([dots.x[0], dots.vx[0]]).toEqual([4, 0]);
  });

  test.each([6, 150])('leaves a bat that turns at %i rad/s at 2ωr', async (spin) => {
    const bat = { shape: 'segment', a: [0, 0], b: [2, 0], pivot: [0, 0], angle: -1, spin };
    const { world, dots } = await worldOf({ bat }, { ...kind, restitution: 1 }, WEIGHTLESS);
    dots.spawn(1.5, 0.05);
    while (!dots.vy[0] && world.tick < 20) world.step();
    expect(dots.vy[0] / (3 * spin)).toBeCloseTo(1, 2);
    expect(dots.vx[0] / (3 * spin)).toBeCloseTo(0, 2);
  });

  test.each([1, -1])('slides out along a smooth rod of spin %i as cosh ωt', async (spin) => {
    const rod = { shape: 'segment', a: [-20, 0], b: [20, 0], spin };
    const group = { ...kind, restitution: 0.5, contactEvents: true };
    const { world, dots } = await worldOf({ rod }, group, WEIGHTLESS);
    dots.spawn(1, 0.05 * spin, -0.05, spin);
    world.step(10);
    for (; world.tick < 180; world.step()) expect(world.events.count).toBe(0);
    // A first-order step is out by a few times ω²·t·dt / 2, which is 2.5 %.
    expect(Math.abs(Math.hypot(dots.x[0], dots.y[0]) / Math.cosh(3) - 1)).toBeLessThan(0.05);
  });

  test('is brought to the speed of a platform at μg, and then rides it', async () => {
    const platform = {
      shape: 'box',
      center: [0, -0.5],
      size: [20, 1],
      velocity: [2, 0],
      friction: 0.2,
    };
    const { world, dots } = await worldOf({ platform }, kind);
    dots.spawn(0, 0.05);
    world.step(30);
    expect(dots.vx[0]).toBeCloseTo(0.1 * G, 3);
    world.step(60);
    const lag = world.colliders.platform.x - dots.x[0];
    world.step(120);
    expect(world.colliders.platform.x - dots.x[0]).toBeCloseTo(lag, 3);
    expect(dots.vx[0]).toBeCloseTo(2, 5);
  });

  test('rests on a rising lift, however bouncy', async () => {
    const { world, dots } = await worldOf(
      { lift: { ...FLOOR, velocity: [0, 1] } },
      { ...kind, restitution: 0.8 },
    );
    dots.spawn(0, 0.5);
    world.step(300);
    expect(dots.y[0] - world.colliders.lift.y).toBeCloseTo(0.05, 5);
    expect(dots.vy[0]).toBeCloseTo(1, 5);
  });

  test('is carried over the top of a rough drum when ω²R is well over g', async () => {
    const drum = {
      shape: 'circle',
      container: true,
      center: [0, 0],
      radius: 1.05,
      spin: 6,
      friction: 1,
    };
    const { world, dots } = await worldOf({ drum }, { ...kind, restitution: 0.5 });
    dots.spawn(0, -1, 6, 0);
    world.step(120);
    const behind = Math.atan2(dots.x[0], -dots.y[0]) - world.colliders.drum.angle;
    expect(Math.hypot(dots.x[0], dots.y[0])).toBeCloseTo(1, 4);
    expect(Math.cos(behind)).toBeCloseTo(1, 3);
  });

  test('rides up a slow drum to the angle of friction', async () => {
    const drum = {
      shape: 'circle',
      container: true,
      center: [0, 0],
      radius: 1.05,
      spin: 0.1,
      friction: 0.4,
    };
    const { world, dots } = await worldOf({ drum }, kind);
    dots.spawn(0, -1);
    world.step(600);
    expect(Math.atan2(dots.x[0], -dots.y[0])).toBeCloseTo(Math.atan(0.4), 1);
  });

  test('crushed against a still wall, stays on its side of that wall', async () => {
    const colliders = {
      ram: { ...PADDLE, velocity: [3, 0] },
      wall: { ...PADDLE, a: [1, -1], b: [1, 1] },
    };
    const { world, dots } = await worldOf(colliders, kind, WEIGHTLESS);
    dots.spawn(0.5, 0);
    for (let tick = 0; tick < 40; tick++, world.step()) expect(dots.x[0]).toBeLessThan(1);
    expect(Math.abs(dots.vx[0])).toBeLessThanOrEqual(3);
  });
});

test('a pose and the one before it span the last tick, the shorter way round', async () => {
  const { world } = await worldOf({ paddle: { ...PADDLE, angle: 3 } });
  const { paddle } = world.colliders;
  paddle.moveTo(2, 1, -3);
  expect(paddle.x).toBe(0);
  world.step();
  expect([paddle.prevX, paddle.prevY, paddle.x, paddle.y, paddle.angle]).toEqual([0, 0, 2, 1, -3]);
  expect(paddle.angle - paddle.prevAngle).toBeCloseTo(2 * Math.PI - 6, 12);
  world.step();
  expect([paddle.prevX, paddle.prevAngle]).toEqual([2, -3]);
});

test('particles born within a tick stay inside a container that moves with their emitter', async () => {
  const jar = {
    shape: 'chain',
    closed: true,
    points: [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ],
  };
  const emitters = { jet: { group: 'dots', rate: 6000, speed: [0, 300] } };
  const { world, dots } = await worldOf({ jar }, { capacity: 500, restitution: 0.5 }, { emitters });
  for (let x = 5; x <= 25; x += 5) {
    world.colliders.jar.moveTo(x, 0);
    world.emitters.jet.moveTo(x, 0);
    world.step();
  }
  expect(Math.max(...dots.x.map((x) => Math.abs(x - 25)), ...dots.y.map(Math.abs))).toBeLessThan(1);
});

test('a pose that is not finite is refused, and changes nothing', async () => {
  const { world } = await worldOf({ paddle: PADDLE });
  const hash = world.hash();
  expect(() => world.colliders.paddle.moveTo(1, NaN)).toThrow('the y of colliders.paddle');
  expect(() => world.colliders.paddle.teleport(1, 1, Infinity)).toThrow('the angle of');
  expect(world.hash()).toBe(hash);
});
