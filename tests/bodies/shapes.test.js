import { castCircle, castRay, queryBox, queryCircle, queryContacts, queryPoint } from 'fourbeat';
import { expect, test } from 'vitest';
import { randomStar } from '../colliders/geometry.js';
import { createRandom } from '../random.js';
import { box, circle, polygon, yard } from './worlds.js';

const floating = (scene) => yard({ gravity: [0, 0], colliders: {}, ...scene });
const near = (...values) => values.map((value) => expect.closeTo(value, 5));
const ids = new Float64Array(400);
const found = (count) => [...ids.subarray(0, count)];

function holds(points, x, y) {
  let inside = false;
  points.forEach(([ax, ay], k) => {
    const [bx, by] = points.at(k - 1);
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  });
  return inside;
}

const ell = polygon(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2);
test.each([
  ['circle', { ...circle(2), center: [1, 0] }, (x, y) => Math.hypot(x - 1, y) < 2],
  [
    'capsule',
    { shape: 'capsule', a: [0, 0], b: [0, 2], radius: 0.7 },
    (x, y) => Math.hypot(x, y - Math.min(2, Math.max(0, y))) < 0.7,
  ],
  [
    'turned box',
    { ...box(1, 3), center: [1, 1], angle: Math.PI / 2 },
    (x, y) => Math.abs(x - 1) < 1.5 && Math.abs(y - 1) < 0.5,
  ],
  ['concave polygon', ell, (x, y) => holds(ell.points, x, y)],
  [
    'clockwise polygon',
    { ...ell, points: ell.points.toReversed() },
    (x, y) => holds(ell.points, x, y),
  ],
])('a %s has the mass, centre and inertia of a fine grid over it', async (_, shape, isInside) => {
  const { add } = await floating();
  const body = add(shape, { density: 3 });
  let [mass, momentX, momentY, polar] = [0, 0, 0, 0];
  for (let cell = 0; cell < 600 ** 2; cell++) {
    const [x, y] = [cell % 600, Math.floor(cell / 600)].map((k) => (k + 0.5) / 100 - 3);
    if (!isInside(x, y)) continue;
    mass += 3e-4;
    momentX += 3e-4 * x;
    momentY += 3e-4 * y;
    polar += 3e-4 * (x * x + y * y);
  }
  const inertia = polar - (momentX ** 2 + momentY ** 2) / mass;
  expect([body.mass / mass, body.inertia / inertia, body.x, body.y]).toEqual(
    [1, 1, momentX / mass, momentY / mass].map((value) => expect.closeTo(value, 2.5)),
  );
});

test('a body of several shapes is placed by its origin, and described about its centre of mass', async () => {
  const { world } = await floating();
  const shapes = [box(1), { ...box(1), center: [4, 0] }];
  const body = world.addBody({ shapes, position: [10, 0], angle: Math.PI / 2, mass: 6 });
  expect([body.x, body.y, body.mass, body.inertia]).toEqual(near(10, 2, 6, 6 * (4 + 1 / 6)));
  expect(body.shapes.map(({ center }) => center)).toEqual([near(-2, 0), near(2, 0)]);
  expect(world.addBody(body.get()).get()).toEqual(body.get());
  body.set({ density: 1 });
  expect([body.mass, body.inertia, body.get().mass]).toEqual([
    ...near(2, 2 * (4 + 1 / 6)),
    undefined,
  ]);
});

test('a concave polygon, split into parts, holds just the points that its outline does', async () => {
  const random = createRandom(8);
  const comb = [
    [0, 0],
    [2, 0],
    ...Array.from({ length: 40 }, (_, k) => [2 - 0.1 * ((k + 1) >> 1), k & 2 ? 0.2 : 1.5]),
  ];
  const round = Array.from({ length: 200 }, (_, k) => [Math.cos(k * 0.0314), Math.sin(k * 0.0314)]);
  const straight = polygon(0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2, 0, 1).points;
  const stars = Array.from({ length: 30 }, () => randomStar(random, [0, 0], 2));
  const { world, add } = await floating();
  for (const points of [comb, round, straight, ...stars]) {
    const body = add({ shape: 'polygon', points });
    for (let k = 0; k < 300; k++) {
      const [x, y] = [4 * random() - 2, 4 * random() - 2];
      if (queryPoint(world, x, y, ids) !== Number(holds(points, x, y)))
        expect.fail(`${[x, y]} in ${points}`);
    }
    body.remove();
  }
});

