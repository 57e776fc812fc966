import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { distanceTo, edgesOf, randomStar } from './geometry.js';
import { FLOOR, SOLID, WEIGHTLESS, worldOf } from './worlds.js';

const WALL = { shape: 'segment', a: [5, -1], b: [5, 1] };
const NOTCH = [
  [0, 0],
  [4, 0],
  [4, 3],
  [2, 1],
  [0, 3],
];
const KINDS = [
  ['a free particle', { radius: 0.01 }],
  ['a solid', { ...SOLID, radius: 0.01 }],
  ['a point', {}],
];

describe.each(KINDS)('%s', (_, kind) => {
  const radius = kind.radius ?? 0;

  test.each([0, 0.5, 1])(
    'at 1,000 m/s never appears beyond a segment (e = %f)',
    async (restitution) => {
      const { world, dots } = await worldOf({ wall: WALL }, { ...kind, restitution }, WEIGHTLESS);
      dots.spawn(0, 0.5, 1000, 0);
      dots.spawn(10, -0.5, -1000, 0);
      for (let tick = 0; tick < 3; tick++) {
        world.step();
        expect(Math.max(dots.x[0], dots.prevX[0])).toBeLessThan(5);
        expect(Math.min(dots.x[1], dots.prevX[1])).toBeGreaterThan(5);
      }
      expect(dots.vx[0]).toBeCloseTo(-1000 * restitution, 2);
    },
  );

  test.each([
    ['a circle', { shape: 'circle', center: [0, 0], radius: 1 - radius }],
    ['the end of a capsule', { shape: 'capsule', a: [0, 0], b: [3, -3], radius: 1 - radius }],
  ])('is mirrored in the normal of %s', async (_, peg) => {
    const { world, dots } = await worldOf({ peg }, { ...kind, restitution: 1 }, WEIGHTLESS);
    dots.spawn(-3, Math.SQRT1_2, 50, 0);
    world.step(6);
    expect(dots.vx[0] / 50).toBeCloseTo(0, 4);
    expect(dots.y[0]).toBeCloseTo(2 + 2 * Math.SQRT1_2, 4);
  });

  test.each([NOTCH, [...NOTCH].reverse()].map((points) => [points]))(
    'is sent back by a square notch, in either winding',
    async (points) => {
      const { world, dots } = await worldOf(
        { block: { shape: 'polygon', points } },
        { ...kind, restitution: 1 },
        WEIGHTLESS,
      );
      dots.spawn(1.5, 5, 0, -600);
      world.step();
      expect(dots.x[0]).toBeCloseTo(2.5, 4);
      expect(dots.vy[0]).toBeCloseTo(600, 2);
    },
  );

  test('stops where it is wedged', async () => {
    const wedge = {
      shape: 'chain',
      points: [
        [0, 1],
        [10, 0],
        [0, -1],
      ],
    };
    const { world, dots } = await worldOf({ wedge }, kind, WEIGHTLESS);
    dots.spawn(0, 0.3, 500, 7);
    world.step(5);
    expect(dots.x[0]).toBeCloseTo(10 - radius * Math.hypot(10, 1), 3);
    expect(Math.hypot(dots.vx[0], dots.vy[0])).toBeLessThan(1e-3);
  });

  test.each([
    [FLOOR, [3, -2], [3, 0], [0, 1]],
    [{ shape: 'circle', center: [0, 0], radius: 2 }, [0, 0.5], [0, 2], [0, 1]],
    [{ shape: 'box', center: [0, 0], size: [8, 4] }, [1, -0.5], [1, -2], [0, -1]],
    [{ shape: 'box', center: [0, 0], size: [800, 400] }, [1, 199.99], [1, 200], [0, 1]],
    [{ shape: 'polygon', points: NOTCH }, [3.8, 1], [4, 1], [1, 0]],
    [{ shape: 'polygon', points: NOTCH, container: true }, [9, 1], [4, 1], [-1, 0]],
    [{ shape: 'circle', center: [0, 0], radius: 2, container: true }, [-7, 0], [-2, 0], [1, 0]],
  ])(
    'spawned in a solid is put out by the shortest way, with no speed (%#)',
    async (solid, start, exit, normal) => {
      const { world, dots } = await worldOf({ solid }, { ...kind, restitution: 1 }, WEIGHTLESS);
      dots.spawn(...start);
      world.step(2);
      expect(dots.x[0]).toBeCloseTo(exit[0] + radius * normal[0], 3);
      expect(dots.y[0]).toBeCloseTo(exit[1] + radius * normal[1], 3);
      expect(Math.hypot(dots.vx[0], dots.vy[0])).toBe(0);
    },
  );

  test('keeps its previous position after a bounce that crosses nothing', async () => {
    const { world, dots } = await worldOf({ wall: WALL }, { ...kind, restitution: 1 }, WEIGHTLESS);
    dots.spawn(4, 0, 120, 6);
    world.step();
    expect([dots.prevX[0], dots.prevY[0]]).toEqual([4, 0]);
  });

  test('has its point of contact as its previous position after a bounce round a peg', async () => {
    const peg = { shape: 'segment', a: [0, 0.5], b: [0, 3] };
    const { world, dots } = await worldOf(
      { floor: FLOOR, peg },
      { ...kind, restitution: 1 },
      WEIGHTLESS,
    );
    dots.spawn(-1.1, 1 + radius, 120, -120);
    world.step();
    expect(dots.x[0]).toBeCloseTo(0.9, 4);
    expect(dots.prevX[0]).toBeCloseTo(-0.1, 4);
    expect(dots.prevY[0]).toBeCloseTo(radius, 4);
  });

  test('never gets into a random level, nor does any frame between its ticks', async () => {
    const random = createRandom(5);
    const hills = Array.from({ length: 300 }, (_, i) => [
      i / 15 - 10,
      Math.sin(i / 9) / 2 + random() ** 8 / 5,
    ]);
    const colliders = {
      ground: { shape: 'chain', points: hills },
      room: { shape: 'box', container: true, center: [0, 0], size: [19, 20] },
      star: { shape: 'polygon', points: randomStar(random, [-3, 2], 1.2) },
      log: { shape: 'capsule', a: [2, 0], b: [5, 2], radius: 0.2 },
    };
    const { world, dots } = await worldOf(colliders, {
      ...kind,
      capacity: 60,
      restitution: 0.6,
      friction: 0.05,
    });
    for (let i = 0; i < 60; i++)
      dots.spawn(18 * random() - 9, 4 + random(), 60 * random() ** 3, -40 * random() ** 3);
    const edges = [...edgesOf(colliders.ground), ...edgesOf(colliders.star)];
    const sideOf = (a, b, p) =>
      Math.sign((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));
    const straddles = ([a, b], [p, q]) => sideOf(a, b, p) * sideOf(a, b, q) < 0;
    let [least, crossings] = [Infinity, 0];
    for (let tick = 0; tick < 150; tick++) {
      world.step();
      for (let i = 0; i < 60; i++) {
        const trail = [
          [dots.prevX[i], dots.prevY[i]],
          [dots.x[i], dots.y[i]],
        ];
        if (edges.some((edge) => straddles(trail, edge) && straddles(edge, trail))) crossings++;
        if (tick % 10 === 0)
          least = Math.min(
            least,
            ...Object.values(colliders).map((one) => distanceTo(one, trail[1])),
          );
      }
    }
    expect(crossings).toBe(0);
    expect(least).toBeGreaterThan(0.99 * radius);
    expect(least).toBeLessThan(radius + 1e-4);
    expect(Math.min(...dots.y)).toBeGreaterThan(-0.5);
  });
});

