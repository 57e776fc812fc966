import { expect, test } from 'vitest';
import { block, each, heights, mean, pool, rms, SPACING, speeds, sum, tank } from './pools.js';

const RADIUS = SPACING / 2;
const WIDTH = 3.2;
const DEPTH = 1.2;

const pond = (groups, scene) =>
  pool({
    groups,
    colliders: tank(WIDTH),
    contents: { pond: block('water', [0, 0], [WIDTH, DEPTH]) },
    ...scene,
  });

/** The height of the surface, from the water that is well to the side of `x`. */
function levelBeside(water, x) {
  return (
    2 *
    mean(
      each(water, (i) => i)
        .filter((i) => Math.abs(water.x[i] - x) > 0.8)
        .map((i) => water.y[i]),
    )
  );
}

/** Drops a raft of 12 by 6 particles on the pond. Returns the share of it that ends up under. */
async function shareUnder(mass, scene) {
  const world = await pond(
    { wood: { capacity: 72, bodies: 1, contact: 'solid', radius: RADIUS, mass } },
    scene,
  );
  const region = { shape: 'box', size: [12 * SPACING, 6 * SPACING] };
  const raft = world.groups.wood.addBody({ region, position: [WIDTH / 2, DEPTH + 0.3] });
  world.step(600);
  return { raft, under: 0.5 + (levelBeside(world.groups.water, raft.x) - raft.y) / (6 * SPACING) };
}

test.each([
  [0.5, 'f32'],
  [0.5, 'f64'],
  [0.25, 'f32'],
  [0.75, 'f32'],
])(
  'a body of %f times the density of water floats that far under, in %s',
  async (density, precision) => {
    const { raft, under } = await shareUnder(density, { precision });
    expect(Math.abs(under - density)).toBeLessThan(0.1);
    expect(Math.abs(Math.sin(raft.angle))).toBeLessThan(0.2);
  },
);

test('a body of twice the density of water sinks to the floor', async () => {
  const { raft } = await shareUnder(2);
  // Its half height is 3, and one layer of water stays under it.
  expect(raft.y).toBeLessThan(4.5 * SPACING);
});

/** Lets go of a crate of 6 by 4 particles in the middle of still water that is 20 deep. */
async function submerged(mass, precision) {
  const [width, depth] = [30 * SPACING, 20 * SPACING];
  const world = await pool({
    precision,
    groups: { wood: { capacity: 24, bodies: 1, contact: 'solid', radius: RADIUS, mass } },
    colliders: tank(width),
    contents: { pond: block('water', [0, 0], [width, depth]) },
  });
  const { water, wood } = world.groups;
  for (const id of world.contents.pond) {
    const i = water.slotOf(id);
    const [dx, dy] = [water.x[i] - width / 2, water.y[i] - depth / 2];
    if (Math.abs(dx) < 3 * SPACING && Math.abs(dy) < 2 * SPACING) water.kill(id);
  }
  const region = { shape: 'box', size: [6 * SPACING, 4 * SPACING] };
  const crate = wood.addBody({ region, position: [width / 2, depth / 2] });
  world.step(1200);
  return { water, height: crate.y / SPACING };
}

test.each([
  [0.7, 'f32'],
  [0.8, 'f64'],
  [0.9, 'f32'],
])(
  'a crate of %f times the density of water rises through still water and rests, in %s',
  async (density, precision) => {
    const { water, height } = await submerged(density, precision);
    // The 576 particles and what the crate displaces fill a tank 30 wide.
    const level = (576 + 24 * density) / 30;
    expect(Math.abs(height - (level + 4 * (0.5 - density)))).toBeLessThan(1.5);
    expect(rms(speeds(water))).toBeLessThan(0.05);
  },
);

test.each([1.1, 1.3])(
  'a crate of %f times the density of water sinks through still water',
  async (density) => {
    // From 10 to its half height of 2. So light a crate does not squeeze out the linings.
    expect((await submerged(density)).height).toBeLessThan(5.5);
  },
);

test('a light ball rises from the floor to float, and a heavy one sinks', async () => {
  const radius = 0.24;
  const ball = (density) => ({
    capacity: 1,
    contact: 'solid',
    radius,
    mass: (density * Math.PI * radius ** 2) / SPACING ** 2,
  });
  const world = await pond({ cork: ball(0.5), stone: ball(2) });
  const { water, cork, stone } = world.groups;
  cork.spawn(0.8, 0.5);
  stone.spawn(2.4, DEPTH + radius);
  world.step(600);
  const level = DEPTH + (1.5 * Math.PI * radius ** 2) / WIDTH;
  expect(Math.abs(cork.y[0] - level)).toBeLessThan(SPACING);
  expect(stone.y[0]).toBeLessThan(radius + 1.5 * SPACING);
  expect(rms(speeds(water))).toBeLessThan(0.15);
});

test('a jet hands its momentum to a solid', async () => {
  const world = await pool({
    gravity: [0, 0],
    groups: { ball: { capacity: 1, contact: 'solid', radius: 0.4, mass: 50 } },
    contents: { jet: block('water', [-2.5, -0.2], [2, 0.4], { velocity: [8, 0] }) },
  });
  const { water, ball } = world.groups;
  ball.spawn(0, 0);
  world.step(60);
  expect(ball.vx[0]).toBeGreaterThan(2);
  expect((50 * ball.vx[0] + sum(each(water, (i) => water.vx[i]))) / water.count).toBeCloseTo(8, 3);
});

test('a slack rope holds water', async () => {
  const world = await pool({
    groups: {
      rope: { capacity: 80, links: 80, contact: 'solid', radius: RADIUS, mass: 2, drag: 1 },
    },
    contents: {
      sling: {
        kind: 'rope',
        group: 'rope',
        from: [-1.2, 0],
        to: [1.2, 0],
        length: 4.8,
        segments: 70,
        pin: 'both',
      },
      load: block('water', [-0.8, -1.2], [1.6, 0.64]),
    },
  });
  const { water, rope } = world.groups;
  world.step(400);
  expect(Math.min(...heights(water))).toBeGreaterThan(Math.min(...heights(rope)));
  expect(Math.max(...heights(water))).toBeLessThan(0);
});

test('a stream pushes a hanging cloth aside', async () => {
  const world = await pool({
    groups: { sheet: { capacity: 60, links: 200, contact: 'solid', radius: RADIUS, drag: 1 } },
    contents: {
      sheet: {
        kind: 'cloth',
        group: 'sheet',
        corner: [0, 1],
        size: [0.16, 1.52],
        columns: 3,
        rows: 20,
        pin: 'top',
      },
    },
    emitters: {
      hose: { group: 'water', position: [-0.6, 0.1], rate: 150, speed: 5, angle: 0, lifetime: 1 },
    },
  });
  const { sheet } = world.groups;
  world.step(150);
  expect(mean(each(sheet, (i) => sheet.x[i]))).toBeGreaterThan(0.25);
});
