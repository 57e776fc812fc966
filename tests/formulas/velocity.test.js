// Formula forces that read the velocity, against their closed forms.
import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

const speedOf = ({ vx, vy }) => Math.hypot(vx[0], vy[0]);

describe.each([
  ['free', {}],
  ['in f64', {}, { precision: 'f64' }],
  ['in a full tile', { capacity: 256 }],
  ['Verlet', { integrator: 'verlet' }],
  ['solid', { contact: 'solid', radius: 0.01 }],
])('a particle that is %s', (_, group, scene = {}) => {
  async function launch(code, vx, vy, more = {}) {
    const groups = { g: { capacity: 1, ...group, drag: more.drag } };
    const forces = { f: { kind: 'formula', code } };
    const world = await createWorld({ groups, forces, gravity: more.gravity, ...scene });
    for (let i = 0; i < groups.g.capacity; i++) world.groups.g.spawn(0, 0, vx, vy);
    return [world, world.groups.g];
  }

  test.each([
    ['ax = 2 * vy; ay = -2 * vx', 0.001],
    ['const s = hypot(vx, vy); ax = 6 * vy / s; ay = -6 * vx / s', 0.001],
    ['const a = atan2(vy, vx); ax = 6 * sin(a); ay = -6 * cos(a)', 0.001],
  ])('keeps its speed and radius for 20 s under %s', async (code, tolerance) => {
    const [world, g] = await launch(code, 3, 0);
    world.step(1200);
    const heights = Array.from({ length: 189 }, () => {
      world.step();
      return g.y[0];
    });
    expect(Math.abs(speedOf(g) / 3 - 1)).toBeLessThan(tolerance);
    expect((Math.max(...heights) - Math.min(...heights)) / 2).toBeCloseTo(1.5, 2);
  });

  test('keeps its speed in a field too strong for the tick to follow', async () => {
    const [world, g] = await launch('ax = 5000 * vy; ay = -5000 * vx', 3, 0);
    world.step(600);
    expect(speedOf(g)).toBeCloseTo(3, 2);
  });

  test('drifts across gravity and a magnetic field as the balance of forces says', async () => {
    const [world, g] = await launch('ax = 4 * vy; ay = -4 * vx', 0, 0, {
      gravity: [0, -10],
      drag: 3,
    });
    world.step(300);
    expect([g.vx[0], g.vy[0]]).toEqual([expect.closeTo(-1.6, 3), expect.closeTo(-1.2, 3)]);
  });

  test.each([1, 100, 1e4])('slows under a drag of %d and never turns back', async (k) => {
    const [world, g] = await launch(`const along = vx + vy; ax = ay = -${k / 2} * along`, 3, 1);
    for (let tick = 0, last = 4; tick < 60; tick++, last = g.vx[0] + g.vy[0]) {
      world.step();
      expect(g.vx[0] + g.vy[0]).toBeLessThan(last + 1e-5);
      expect(g.vx[0] + g.vy[0]).toBeGreaterThan(-1e-5);
    }
    expect(g.vx[0] + g.vy[0]).toBeCloseTo(4 * Math.exp(-k), 1);
    expect(g.vx[0] - g.vy[0]).toBeCloseTo(2, 3);
  });

  test.each([
    ['ay = -2000 * vy', 0.005],
    ['ay = -1e5 * vy * abs(vy)', 0.01],
    ['const k = 1e5 * hypot(vx, vy); ax = -k * vx; ay = -k * vy', 0.01],
    ['ay = 1e6 * pow(max(0, -vy), 2.5)', 0.01],
    ['ay = 10 * (exp(-100 * vy) - 1) / (E - 1)', 0.01],
  ])('reaches its terminal speed under %s', async (code, terminal) => {
    const [world, g] = await launch(code, 0, 0, { gravity: [0, -10] });
    world.step(60);
    expect(g.vy[0] / terminal).toBeCloseTo(-1, 3);
  });
});

test('a mild brake is the plain kick, so one that divides by dt sets the velocity', async () => {
  const forces = { f: { kind: 'formula', code: 'ax = (2 - vx) / dt; ay = -3 * vy' } };
  const world = await createWorld({ precision: 'f64', groups: { g: { capacity: 1 } }, forces });
  const { g } = world.groups;
  g.spawn(0, 0, 5, 1);
  world.step();
  expect([g.vx[0], g.vy[0]]).toEqual([expect.closeTo(2, 12), expect.closeTo(0.95, 12)]);
});

test('a long formula of the velocity still fits its registers, and is restored', async () => {
  const code = `let u = vx; ${'u = tanh(u) * vy;'.repeat(200)} ax = u`;
  const world = await createWorld({
    groups: { g: { capacity: 1 } },
    forces: { f: { kind: 'formula', code } },
  });
  const hash = world.hash();
  world.restore(world.snapshot());
  expect(world.hash()).toBe(hash);
});

test('dry friction as the manual writes it stops a particle, and holds it', async () => {
  const forces = { f: { kind: 'formula', code: 'ax = -clamp(vx / dt, -1, 1)' } };
  const world = await createWorld({ groups: { g: { capacity: 1 } }, forces });
  const { g } = world.groups;
  g.spawn(0, 0, 2, 0);
  world.step(600);
  expect([g.x[0], g.vx[0]]).toEqual([expect.closeTo(2 - world.dt, 3), expect.closeTo(0, 6)]);
});

const MAGNET = { magnet: { kind: 'formula', code: 'ax = 10 * vy; ay = -10 * vx' } };

test.each(['semi-implicit', 'verlet'])(
  'a particle that a magnet turns keeps its speed as it bounces round a box, by %s',
  async (integrator) => {
    const world = await createWorld({
      groups: { g: { capacity: 8, radius: 0.01, restitution: 1, integrator } },
      colliders: { box: { shape: 'box', center: [0, 0], size: [1, 1], container: true } },
      forces: MAGNET,
    });
    const { g } = world.groups;
    for (let i = 0; i < 8; i++) g.spawn(0.05 * i, 0, 5 * Math.cos(i), 5 * Math.sin(i));
    world.step(600);
    for (let i = 0; i < 8; i++) expect(Math.hypot(g.vx[i], g.vy[i])).toBeCloseTo(5, 2);
  },
);

test('a magnet does not spin up a body of particles that whirls in it', async () => {
  const points = [
    [-0.1, 0],
    [0.1, 0],
  ];
  const world = await createWorld({
    groups: { g: { capacity: 2, contact: 'solid', bodies: 1, radius: 0.04 } },
    contents: { a: { kind: 'body', group: 'g', points, spin: -100 } },
    forces: MAGNET,
  });
  world.step(60);
  // The implicit step brakes each particle at k² · h / 2, against a gain that a rigid body does not have.
  const kept = Math.exp((-(10 ** 2) * world.dt) / world.substeps / 2);
  expect(world.contents.a.spin / -100).toBeCloseTo(kept, 2);
});
