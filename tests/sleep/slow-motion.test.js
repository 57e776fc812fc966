import { describe, expect, test } from 'vitest';
import { bed, fallAsleep, farthest, G, RADIUS, VARIANTS } from './beds.js';

/** Each is `[group, scene, populate]`, and moves for its whole run. */
const MOTIONS = {
  'a disc that drifts by a hundredth of its radius a second': [
    {},
    { gravity: [0, 0], colliders: {} },
    ({ discs, at }) => discs.spawn(0, 0, ...at(RADIUS / 100, 0)),
  ],
  'a disc that starts to fall in a millionth of gravity': [
    {},
    (at) => ({ gravity: at(0, -G * 1e-6), colliders: {} }),
    ({ discs }) => discs.spawn(0, 0),
  ],
  'a disc that is thrown up in weak gravity': [
    {},
    (at) => ({ gravity: at(0, -1e-4), colliders: {} }),
    ({ discs, at }) => discs.spawn(0, 0, ...at(0, 3e-4)),
  ],
  'a disc that rolls slowly': [
    { friction: 0.5, attributes: ['spin'] },
    {},
    ({ discs, at }) => discs.spawn(...at(0, RADIUS), ...at(0.001, 0)),
  ],
  'a disc that creeps down a slope against drag': [
    { drag: 20 },
    (at) => ({ gravity: at(0.002 * G, -G) }),
    ({ discs, at }) => discs.spawn(...at(0, RADIUS)),
  ],
  'a stack that slides slowly': [
    { friction: 0.5 },
    (at) => ({
      colliders: { ice: { shape: 'plane', point: [0, 0], normal: at(0, 1), friction: 0 } },
    }),
    ({ discs, at }) => {
      for (const height of [1, 3]) discs.spawn(...at(0, height * RADIUS), ...at(0.0005, 0));
    },
  ],
  'a stack that swings slowly on a weak spring': [
    { friction: 0.5 },
    (at) => ({
      colliders: { ice: { shape: 'plane', point: [0, 0], normal: at(0, 1), friction: 0 } },
      forces: { pull: { kind: 'spring', anchor: at(0.01, 0), stiffness: 0.4 } },
    }),
    ({ discs, at }) => {
      for (const height of [1, 3]) discs.spawn(...at(0, height * RADIUS));
    },
  ],
  ...Object.fromEntries(
    [
      [0.25, 0.002],
      [1, 0.001],
      [30, 0.003],
    ].map(([length, reach]) => [
      `a pendulum ${length} m long that swings by ${reach} m`,
      [
        { links: 1 },
        { colliders: {} },
        ({ discs, at }) => {
          discs.pin(discs.spawn(...at(0, length)));
          discs.link(0, discs.spawn(...at(reach, 0)));
        },
      ],
    ]),
  ),
};

describe.each(VARIANTS)('in $name', (variant) => {
  test.each(Object.keys(MOTIONS))('%s moves exactly as with sleep off', async (name) => {
    const [group, scene, populate] = MOTIONS[name];
    const [sleeper, wakeful] = await Promise.all(
      [true, false].map(async (sleep) => {
        const made = await bed(variant, { capacity: 4, ...group }, (at) => ({
          ...(typeof scene === 'function' ? scene(at) : scene),
          sleep,
        }));
        populate(made);
        made.world.step(720);
        return made.discs;
      }),
    );
    const last = wakeful.count - 1;
    expect(Math.hypot(wakeful.vx[last], wakeful.vy[last])).toBeGreaterThan(0);
    expect(farthest(sleeper, wakeful)).toBe(0);
    expect(sleeper.vx[last]).toBe(wakeful.vx[last]);
  });

  test('a disc that spins on the spot goes on spinning', async () => {
    const { world, discs, at } = await bed(variant, { attributes: ['spin'] });
    discs.spawn(...at(0, RADIUS), 0, 0, { spin: 0.01 });
    world.step(600);
    expect(discs.angle[0]).toBeCloseTo(0.1, 4);
  });

  test.each([5, 200])('a cradle of %i passes a hit on whole after a long rest', async (count) => {
    const { world, discs, at, unit } = await bed(variant, { restitution: 1, capacity: 201 });
    for (let i = 0; i < count; i++) discs.spawn(...at(2.001 * RADIUS * i, RADIUS));
    fallAsleep(world);
    world.step(600);
    discs.spawn(...at(-0.5, RADIUS), ...at(2, 0));
    world.step(30);
    for (let i = 0; i <= count; i++) {
      expect(Math.abs(discs.vx[i] / unit - (i === count - 1 ? 2 : 0))).toBeLessThan(0.02);
    }
  });

  test('a cradle on strings does too', async () => {
    const group = { restitution: 1, links: 5, capacity: 10, drag: 3 };
    const { world, discs, at, unit } = await bed(variant, group, { colliders: {} });
    const balls = [0, 1, 2, 3, 4].map((i) => {
      const [pin, ball] = [1, 0].map((y) => discs.spawn(...at(2.001 * RADIUS * i, y)));
      discs.pin(pin);
      discs.link(pin, ball);
      return ball;
    });
    fallAsleep(world);
    discs.set({ drag: 0 });
    world.step();
    fallAsleep(world);
    discs.vx[balls[0]] = unit;
    world.step(2);
    expect(balls.map((ball) => Math.round(Math.abs((20 * discs.vx[ball]) / unit)))).toEqual([
      0, 0, 0, 0, 20,
    ]);
  });
});

test('far from the origin, an f64 pendulum still swings', async () => {
  const { world, discs } = await bed({ precision: 'f64' }, { links: 1 }, { colliders: {} });
  discs.pin(discs.spawn(1e7, 1));
  discs.link(0, discs.spawn(1e7 + 0.01, 0));
  for (let tick = 0; tick < 600; tick++) {
    world.step();
    expect(discs.asleepAt(1)).toBe(false);
  }
});
