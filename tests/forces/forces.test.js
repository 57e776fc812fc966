import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';

/** The force's acceleration at each point: the velocity that one second gives from rest. */
function sample(world, points) {
  const { p } = world.groups;
  p.clear();
  const slots = points.map(([x, y]) => p.slotOf(p.spawn(x, y)));
  world.step();
  return slots.map((slot) => [p.vx[slot] + 0, p.vy[slot] + 0]);
}

const probe = (force, scene) =>
  createWorld({
    dt: 1,
    precision: 'f64',
    groups: { p: { capacity: 20_000 } },
    forces: { force },
    ...scene,
  });

const closeTo = (vectors, digits = 9) =>
  vectors.map((v) => v.map((value) => expect.closeTo(value, digits)));

test('an attractor falls off as the inverse square, repels when negative, and is 0 at its centre', async () => {
  const world = await probe({ kind: 'attractor', position: [1, 1], strength: 8 });
  expect(
    sample(world, [
      [3, 1],
      [1, -3],
      [1, 1],
    ]),
  ).toEqual(
    closeTo([
      [-2, 0],
      [0, 0.5],
      [0, 0],
    ]),
  );
  world.forces.force.set({ strength: -125, softening: 4 });
  expect(sample(world, [[4, 1]])).toEqual(closeTo([[3, 0]]));
});

test('a vortex has the same circulation round every circle, and no inward pull', async () => {
  const world = await probe({ kind: 'vortex', position: [0, 0], strength: 6 });
  world.forces.force.moveTo(1, 0);
  expect(
    sample(world, [
      [3, 0],
      [1, 3],
      [1, 0],
    ]),
  ).toEqual(
    closeTo([
      [0, 3],
      [-2, 0],
      [0, 0],
    ]),
  );
});

describe('air', () => {
  async function fly(force, gravity, speed, ticks, dt = 0.001) {
    const world = await probe(force, { dt, gravity });
    const { p } = world.groups;
    p.spawn(0, 0, 0.6 * speed, 0.8 * speed);
    world.step(ticks);
    return [p.vx[0], p.vy[0]];
  }

  test('with quadratic drag slows a particle as v / (1 + c·v·t)', async () => {
    expect([await fly({ kind: 'drag', quadratic: 0.4 }, [0, 0], 10, 1000)]).toEqual(
      closeTo([[1.2, 1.6]]),
    );
  });

  test('with quadratic drag gives a terminal speed of √(g / c)', async () => {
    expect([await fly({ kind: 'drag', quadratic: 0.4 }, [0, -10], 0, 8000)]).toEqual(
      closeTo([[0, -5]], 6),
    );
  });

  test('as wind closes the gap to its own velocity by e each 1 / linear seconds', async () => {
    const gap = Math.exp(-2);
    const velocity = await fly({ kind: 'wind', velocity: [3, -1], linear: 2 }, [0, 0], 0, 1000);
    expect([velocity]).toEqual(closeTo([[3 * (1 - gap), gap - 1]], 2));
  });

  test('is stable at any strength', async () => {
    const wind = { kind: 'wind', velocity: [3, -1], linear: 1e9, quadratic: 1e9 };
    expect([await fly(wind, [0, 0], 1000, 5, 1)]).toEqual(closeTo([[3, -1]]));
  });
});

describe('turbulence', () => {
  const force = { kind: 'turbulence', strength: 3, scale: 2 };
  const random = createRandom(1);
  const points = Array.from({ length: 4000 }, () => [400 * random() - 200, 400 * random() - 200]);
  const shifted = (dx, dy) => points.map(([x, y]) => [x + dx, y + dy]);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const overlap = (a, b) => mean(a.map(([x, y], i) => x * b[i][0] + y * b[i][1])) / 9;

  test.each(['f32', 'f64'])(
    'in %s has the stated RMS, no mean and no favourite axis',
    async (precision) => {
      const field = sample(await probe(force, { precision }), points);
      for (const axis of [0, 1]) {
        expect(Math.abs(mean(field.map((a) => a[axis])))).toBeLessThan(0.12);
        expect(mean(field.map((a) => a[axis] ** 2)) / 4.5).toBeCloseTo(1, 1);
      }
    },
  );

  test('has curl but no divergence', async () => {
    const world = await probe(force);
    const h = 1e-5;
    const [right, left, up, down] = [
      [h, 0],
      [-h, 0],
      [0, h],
      [0, -h],
    ].map((d) => sample(world, shifted(...d)));
    const slope = (a, b, i, axis) => (a[i][axis] - b[i][axis]) / (2 * h);
    const divergence = points.map((_, i) =>
      Math.abs(slope(right, left, i, 0) + slope(up, down, i, 1)),
    );
    const curl = points.map((_, i) => Math.abs(slope(right, left, i, 1) - slope(up, down, i, 0)));
    expect(Math.max(...divergence)).toBeLessThan(1e-5);
    expect(mean(curl)).toBeGreaterThan(1);
  });

  test('is alike within an eddy, unrelated between far ones, and differs by seed', async () => {
    const world = await probe(force);
    const here = sample(world, points);
    expect(overlap(here, sample(world, shifted(0.1, 0)))).toBeGreaterThan(0.9);
    expect(Math.abs(overlap(here, sample(world, shifted(20, 0))))).toBeLessThan(0.06);
    expect(Math.abs(overlap(here, sample(await probe(force, { seed: 2 }), points)))).toBeLessThan(
      0.06,
    );
  });

  test('goes through one cycle in 1 / frequency seconds, and moves with its position', async () => {
    const world = await probe({ ...force, frequency: 0.25 });
    const [start, quarter, half] = [0, 1, 2, 3].map(() => sample(world, points));
    expect(Math.abs(overlap(start, quarter))).toBeLessThan(0.06);
    expect(overlap(start, half)).toBeLessThan(-0.9);
    world.forces.force.moveTo(5, 7);
    expect(sample(world, shifted(5, 7)).slice(0, 50)).toEqual(closeTo(start.slice(0, 50), 6));
  });
});

