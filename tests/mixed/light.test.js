// A light body among heavy things, which the solvers reach one after another. Stories found each of these.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { energyOf } from './physics.js';

const energyIn = (world) => energyOf(world, { radius: 9 }).energy;

test('a light body that is welded to a heavy one is not thrown back by a pin', async () => {
  for (const speed of [2, 5, 9]) {
    const shapes = [{ shape: 'box', size: [0.2, 0.1] }];
    const world = await createWorld({
      groups: { pins: { capacity: 1, contact: 'solid', radius: 0.04 } },
      bodies: {
        tip: { shapes, position: [0, -0.2], velocity: [0, speed], mass: 0.02 },
        load: { shapes, position: [0, -0.5], velocity: [0, speed], mass: 2 },
      },
      joints: { rod: { kind: 'weld', a: 'tip', b: 'load', anchor: [0, -0.35] } },
    });
    world.groups.pins.pin(world.groups.pins.spawn(0, 0));
    const given = energyIn(world);
    world.step(20);
    expect(energyIn(world), `at ${speed} m/s`).toBeLessThan(given);
  }
});

test.each([-0.4623, -0.4323, -0.3623, -0.2023, -0.1323])(
  'a light body that a heavy rope winds round, from %d m/s, does not throw the rope',
  async (vx) => {
    const line = { from: [-0.4, -1], to: [0.16, -1], velocity: [vx, -2.807] };
    const world = await createWorld({
      gravity: [0, -9.81],
      groups: { beads: { capacity: 9, links: 9, contact: 'solid', radius: 0.06, restitution: 1 } },
      contents: { rope: { kind: 'rope', group: 'beads', ...line, slack: true, pin: 'start' } },
      bodies: {
        toggle: {
          shapes: [{ shape: 'capsule', a: [-0.098, 0], b: [0.098, 0], radius: 0.042 }],
          position: [0.3, -1],
          fixedRotation: true,
        },
      },
    });
    world.groups.beads.attach(world.contents.rope.particles.at(-1), world.bodies.toggle);
    let least = energyIn(world);
    const slop = 0.02 * least;
    while (world.tick < 60) {
      world.step();
      expect(energyIn(world)).toBeLessThan(least + slop);
      least = Math.min(least, energyIn(world));
    }
  },
);
