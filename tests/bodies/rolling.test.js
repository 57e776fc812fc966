import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const G = 9.81;
const floor = { shape: 'plane', point: [0, 0], normal: [0, 1] };

async function ballOn(ground, radius, { slope = 0, friction = 1, restitution, ...motion } = {}) {
  const world = await createWorld({
    gravity: [G * Math.sin(slope), -G * Math.cos(slope)],
    groups: {
      rocks: { capacity: 100, bodies: 1, contact: 'solid', radius: 0.05, friction, restitution },
    },
    colliders: { ground },
  });
  const { rocks } = world.groups;
  const region = { shape: 'circle', radius };
  const ball = rocks.addBody({ region, position: [0, radius], ...motion });
  /** The mass that a push along the ground must move, over the ball's own. */
  const load = 1 + ball.inertia / ball.mass / radius ** 2;
  return { world, rocks, ball, load };
}

test.each([
  [0.15, 0.3],
  [0.2, 0.02],
  [0.2, 0.3],
  [0.5, 0.1],
])('a ball of radius %f rolls down a slope of %f as a true disc does', async (radius, slope) => {
  const { world, ball, load } = await ballOn(floor, radius, { slope });
  world.step(180);
  expect(ball.vx / ((G * Math.sin(slope) * world.time) / load)).toBeCloseTo(1, 1.7);
  expect((-ball.spin * radius) / ball.vx).toBeCloseTo(1, 1.7);
});

test.each([0, 0.9])('a ball of restitution %f keeps rolling on the level', async (restitution) => {
  const motion = { velocity: [2, 0], spin: -2 / 0.2, restitution };
  const ground = { shape: 'box', center: [0, -1], size: [40, 2] };
  const { world, ball } = await ballOn(ground, 0.2, motion);
  while (world.tick < 300) {
    world.step();
    expect(Math.abs(ball.y - 0.2)).toBeLessThan(0.01);
  }
  expect(ball.vx).toBeCloseTo(2, 3);
});

test('a sliding ball keeps its angular momentum about the ground, and ends up rolling', async () => {
  const { world, ball, load } = await ballOn(floor, 0.3, { friction: 0.3, velocity: [2, 0] });
  world.step(60);
  expect(ball.vx).toBeCloseTo(2 / load, 3);
  expect(ball.spin).toBeCloseTo(-ball.vx / 0.3, 3);
});

test('a ball rolls on alike after a restore', async () => {
  const { world } = await ballOn(floor, 0.2, { slope: 0.2 });
  world.step(10);
  const copy = await createWorld(world.snapshot());
  for (const each of [world, copy]) each.step(30);
  expect(copy.hash()).toBe(world.hash());
});

test('a ball that is cut down to a bar falls flat', async () => {
  const { world, rocks, ball } = await ballOn(floor, 0.4, { angle: 0.5 });
  for (const id of ball.particles) {
    const across = (rocks.y[id] - ball.y) * Math.cos(0.5) - (rocks.x[id] - ball.x) * Math.sin(0.5);
    if (Math.abs(across) > 0.11) rocks.kill(id);
  }
  world.step(240);
  expect(ball.y).toBeLessThan(0.17);
  expect(Math.abs(ball.spin)).toBeLessThan(0.01);
});