test('each of 10,000 segments holds the particle that falls on it', async () => {
  const world = await createWorld({
    gravity: [0, -10],
    groups: { dots: { capacity: 10_000 } },
    limits: { colliders: 10_000 },
  });
  const { dots } = world.groups;
  for (let i = 0; i < 10_000; i++) {
    const [x, y] = [(i * 37) % 100, Math.floor(i / 100)];
    world.addCollider({ shape: 'segment', a: [x - 0.3, y], b: [x + 0.3, y] });
    dots.spawn(x, y + 0.5);
  }
  world.step(30);
  expect(dots.y.filter((y, i) => Math.abs(y - Math.floor(i / 100)) > 1e-3)).toHaveLength(0);
});

test('a deep pile does not leak through a cup with no thickness', async () => {
  const cup = {
    shape: 'chain',
    points: [
      [-0.4, 30],
      [-0.4, 0.5],
      [0, 0],
      [0.4, 0.5],
      [0.4, 30],
    ],
  };
  const { world, dots } = await worldOf(
    { cup },
    { ...SOLID, capacity: 800 },
    { gravity: [0, -50] },
  );
  dots.fill({ region: { shape: 'box', center: [0, 6], size: [0.7, 10] } });
  world.step(120);
  const clearances = Array.from({ length: dots.count }, (_, i) =>
    distanceTo({ ...cup, shape: 'polygon', container: true }, [dots.x[i], dots.y[i]]),
  );
  expect(Math.min(...clearances)).toBeCloseTo(0.05, 3);
});

