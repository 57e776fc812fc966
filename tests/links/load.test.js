import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { peakOf } from '../measure.js';
import { figureIn, G, kinetic, SYSTEMS, stretchOf, total } from './figures.js';

/** A chain of 4 m and 20 links from a pin at the origin, with a weight of so many beads on its end. */
function hangChain(bits, unit, weight, angle = 0) {
  const to = [4 * unit * Math.sin(angle), -4 * unit * Math.cos(angle)];
  const { particles } = bits.addRope({ from: [0, 0], to, segments: 20, pin: 'start' });
  bits.mass[particles[20]] = weight;
  return () => stretchOf(bits, particles, 4 * unit);
}

describe.each(SYSTEMS)('in $name', (system) => {
  const { unit } = system;

  test.each([100, 1000])('a chain that holds %d beads never stretches by 2 %%', async (weight) => {
    for (const angle of [0, 0.6, 1.3]) {
      const { world, bits } = await figureIn(system, G);
      expect(peakOf(world, 600, hangChain(bits, unit, weight, angle))).toBeLessThan(0.02);
    }
  });

  test('nor does one of solids, or one beside a cloth', async () => {
    const solid = await figureIn(system, G, { contact: 'solid', radius: 0.09 * unit });
    expect(peakOf(solid.world, 120, hangChain(solid.bits, unit, 1000))).toBeLessThan(0.02);
    const { world, bits } = await figureIn(system, G);
    const size = [4 * unit, 4 * unit];
    bits.addCloth({ corner: [unit, 0], size, columns: 20, rows: 20, pin: 'top' });
    expect(peakOf(world, 120, hangChain(bits, unit, 1000))).toBeLessThan(0.02);
  });

  test('nor, once it has settled, does a long chain of equal beads', async () => {
    const { world, bits } = await figureIn(system, G, { drag: 1 });
    const rope = { from: [0, 0], to: [0, -8 * unit], segments: 400, pin: 'start' };
    const { particles } = bits.addRope(rope);
    world.step(240);
    expect(peakOf(world, 240, () => stretchOf(bits, particles, 8 * unit))).toBeLessThan(0.02);
  });

  test.each([10, 100, 1000])(
    'a weight of %d that snaps its chain taut gains no energy',
    async (weight) => {
      const { world, bits } = await figureIn(system, G);
      bits.addRope({ from: [0, 0], to: [unit, 0], length: 4 * unit, segments: 20, pin: 'start' });
      bits.mass[20] = weight;
      const energy = () => kinetic(bits) + total(bits, (i) => G * unit * bits.y[i]);
      const before = energy();
      // A hundredth of the energy of its fall.
      expect(peakOf(world, 600, energy) - before).toBeLessThan(0.04 * weight * G * unit ** 2);
    },
  );
});

