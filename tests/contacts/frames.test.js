// Contacts act between particles alone, so the world's frame has no say in them.
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { block, centerOfMass, list, momentum, plane, SETTINGS, solids, tank } from './solids.js';

describe.each(SETTINGS)('in $name', ({ precision, unit }) => {
  const gravity = [0, -9.81 * unit];
  const group = { radius: 0.05 * unit, friction: 0.4 };

  test.each([
    [0, 0],
    [3, 0.1],
  ])('a pressed cluster thrown at (%d, %d) falls as one particle does', async (vx, vy) => {
    const colliders = tank(1.1 * unit);
    const { world, discs } = await solids(group, { gravity, precision, colliders });
    block(discs, createRandom(1), { columns: 10, rows: 20, pitch: 0.11 * unit });
    world.step(120);
    for (const name of Object.keys(colliders)) world.colliders[name].remove();
    for (let i = 0; i < 200; i++) {
      discs.vx[i] += vx * unit;
      discs.vy[i] += vy * unit;
    }
    const [from, speed] = [centerOfMass(discs), momentum(discs).map((p) => p / 200)];
    world.step(30);
    const [x, y] = centerOfMass(discs);
    expect((momentum(discs)[1] / 200 - speed[1]) / unit).toBeCloseTo(-9.81 * 0.5, 3);
    expect((x - from[0] - 0.5 * speed[0]) / unit).toBeCloseTo(0, 3);
    // A step of h puts a falling particle g · t · h / 2 ahead of the parabola: 4 mm at most.
    expect(Math.abs((y - from[1] - 0.5 * speed[1]) / unit + 9.81 / 8)).toBeLessThan(0.006);
  });

  test.each([-0.2, 0.2, -2])(
    'a pile in a lift at %d m/s moves as in one that stands',
    async (speed) => {
      const colliders = { ...tank(1.1 * unit), floor: plane([0, 0], [0, 1]) };
      const rides = [];
      for (const v of [0, speed * unit]) {
        const { world, discs } = await solids(group, { gravity, precision, colliders });
        for (let k = 0; k < 40; k++) discs.spawn(0.5 * unit, (0.05 + 0.1 * k) * unit, 0, v);
        for (let tick = 1; tick <= 180; tick++) {
          world.colliders.floor.moveTo(0, v * tick * world.dt);
          world.step();
        }
        rides.push(list(discs).flatMap(({ y, vy }) => [(y - 3 * v) / unit, (vy - v) / unit]));
      }
      expect(rides[1]).toEqual(rides[0].map((still) => expect.closeTo(still, 2)));
    },
  );
});