describe.each([
  ['box', { shape: 'box', center: [0, -1], size: [20, 2] }],
  ['chain', { shape: 'chain', points: Array.from({ length: 201 }, (_, i) => [i / 10 - 10, 0]) }],
])('a tilted, rough %s', (_, shape) => {
  const ground = { ...shape, pivot: [0, 0], angle: 0.05 };

  async function expectStill(world, dots) {
    world.step(240);
    const before = dots.x.slice(0, dots.count);
    world.step(120);
    expect(Math.max(...before.map((x, i) => Math.abs(x - dots.x[i])))).toBeLessThan(1e-3);
  }

  test('holds a heap of sand still', async () => {
    const { world, dots } = await worldOf({ ground }, { ...SOLID, capacity: 200, friction: 0.5 });
    dots.fill({
      region: {
        shape: 'polygon',
        points: [
          [-1.2, 0.07],
          [1.2, 0.07],
          [0, 1],
        ],
      },
      packing: 'hex',
    });
    await expectStill(world, dots);
    expect(Math.max(...dots.y)).toBeGreaterThan(0.5);
  });

  test('holds a stack of boxes still', async () => {
    const { world, dots } = await worldOf(
      { ground },
      { ...SOLID, capacity: 200, bodies: 3, friction: 0.5 },
    );
    const square = Array.from({ length: 16 }, (_, k) => [(k % 4) / 10, Math.floor(k / 4) / 10]);
    for (const y of [0.07, 0.47, 0.87])
      dots.addBody({ points: square.map((p) => [p[0], p[1] + y]) });
    await expectStill(world, dots);
    expect(Math.max(...dots.y)).toBeGreaterThan(1.05);
  });
});

test('a disc in a gap too narrow for it stays in the gap, and falls through', async () => {
  const side = (x) => ({ shape: 'segment', a: [x, 0], b: [x, 2] });
  const { world, dots } = await worldOf({ left: side(-0.05), right: side(0.05) }, { radius: 0.1 });
  dots.spawn(0.01, 1);
  world.step(20);
  expect(Math.abs(dots.x[0])).toBeLessThan(0.05);
  expect(dots.y[0]).toBeCloseTo(1 - 9.81 / 18, 1);
});

test.each([FLOOR, { shape: 'segment', a: [-1, 0], b: [1, 0] }])(
  'only the groups that a $shape names meet it',
  async (floor) => {
    const groups = {
      dots: { capacity: 1 },
      ghosts: { capacity: 1 },
      balls: { capacity: 1, ...SOLID },
      shades: { capacity: 1, ...SOLID },
    };
    const { world } = await worldOf(
      { floor: { ...floor, group: ['dots', 'balls'] } },
      {},
      { groups },
    );
    for (const [k, group] of Object.values(world.groups).entries()) group.spawn(k / 5, 0.5);
    world.step(60);
    const held = Object.values(world.groups).filter((group) => group.y[0] >= 0);
    expect(held.map(({ name }) => name)).toEqual(['balls', 'dots']);
  },
);

