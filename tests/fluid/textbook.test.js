import { expect, test } from 'vitest';
import {
  block,
  carve,
  DENSITY,
  each,
  GRAVITY,
  levelBetween,
  liquid,
  mean,
  meanOver,
  plane,
  pool,
  rms,
  SPACING,
  speeds,
  sum,
  tank,
} from './pools.js';

const errorOf = (value, expected) => Math.abs(value / expected - 1);
const slab = (width, height) => [{ shape: 'box', size: [width * SPACING, height * SPACING] }];

/** The period of a measure that swings about 0, from its first few changes of sign. */
function periodOf(world, measure) {
  const turns = [];
  for (let last = measure(); turns.length < 3 && world.time < 15; ) {
    world.step();
    const now = measure();
    if (now * last < 0) turns.push(world.time - (world.dt * now) / (now - last));
    last = now;
  }
  return turns[2] - turns[0];
}

test('water in a U-tube swings as ω² = 2 g / L', async () => {
  const [inner, outer] = [8 * SPACING, 16 * SPACING];
  const arc = (radius) => [
    [-radius, 4],
    ...Array.from({ length: 25 }, (_, k) => [
      -radius * Math.cos((k * Math.PI) / 24),
      -radius * Math.sin((k * Math.PI) / 24),
    ]),
    [radius, 4],
  ];
  const world = await pool({
    colliders: {
      a: { shape: 'chain', points: arc(inner) },
      b: { shape: 'chain', points: arc(outer) },
    },
    contents: { all: block('water', [-outer, -outer], [2 * outer, outer + 16 * SPACING]) },
  });
  const { water } = world.groups;
  carve(water, (x, y) => {
    const radius = Math.hypot(x, Math.min(y, 0));
    return radius < inner || radius > outer || (x > 0 && y > 8 * SPACING);
  });
  // In the bend the flow goes as 1 / r, so its length counts at the logarithmic mean of the radii.
  const length = 24 * SPACING + (Math.PI * (outer - inner)) / Math.log(outer / inner);
  const period = periodOf(world, () => mean(each(water, (i) => water.x[i])));
  expect(errorOf(period, 2 * Math.PI * Math.sqrt(length / (2 * GRAVITY)))).toBeLessThan(0.03);
});

test('a ring of water in a spinning drum lines its wall, and turns with it', async () => {
  const world = await pool({
    gravity: [0, 0],
    groups: { water: liquid({ viscosity: 0.3 }) },
    colliders: { drum: { shape: 'circle', center: [0, 0], radius: 1, container: true, spin: 3 } },
    contents: { drop: block('water', [-0.64, -0.64], [1.28, 1.28]) },
  });
  const { water } = world.groups;
  for (const i of each(water, (i) => i))
    [water.vx[i], water.vy[i]] = [-3 * water.y[i], 3 * water.x[i]];
  world.step(360);
  const squares = mean(each(water, (i) => water.x[i] ** 2 + water.y[i] ** 2));
  expect(errorOf(squares, 1 - 1.28 ** 2 / (2 * Math.PI))).toBeLessThan(0.03);
  expect(errorOf(rms(speeds(water)), 3 * Math.sqrt(squares))).toBeLessThan(0.03);
});

test('a long wave runs at √(g d)', async () => {
  const [width, depth] = [120 * SPACING, 6 * SPACING];
  const world = await pool({
    colliders: tank(width),
    contents: { canal: block('water', [0, 0], [width, depth]) },
  });
  const { water } = world.groups;
  world.step(60);
  for (const i of each(water, (i) => i))
    water.vx[i] += 0.15 * Math.sin((3 * Math.PI * water.x[i]) / width);
  const period = periodOf(world, () =>
    sum(each(water, (i) => water.vx[i] * Math.sin((3 * Math.PI * water.x[i]) / width))),
  );
  expect(errorOf((2 * width) / 3 / period, Math.sqrt(GRAVITY * depth))).toBeLessThan(0.05);
});

test.each([
  ['flat', 16, 6, 0],
  ['on its corner', 8, 8, 1],
])('by its metacentre, a log of half the density floats %s', async (_, width, height, sine) => {
  const world = await pool({
    groups: { water: liquid({ drag: 1 }) },
    colliders: tank(30 * SPACING),
    bodies: {
      log: { shapes: slab(width, height), density: DENSITY / 2, position: [1.2, 1.3], angle: 0.25 },
    },
    contents: { pond: block('water', [0, 0], [30 * SPACING, 11 * SPACING]) },
  });
  world.step(480);
  expect(Math.abs(Math.abs(Math.sin(2 * world.bodies.log.angle)) - sine)).toBeLessThan(0.1);
});

