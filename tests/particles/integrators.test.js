import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

test.each([
  ['f32', 7],
  ['f64', 14],
])('two ticks from rest in %s give the textbook values', async (precision, digits) => {
  const world = await createWorld({
    precision,
    gravity: [0, -9.81],
    groups: { p: { capacity: 1 } },
  });
  const { p } = world.groups;
  p.spawn(0, 0);
  for (const [v, x] of [
    [-0.1635, -0.002725],
    [-0.327, -0.008175],
  ]) {
    world.step();
    expect(p.vy[0]).toBeCloseTo(v, digits);
    expect(p.y[0]).toBeCloseTo(x, digits + 1);
  }
});

/** In both, a particle from (1, 0) at (0, 1) should go round the unit circle at 1 rad/s. */
const SYSTEMS = {
  spring: {
    force: { kind: 'spring', anchor: [0, 0], stiffness: 1 },
    potential: (r) => (r * r) / 2,
  },
  orbit: { force: { kind: 'attractor', position: [0, 0], strength: 1 }, potential: (r) => -1 / r },
};

describe.each(Object.entries(SYSTEMS))('the %s', (_, { force, potential }) => {
  async function start(integrator, scene, speed) {
    const world = await createWorld({
      groups: { p: { capacity: 1, integrator } },
      forces: { force },
      ...scene,
    });
    world.groups.p.spawn(1, 0, 0, speed);
    return world;
  }

  async function energyChanges(integrator, precision) {
    const world = await start(integrator, { precision, dt: 0.01 }, 0.9);
    const { x, y, vx, vy } = world.groups.p;
    const energy = () => (vx[0] ** 2 + vy[0] ** 2) / 2 + potential(Math.hypot(x[0], y[0]));
    const first = energy();
    return Array.from({ length: 1000 }, () => {
      world.step(100);
      return (energy() - first) / Math.abs(first);
    });
  }

  test.each([
    ['semi-implicit', 'f32', 0.01],
    ['semi-implicit', 'f64', 0.01],
    ['verlet', 'f32', 0.001],
    ['verlet', 'f64', 0.0001],
  ])(
    'keeps its energy for 100,000 ticks of %s in %s, within %f',
    async (integrator, precision, bound) => {
      const changes = await energyChanges(integrator, precision);
      expect(Math.max(...changes.map(Math.abs))).toBeLessThan(bound);
    },
  );

  test('gains energy without pause under explicit Euler', async () => {
    const changes = await energyChanges('explicit', 'f64');
    expect(changes.every((change, i) => change > (changes[i - 1] ?? 0))).toBe(true);
    expect(changes.at(-1)).toBeGreaterThan(0.5);
  });

  test.each([
    ['semi-implicit', 1],
    ['verlet', 2],
    ['explicit', 1],
  ])('has an error under %s of order %i', async (integrator, order) => {
    const errors = [];
    for (const ticks of [500, 1000]) {
      const world = await start(integrator, { precision: 'f64', dt: 1 / ticks }, 1);
      world.step(ticks);
      errors.push(Math.hypot(world.groups.p.x[0] - Math.cos(1), world.groups.p.y[0] - Math.sin(1)));
    }
    expect(Math.log2(errors[0] / errors[1])).toBeCloseTo(order, 1);
  });
});

describe.each(['semi-implicit', 'verlet', 'explicit'])('drag under %s', (integrator) => {
  test.each([0.5, 100, 1e6])('of %f approaches a / drag and never overshoots', async (drag) => {
    const world = await createWorld({
      precision: 'f64',
      gravity: [0, -10],
      groups: { p: { capacity: 1, drag, integrator } },
    });
    const { p } = world.groups;
    p.spawn(0, 0);
    let fastest = 0;
    for (let tick = 0; tick < 3000; tick++) {
      world.step();
      fastest = Math.max(fastest, -p.vy[0]);
    }
    expect((-p.vy[0] * drag) / 10).toBeCloseTo(1, 8);
    expect((fastest * drag) / 10).toBeLessThan(1 + 1e-12);
  });
});

test('spin turns a particle evenly, and its angle stays within half a turn', async () => {
  const world = await createWorld({ groups: { p: { capacity: 1, attributes: ['spin'] } } });
  world.groups.p.spawn(0, 0, 0, 0, { angle: 1, spin: 10 });
  world.step(600);
  expect(world.groups.p.angle[0]).toBeCloseTo(101 - 32 * Math.PI, 3);
});
