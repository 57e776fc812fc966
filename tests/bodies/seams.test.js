// Smooth tiles are one surface: nothing along it changes a body's speed.
import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

/** In pixels, with y down. */
const G = 1000;
const tile = (x, y) => ({ shape: 'box', center: [x, y], size: [32, 32] });
const run = (place) => Object.fromEntries(Array.from({ length: 30 }, (_, k) => [k, place(32 * k)]));
const GROUND = run((x) => tile(x + 16, 416));

describe.each([
  ['crate', { shape: 'box', size: [20, 20] }],
  ['ball', { shape: 'circle', radius: 10 }],
])('a smooth %s', (_, shape) => {
  async function launch(colliders, position, velocity) {
    const body = { shapes: [shape], position, velocity, friction: 0, fixedRotation: true };
    const world = await createWorld({ gravity: [0, G], colliders, bodies: { body } });
    return [world, world.bodies.body];
  }

  test.each([20, 500])('falls freely while steered at %i into a wall of tiles', async (speed) => {
    const wall = run((y) => tile(116, y));
    const [world, body] = await launch(wall, [90, 20], [0, 0]);
    for (let tick = 0; tick < 60; tick++) {
      body.setVelocity(speed, body.vy);
      world.step();
    }
    expect([body.x, body.vy]).toEqual([expect.closeTo(90, 0), expect.closeTo(G, 1)]);
  });

  test('keeps its run wherever it lands on tiles', async () => {
    for (let x = 30; x < 62; x += 2) {
      const [world, body] = await launch(GROUND, [x, 300], [300, 0]);
      world.step(60);
      expect([body.vx, body.y]).toEqual([expect.closeTo(300, 1), expect.closeTo(390, 1)]);
      world.dispose();
    }
  });

  test('is stopped by a step, and by a tile that it meets beside one that it does not', async () => {
    const ghost = { ...tile(208, 384), response: 'sense' };
    const colliders = { ...GROUND, ghost, step: tile(240, 384) };
    const [world, body] = await launch(colliders, [40, 390], [900, 0]);
    for (let tick = 0; tick < 30; tick++) {
      world.step();
      expect(body.x).toBeLessThan(214.5);
    }
  });
});

test('a crate that falls on its corner onto a seam is borne there', async () => {
  const shapes = [{ shape: 'box', size: [20, 20] }];
  const body = { shapes, position: [64, 300], angle: Math.PI / 4, fixedRotation: true };
  const world = await createWorld({ gravity: [0, G], colliders: GROUND, bodies: { body } });
  world.step(60);
  expect(world.bodies.body.y).toBeCloseTo(400 - 10 * Math.SQRT2, 0);
});