test('a block of a density between those of oil and water floats at the line between them', async () => {
  const world = await pool({
    groups: { water: liquid({ drag: 1 }), oil: liquid({ mass: 0.5, drag: 1 }) },
    colliders: tank(26 * SPACING),
    bodies: {
      raft: {
        shapes: slab(12, 4),
        density: 0.75 * DENSITY,
        position: [13 * SPACING, 10 * SPACING],
      },
    },
    contents: {
      water: block('water', [0, 0], [26 * SPACING, 10 * SPACING]),
      oil: block('oil', [0, 10 * SPACING], [26 * SPACING, 10 * SPACING]),
    },
  });
  for (const group of Object.values(world.groups))
    carve(group, (x, y) => Math.abs(x / SPACING - 13) < 6 && Math.abs(y / SPACING - 10) < 2);
  world.step(360);
  expect(Math.abs(world.bodies.raft.y / SPACING - 10)).toBeLessThan(0.4);
});

test('a sunk stone on a rope weighs less by the water that it displaces', async () => {
  const world = await pool({
    groups: { water: liquid({ drag: 2 }) },
    colliders: tank(24 * SPACING),
    bodies: { stone: { shapes: slab(8, 6), density: 2 * DENSITY, position: [0.96, 0.8] } },
    joints: {
      rope: { kind: 'distance', a: 'stone', anchor: [0.96, 1.04], otherAnchor: [0.96, 3] },
    },
    contents: { pond: block('water', [0, 0], [24 * SPACING, 20 * SPACING]) },
  });
  carve(world.groups.water, (x, y) => Math.abs(x - 0.96) < 0.32 && Math.abs(y - 0.8) < 0.24);
  world.step(180);
  expect(
    errorOf(
      meanOver(world, 60, () => world.joints.rope.force),
      48 * GRAVITY,
    ),
  ).toBeLessThan(0.06);
});

test('a sheet of water slides down a smooth slope at g sin θ', async () => {
  const [sin, cos] = [Math.sin(0.3), Math.cos(0.3)];
  const world = await pool({
    gravity: [GRAVITY * sin, -GRAVITY * cos],
    colliders: { floor: plane([0, 0], [0, 1]) },
    contents: { sheet: block('water', [0, 0], [3.2, 0.32]) },
  });
  const { water } = world.groups;
  world.step(60);
  expect(errorOf(mean(each(water, (i) => water.vx[i])), GRAVITY * sin)).toBeLessThan(0.001);
});

test.each([Math.PI / 2, Math.PI, 0.6])(
  'a tank and gravity turned by %f hold the same pool, and it goes still',
  async (angle) => {
    const turn = ([x, y]) => [
      x * Math.cos(angle) - y * Math.sin(angle),
      x * Math.sin(angle) + y * Math.cos(angle),
    ];
    const walls = Object.entries(tank(1.6)).map(([name, { point, normal }]) => [
      name,
      plane(turn(point), turn(normal)),
    ]);
    const world = await pool({
      gravity: turn([0, -GRAVITY]),
      colliders: Object.fromEntries(walls),
    });
    const { water } = world.groups;
    for (let k = 0; k < 300; k++)
      water.spawn(...turn([((k % 20) + 0.5) * SPACING, (Math.floor(k / 20) + 0.5) * SPACING]));
    world.step(600);
    const [upX, upY] = turn([0, 1]);
    expect(
      errorOf(mean(each(water, (i) => water.x[i] * upX + water.y[i] * upY)), 7.5 * SPACING),
    ).toBeLessThan(0.02);
    expect(rms(speeds(water))).toBeLessThan(0.02);
  },
);

test('a weir passes (2 H / 3)^1.5 √g of water, so a reservoir falls as it should', async () => {
  const [width, crest] = [60 * SPACING, 8 * SPACING];
  const { floor, left } = tank(width);
  const weir = { shape: 'box', center: [width + 0.64, crest / 2], size: [1.28, crest] };
  const world = await pool({
    colliders: {
      floor,
      left,
      weir,
      drain: { ...plane([width + 2, 0], [-1, 0]), response: 'kill' },
    },
    contents: { lake: block('water', [0, 0], [width, crest + 8 * SPACING]) },
  });
  const { water } = world.groups;
  const head = () => levelBetween(water, 0, width) - crest;
  world.step(30);
  const before = head();
  world.step(240);
  // dH / dt = −q / width, so 1 / √H grows steadily. A sharp edge passes about 0.9 of the ideal flow.
  const flow = (2 * width * (1 / Math.sqrt(head()) - 1 / Math.sqrt(before))) / 4;
  expect(errorOf(flow, 0.9 * (2 / 3) ** 1.5 * Math.sqrt(GRAVITY))).toBeLessThan(0.2);
});

test('a jet presses on a plate with ρ v² times its width', async () => {
  const world = await pool({
    gravity: [0, 0],
    bodies: { plate: { shapes: slab(4, 50), mass: 1e6, position: [2 * SPACING, 0] } },
    contents: {
      jet: block('water', [-7.3, -4 * SPACING], [7.2, 8 * SPACING], { velocity: [5, 0] }),
    },
  });
  const { plate } = world.bodies;
  world.step(40);
  const before = plate.vx;
  world.step(30);
  const force = (plate.mass * (plate.vx - before)) / 0.5;
  expect(errorOf(force, DENSITY * 25 * 8 * SPACING)).toBeLessThan(0.05);
});

