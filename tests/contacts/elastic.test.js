// Scenes of hard discs whose outcome mechanics gives, at the default settings.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { energy, list, momentum, SETTINGS, solids, tank, walledBox } from './solids.js';

/** Discs on a square lattice that fills the box, each flying in a direction of its own. */
async function gas({ packing, count = 900, precision, unit = 1, gravity = 0, speed = 2 }) {
  const side = unit * Math.sqrt((count * Math.PI * 0.05 ** 2) / packing);
  const scene = { precision, gravity: [0, -gravity * unit], colliders: walledBox(side) };
  const made = await solids({ capacity: count, radius: 0.05 * unit, restitution: 1 }, scene);
  const random = createRandom(1);
  const across = Math.sqrt(count);
  for (let i = 0; i < count; i++) {
    const turn = 2 * Math.PI * random();
    const at = [(i % across) + 0.5, Math.floor(i / across) + 0.5].map((n) => (n * side) / across);
    made.discs.spawn(...at, speed * unit * Math.cos(turn), speed * unit * Math.sin(turn));
  }
  return made;
}

test.each([
  { packing: 0.1, precision: 'f32', unit: 1 },
  { packing: 0.3, precision: 'f64', unit: 100 },
  { packing: 0.5, precision: 'f32', unit: 1 },
])("a gas keeps its energy for a minute, and has Maxwell's speeds: %o", async (options) => {
  const { world, discs } = await gas(options);
  const start = energy(discs);
  const squares = [];
  for (let second = 0; second < 60; second++) {
    world.step(60);
    if (second >= 10) squares.push(...list(discs).map(({ vx, vy }) => vx * vx + vy * vy));
  }
  expect(Math.abs(energy(discs) / start - 1)).toBeLessThan(0.01);
  // In two dimensions, a share of 1 − exp(−v² / ⟨v²⟩) is slower than v.
  const mean = (2 * options.unit) ** 2;
  for (const ratio of [0.1, 0.5, 1, 2, 4]) {
    const slower = squares.filter((square) => square < ratio * mean).length / squares.length;
    expect(Math.abs(slower - (1 - Math.exp(-ratio)))).toBeLessThan(0.01);
  }
});

test.each([
  { packing: 0.1, speed: 2, gravity: 9.81 },
  { packing: 0.5, speed: 30, gravity: 9.81 },
  { packing: 0.78, speed: 2, gravity: 0 },
  { packing: 0.5, speed: 0.02, gravity: 0 },
  { packing: 0.3, speed: 200, gravity: 0 },
])('a gas keeps the sum of its kinetic and potential energy: %o', async (options) => {
  const { world, discs } = await gas({ count: 144, ...options });
  const height = () => list(discs).reduce((sum, { y }) => sum + y, 0);
  const total = () => energy(discs) + options.gravity * height();
  const start = total();
  world.step(600);
  expect(Math.abs(total() / start - 1)).toBeLessThan(0.01);
});

test('light and heavy discs share out their energy equally', async () => {
  const { world, discs } = await gas({ packing: 0.2, count: 400 });
  for (let i = 0; i < 400; i++) [discs.radius[i], discs.mass[i]] = i % 2 ? [0.02, 1] : [0.09, 50];
  const start = energy(discs);
  world.step(300);
  let light = 0;
  for (let sample = 0; sample < 20; sample++) {
    world.step(15);
    for (const { m, vx, vy } of list(discs)) light += m === 1 ? (vx * vx + vy * vy) / 2 / 20 : 0;
  }
  expect(energy(discs) / start).toBeCloseTo(1, 2);
  expect(light / start).toBeCloseTo(0.5, 1);
});

test("an inelastic gas cools by Haff's law", async () => {
  const { world, discs } = await gas({ packing: 0.1 });
  discs.set({ restitution: 0.95 });
  for (const wall of Object.values(world.colliders)) wall.set({ restitution: 1 });
  const start = energy(discs);
  world.step(600);
  // Enskog's rate of impacts, with Henderson's pair correlation, at a temperature of 2.
  const density = 0.1 / (Math.PI * 0.05 ** 2);
  const rate = (2 * density * 0.1 * Math.sqrt(2 * Math.PI) * (1 - 0.7 / 16)) / 0.9 ** 2;
  const expected = 1 / (1 + (rate * (1 - 0.95 ** 2) * 10) / 4) ** 2;
  expect(energy(discs) / start / expected).toBeCloseTo(1, 1);
});

test('a light disc dropped on top of a heavy one rises nearly nine times as high', async () => {
  const { world, discs } = await solids(
    { restitution: 1 },
    { gravity: [0, -9.81], colliders: tank(2) },
  );
  discs.spawn(1, 1.1, 0, 0, { radius: 0.1, mass: 100 });
  discs.spawn(1, 1.25, 0, 0);
  do world.step();
  while (world.time < 1 || discs.vy[1] > 0);
  expect(discs.y[1] - 0.25).toBeCloseTo((299 / 101) ** 2, 1);
});

