import { describe, expect, test } from 'vitest';
import { eventsOf, FLOOR, G, SOLID, WEIGHTLESS, worldOf } from './worlds.js';

function eventsOver(world, ticks) {
  return Array.from({ length: ticks }, () => {
    world.step();
    return eventsOf(world);
  }).flat();
}

/** Each is first met at x = 2 by a point that moves along the x axis. */
const ZONES = [
  { shape: 'plane', point: [2, 0], normal: [-1, 0] },
  { shape: 'segment', a: [2, -1], b: [2, 1] },
  { shape: 'circle', center: [3, 0], radius: 1 },
  { shape: 'circle', center: [0, 0], radius: 2, container: true },
  { shape: 'box', center: [3, 0], size: [2, 2] },
  {
    shape: 'chain',
    points: [
      [2, -1],
      [2, 0],
      [2, 1],
    ],
  },
];

describe.each([
  ['a point', {}],
  ['a disc', { radius: 0.05 }],
  ['a solid', SOLID],
])('%s', (_, kind) => {
  const radius = kind.radius ?? 0;

  test('reports one contact as it lands, and none while it rests', async () => {
    const { world, dots } = await worldOf(
      { floor: FLOOR },
      { ...kind, contactEvents: true, attributes: ['tag'] },
    );
    const particle = dots.spawn(3, 1 + radius, 0, 0, { tag: 7 });
    expect(eventsOver(world, 120)).toMatchObject([
      {
        type: 'contact',
        tick: expect.closeTo(60 * Math.sqrt(2 / G), -0.3),
        particle,
        tag: 7,
        source: world.colliders.floor.id,
        x: 3,
        y: expect.closeTo(0, 5),
        normalY: 1,
        speed: expect.closeTo(Math.sqrt(2 * G), 2),
      },
    ]);
  });

  test.each(ZONES.flatMap((zone) => [1, 30, 5000].map((speed) => [zone.shape, speed, zone])))(
    'is sensed once by a %s at %i m/s, and flies on',
    async (_, speed, zone) => {
      const { world, dots } = await worldOf(
        { zone: { ...zone, response: 'sense' } },
        kind,
        WEIGHTLESS,
      );
      dots.spawn(0, 0, speed, 0);
      expect(eventsOver(world, Math.ceil(300 / speed))).toMatchObject([
        {
          type: 'sense',
          x: expect.closeTo(2, 3),
          normalX: expect.closeTo(-1, 5),
          speed: expect.closeTo(speed, 2),
        },
      ]);
      expect(dots.vx[0]).toBe(speed);
    },
  );

  test.each(ZONES)('is killed where it meets a $shape', async (zone) => {
    const { world, dots } = await worldOf(
      { zone: { ...zone, response: 'kill' } },
      { ...kind, deathEvents: true },
      WEIGHTLESS,
    );
    dots.spawn(0, 0, 700, 0);
    expect(eventsOver(world, 2)).toMatchObject([
      { type: 'death', cause: 'collided', tick: 1, x: expect.closeTo(2 - radius, 4) },
    ]);
    expect(dots.count).toBe(0);
  });

  test('is killed if it is spawned inside what kills, but not sensed inside a sensor', async () => {
    const box = (x, response) => ({ shape: 'box', center: [x, 0], size: [4, 4], response });
    const { world, dots } = await worldOf(
      { lava: box(0, 'kill'), gate: box(9, 'sense') },
      kind,
      WEIGHTLESS,
    );
    dots.spawn(0, 0);
    dots.spawn(9, 0, 20, 0);
    expect(eventsOver(world, 20)).toEqual([]);
    expect([...dots.alive.subarray(0, 2)]).toEqual([0, 1]);
  });

  test('reports what it meets in one tick in the order that it does', async () => {
    const line = (x, response) => ({ shape: 'segment', a: [x, -1], b: [x, 1], response });
    const colliders = {
      beyond: line(4, 'sense'),
      far: line(2, 'sense'),
      near: line(1, 'sense'),
      wall: line(3, 'bounce'),
    };
    const { world, dots } = await worldOf(
      colliders,
      { ...kind, restitution: 1, contactEvents: true },
      WEIGHTLESS,
    );
    dots.spawn(0, 0, 270, 0);
    const { far, near, wall } = world.colliders;
    expect(eventsOver(world, 1).map(({ source }) => source)).toEqual([
      near.id,
      far.id,
      wall.id,
      far.id,
    ]);
  });

  test('is sensed by a sensor that sweeps over it', async () => {
    const { world, dots } = await worldOf(
      { net: { ...ZONES[2], response: 'sense' } },
      kind,
      WEIGHTLESS,
    );
    dots.spawn(10, 0);
    world.colliders.net.moveTo(23, 0);
    expect(eventsOver(world, 3)).toMatchObject([{ type: 'sense', speed: expect.closeTo(1200, 3) }]);
  });

  test('sets off a sub-emitter where it lands', async () => {
    const groups = { dots: { capacity: 1, ...kind }, dust: { capacity: 20 } };
    const emitters = {
      puff: { group: 'dust', trigger: { on: 'collision', group: 'dots', count: 5 } },
    };
    const { world, dots } = await worldOf({ floor: FLOOR }, {}, { groups, emitters });
    dots.spawn(3, 1);
    world.step(90);
    expect([world.groups.dust.count, world.groups.dust.x[4]]).toEqual([5, 3]);
  });
});

test('a scene with a sensor has room for every particle to enter it at once', async () => {
  const { world, dots } = await worldOf(
    { line: { ...FLOOR, response: 'sense' } },
    { capacity: 3000 },
  );
  for (let i = 0; i < 3000; i++) dots.spawn(i, 0.1, 0, -60);
  world.step();
  expect([world.events.count, world.events.overflow]).toEqual([3000, 0]);
});

test('contacts are reported only on request, and in slot order', async () => {
  const { world, dots } = await worldOf(
    { floor: FLOOR },
    { capacity: 600, restitution: 1 },
    { ...WEIGHTLESS, limits: { events: 600 } },
  );
  const throwDown = () => Array.from({ length: 300 }, (_, i) => dots.spawn(i, 1 / (i + 2), 0, -60));
  throwDown();
  expect(eventsOver(world, 1)).toEqual([]);
  dots.set({ contactEvents: true });
  const ids = throwDown();
  expect(eventsOver(world, 1).map(({ particle }) => particle)).toEqual(ids);
});