test('a stream that meets a wall rises in a bore that keeps its mass and momentum', async () => {
  const [before, after] = [8 * SPACING, 13 * SPACING];
  const speed = (after - before) * Math.sqrt((GRAVITY * (after + before)) / (2 * after * before));
  const { floor, left } = tank(1);
  const world = await pool({
    colliders: { floor, left },
    contents: { stream: block('water', [0, 0], [12, before], { velocity: [-speed, 0] }) },
  });
  const { water } = world.groups;
  world.step(100);
  const depth = (sum(each(water, (i) => Number(water.x[i] < 2))) * SPACING ** 2) / 2;
  expect(errorOf(depth, after)).toBeLessThan(0.05);
});

test("a denser fluid runs under a lighter one at Benjamin's √(g′ H) / 2", async () => {
  const depth = 16 * SPACING;
  const world = await pool({
    groups: { brine: liquid({ mass: 1.5 }) },
    colliders: tank(8),
    contents: { a: block('brine', [0, 0], [4, depth]), b: block('water', [4, 0], [4, depth]) },
  });
  const { brine } = world.groups;
  const frontAfter = (ticks) => {
    world.step(ticks);
    return each(brine, (i) => brine.x[i]).sort((a, b) => b - a)[4];
  };
  const start = frontAfter(50);
  const speed = (frontAfter(90) - start) / 1.5;
  expect(errorOf(speed, Math.sqrt(((GRAVITY * 0.5) / 1.25) * depth) / 2)).toBeLessThan(0.1);
});

test('a front that is slowed by the least viscosity gains its speed with finer particles', async () => {
  async function froudeWith(across) {
    const group = { capacity: 4 * across ** 2, radius: 0.5 / across };
    const world = await pool({
      groups: { water: liquid(group), oil: liquid({ ...group, mass: 0.8 }) },
      colliders: tank(8),
      contents: { a: block('water', [0, 0], [4, 1]), b: block('oil', [4, 0], [4, 1]) },
    });
    const { water } = world.groups;
    const frontAfter = (ticks) => {
      world.step(ticks);
      return each(water, (i) => water.x[i]).sort((a, b) => b - a)[Math.round(across ** 2 / 100)];
    };
    const start = frontAfter(90);
    return (frontAfter(120) - start) / 2 / Math.sqrt(0.2 * GRAVITY);
  }
  const [coarse, fine] = [await froudeWith(12), await froudeWith(24)];
  expect(errorOf(coarse, 0.5)).toBeLessThan(0.4);
  expect(errorOf(fine, 0.5)).toBeLessThan(0.15);
  expect(fine).toBeGreaterThan(coarse);
});

// Monaghan, "Simulating Free Surface Flows with SPH", 1994: a unit disc with the velocity (−A x, A y).
test.each([
  [20, 0, 0.25],
  [20, 0.3, 0.06],
  [40, 0.3, 0.02],
])(
  'a drop %i particles in radius, with a jitter of %f, stretches into an ellipse',
  async (across, jitter, tolerance) => {
    const region = { shape: 'circle', radius: 1 };
    const world = await pool({
      gravity: [0, 0],
      groups: { water: liquid({ capacity: 4 * across ** 2, radius: 0.5 / across }) },
      contents: { drop: { kind: 'fill', group: 'water', region, jitter } },
    });
    const { water } = world.groups;
    world.step(30);
    const axes = () => [water.x, water.y].map((view) => rms(each(water, (i) => view[i])));
    const [width, height] = axes();
    for (const i of each(water, (i) => i)) [water.vx[i], water.vy[i]] = [-water.x[i], water.y[i]];
    world.step(48);
    // The short axis a follows da/dt = −a A, with dA/dt = A² (a⁴ − 1) / (a⁴ + 1), and the area is kept.
    let [a, rate] = [1, 1];
    for (let h = (48 * world.dt) / 1e4, k = 0; k < 1e4; k++)
      [a, rate] = [a - h * a * rate, rate + (h * rate ** 2 * (a ** 4 - 1)) / (a ** 4 + 1)];
    expect(errorOf(axes()[0], width * a)).toBeLessThan(tolerance);
    expect(errorOf(axes()[1], height / a)).toBeLessThan(0.02);
  },
);

test('water round a spring, with no gravity, is a disc of its own area', async () => {
  const world = await pool({
    gravity: [0, 0],
    groups: { water: liquid({ drag: 0.5 }) },
    forces: { core: { kind: 'spring', anchor: [0, 0], stiffness: 100 } },
    contents: { sea: block('water', [-0.8, -0.8], [1.6, 1.6]) },
  });
  const { water } = world.groups;
  world.step(300);
  const area = 2 * Math.PI * mean(each(water, (i) => water.x[i] ** 2 + water.y[i] ** 2));
  expect(errorOf(area, 1.6 ** 2)).toBeLessThan(0.03);
});
