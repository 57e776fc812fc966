import { expect, test } from 'vitest';
import { createRandom } from '../random.js';
import {
  block,
  centerOfMass,
  list,
  overlaps,
  plane,
  rmsSpeed,
  solids,
  tank,
  topSpeed,
} from './solids.js';

const gravity = [0, -9.81];

function drift(before, after) {
  return Math.max(...before.map(({ x, y }, i) => Math.hypot(after[i].x - x, after[i].y - y)));
}

const mixed = (random, least, most) => () => {
  const radius = least + (most - least) * random();
  return { radius, mass: 400 * radius ** 2 };
};

test.each([
  { restitution: 0, friction: 0, precision: 'f32' },
  { restitution: 0.9, friction: 0, precision: 'f32' },
  { restitution: 0.9, friction: 0.5, precision: 'f32' },
  { restitution: 0.3, friction: 0.5, precision: 'f64' },
])('a pile settles and stays still: %o', async ({ precision, ...group }) => {
  const { world, discs } = await solids(group, { gravity, precision, colliders: tank(2.2) });
  const random = createRandom(1);
  block(discs, random, { columns: 20, rows: 30, options: mixed(random, 0.035, 0.05) });
  world.step(720);
  const before = list(discs);
  world.step(120);
  expect(rmsSpeed(discs)).toBeLessThan(0.002);
  expect(drift(before, list(discs))).toBeLessThan(0.005);
  expect(overlaps(discs).mean).toBeLessThan(0.02);
  expect(overlaps(discs).max).toBeLessThan(0.13);
  expect(list(discs).every(({ x, y }) => x > 0 && x < 2.2 && y > 0)).toBe(true);
});

test('radii mixed ten to one settle without sinking into each other', async () => {
  const scene = { gravity, colliders: tank(2.2) };
  const { world, discs } = await solids({ friction: 0.3 }, scene);
  const random = createRandom(2);
  block(discs, random, {
    columns: 40,
    rows: 25,
    pitch: 0.055,
    options: mixed(random, 0.02, 0.025),
  });
  block(discs, random, {
    columns: 4,
    rows: 2,
    y: 1.5,
    pitch: 0.55,
    options: mixed(random, 0.2, 0.25),
  });
  world.step(480);
  expect(rmsSpeed(discs)).toBeLessThan(0.005);
  expect(overlaps(discs).mean).toBeLessThan(0.02);
  expect(overlaps(discs).max).toBeLessThan(0.13);
});

async function heap(friction) {
  const colliders = { floor: plane([0, 0], [0, 1]) };
  const { world, discs } = await solids({ friction }, { gravity, colliders });
  const random = createRandom(3);
  block(discs, random, { columns: 24, rows: 30, x: -1.32, options: mixed(random, 0.04, 0.05) });
  world.step(360);
  return { world, discs, height: Math.max(...list(discs).map(({ y }) => y)) };
}

test('sand holds a heap for good, and without friction it runs flat', async () => {
  const { world, discs, height } = await heap(0.6);
  // A triangle of area A with sides at angle φ is √(A·tan φ) high: 1.25 m at 15°.
  expect(height).toBeGreaterThan(1.25);
  const before = list(discs);
  world.step(900);
  expect(drift(before, list(discs))).toBeLessThan(0.005);
  expect((await heap(0)).height).toBeLessThan(0.25);
});

test.each([
  [0.4, 'stays'],
  [0.2, 'slides off'],
])('with friction %d, a disc 17° from the top of another %s', async (friction, outcome) => {
  const floor = { ...plane([0, 0], [0, 1]), friction: 2 };
  const { world, discs } = await solids({ friction }, { gravity, colliders: { floor } });
  const angle = Math.atan(0.3);
  discs.spawn(0, 0.5, 0, 0, { radius: 0.5, mass: 100 });
  discs.spawn(0.55 * Math.sin(angle), 0.5 + 0.55 * Math.cos(angle), 0, 0);
  const before = list(discs);
  world.step(600);
  expect(drift(before, list(discs)) < 0.001 ? 'stays' : 'slides off').toBe(outcome);
});

test('a pile in pixels is the same pile as in metres', async () => {
  const piles = [];
  for (const unit of [1, 128]) {
    const scene = { gravity: [0, -9.81 * unit], colliders: tank(1.1 * unit) };
    const { world, discs } = await solids({ radius: 0.05 * unit, friction: 0.3 }, scene);
    block(discs, createRandom(4), { columns: 10, rows: 10, pitch: 0.11 * unit });
    world.step(120);
    piles.push(list(discs).map(({ x, y }) => [x / unit, y / unit]));
  }
  expect(piles[1]).toEqual(piles[0]);
});

