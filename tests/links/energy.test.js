// Links are no source of energy, whatever strikes them or hangs on them.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { peakOf } from '../measure.js';
import { figureIn, kinetic, SYSTEMS, stretchOf } from './figures.js';

/** A rope of 2 m from a pin, with no gravity, and a ball of so many beads on its end. */
async function tether(beads, vx, vy) {
  const { world, bits } = await figureIn(SYSTEMS[0], 0);
  const { particles } = bits.addRope({ from: [0, 0], to: [2, 0], segments: 16, pin: 'start' });
  bits.mass[16] = beads;
  bits.vx[16] = vx;
  bits.vy[16] = vy;
  return { world, bits, stretch: () => stretchOf(bits, particles, 2) };
}

test.each([3000, 16000])(
  'a ball of %d beads comes back no faster than it jerked its rope',
  async (beads) => {
    for (const speed of [0.4, 2, 7]) {
      const { world, bits } = await tether(beads, speed, speed / 4);
      const given = kinetic(bits);
      expect(
        peakOf(world, 240, () => kinetic(bits) / given),
        `at ${speed} m/s`,
      ).toBeLessThan(1.01);
    }
  },
);

test('a ball that whirls stretches its rope no more than one that swings', async () => {
  const { world, bits, stretch } = await tether(1000, 0, 5);
  const given = kinetic(bits);
  expect(peakOf(world, 600, stretch)).toBeLessThan(0.02);
  expect(kinetic(bits) / given).toBeCloseTo(1, 1);
});

const BALLS = { capacity: 3, links: 2, contact: 'solid', radius: 0.04, mass: 0.64, restitution: 1 };

test.each([
  [0.01, 0.3],
  [0.001, 0.12],
  [0.0001, 0.1],
])(
  'solids on springs of compliance %d bounce off each other and gain nothing',
  async (compliance, length) => {
    const world = await createWorld({ groups: { balls: BALLS } });
    const { balls } = world.groups;
    const ids = [4, -4, 0].map((vx, k) => balls.spawn(k * length, 0, vx, 0));
    balls.link(ids[0], ids[1], { compliance });
    balls.link(ids[1], ids[2], { compliance });
    const motion = () => ids.reduce((sum, i) => sum + (BALLS.mass * balls.vx[i] ** 2) / 2, 0);
    const given = motion();
    expect(peakOf(world, 600, motion) / given).toBeLessThan(1.01);
  },
);

test('two solids that a short string holds together do not bounce, though a long spring joins them too', async () => {
  for (const order of [1, -1]) {
    const world = await createWorld({ groups: { balls: BALLS } });
    const { balls } = world.groups;
    const [a, b] = [balls.spawn(0, 0, 1, 0), balls.spawn(0.085, 0, -1, 0)];
    const links = [{ slack: true }, { length: 0.2, compliance: 1e6 }];
    for (const link of order > 0 ? links : links.reverse()) balls.link(a, b, link);
    world.step();
    expect(balls.x[b] - balls.x[a]).toBeLessThan(0.0805);
  }
});

test('a light body that is flung to the end of a spring comes back no faster', async () => {
  for (const speed of [40, 80, 130, 160]) {
    const world = await createWorld({
      dt: 0.01,
      groups: { beads: { capacity: 2, links: 1, radius: 0.01 } },
      bodies: {
        dart: { shapes: [{ shape: 'circle', radius: 0.02 }], mass: 0.017, velocity: [speed, 0] },
      },
    });
    const { beads } = world.groups;
    const [knot, pin] = [beads.spawn(0, 0), beads.spawn(-2, 0)];
    beads.attach(knot, world.bodies.dart);
    beads.pin(pin);
    beads.link(knot, pin, { compliance: 1e-3 });
    expect(
      peakOf(world, 30, () => Math.abs(world.bodies.dart.vx)),
      `at ${speed} m/s`,
    ).toBeLessThan(speed);
  }
});

test('a link that is drawing a body in does not snap when the body goes', async () => {
  const world = await createWorld({
    groups: { beads: { capacity: 3, links: 2, radius: 0.01 } },
    bodies: { float: { shapes: [{ shape: 'circle', radius: 0.05 }] } },
  });
  const { beads } = world.groups;
  const [knot, end] = [beads.spawn(0, 0), beads.spawn(-1, 0)];
  beads.attach(knot, world.bodies.float);
  beads.link(knot, end, { length: 0.5 });
  beads.link(end, beads.spawn(-2, 0.5));
  world.step();
  expect(beads.x[knot] - beads.x[end]).toBeGreaterThan(0.9);
  world.bodies.float.remove();
  const motion = () => [0, 1, 2].reduce((sum, i) => sum + beads.vx[i] ** 2 + beads.vy[i] ** 2, 0);
  const before = motion();
  expect(peakOf(world, 30, motion)).toBeLessThanOrEqual(before);
  expect(stretchOf(beads, [knot, end], 0.5)).toBeCloseTo(0, 2);
});

test('a rod whose ends are thrown through each other stops them, and does not push them on', async () => {
  for (const speed of [60, 80, 100]) {
    const { world, bits } = await figureIn(SYSTEMS[0], 0, {}, { dt: 1 / 960, substeps: 1 });
    bits.link(bits.spawn(0, 0, speed, 0), bits.spawn(0.12, 0, -speed, 0));
    const given = kinetic(bits);
    expect(
      peakOf(world, 10, () => kinetic(bits) / given),
      `at ${speed} m/s`,
    ).toBeLessThan(1e-6);
  }
});

test('a chain that a force loads with 1,000 beads draws in to under 2 %', async () => {
  const forces = { pull: { kind: 'formula', code: 'ay = -9.81' } };
  const { world, bits } = await figureIn(SYSTEMS[0], 0, {}, { forces });
  const { particles } = bits.addRope({ from: [0, 0], to: [0, -2], segments: 16, pin: 'start' });
  bits.mass[16] = 1000;
  world.step(480);
  expect(peakOf(world, 120, () => stretchOf(bits, particles, 2))).toBeLessThan(0.02);
});
