import { describe, expect, test } from 'vitest';
import { figureIn, G, kinetic, SYSTEMS, total } from './figures.js';

const TURN = 2 * Math.PI;

/** The angular momentum and the kinetic energy about the centre of mass. */
function spinOf(bits) {
  const { x, y, vx, vy } = bits;
  const mass = total(bits, () => 1);
  const [cx, cy, ux, uy] = [x, y, vx, vy].map((values) => total(bits, (i) => values[i]) / mass);
  return {
    momentum: total(bits, (i) => (x[i] - cx) * (vy[i] - uy) - (y[i] - cy) * (vx[i] - ux)),
    energy: kinetic(bits) - (mass * (ux ** 2 + uy ** 2)) / 2,
  };
}

function setSpinning(bits, rate, drift = 0) {
  for (let i = 0; i < bits.count; i++) {
    bits.vx[i] = drift - rate * bits.y[i];
    bits.vy[i] = rate * bits.x[i];
  }
}

describe.each(SYSTEMS)('in $name', (system) => {
  const { unit } = system;
  const g = G * unit;

  test.each([
    [1, 0.6, {}, {}],
    [0.25, 0.6, {}, {}],
    [0.05, 0.6, {}, {}],
    [0.25, 3, {}, {}],
    [0.25, 0.6, { slack: true, tear: 2 }, {}],
    [0.25, 0.6, {}, { contact: 'solid', radius: 0.05 * unit }],
  ])(
    'a pendulum of %f m from %f rad keeps its energy: %j %j',
    async (metres, angle, link, group) => {
      const { world, bits } = await figureIn(system, G, group);
      const length = metres * unit;
      bits.pin(bits.spawn(0, length));
      bits.link(0, bits.spawn(length * Math.sin(angle), length * (1 - Math.cos(angle))), link);
      const energy = () => kinetic(bits) + g * bits.y[1];
      const before = energy();
      world.step(3600);
      expect(Math.abs(energy() / before - 1)).toBeLessThan(0.02);
    },
  );

  test('a double pendulum keeps its energy for a minute', async () => {
    const { world, bits } = await figureIn(system, G);
    bits.addRope({ from: [0, 0], to: [0.6 * unit, -0.8 * unit], segments: 2, pin: 'start' });
    const energy = () => kinetic(bits) + g * (bits.y[1] + bits.y[2] + 1.5 * unit);
    const before = energy();
    world.step(3600);
    expect(Math.abs(energy() / before - 1)).toBeLessThan(0.02);
  });

  test.each([1, 3])('a spring with no damping swings at %d Hz for a minute', async (hertz) => {
    const { world, bits } = await figureIn(system, 0);
    const stiffness = (TURN * hertz) ** 2;
    bits.pin(bits.spawn(0, 0));
    bits.link(0, bits.spawn(1.2 * unit, 0), { length: unit, compliance: 1 / stiffness });
    const energy = () => kinetic(bits) + (stiffness * (bits.x[1] - unit) ** 2) / 2;
    const before = energy();
    world.step(3600);
    expect(Math.abs(energy() / before - 1)).toBeLessThan(0.02);
  });

  const blob = (options) => (bits) => bits.addBlob({ center: [0, 0], radius: unit, ...options });
  const rod = (options) => (bits) => bits.addRope({ from: [-unit, 0], to: [unit, 0], ...options });
  const FIGURES = {
    pair: rod({ segments: 1 }),
    'pair of unequal masses': (bits) => {
      rod({ segments: 1 })(bits);
      bits.mass[1] = 30;
    },
    blob: blob({}),
    'odd blob': blob({ segments: 15 }),
    'blob with bends': blob({ segments: 11, bendCompliance: 1e-3 }),
    'stiff rod': rod({ segments: 10, bendCompliance: 0 }),
    'soft rod': rod({ segments: 10, bendCompliance: 1e-4 }),
    'braced cloth': (bits) =>
      bits.addCloth({
        corner: [-unit / 2, unit / 2],
        size: [unit, unit],
        columns: 6,
        rows: 6,
        shearCompliance: 0,
      }),
  };

  test.each(Object.keys(FIGURES))('a spinning %s keeps its spin and its energy', async (name) => {
    // At rest, and thrown sideways under a weak gravity.
    for (const [gravity, drift] of [
      [0, 0],
      [0.1, unit],
    ]) {
      const { world, bits } = await figureIn(system, gravity);
      FIGURES[name](bits);
      setSpinning(bits, TURN, drift);
      const before = spinOf(bits);
      world.step(600);
      expect(Math.abs(spinOf(bits).momentum / before.momentum - 1)).toBeLessThan(0.001);
      expect(Math.abs(spinOf(bits).energy / before.energy - 1)).toBeLessThan(0.01);
    }
  });

  test.each([0, 3])(
    'a soft blob with damping %d keeps its spin as it breathes',
    async (damping) => {
      const { world, bits } = await figureIn(system, 0);
      blob({ segments: 17, compliance: 1e-3, damping })(bits);
      setSpinning(bits, TURN);
      const before = spinOf(bits).momentum;
      world.step(600);
      expect(Math.abs(spinOf(bits).momentum / before - 1)).toBeLessThan(0.001);
    },
  );

  test('the gas and the springs of a soft blob trade energy, and lose none', async () => {
    const { world, bits } = await figureIn(system, 0);
    const [n, pressure, compliance] = [12, 20, 0.01];
    blob({ segments: n, pressure, compliance })(bits);
    const gas = (pressure * n * unit ** 2 * Math.sin(TURN / n)) / 2;
    let [most, drift] = [0, 0];
    for (let tick = 0; tick < 600; tick++) {
      world.step();
      const r = Math.hypot(bits.x[0], bits.y[0]) / unit;
      const springs = (n * ((r - 1) * unit * 2 * Math.sin(Math.PI / n)) ** 2) / (2 * compliance);
      most = Math.max(most, kinetic(bits));
      drift = Math.max(drift, Math.abs(kinetic(bits) + springs - gas * Math.log(r * r)));
    }
    // A velocity is half a substep older than its position, which is worth ω·h / 2 of the swing.
    expect(drift / most).toBeLessThan(0.02);
  });

  test.each([3, 5, 15, 33])('a blob of %d points at rest stays as it is', async (segments) => {
    const { world, bits } = await figureIn(system, 0, {}, { sleep: false });
    blob({ segments })(bits);
    const [x, y] = [bits.x.slice(), bits.y.slice()];
    world.step(1200);
    for (let i = 0; i < segments; i++) {
      // The gas stretches the ring by under 1 %.
      expect(Math.hypot(bits.x[i] - x[i], bits.y[i] - y[i]) / unit).toBeLessThan(0.01);
    }
  });

  test('a cloth and a blob with a little drag come to rest', async () => {
    const colliders = { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } };
    const scene = { colliders, sleep: false };
    const { world, bits } = await figureIn(system, G, { drag: 1, friction: 0.5 }, scene);
    const size = [unit, unit];
    bits.addCloth({ corner: [2 * unit, 3 * unit], size, columns: 10, rows: 10, pin: 'corners' });
    bits.addBlob({ center: [0, 1.5 * unit], radius: unit / 2, segments: 15 });
    world.step(1200);
    expect(Math.sqrt((2 * kinetic(bits)) / bits.count) / unit).toBeLessThan(1e-3);
  });

  test.each([1, 4, undefined])(
    'a rope whose pin jumps stays bounded, at %s substeps',
    async (substeps) => {
      const { world, bits } = await figureIn(system, G, { drag: 1 }, { substeps });
      const { particles } = bits.addRope({
        from: [0, 0],
        to: [0, -unit],
        segments: 8,
        pin: 'start',
      });
      bits.x[0] = 20 * unit;
      world.step(1200);
      for (const i of particles) expect(Math.abs(bits.x[i] / unit - 20)).toBeLessThan(0.1);
    },
  );
});