describe('the count of substeps', () => {
  const [system] = SYSTEMS;

  test('rises with a load, stays steady under it, and falls when it has gone', async () => {
    const { world, bits } = await figureIn(system, G, {}, { sleep: false });
    const least = world.substeps;
    hangChain(bits, 1, 1000);
    world.step(10);
    const loaded = world.substeps;
    // Static stretch is M·g·h² / (m·l), and must be under 2 %.
    expect(loaded).toBeGreaterThan(world.dt * Math.sqrt((1000 * G) / (0.2 * 0.02)));
    expect(peakOf(world, 300, () => Math.abs(world.substeps - loaded))).toBe(0);
    bits.kill(20);
    world.step(10);
    expect(world.substeps).toBe(loaded);
    world.step(200);
    expect(world.substeps).toBe(least);
  });

  test('waits longer to fall each time that the load comes back, up to 960 ticks', async () => {
    const { world, bits } = await figureIn(system, G, {}, { sleep: false });
    const waits = Array.from({ length: 7 }, () => {
      hangChain(bits, 1, 1000);
      world.step(30);
      bits.clear();
      const { tick, substeps } = world;
      while (world.substeps === substeps) world.step();
      // The last of these ticks had the lower count.
      const waited = world.tick - 1 - tick;
      world.step(200);
      return waited;
    });
    expect(waits[1]).toBeGreaterThan(1.5 * waits[0]);
    expect(Math.max(...waits)).toBeLessThanOrEqual(960);
  });

  test('stays at the least for a soft spring, however far that stretches', async () => {
    const { world, bits } = await figureIn(system, G);
    const least = world.substeps;
    bits.addRope({ from: [0, 0], to: [0, -1], segments: 4, pin: 'start', compliance: 0.01 });
    expect(peakOf(world, 120, () => world.substeps)).toBe(least);
  });

  test.each([
    [{ substeps: 8 }, 8, 8],
    [{ maxSubsteps: 40 }, 16, 40],
    [{ substeps: 4, maxSubsteps: 24 }, 4, 24],
    [{ maxSubsteps: 6 }, 6, 6],
  ])('with %j goes from %d to %d', async (scene, least, most) => {
    const { world, bits } = await figureIn(system, G, {}, scene);
    hangChain(bits, 1, 1000);
    world.step();
    expect(world.substeps).toBe(least);
    expect(peakOf(world, 30, () => world.substeps)).toBe(most);
  });

  test('is refused a most that is under its least', () =>
    expect(createWorld({ substeps: 8, maxSubsteps: 4 })).rejects.toThrow(/maxSubsteps is 4.*8/));

  test('is not held at the top by links that cannot all be met', async () => {
    const { world, bits } = await figureIn(system, 0, {}, { sleep: false });
    const least = world.substeps;
    bits.addRope({ from: [0, 0], to: [1, 0], segments: 10, pin: 'both' });
    bits.moveTo(10, 1.5, 0);
    expect(peakOf(world, 30, () => world.substeps)).toBeGreaterThan(least);
    world.step(120);
    expect(world.substeps).toBe(least);
  });

  test('is state: a snapshot from any tick of a rise goes on with the same bits', async () => {
    const [one, other] = [await figureIn(system, G), await figureIn(system, G)];
    one.bits.addRope({ from: [0, 0], to: [3, 0], length: 4, segments: 20, pin: 'start' });
    one.bits.mass[20] = 100;
    const counts = new Set();
    for (let tick = 0; tick < 120; tick += 3) {
      other.world.restore(one.world.snapshot());
      for (const { world } of [one, other]) world.step(3);
      expect(other.world.hash()).toBe(one.world.hash());
      counts.add(other.world.substeps);
    }
    expect(counts.size).toBeGreaterThan(2);
  });
});

test('links elsewhere in a world cost a solid four bytes', async () => {
  const bytes = async (capacity, links) => {
    const groups = {
      sand: { capacity, contact: 'solid', radius: 1 },
      rope: { capacity: 9, links },
    };
    const world = await createWorld({ groups, limits: { bodies: 0 } });
    return world.byteLength;
  };
  const each = async (links) =>
    ((await bytes(131072, links)) - (await bytes(65536, links))) / 65536;
  // Memory comes in pages, which are worth a byte each here.
  expect((await each(8)) - (await each(0))).toBeLessThanOrEqual(5);
});

test('a body of 2,500 times the mass of a bead gains under 1 % as it is jerked about on a rope', async () => {
  const group = { radius: 0.01, mass: 0.0004, attributes: [] };
  const shapes = [{ shape: 'circle', radius: 0.1 }];
  const ball = { shapes, position: [0.7, 0], velocity: [0.44, 1.4], mass: 1, fixedRotation: true };
  const { world, bits } = await figureIn(SYSTEMS[0], 0, group, { bodies: { ball } });
  const { particles } = bits.addRope({ from: [0, 0], to: [0.56, 0], pin: 'start' });
  bits.attach(particles.at(-1), world.bodies.ball);
  while (world.tick < 90) {
    world.step();
    const { vx, vy } = world.bodies.ball;
    expect(vx * vx + vy * vy).toBeLessThan(1.01 * (0.44 ** 2 + 1.4 ** 2));
  }
});