test('rays, swept discs and areas find bodies as they find the same shapes as colliders', async () => {
  const random = createRandom(2);
  const point = () => [20 * random() - 10, 20 * random() - 10];
  const [{ world }, { world: level }] = [await floating(), await floating()];
  for (let k = 0; k < 80; k++) {
    const center = point();
    const shape = [
      { ...circle(0.1 + random()), center },
      { ...box(0.1 + 2 * random(), 0.1 + random()), center, angle: 7 * random() },
      { shape: 'capsule', a: center, b: [center[0] + 1, center[1] + random()], radius: 0.3 },
      { shape: 'polygon', points: randomStar(random, center, 1.5) },
    ][k % 4];
    expect(world.addBody({ shapes: [shape] }).id).toBe(level.addCollider(shape).id);
  }
  let hits = 0;
  for (let k = 0; k < 300; k++) {
    const [from, to, radius] = [point(), point(), k % 2 ? random() / 2 : 0];
    expect(found(queryCircle(world, ...from, radius, ids))).toEqual(
      found(queryCircle(level, ...from, radius, ids)),
    );
    if (queryCircle(level, ...from, radius, ids)) continue;
    const corner = [from[0] + 3 * random(), from[1] + 3 * random()];
    expect(found(queryBox(world, ...from, ...corner, ids))).toEqual(
      found(queryBox(level, ...from, ...corner, ids)),
    );
    const [hit, expected] = [{}, {}];
    const cast = (target, into) =>
      radius
        ? castCircle(target, ...from, ...to, radius, into)
        : castRay(target, ...from, ...to, into);
    expect(cast(world, hit)).toBe(cast(level, expected));
    for (const key of Object.keys(expected)) expect(hit[key]).toBeCloseTo(expected[key], 3);
    hits += Number('id' in hit);
  }
  expect(hits).toBeGreaterThan(80);
});

test('a swept disc stops a radius short, and a body’s own queries leave it out', async () => {
  const groups = { shot: { capacity: 1, radius: 0.5 } };
  const { world, add } = await yard({ groups, limits: { bodies: 3 } });
  const hero = add(box(1), { position: [0, 3], meets: { layers: [0] } });
  const cloud = add(box(1), { position: [0, 1.5], layer: 1 });
  const hit = {};
  castCircle(world, 0, 8, 0, -2, 0.5, hit);
  expect(hit).toEqual({
    id: hero.id,
    x: near(0)[0],
    y: near(3.5)[0],
    normalX: near(0)[0],
    normalY: 1,
    fraction: near(0.4)[0],
  });
  castRay(world, 0, 3, 0, -2, hit, hero);
  expect([hit.id, hit.y]).toEqual([world.colliders.floor.id, ...near(0)]);
  expect(found(queryBox(world, -1, 1, 1, 4, ids))).toEqual([hero.id, cloud.id]);
  world.groups.shot.spawn(5, 0);
  castCircle(world.groups.shot, 0, 0, 10, 0, 1.5, hit);
  expect([hit.fraction, hit.x]).toEqual(near(0.3, 4.5));
});

test('queries and poses follow a tick, a teleport and a removal', async () => {
  const { world, add } = await yard();
  const [lower, upper, side] = [
    [0, 0.5],
    [0, 1.6],
    [3, 0.5],
  ].map((position) => add(box(1), { position }));
  world.step(90);
  const { floor } = world.colliders;
  expect(found(queryContacts(lower, ids))).toEqual([floor.id, upper.id]);
  expect(found(queryContacts(upper, ids))).toEqual([lower.id]);
  side.set({ position: [7, 7] });
  expect(found(queryPoint(world, 7.4, 7, ids))).toEqual([side.id]);
  lower.remove();
  expect(queryContacts(upper, ids) + queryPoint(world, 0, 0.5, ids)).toBe(0);
  const { poses } = world;
  expect([poses.count, poses.rowOf(side.id), poses.id[1], poses.x[1], poses.prevY[1]]).toEqual([
    2,
    1,
    side.id,
    7,
    7,
  ]);
  world.step(10);
  expect([poses.y[0], poses.prevY[0]]).toEqual(near(upper.y, upper.prevY));
  expect(upper.y).toBeLessThan(1.4);
});

test.each([1e-7, 1e-4])(
  'a polygon whose straight edges are rough by %f slides as freely as a clean one',
  async (roughness) => {
    const random = createRandom(3);
    const { world, add } = await yard({}, { friction: 0, fixedRotation: true });
    add(box(60, 1), { position: [-40, 0.5], mass: 50 });
    for (let trial = 0; trial < 20; trial++) {
      const sole = Array.from({ length: 9 }, (_, k) => [0.2 * k, 0]);
      const top = sole.map(([x], k) => [1.6 - x, k % 2 ? 0.2 : 0.8]);
      const points = [...sole, ...top].map((point) => point.map((x) => x + roughness * random()));
      const position = trial % 2 ? [-50, 1.05] : [0, 0.05];
      const sledge = add({ shape: 'polygon', points }, { position, velocity: [10, 0] });
      const start = sledge.x;
      world.step(30);
      expect(sledge.x - start, `trial ${trial}`).toBeCloseTo(5, 1);
      sledge.remove();
    }
  },
);
