// A body that comes on particles in a way that its velocity did not foretell.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { peakOf } from '../measure.js';

const ball = (x, more) => ({
  shapes: [{ shape: 'circle', radius: 0.2 }],
  position: [x, 0],
  ...more,
});
const PEGS = { capacity: 1, contact: 'solid', radius: 0.05 };

test.each([0.01, 0.04, 0.1])(
  'a body that is made %d m deep on a pin slides off it, and is not fired',
  async (depth) => {
    const world = await createWorld({
      groups: { pegs: PEGS },
      bodies: { ball: ball(0.25 - depth) },
    });
    world.groups.pegs.pin(world.groups.pegs.spawn(0, 0));
    // An overlap is undone at about a tenth of a radius in a tick, which is 0.3 m/s.
    expect(peakOf(world, 60, () => world.bodies.ball.vx)).toBeLessThan(0.4);
    expect(world.bodies.ball.x).toBeGreaterThan(0.25);
  },
);

test.each([20, 40, 80])(
  'a ball that another strikes at %d m/s meets a pin in the same tick',
  async (speed) => {
    const bouncy = { restitution: 1, friction: 0 };
    const world = await createWorld({
      groups: { pegs: PEGS },
      bodies: { cue: ball(-0.41, { ...bouncy, velocity: [speed, 0] }), ball: ball(0, bouncy) },
    });
    world.groups.pegs.pin(world.groups.pegs.spawn(0.35, 0));
    // They touch at 0.1, and the ball may sink by one substep's move.
    expect(peakOf(world, 5, () => world.bodies.ball.x)).toBeLessThan(0.1 + speed / 60 / 16);
  },
);

test('a grain that falls just above a tray lands on it, when the tray lands first', async () => {
  const velocity = [0, -20];
  const world = await createWorld({
    groups: { grains: { capacity: 1, contact: 'solid', radius: 0.01, mass: 0.001 } },
    colliders: { stop: { shape: 'segment', a: [-1, 0], b: [1, 0] } },
    bodies: {
      tray: { shapes: [{ shape: 'box', size: [1, 0.02] }], position: [0, 0.02], velocity },
    },
  });
  const { grains } = world.groups;
  grains.spawn(0, 0.2, ...velocity);
  world.step();
  expect(grains.y[0] - world.bodies.tray.y).toBeGreaterThan(0.019);
});

/** A slab on ten grains of 0.1 kg, on a floor. At rest its centre is at 0.2. */
async function slabOnGrains(mass, drop) {
  const grains = { capacity: 10, contact: 'solid', radius: 0.05, mass: 0.1 };
  const shapes = [{ shape: 'box', size: [2, 0.2] }];
  const world = await createWorld({
    gravity: [0, -9.81],
    colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    groups: { grains, balls: { ...PEGS, mass: 0.01, restitution: 0.8 } },
    bodies: { slab: { shapes, mass, position: [0, 0.2 + drop], restitution: 0.8 } },
  });
  for (let k = 0; k < 10; k++) world.groups.grains.spawn(k * 0.2 - 0.9, 0.05);
  world.step(240);
  return world;
}

test('a ball bounces to e² of its height on a slab that presses on grains', async () => {
  const world = await slabOnGrains(200, 0);
  const { balls } = world.groups;
  const rest = world.bodies.slab.y + 0.15;
  balls.spawn(0, rest + 1);
  world.step(30);
  expect(peakOf(world, 40, () => balls.y[0] - rest)).toBeCloseTo(0.64, 1);
});

test('a slab of five tonnes rests on the grains, and does not swallow them', async () => {
  const world = await slabOnGrains(5000, 0);
  expect(world.bodies.slab.y).toBeGreaterThan(0.2 - 0.4 * 0.05);
});