describe.each(SETTINGS)('in $name', ({ precision, unit }) => {
  const elastic = (radius, group) =>
    solids({ capacity: 40, radius: radius * unit, restitution: 1, ...group }, { precision });

  test("Newton's cradle sends on as many discs as struck it, along any line", async () => {
    const { world, discs } = await elastic(0.05);
    const rows = fc.record({
      moving: fc.integer({ min: 1, max: 3 }),
      resting: fc.integer({ min: 3, max: 12 }),
      turn: fc.integer({ min: 0, max: 359 }).map((degrees) => (degrees * Math.PI) / 180),
      speed: fc.constantFrom(0.2, 2, 20),
    });
    const check = ({ moving, resting, turn, speed }) => {
      discs.clear();
      const along = (length) => [length * unit * Math.cos(turn), length * unit * Math.sin(turn)];
      const ids = Array.from({ length: moving + resting }, (_, k) =>
        discs.spawn(...along(0.1 * k - (k < moving ? 0.03 : 0)), ...along(k < moving ? speed : 0)),
      );
      world.step(20);
      for (const [k, id] of ids.entries()) {
        const [vx, vy] = along(k >= resting ? speed : 0);
        const slot = discs.slotOf(id);
        const error = Math.hypot(discs.vx[slot] - vx, discs.vy[slot] - vy);
        expect(error).toBeLessThan(0.02 * speed * unit);
      }
    };
    const examples = [[{ moving: 1, resting: 4, turn: 0, speed: 2 }]];
    fc.assert(fc.property(rows, check), { seed: 1, numRuns: 60, examples });
  });

  test('a disc that strikes two at once keeps energy and momentum', async () => {
    const { world, discs } = await elastic(0.5);
    discs.spawn(-2 * unit, 0, 10 * unit, 0);
    for (const y of [-0.5, 0.5]) discs.spawn(0, y * unit, 0, 0);
    const start = energy(discs);
    world.step(30);
    expect(energy(discs) / start).toBeCloseTo(1, 4);
    expect(momentum(discs)[0] / unit).toBeCloseTo(10, 4);
    expect(momentum(discs)[1] / unit).toBeCloseTo(0, 4);
    expect(discs.vx[1] / unit).toBeGreaterThan(1);
  });

  // An event-driven simulation of hard discs leaves 78.5 %.
  test('a pool break leaves the energy that its impacts, one by one, would', async () => {
    const radius = 0.028575;
    const { world, discs } = await elastic(radius, { restitution: 0.95 });
    const pitch = (2 * radius + 0.0002) * unit;
    for (let row = 0; row < 5; row++) {
      for (let k = 0; k <= row; k++)
        discs.spawn(row * pitch * Math.sqrt(0.75), (k - row / 2) * pitch, 0, 0);
    }
    discs.spawn(-unit, 0, 10 * unit, 0);
    const start = energy(discs);
    world.step(60);
    expect(Math.abs(energy(discs) / start - 0.785)).toBeLessThan(0.03);
  });

  test('small fast discs collide wherever their paths cross within a substep', async () => {
    const { world, discs } = await elastic(0.005);
    const courses = fc.record({
      speed: fc.integer({ min: 10, max: 1000 }),
      ticks: fc.double({ min: 0.1, max: 2, noNaN: true }),
      turn: fc.integer({ min: 30, max: 180 }).map((degrees) => (degrees * Math.PI) / 180),
    });
    const check = ({ speed, ticks, turn }) => {
      discs.clear();
      const [u, time] = [speed * unit, ticks * world.dt];
      const [ux, uy] = [u * Math.cos(turn), u * Math.sin(turn)];
      discs.spawn(-u * time, 0, u, 0);
      const other = discs.spawn(-ux * time, -uy * time, ux, uy);
      world.step(3);
      // Both aim at one point, so the impact is head on between them, and they swap velocities.
      const slot = discs.slotOf(other);
      expect(Math.hypot(discs.vx[slot] - u, discs.vy[slot])).toBeLessThan(0.01 * u);
    };
    fc.assert(fc.property(courses, check), { seed: 2 });
  });
});

test('ten thousand impacts in one substep are all solved', async () => {
  const { world, discs } = await solids({ capacity: 20_000, restitution: 1 });
  for (let k = 0; k < 10_000; k++) {
    const [x, y] = [k % 100, 0.2 * Math.floor(k / 100)];
    discs.spawn(x - 0.051, y, 2, 0);
    discs.spawn(x + 0.051, y, -2, 0);
  }
  world.step();
  expect(list(discs).every(({ vx }, i) => Math.abs(vx - (i % 2 ? 2 : -2)) < 0.001)).toBe(true);
});

test('a light disc between a heavy one and a wall is struck π times the root of their ratio', async () => {
  const colliders = { wall: { shape: 'plane', point: [0, 0], normal: [1, 0] } };
  const group = { restitution: 1, contactEvents: true };
  const { world, discs } = await solids(group, { colliders, precision: 'f64' });
  discs.spawn(1, 0, 0, 0);
  discs.spawn(2, 0, -1, 0, { mass: 100 });
  let impacts = 0;
  for (let tick = 0; tick < 1200; tick++) {
    world.step();
    impacts += world.events.count;
  }
  expect(impacts).toBe(31);
  expect(energy(discs)).toBeCloseTo(50, 3);
});
