// What starts inside colliders that abut or overlap leaves their union by the shortest way,
// and what starts on a line leaves by the side that it heads for.
import { castRay } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { FLOOR, G, SYSTEMS, worldIn, worldOf } from './worlds.js';

/** A ground of unit tiles, from x = −8 to 8 and from y = −6 up to 0. */
function tiles(more = {}, isSolid = () => true) {
  const cells = Array.from({ length: 96 }, (_, k) => [(k % 16) - 7.5, -0.5 - (k >> 4)]);
  const boxes = cells.filter(isSolid).map((center) => ({ shape: 'box', center, size: [1, 1] }));
  return Object.fromEntries(boxes.map((box, k) => [`tile${k}`, { ...box, ...more }]));
}

/** Beside a seam, on one, where four tiles meet, and in the middle of a tile. */
const STARTS = [
  [-3.95, -0.4],
  [-2, -0.7],
  [0, -2],
  [1.5, -1.5],
  [3.3, -2.9],
];

const GROUPS = {
  'a point': { radius: 0 },
  'a bouncy disc': { radius: 0.1, restitution: 0.8, friction: 0.3 },
  'a solid': { radius: 0.1, contact: 'solid', friction: 0.3 },
  'a drop of water': { radius: 0.1, contact: 'fluid' },
};

describe.each(SYSTEMS)('in $name', (system) => {
  test.each(Object.entries(GROUPS))('%s in a tile map comes to rest above', async (_, group) => {
    const { world, spawn, stateOf } = await worldIn(system, tiles(), group);
    for (const start of STARTS) spawn(...start);
    for (const ticks of [2, 30]) {
      world.step(ticks);
      STARTS.forEach(([x], i) => {
        expect(stateOf(i)).toMatchObject({
          x: expect.closeTo(x, 3),
          y: expect.closeTo(group.radius, 3),
          vx: expect.closeTo(0, 3),
          vy: expect.closeTo(0, 3),
        });
      });
    }
  });
});

test('a point that falls across a buried seam within its first step comes out too', async () => {
  const { world, dots } = await worldOf(tiles());
  dots.spawn(0.4, -0.99, 0, -2);
  world.step(3);
  expect([dots.x[0], dots.y[0]]).toEqual([expect.closeTo(0.4, 3), expect.closeTo(0, 3)]);
});

test.each([
  ['a cave', tiles({}, ([x, y]) => x !== 0.5 || y !== -3.5), [-1.2, -3.5], [0.1, -3.5]],
  ['a cliff', tiles(), [6.2, -3.1], [8.1, -3.1]],
  ['the top of tiles that move', tiles({ velocity: [0.06, 0] }), [0.9, -2.2], [0.9, 0.1]],
  [
    'the side of a box that stands on a floor',
    { floor: FLOOR, crate: { shape: 'box', center: [0, 2], size: [2, 4] } },
    [0.5, 0.2],
    [1.1, 0.2],
  ],
  [
    'the near side of a thin wall',
    {
      wall: { shape: 'segment', a: [1.01, -99], b: [1.01, 99] },
      crate: { shape: 'box', center: [0, 0], size: [2, 8] },
    },
    [0.8, 0],
    [-1.1, 0],
  ],
])('the nearest way out may be %s', async (_, colliders, start, exit) => {
  const { world, dots } = await worldOf(colliders, { radius: 0.1 }, { gravity: [0, 0] });
  dots.spawn(...start);
  world.step();
  expect([dots.x[0], dots.y[0]]).toEqual(exit.map((value) => expect.closeTo(value, 2)));
  expect([dots.vx[0], dots.vy[0]]).toEqual([expect.closeTo(0, 5), expect.closeTo(0, 5)]);
});

test.each([
  ['a ball', { shape: 'circle', radius: 0.3 }, 0.3],
  ['a crate', { shape: 'box', size: [0.6, 0.6] }, 0.3],
  ['a crate wider than a tile', { shape: 'box', size: [1.2, 1.5] }, 0.75],
])('%s in a tile map comes to rest above', async (_, shape, height) => {
  const { world } = await worldOf(tiles(), {}, { limits: { bodies: 8 } });
  const bodies = STARTS.map(([x, y]) => world.addBody({ shapes: [shape], position: [x, y] }));
  for (const ticks of [2, 30]) {
    world.step(ticks);
    bodies.forEach(({ x, y, vy }, i) => {
      expect([x, y]).toEqual([expect.closeTo(STARTS[i][0], 2), expect.closeTo(height, 2)]);
      expect(Math.abs(vy)).toBeLessThan(G / 60);
    });
  }
});

describe.each([
  ['f32', 0],
  ['f32', 0.05],
  ['f64', 0],
])('in %s, at a radius of %f', (precision, radius) => {
  const under = (dots, y) => dots.y.filter((value, i) => dots.alive[i] && value < y).length;

  test.each([0.1, 0.7, 400.3])('a fountain on a segment at %f stays above it', async (y) => {
    const line = { shape: 'segment', a: [-50, y], b: [50, y] };
    const jet = { group: 'dots', position: [0, y], rate: 200, speed: 3, angle: [1, 2] };
    const scene = { precision, emitters: { jet } };
    const { world, dots } = await worldOf({ line }, { capacity: 200, radius }, scene);
    world.step(60);
    expect([dots.count, under(dots, y - 0.001)]).toEqual([200, 0]);
  });

  test('sparks from where a ray hits a chain stay on its side', async () => {
    const points = [-90, 0.3, 90].map((x) => [x, 4.1 + Math.abs(x) / 17]);
    const ground = { shape: 'chain', points };
    const { world, dots } = await worldOf({ ground }, { capacity: 50, radius }, { precision });
    const hit = {};
    for (let k = 0; k < 50; k++) {
      castRay(world, 0, 9, 0.37 * k - 9, 0, hit);
      dots.spawn(hit.x, hit.y, hit.normalX, hit.normalY);
    }
    world.step(40);
    expect([dots.count, under(dots, 4.1)]).toEqual([50, 0]);
  });
});
