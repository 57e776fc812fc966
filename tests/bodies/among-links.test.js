// A body that is struck within a tick, and thrown at something thin, while a rope lies against it.
import { describe, expect, test } from 'vitest';
import { energyOf } from '../mixed/physics.js';
import { box, circle, yard } from './worlds.js';

const ROPES = {
  'hangs behind it': { from: [-0.12, 1], to: [-0.12, -0.6], pin: 'start' },
  'hangs before it': { from: [0.12, 1], to: [0.12, -0.6], pin: 'start' },
  'bears it': { from: [-1, -0.12], to: [0.25, -0.12], pin: 'both' },
  'is tied to it': { from: [0, 1], to: [0, 0.1], pin: 'start' },
};

describe.each(['plank', 'wall'])('a struck ball stays on its side of a thin %s', (obstacle) => {
  test.each(Object.keys(ROPES))('and gains no energy, if a rope %s', async (name) => {
    const { world, add } = await yard({
      groups: { rope: { capacity: 60, links: 60, radius: 0.02, mass: 0.02 } },
      contents: { line: { kind: 'rope', group: 'rope', ...ROPES[name] } },
      colliders:
        obstacle === 'wall' ? { wall: { shape: 'segment', a: [0.5, -9], b: [0.5, 9] } } : {},
    });
    const ball = add(circle(0.1), { mass: 1, restitution: 0.5 });
    if (name === 'is tied to it')
      world.groups.rope.attach(world.contents.line.particles.at(-1), ball);
    const plank = { position: [0.5, 0], mass: 50, fixedRotation: true };
    const thin = obstacle === 'wall' ? { x: 0.5 } : add(box(0.04, 8), plank);
    const bullet = add(circle(0.05), { position: [-0.4, 0], mass: 3, meets: { groups: [] } });
    const [saved, room] = [world.snapshot(), { radius: 5 }];
    for (let speed = 30; speed <= 150; speed += 15) {
      world.restore(saved);
      bullet.setVelocity(speed, 0);
      const given = energyOf(world, room).energy;
      for (let tick = 0; tick < 6; tick++) {
        world.step();
        expect(ball.x, `at ${speed} m/s`).toBeLessThan(thin.x);
        expect(energyOf(world, room).energy, `at ${speed} m/s`).toBeLessThan(given);
      }
    }
  });
});
