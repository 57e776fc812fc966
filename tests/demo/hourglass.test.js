import { expect, test } from 'vitest';
import { createHourglass, GRAVITY, heightFor } from '../../demo/parts/hourglass.ts';
import { awakeIn } from '../sleep/beds.js';

test('the sand runs out at a steady rate and sleeps, and runs back when it is turned', async () => {
  const grains = 2500;
  const world = await createHourglass(grains);
  const { sand } = world.groups;
  const aboveAfter = (seconds) => {
    world.step(60 * seconds);
    return sand.y.filter((y) => y > 0).length;
  };
  // Unlike water, sand flows as fast under a low head as under a high one.
  const [first, second, third] = [2, 3, 3].map(aboveAfter);
  expect((second - third) / (first - second)).toBeGreaterThan(0.8);
  expect(aboveAfter(24)).toBe(0);
  expect(awakeIn(sand)).toBeLessThan(0.1 * grains);

  world.set({ gravity: [0, GRAVITY] });
  expect(aboveAfter(4)).toBeGreaterThan(100);
  expect(sand.count).toBe(grains);
  expect(Math.max(...sand.y.map(Math.abs))).toBeLessThan(heightFor(grains));
});