test('edits, removal and a restore each take effect on the next tick', async () => {
  const { world, dots } = await worldOf({ wall: WALL }, {}, WEIGHTLESS);
  const saved = world.snapshot();
  const shoot = () => {
    dots.clear();
    const slot = dots.slotOf(dots.spawn(0, 0, 60, 0));
    world.step(10);
    return dots.x[slot];
  };
  expect(shoot()).toBeCloseTo(5, 4);
  world.colliders.wall.set({ restitution: 0.5 });
  expect(shoot()).toBeCloseTo(2.5, 4);
  world.colliders.wall.teleport(8, 0);
  expect(shoot()).toBeCloseTo(7, 4);
  world.addCollider({ shape: 'circle', center: [3, 0], radius: 1 });
  expect(shoot()).toBeCloseTo(2, 4);
  world.restore(saved);
  expect(shoot()).toBeCloseTo(5, 4);
  world.colliders.wall.remove();
  expect(shoot()).toBeCloseTo(10, 4);
});

test.each([
  [{ ...FLOOR, normal: [0, 0] }, 'colliders.bad.normal'],
  [{ shape: 'segment', a: [1, 1], b: [1, 1] }, 'colliders.bad.b'],
  [{ shape: 'capsule', a: [1, 1], b: [1, 1], radius: 1 }, 'colliders.bad.b'],
  [{ shape: 'circle', center: [0, 0], radius: 0 }, 'colliders.bad.radius'],
  [{ shape: 'box', center: [0, 0], size: [1, 0] }, 'colliders.bad.size'],
  [
    {
      shape: 'chain',
      points: [
        [1, 1],
        [1, 1],
      ],
    },
    '2 or more different points',
  ],
  [
    {
      shape: 'polygon',
      points: [
        [0, 0],
        [1, 1],
        [1, 0],
        [0, 1],
      ],
    },
    'crosses or touches itself',
  ],
  [
    {
      shape: 'polygon',
      points: [
        [0, 0],
        [1, 1],
        [2, 2],
      ],
    },
    'crosses or touches itself',
  ],
  [{ ...WALL, container: true }, 'colliders.bad.container'],
])('a degenerate shape is refused by name (%#)', async (bad, message) => {
  await expect(worldOf({ bad })).rejects.toThrow(message);
});

test.each([
  ['f32', 1e38],
  ['f32', 1e-37],
  ['f64', 1e300],
  ['f64', 1e-300],
])('in %s, shapes and motions of size %d leave a sound state', async (precision, s) => {
  const points = [
    [-s, -s],
    [s, -s],
    [s / 2, s / 3],
  ];
  for (const motion of [{}, { spin: s }, { velocity: [s, 0] }]) {
    const colliders = {
      a: { shape: 'chain', points, ...motion },
      b: { shape: 'circle', center: [0, 0], radius: s, container: true, group: 'balls', ...motion },
      c: { shape: 'box', center: [s, s], size: [s, s], ...motion },
      d: { ...FLOOR, normal: [s, s] },
    };
    const groups = {
      dots: { capacity: 8, restitution: 1 },
      balls: { capacity: 8, friction: 1, ...SOLID },
    };
    const { world } = await worldOf(colliders, {}, { precision, groups });
    for (const group of Object.values(world.groups)) {
      for (const [x, vx] of [
        [0, 0],
        [1, s],
        [s, -s],
        [-s / 2, 1],
      ])
        group.spawn(x, x / 2, vx, -vx);
    }
    world.step(5);
    const hash = world.hash();
    // A restore refuses any number that is not finite.
    world.restore(world.snapshot());
    expect(world.hash()).toBe(hash);
  }
});

test('a polygon may repeat a point, and end where it began', async () => {
  const points = [
    [-1, -1],
    [1, -1],
    [1, 0],
    [1, 0],
    [0, 0],
    [-1, 0],
    [-1, -1],
  ];
  const { world, dots } = await worldOf({ block: { shape: 'polygon', points } });
  dots.spawn(0, 1);
  world.step(60);
  expect(dots.y[0]).toBeCloseTo(0, 5);
});