describe('a field', () => {
  // Bilinear, so that interpolation should reproduce it.
  const exact = ([x, y]) => [x * y + 1, 2 * x - y];
  const vectors = [1, 2, 3].flatMap((y) => [-2, 0, 2, 4].map((x) => exact([x, y])));
  const field = { kind: 'field', position: [1, 2], size: [6, 2], columns: 4, vectors };

  test('interpolates its grid up to its edges, and is 0 outside', async () => {
    const world = await probe(field);
    const inside = [
      [0.3, 1.7],
      [-1.1, 2.9],
      [4, 3],
      [-2, 1],
    ];
    expect(sample(world, inside)).toEqual(closeTo(inside.map(exact)));
    expect(
      sample(world, [
        [4.1, 2],
        [0, 0.9],
        [1e30, -1e30],
      ]),
    ).toEqual(Array(3).fill([0, 0]));
  });

  test('takes a new grid and strength while running', async () => {
    const world = await probe(field);
    world.forces.force.set({ columns: 2, vectors: Array(4).fill([1, 2]), strength: 3 });
    expect(sample(world, [[0, 2]])).toEqual([[3, 6]]);
  });

  test('with a ragged grid is refused', async () => {
    await expect(probe({ ...field, columns: 5 })).rejects.toThrow(/vectors.*whole rows of 5/);
  });
});

describe('a region', () => {
  const push = { kind: 'field', size: [100, 100], columns: 2, vectors: Array(4).fill([1, 0]) };
  const xs = [0, 1.9, 2.5, 3.5, 4.1];

  test.each([
    [{ shape: 'circle', radius: 2 }, [1, 1, 0, 0, 0]],
    [{ shape: 'box', size: [6, 1] }, [1, 1, 1, 0, 0]],
    [{ shape: 'circle', radius: 2, fade: 2 }, [1, 1, 0.75, 0.25, 0]],
    [{ shape: 'circle', radius: 2, fade: 2, outside: true }, [0, 0, 0.25, 0.75, 1]],
    [{ shape: 'box', center: [3, 0], size: [1, 1], radius: 0.5 }, [0, 0, 1, 1, 0]],
  ])('of %j lets through %j', async (region, shares) => {
    const field = sample(
      await probe({ ...push, region }),
      xs.map((x) => [x, 0]),
    );
    expect(field).toEqual(closeTo(shares.map((share) => [share, 0])));
  });

  test('that changes from a box to a circle loses its size', async () => {
    const world = await probe({ ...push, region: { shape: 'box', size: [6, 1] } });
    world.forces.force.set({ region: { shape: 'circle', radius: 1 } });
    expect(sample(world, [[2, 0]])).toEqual(closeTo([[0, 0]]));
  });

  test('with no centre follows its force', async () => {
    const world = await probe({ ...push, region: { shape: 'circle', radius: 1 } });
    world.forces.force.moveTo(10, 0);
    expect(
      sample(world, [
        [0, 0],
        [10, 0],
      ]),
    ).toEqual([
      [0, 0],
      [1, 0],
    ]);
  });
});

test('a force acts on its groups alone, free or solid, until it is removed', async () => {
  const solid = { capacity: 1, contact: 'solid', radius: 0.1 };
  const world = await createWorld({
    groups: { a: { capacity: 1 }, b: { capacity: 1 }, c: solid, d: solid },
  });
  const groups = Object.values(world.groups);
  for (const [g, group] of groups.entries()) group.spawn(0, g);
  const wind = world.addForce({ kind: 'wind', group: ['a', 'c'], velocity: [2, 0], linear: 100 });
  world.step(60);
  wind.set({ velocity: [4, 0] });
  wind.remove();
  world.step(10);
  expect([groups.map(({ vx }) => vx[0])]).toEqual(closeTo([[2, 0, 2, 0]], 3));
});

test("a user's own force over the views equals the built-in one", async () => {
  const groups = { own: { capacity: 8 }, stock: { capacity: 8 } };
  const forces = { pull: { kind: 'spring', group: 'stock', anchor: [0, 0], stiffness: 30 } };
  const world = await createWorld({ precision: 'f64', groups, forces });
  const { own, stock } = world.groups;
  for (const group of [own, stock]) group.spawn(1, 0);
  for (let tick = 0; tick < 200; tick++) {
    for (let i = 0; i < own.capacity; i++) own.vx[i] -= 30 * own.x[i] * world.dt;
    world.step();
  }
  expect(own.x[0]).toBeCloseTo(stock.x[0], 12);
});

test('an attractor softened as the manual says keeps what falls through its centre', async () => {
  const softening = Math.cbrt((16 * 10) / 60 ** 2);
  const world = await createWorld({
    groups: { dust: { capacity: 100 } },
    forces: { sun: { kind: 'attractor', position: [0, 0], strength: 10, softening } },
  });
  const { dust } = world.groups;
  for (let k = 0; k < 100; k++) dust.spawn(1, 0, 0, k / 200);
  world.step(3600);
  expect(Math.max(...dust.x.map((x, k) => Math.hypot(x, dust.y[k])))).toBeLessThan(1.05);
});
