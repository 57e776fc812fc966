// Things far lighter than water, under 2 m of it. A body of the default density is a hundredth as dense.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { heights, mean, rms, speeds } from './pools.js';

const SPACING = 0.1;
const WIDTH = 1.2;
const CENTER = [0, 0.5];
const RADIUS = 0.2;

/** Returns the world, its water, and the area of that at rest. */
async function flood(scene) {
  const world = await createWorld({
    gravity: [0, -9.81],
    groups: { water: { capacity: 240, contact: 'fluid', radius: SPACING / 2 } },
    colliders: { tank: { shape: 'box', center: [0, 3], size: [WIDTH, 6], container: true } },
    ...scene,
  });
  const { water } = world.groups;
  for (let k = 0; k < 240; k++) {
    const [x, y] = [((k % 12) - 5.5) * SPACING, (Math.floor(k / 12) + 0.5) * SPACING];
    if (Math.hypot(x, y - CENTER[1]) > RADIUS + 0.04) water.spawn(x, y);
  }
  return { world, water, area: water.count * SPACING ** 2 };
}

const ball = { shapes: [{ shape: 'circle', radius: RADIUS }], position: CENTER };

test('water keeps its volume round a light ball that is held under it, and goes still', async () => {
  const joints = { post: { kind: 'weld', a: 'ball', anchor: CENTER } };
  const { world, water, area } = await flood({ bodies: { ball }, joints });
  world.step(240);
  const hole = Math.PI * RADIUS ** 2;
  const level = (area + hole) / WIDTH;
  const centroid = ((WIDTH * level ** 2) / 2 - hole * CENTER[1]) / area;
  expect(mean(heights(water)) / centroid).toBeGreaterThan(0.97);
  expect(rms(speeds(water))).toBeLessThan(0.05);
});

test('a light ball that is let go there comes up', async () => {
  const { world, area } = await flood({ bodies: { ball } });
  world.step(300);
  expect(world.bodies.ball.y).toBeGreaterThan(area / WIDTH);
});

test('a feather that ricochets into water gives it no more energy than it had', async () => {
  for (const gap of [0.3, 0.35, 0.4, 0.45]) {
    const shapes = [{ shape: 'box', size: [0.18, 0.026] }];
    const feather = {
      shapes,
      position: [0, -0.25 - gap],
      velocity: [0, -80],
      mass: 0.005,
      restitution: 1,
    };
    const world = await createWorld({
      substeps: 20,
      groups: { water: { capacity: 32, contact: 'fluid', radius: SPACING / 2 } },
      colliders: { floor: { shape: 'plane', point: [0, -0.3 - gap], normal: [0, 1] } },
      bodies: { feather },
    });
    const { water } = world.groups;
    water.fill({ region: { shape: 'box', center: [0, 0], size: [0.8, 0.4] } });
    world.step(2);
    expect(water.count * rms(speeds(water)) ** 2, `from ${gap} m`).toBeLessThan(0.005 * 80 ** 2);
  }
});
