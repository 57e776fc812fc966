// A few drops, or the edge of still water, meet things with no gravity. Nothing is there to give energy.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { peakOf } from '../measure.js';
import { energyOf } from '../mixed/physics.js';

const water = { capacity: 80, contact: 'fluid', radius: 0.04 };

/** The most by which the energy passes the least that it has been, as a share of the first. */
function riseOf(world, ticks) {
  const energy = () => energyOf(world, { radius: 9 }).energy;
  const given = energy();
  let least = given;
  return peakOf(world, ticks, () => {
    least = Math.min(least, energy());
    return (energy() - least) / given;
  });
}

const upTo = (count) => Array.from({ length: count }, (_, k) => k);

test.each([0.01, 0.02, 0.04])(
  'a box of %d m that drifts into water is not thrown out',
  async (side) => {
    for (const k of upTo(4)) {
      const shapes = [{ shape: 'box', size: [side, side] }];
      const chip = {
        shapes,
        position: [0.013 * k, 0.2 + side],
        velocity: [0.1, -0.3],
        density: 50,
      };
      const world = await createWorld({ groups: { water }, bodies: { chip } });
      world.groups.water.fill({ region: { shape: 'box', center: [0, 0], size: [0.64, 0.32] } });
      const speed = () => Math.hypot(world.bodies.chip.vx, world.bodies.chip.vy);
      expect(peakOf(world, 40, speed)).toBeLessThan(1.1 * Math.hypot(0.1, 0.3));
    }
  },
);

test.each([3, 4, 5])('%d drops that meet head on part no faster than they came', async (count) => {
  for (const k of upTo(12)) {
    const world = await createWorld({ substeps: 16, groups: { water } });
    const speed = 1 + k / 4;
    for (const angle of upTo(count).map((n) => (2 * Math.PI * n) / count)) {
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      world.groups.water.spawn(0.2 * x, 0.2 * y, -speed * x, -speed * y);
    }
    const motion = () => energyOf(world, { radius: 9 }).energy;
    const given = motion();
    world.step(30);
    expect(motion(), `at ${speed} m/s`).toBeLessThan(given);
  }
});

test('drops that run into a wide corner are not spat out', async () => {
  const colliders = {
    left: { shape: 'plane', point: [0, 0], normal: [0.5, 1] },
    right: { shape: 'plane', point: [0, 0], normal: [-0.5, 1] },
  };
  for (const k of upTo(24)) {
    const world = await createWorld({ groups: { water }, colliders });
    const speed = 0.5 + k / 8;
    for (const [x, y] of [
      [0, 0.2],
      [-0.09, 0.24],
      [0.1, 0.26],
    ])
      world.groups.water.spawn(x, y, 0, -speed);
    expect(riseOf(world, 60), `at ${speed} m/s`).toBeLessThan(0.02);
  }
});
