// Problems with a closed answer that mix solids, links, rolling, colliders and sleep, at the defaults.

import { describe, expect, test } from 'vitest';
import { peakOf } from '../measure.js';
import { plane, SETTINGS, solids } from './solids.js';

const G = 9.81;
const floor = plane([0, 0], [0, 1]);
const wall = plane([0, 0], [1, 0]);

describe.each(SETTINGS)('in $name', ({ precision, unit }) => {
  const radius = 0.05 * unit;
  const make = (group, colliders = {}, g = G) =>
    solids({ capacity: 16, radius, ...group }, { precision, gravity: [0, -g * unit], colliders });
  const expectMetres = (value, metres) =>
    expect(Math.abs(value / unit / metres - 1)).toBeLessThan(0.01);

  test('a light ball on a heavy one rebounds to nearly nine times its drop', async () => {
    const { world, discs } = await make({ restitution: 1 }, { floor });
    discs.spawn(0, 1.2 * unit, 0, 0, { radius: 0.2 * unit, mass: 100 });
    discs.spawn(0, 1.45 * unit, 0, 0, { mass: 1 });
    expectMetres(peakOf(world, 150, () => discs.y[1]) - 0.45 * unit, (299 / 101) ** 2);
  });

  test("Galperin's blocks count the digits of π", async () => {
    const group = { restitution: 1, contactEvents: true, radius: 0.5 * unit };
    const { world, discs } = await make(group, { wall }, 0);
    discs.spawn(2 * unit, 0, 0, 0, { mass: 1 });
    discs.spawn(4 * unit, 0, -unit, 0, { mass: 10_000 });
    let hits = 0;
    for (; world.time < 25; world.step()) hits += world.events.count;
    expect(hits).toBe(314);
  });

  test("a sleeping Newton's cradle on strings passes a push to its far ball", async () => {
    const { world, discs } = await make({ restitution: 1, links: 5 });
    for (let ball = 0; ball < 5; ball++) {
      const hook = discs.spawn(2 * ball * radius, unit);
      discs.pin(hook);
      discs.link(hook, discs.spawn(2 * ball * radius, 0));
    }
    world.step(200);
    expect(discs.asleepAt(9)).toBe(true);
    discs.vx[1] = unit;
    expectMetres(
      peakOf(world, 50, () => discs.y[9]),
      1 / (2 * G),
    );
  });

  test('a ballistic pendulum rises as momentum says', async () => {
    const { world, discs } = await make({ links: 1 });
    discs.pin(discs.spawn(0, unit));
    discs.link(0, discs.spawn(0, 0, 0, 0, { mass: 99 }));
    world.step(200);
    discs.spawn(-2 * unit, 0, 200 * unit, 0, { mass: 1, radius: 0.01 * unit });
    expectMetres(
      peakOf(world, 50, () => discs.y[1]),
      2 ** 2 / (2 * G),
    );
  });

  test('a smooth ladder leaves its wall at two thirds of its height', async () => {
    const { world, discs } = await make({ links: 1 }, { floor, wall });
    const [height, foot] = [0.8, 0.6];
    discs.link(
      discs.spawn(radius, radius + height * unit),
      discs.spawn(radius + foot * unit, radius),
    );
    world.step(60);
    expectMetres(discs.vx[0] + discs.vx[1], Math.sqrt((8 * G * height ** 3) / 27));
  });

  test('a stick that lands on its end does not bounce', async () => {
    const { world, discs } = await make({ links: 1, restitution: 1 }, { floor });
    discs.link(discs.spawn(0, radius + unit), discs.spawn(0, radius + 1.5 * unit));
    world.step(30);
    expectMetres(
      peakOf(world, 30, () => discs.y[0]),
      0.05,
    );
  });

  // Three rollers stand on a friction of 2 − √3, which is 0.268.
  test.each([
    [0.2, 0.05],
    [0.35, 0.05 * (1 + Math.sqrt(3))],
  ])('on a friction of %f, the top of three rollers ends at %f m', async (friction, height) => {
    const { world, discs } = await make({ friction, attributes: ['spin'] }, { floor });
    discs.spawn(-radius, radius);
    discs.spawn(radius, radius);
    discs.spawn(0, radius * (1 + Math.sqrt(3)));
    world.step(600);
    expectMetres(discs.y[2], height);
  });

  test('a belt that starts under a sleeping roller gives it a third of its speed', async () => {
    const { world, discs } = await make({ friction: 0.3, attributes: ['spin'] }, { floor });
    discs.spawn(0, radius);
    world.step(120);
    expect(discs.asleepAt(0)).toBe(true);
    world.colliders.floor.set({ surfaceSpeed: 1.5 * unit });
    world.step(120);
    expectMetres(discs.vx[0], 0.5);
  });
});
