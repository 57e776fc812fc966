import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

const G = 9.81;

async function hang(group, scene) {
  const groups = { bits: { capacity: 200, links: 800, ...group } };
  const world = await createWorld({ gravity: [0, -G], groups, ...scene });
  return { world, bits: world.groups.bits };
}

/** A pin at `origin`, and a particle linked to it from `offset` away. */
function tether(bits, offset, options, origin = [0, 0]) {
  const pin = bits.spawn(...origin);
  const bob = bits.spawn(origin[0] + offset[0], origin[1] + offset[1]);
  bits.pin(pin);
  bits.link(pin, bob, options);
  return bob;
}

/** The times at which `value()` falls through zero. */
function crossings(world, ticks, value) {
  const times = [];
  for (let before = value(); world.tick < ticks; ) {
    world.step();
    const now = value();
    if (before > 0 && now <= 0) times.push(world.time - (world.dt * now) / (now - before));
    before = now;
  }
  return times;
}

const meanPeriod = (times) => (times.at(-1) - times[0]) / (times.length - 1);

describe.each(['f32', 'f64'])('in %s', (precision) => {
  test.each([0.05, 1])('a pendulum let go at %f rad has its exact period', async (angle) => {
    const { world, bits } = await hang({}, { precision });
    const bob = tether(bits, [2 * Math.sin(angle), -2 * Math.cos(angle)]);
    let [a, b] = [1, Math.cos(angle / 2)];
    for (let i = 0; i < 8; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
    const period = (2 * Math.PI * Math.sqrt(2 / G)) / a;
    expect(meanPeriod(crossings(world, 600, () => bits.x[bob])) / period).toBeCloseTo(1, 2);
    expect(Math.hypot(bits.x[bob], bits.y[bob])).toBeCloseTo(2, 5);
  });

  test.each([
    [1 / 30, 1],
    [1 / 60, 16],
    [1 / 240, 16],
    [1 / 240, 64],
  ])('a soft link stretches by mg/k at dt %f and %i substeps', async (dt, substeps) => {
    const { world, bits } = await hang({ mass: 2 }, { dt, substeps, precision });
    const bob = tether(bits, [0, -1], { compliance: 1 / 200, damping: 30 });
    world.step(Math.round(4 / dt));
    expect((-bits.y[bob] - 1) / ((2 * G) / 200)).toBeCloseTo(1, 2);
  });

  test('a chain hangs in a catenary, to 1 % of its sag', async () => {
    const { world, bits } = await hang({ drag: 2 }, { precision });
    // y = cosh(x) from −1 to 1 is 2·sinh(1) long.
    const ends = { from: [-1, Math.cosh(1)], to: [1, Math.cosh(1)], pin: 'both' };
    const { particles } = bits.addRope({ ...ends, length: 2 * Math.sinh(1), segments: 30 });
    const worst = () =>
      Math.max(...particles.map((i) => Math.abs(bits.y[i] - Math.cosh(bits.x[i]))));
    expect(worst()).toBeGreaterThan(0.015);
    world.step(600);
    expect(worst() / (Math.cosh(1) - 1)).toBeLessThan(0.01);
  });

  test('a blob swells until its links bear the pressure, by the laws of Laplace and Boyle', async () => {
    const { world, bits } = await hang({ drag: 5 }, { precision, gravity: [0, 0] });
    const [n, pressure, compliance] = [24, 50, 1e-3];
    bits.addBlob({ center: [0, 0], radius: 1, segments: n, pressure, compliance });
    world.step(300);
    const r = Math.hypot(bits.x[0], bits.y[0]);
    const tension = ((r - 1) * 2 * Math.sin(Math.PI / n)) / compliance;
    expect(tension / ((pressure / r ** 2) * r * Math.cos(Math.PI / n))).toBeCloseTo(1, 1.7);
  });
});

test('a weak spring far from the origin still pulls in f32', async () => {
  const { world, bits } = await hang({}, { gravity: [0, 0] });
  const bob = tether(bits, [1.5, 0], { length: 1, compliance: 1 / 4 }, [50, 50]);
  expect(meanPeriod(crossings(world, 600, () => bits.x[bob] - 51))).toBeCloseTo(Math.PI, 1.5);
});

test('a damped spring decays as exp(−c·t / 2m)', async () => {
  const { world, bits } = await hang({ mass: 2 }, { gravity: [0, 0] });
  const bob = tether(bits, [1.2, 0], { length: 1, compliance: 1 / 20, damping: 2 });
  world.step(120);
  const omega = Math.sqrt(10 - 0.25);
  const exact = 0.2 * Math.exp(-1) * (Math.cos(2 * omega) + (0.5 / omega) * Math.sin(2 * omega));
  expect((bits.x[bob] - 1) / exact).toBeCloseTo(1, 1.5);
});

test('a rod with bends droops as the sum over its joints says', async () => {
  const { world, bits } = await hang({ drag: 3 });
  const [n, compliance] = [6, 2e-5];
  bits.addRope({ from: [0, 0], to: [n, 0], segments: n, bendCompliance: compliance, pin: 'start' });
  bits.pin(1);
  world.step(900);
  // A joint that turns by θ is θ·l/2 out of line, so its stiffness is l² / (4·compliance).
  let droop = 0;
  for (let beyond = 1; beyond < n; beyond++) {
    droop += beyond * 4 * compliance * G * ((beyond * (beyond + 1)) / 2);
  }
  expect(-bits.y[n] / droop).toBeGreaterThan(0.97);
  expect(-bits.y[n] / droop).toBeLessThan(1.1);
});

test('a slack link lets its ends fall together, and then holds', async () => {
  const { world, bits } = await hang();
  const bob = tether(bits, [0, 1], { slack: true });
  world.step(30);
  expect(bits.y[bob]).toBeCloseTo(1 - G / 8, 2);
  world.step(60);
  expect(bits.y[bob]).toBeCloseTo(-1, 5);
});

test('links, bends and gas keep momentum, whatever the masses', async () => {
  const { world, bits } = await hang(
    { attributes: ['mass'] },
    { gravity: [0, 0], precision: 'f64' },
  );
  const soft = { compliance: 1e-4, damping: 3, bendCompliance: 1e-3 };
  bits.addCloth({
    corner: [0, 0],
    size: [1, 1],
    columns: 7,
    rows: 5,
    shearCompliance: 0.01,
    ...soft,
  });
  bits.addBlob({ center: [3, 0], radius: 1, ...soft });
  bits.link(6, 40);
  for (let i = 0; i < bits.count; i++) {
    bits.mass[i] = 0.5 + 4 * world.random();
    bits.vx[i] = world.random();
    bits.vy[i] = world.random() - bits.x[i];
  }
  const total = (term) => bits.mass.reduce((sum, mass, i) => sum + mass * term(i), 0);
  const { x, y, vx, vy } = bits;
  const terms = [(i) => vx[i], (i) => vy[i], (i) => x[i] * vy[i] - y[i] * vx[i]];
  const before = terms.map(total);
  world.step(120);
  const after = terms.map(total);
  expect(after[0]).toBeCloseTo(before[0], 8);
  expect(after[1]).toBeCloseTo(before[1], 8);
  expect(after[2] / before[2]).toBeCloseTo(1, 1.7);
});

test('a hub with a hundred springs is as stiff as their sum', async () => {
  const { world, bits } = await hang({ drag: 4 });
  const hub = bits.spawn(0, -1);
  for (let i = 0; i < 100; i++) {
    const pin = bits.spawn(0, 0);
    bits.pin(pin);
    bits.link(hub, pin, { compliance: 1 });
  }
  world.step(300);
  expect((-bits.y[hub] - 1) / (G / 100)).toBeCloseTo(1, 2);
});

test('a rope in a wind leans to where drag balances its weight', async () => {
  const forces = { breeze: { kind: 'wind', velocity: [5, 0], linear: 2 } };
  const { world, bits } = await hang({}, { forces });
  bits.addRope({ from: [0, 0], to: [0, -1], segments: 8, pin: 'start' });
  world.step(900);
  expect(bits.x[8] / -bits.y[8]).toBeCloseTo((5 * 2) / G, 2);
});

test('a hanging net of 100 × 100 stretches by under 1 % on average and 5 % at most', async () => {
  const { world, bits } = await hang({ capacity: 10_000, links: 19_800 });
  const size = [4.95, 4.95];
  bits.addCloth({ corner: [0, 0], size, columns: 100, rows: 100, pin: 'top', velocity: [1, 0] });
  const { x, y, links } = bits;
  let [mean, max] = [0, 0];
  world.step(180);
  for (let sample = 0; sample < 40; sample++) {
    world.step(3);
    const stretch = Array.from(links.a, (a, i) =>
      Math.max(0, Math.hypot(x[a] - x[links.b[i]], y[a] - y[links.b[i]]) / 0.05 - 1),
    );
    mean += stretch.reduce((sum, one) => sum + one) / stretch.length / 40;
    max += stretch.reduce((most, one) => Math.max(most, one)) / 40;
  }
  expect(mean).toBeLessThan(0.01);
  expect(max).toBeLessThan(0.05);
});

test('a hand-made net of overlapping solids hangs still, at the length of its links', async () => {
  const { world, bits } = await hang({ contact: 'solid', radius: 0.05 });
  const ids = Array.from({ length: 100 }, (_, k) =>
    bits.spawn(0.05 * (k % 10), -0.05 * Math.floor(k / 10)),
  );
  for (let k = 0; k < 100; k++) if (k % 10) bits.link(ids[k - 1], ids[k]);
  for (let k = 10; k < 100; k++) bits.link(ids[k - 10], ids[k]);
  for (let k = 0; k < 10; k++) bits.pin(ids[k]);
  world.step(120);
  for (let k = 90; k < 100; k++) {
    expect(bits.y[k]).toBeCloseTo(-0.45, 2);
    expect(Math.hypot(bits.vx[k], bits.vy[k])).toBeLessThan(1e-3);
  }
});

test('a spring of no length draws two solids together until they touch', async () => {
  const { world, bits } = await hang({ contact: 'solid', radius: 0.05 }, { gravity: [0, 0] });
  bits.link(bits.spawn(0, 0), bits.spawn(0.5, 0), { length: 0, compliance: 0.1 });
  world.step(120);
  expect(bits.x[1] - bits.x[0]).toBeCloseTo(0.1, 3);
});

test.each([0, 0.1, 0.11])(
  'a blob of particles of radius %f, left alone, does not turn',
  async (radius) => {
    const { world, bits } = await hang({ radius }, { gravity: [0, 0] });
    bits.addBlob({ center: [0, 0], radius: 1 });
    world.step(600);
    expect(Math.abs(Math.atan2(bits.y[0], bits.x[0]))).toBeLessThan(0.01);
  },
);
