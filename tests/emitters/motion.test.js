import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { particlesOf } from '../particles/slots.js';
import { emitting, mismatch, sequence } from './emitting.js';

const column = (p, field) => particlesOf(p).map((particle) => particle[field]);

test('an emitter that moves far in a tick spreads particles evenly, each advanced by its part', async () => {
  const { world, p, e } = await emitting({ rate: 36_000, speed: 60, angle: Math.PI / 2 });
  e.moveTo(600, 0);
  world.step();
  expect(
    mismatch(
      column(p, 'x'),
      sequence(600, (k) => k),
    ),
  ).toBeLessThan(1e-9);
  expect(
    mismatch(
      column(p, 'y'),
      sequence(600, (k) => 1 - k / 600),
    ),
  ).toBeLessThan(1e-9);
});

test('a stream under gravity has no bands at the ticks', async () => {
  const { world, p } = await emitting(
    { rate: 6000, speed: 5, angle: -Math.PI / 2 },
    {},
    { gravity: [0, -10] },
  );
  world.step(30);
  const ys = column(p, 'y');
  const gaps = ys.slice(1).map((y, i) => y - ys[i]);
  expect(Math.max(...gaps.slice(1).map((gap, i) => Math.abs(gap / gaps[i] - 1)))).toBeLessThan(
    0.05,
  );
});

test('a teleported emitter leaves no trail, and lends no speed', async () => {
  const { world, p, e } = await emitting({ rate: 600, distanceRate: 5, inherit: 1 });
  world.step();
  e.teleport(100, 0);
  world.step();
  expect(column(p, 'x')).toEqual([...Array(10).fill(0), ...Array(10).fill(100)]);
});

test('a rate over distance spaces particles evenly however the emitter moves', async () => {
  const { world, p, e } = await emitting({ distanceRate: 4 });
  for (const x of [0.1, 0.1, 0.2, 3.33, 3.4, 10]) {
    e.moveTo(0.6 * x, 0.8 * x);
    world.step();
  }
  expect(
    mismatch(
      column(p, 'y'),
      sequence(40, (k) => 0.2 * k),
    ),
  ).toBeLessThan(1e-9);
});

test('particles inherit their share of the velocity of the point they come from', async () => {
  const region = { shape: 'points', points: [[2, 0]] };
  const { world, p, e } = await emitting({ rate: 60, inherit: 0.5, region });
  // A quarter turn in a tick moves that point at 60π.
  e.moveTo(0, 1, Math.PI / 2);
  world.step();
  expect(mismatch([p.x[0], p.y[0], p.vx[0], p.vy[0]], [0, 3, -30 * Math.PI, 30])).toBeLessThan(
    1e-9,
  );
});

test('a heading turns the direction of travel, and radial speed adds to it', async () => {
  const region = { shape: 'points', points: [[0, 5]] };
  const { p, e } = await emitting({
    heading: Math.PI / 2,
    angle: 0,
    speed: 2,
    radialSpeed: 3,
    region,
  });
  e.burst(1);
  expect(mismatch([p.x[0], p.y[0], p.vx[0], p.vy[0]], [-5, 0, -3, 2])).toBeLessThan(1e-9);
});

test('a newborn cannot pass a collider in its part of the tick', async () => {
  const colliders = { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } };
  const { world, p } = await emitting(
    { position: [0, 0.01], rate: 6000, speed: 100 },
    {},
    { colliders },
  );
  world.step();
  expect(p.count).toBe(100);
  expect(Math.min(...column(p, 'y'))).toBeGreaterThan(-1e-9);
});

test('a burst whose velocity overflows leaves no particle behind', async () => {
  const { p, e } = await emitting({ position: [0, 9e37] }, {}, { precision: 'f32' });
  e.moveTo(0, 0);
  e.burst(10);
  expect(p.count).toBe(0);
});

test('a heading that passes ±π turns the shorter way', async () => {
  const world = await createWorld({
    groups: { p: { capacity: 100 } },
    emitters: { e: { group: 'p', heading: 3.1, rate: 6000, speed: 1, angle: 0 } },
  });
  world.emitters.e.moveTo(0, 0, -3.1);
  world.step();
  expect(world.groups.p.count).toBe(100);
  expect(Math.max(...world.groups.p.vx)).toBeLessThan(Math.cos(3.1) + 1e-4);
});

test('an outline stays one when its radius is edited', async () => {
  const world = await createWorld({
    groups: { p: { capacity: 50 } },
    emitters: { e: { group: 'p', region: { shape: 'ring', radius: 1 } } },
  });
  const [{ e }, { x, y }] = [world.emitters, world.groups.p];
  for (const radius of [3, 0.5]) {
    e.set({ region: { ...e.get().region, radius } });
    e.burst(50);
    for (let i = 0; i < 50; i++) expect(Math.hypot(x[i], y[i])).toBeCloseTo(radius, 4);
  }
});