test('a pile 1,000 m from the origin settles as well in f32', async () => {
  const colliders = {
    floor: plane([0, 1000], [0, 1]),
    left: plane([1000, 0], [1, 0]),
    right: plane([1002.2, 0], [-1, 0]),
  };
  const { world, discs } = await solids({ friction: 0.3 }, { gravity, colliders });
  block(discs, createRandom(5), { columns: 20, rows: 20, x: 1000, y: 1000 });
  world.step(480);
  expect(topSpeed(discs)).toBeLessThan(0.05);
  expect(overlaps(discs).max).toBeLessThan(0.13);
});

test('a deep pile of small discs keeps its volume at a long tick, by default', async () => {
  const scene = { dt: 1 / 30, gravity: [0, -1000], colliders: tank(42) };
  const { world, discs } = await solids({ radius: 2 }, scene);
  block(discs, createRandom(1), { columns: 9, rows: 80, pitch: 4.4 });
  world.step(120);
  const depth = (2 * list(discs).reduce((sum, { y }) => sum + y, 0)) / discs.count;
  expect(depth * 42).toBeGreaterThan(discs.count * Math.PI * 2 ** 2);
});

test.each([
  { rows: 400, precision: 'f32', unit: 1 },
  { rows: 200, precision: 'f64', unit: 100 },
])('a deep pile rests at no more than close packing: %o', async ({ rows, precision, unit }) => {
  const scene = { precision, gravity: [0, -9.81 * unit], colliders: tank(2 * unit) };
  const { world, discs } = await solids({ capacity: 20 * rows, radius: 0.05 * unit }, scene);
  for (let k = 0; k < 20 * rows; k++) {
    const row = Math.floor(k / 19.5);
    const x = 0.05 + 0.1 * (k - 19.5 * row);
    discs.spawn(x * unit, (0.05 + 0.1 * row) * unit, 0, 0);
  }
  world.step(840);
  const depth = (2 * centerOfMass(discs)[1]) / unit;
  expect((discs.count * Math.PI * 0.05 ** 2) / (2 * depth)).toBeLessThan(0.92);
  expect(rmsSpeed(discs) / unit).toBeLessThan(0.01);
});

// The lower two roll out unless friction is at least 2 − √3, or 0.268.
test.each([
  [0.24, 0.05],
  [0.3, 0.05 + 0.05 * Math.sqrt(3)],
])('with friction %d, the top of three logs ends at a height of %d', async (friction, height) => {
  const group = { friction, attributes: ['radius', 'mass', 'spin'] };
  const { world, discs } = await solids(group, {
    gravity,
    colliders: { floor: plane([0, 0], [0, 1]) },
  });
  for (const x of [-0.05, 0.05]) discs.spawn(x, 0.05, 0, 0);
  discs.spawn(0, 0.05 + 0.05 * Math.sqrt(3), 0, 0);
  world.step(600);
  expect(discs.y[2]).toBeCloseTo(height, 2);
});

test.each([0, 0.5, 0.9])(
  'a disc bears 1,000 times its mass, at restitution %d',
  async (restitution) => {
    const { world, discs } = await solids({ restitution }, { gravity, colliders: tank(2) });
    discs.spawn(1, 0.05, 0, 0);
    discs.spawn(1, 0.16, 0, 0, { mass: 1000 });
    world.step(300);
    expect(discs.y[1]).toBeGreaterThan(0.135);
  },
);

test.each([50, 500])(
  'a frictionless pile %d m from the origin comes to rest in f32',
  async (far) => {
    const colliders = {
      floor: plane([0, far], [0, 1]),
      left: plane([far, 0], [1, 0]),
      right: plane([far + 2, 0], [-1, 0]),
    };
    const { world, discs } = await solids({}, { gravity, sleep: false, colliders });
    block(discs, createRandom(5), { columns: 18, rows: 40, x: far, y: far });
    world.step(600);
    expect(rmsSpeed(discs)).toBeLessThan(0.005);
  },
);

test('a disc that creeps under an overhang is stopped by it', async () => {
  const { world, discs } = await solids({}, { gravity, sleep: false, colliders: tank(2) });
  discs.pin(discs.spawn(1, 0.13, 0, 0));
  discs.spawn(0.935, 0.05, 0.01, 0);
  world.step(120);
  expect(discs.vx[1]).toBeLessThanOrEqual(0);
  expect(discs.vx[1]).toBeGreaterThan(-0.01);
});
