import { describe, expect, test } from 'vitest';
import { box, circle, eventsOver, floor, G, periodOf, polygon, speedOf, yard } from './worlds.js';

const wall = (x) => ({ shape: 'plane', point: [x, 0], normal: [-x, 0] });
const live = (group) => [...group.alive.keys()].filter((slot) => group.alive[slot]);
const sum = (group, term) => live(group).reduce((total, slot) => total + term(slot), 0);

/** Momentum, and angular momentum about the origin. */
function momentumOf(body, group, mass, radius) {
  const spin = (i) => (group.spin ? (group.spin[i] * radius ** 2) / 2 : 0);
  return [
    body.mass * body.vx + mass * sum(group, (i) => group.vx[i]),
    body.mass * body.vy + mass * sum(group, (i) => group.vy[i]),
    body.mass * (body.x * body.vy - body.y * body.vx) +
      body.inertia * body.spin +
      mass * sum(group, (i) => group.x[i] * group.vy[i] - group.y[i] * group.vx[i] + spin(i)),
  ];
}

describe.each([
  ['box', box(0.6)],
  ['circle', circle(0.3)],
  ['hook', polygon(0, -0.4, 0.4, -0.4, 0.4, 0.4, 0, 0.4, 0.3, 0)],
])('a %s', (_, shape) => {
  test.each([
    ['grains', { contact: 'solid', friction: 0.5 }],
    [
      'discs that roll',
      { contact: 'solid', friction: 0.5, restitution: 0.5, attributes: ['spin'] },
    ],
    ['water', { contact: 'fluid' }],
    ['cloth', { links: 200 }],
  ])('shares its momentum with %s, under gravity and in a moving frame', async (_, settings) => {
    const groups = { matter: { capacity: 100, radius: 0.05, mass: 0.01, ...settings } };
    const { world, add } = await yard({ colliders: {}, groups, precision: 'f64' });
    const { matter } = world.groups;
    const body = add(shape, { position: [1, 0.15], velocity: [10, 0] });
    if (settings.links)
      matter.addCloth({
        corner: [-0.3, 0.3],
        size: [0.6, 0.6],
        columns: 7,
        rows: 7,
        velocity: [13, 0],
      });
    else matter.fill({ region: box(0.6), velocity: [13, 0] });
    const [x, y] = momentumOf(body, matter, 0.01, 0.05);
    world.step(60);
    const after = momentumOf(body, matter, 0.01, 0.05);
    expect(body.vx).toBeGreaterThan(10.5);
    expect(after[0]).toBeCloseTo(x, 8);
    expect(after[1]).toBeCloseTo(y - G * (body.mass + 0.01 * matter.count), 8);
  });
});

test.each([0, 0.6, 1])(
  'a grain that hits the end of a plank obeys Newton’s law at %f',
  async (restitution) => {
    const groups = {
      shot: {
        capacity: 1,
        contact: 'solid',
        radius: 0.02,
        mass: 0.1,
        restitution,
        contactEvents: true,
      },
    };
    const { world, add } = await yard(
      { gravity: [0, 0], colliders: {}, groups },
      { friction: 0, restitution },
    );
    const plank = add(box(0.02, 2), { mass: 1 });
    world.step(60);
    const { shot } = world.groups;
    shot.spawn(-1, 0.8, 200, 0);
    const impulse = (200 * (1 + restitution)) / (1 / 0.1 + 1 + 0.8 ** 2 / plank.inertia);
    expect(eventsOver(world, 1)).toMatchObject([
      { type: 'contact', particle: 0, otherBody: plank.id, speed: expect.closeTo(200, 1) },
    ]);
    expect(plank.vx / impulse).toBeCloseTo(1, 1);
    expect(plank.vx + 0.1 * shot.vx[0]).toBeCloseTo(20, 3);
  },
);

test('a scale weighs the sand in its pan, and all of it sleeps', async () => {
  const groups = {
    sand: { capacity: 400, contact: 'solid', radius: 0.025, mass: 0.01, friction: 0.5 },
  };
  const { world, add } = await yard({ colliders: {}, groups });
  const pan = add(
    polygon(-0.7, -0.1, 0.7, -0.1, 0.7, 1.2, 0.6, 1.2, 0.6, 0, -0.6, 0, -0.6, 1.2, -0.7, 1.2),
    { mass: 1 },
  );
  const scale = world.addJoint({
    kind: 'slider',
    a: pan.id,
    axis: [0, 1],
    compliance: 0.002,
    damping: 60,
  });
  const { sand } = world.groups;
  sand.fill({ region: { ...box(1.1, 0.7), center: [0, 0.4] }, packing: 'hex' });
  world.step(900);
  expect(-scale.position / (0.002 * G * (1 + 0.01 * sand.count))).toBeCloseTo(1, 1.7);
  expect(Math.min(...live(sand).map((i) => sand.y[i]))).toBeCloseTo(scale.position + 0.025, 2);
  expect(pan.asleep).toBe(true);
  sand.clear();
  world.step(120);
  expect(-scale.position / (0.002 * G)).toBeCloseTo(1, 1.5);
});

test.each([10, 1000])(
  'a slab of %f times a grain’s mass rests on one layer of them',
  async (mass) => {
    const groups = { sand: { capacity: 10, contact: 'solid', radius: 0.05, friction: 0.5 } };
    const { world, add } = await yard({ groups });
    for (let k = 0; k < 8; k++) world.groups.sand.spawn(0.12 * k - 0.42, 0.05);
    const slab = add(box(1, 0.4), { position: [0, 0.35], mass });
    world.step(240);
    expect(slab.y).toBeGreaterThan(0.3 - 0.02);
    expect(speedOf(slab)).toBeLessThan(0.005);
  },
);

test('a crate that is made in a bed of sand throws nothing', async () => {
  const groups = {
    sand: { capacity: 900, contact: 'solid', radius: 0.025, mass: 0.0025, friction: 0.5 },
  };
  const { world, add } = await yard({
    colliders: { floor, left: wall(-1), right: wall(1) },
    groups,
  });
  const { sand } = world.groups;
  sand.fill({ region: { ...box(2, 0.6), center: [0, 0.3] } });
  world.step(60);
  const crate = add(box(0.4), { position: [0, 0.4] });
  while (world.tick < 180) {
    world.step();
    expect(speedOf(crate)).toBeLessThan(1);
    expect(Math.max(...sand.vy)).toBeLessThan(1);
  }
});

test.each([0.3, 0.7])(
  'a plank of %f times the water’s density floats that deep',
  async (density) => {
    const groups = {
      water: { capacity: 1300, contact: 'fluid', radius: 0.025, mass: 0.0025, viscosity: 0.005 },
    };
    const { world, add } = await yard({
      colliders: { floor, left: wall(-1.5), right: wall(1.5) },
      groups,
    });
    const { water } = world.groups;
    water.fill({ region: { ...box(3, 1), center: [0, 0.5] } });
    const plank = add(box(1.2, 0.4), { position: [0, 1.25], density });
    let mean = 0;
    for (world.step(240); world.tick < 480; world.step()) mean += plank.y / 240;
    const level = (0.0025 * water.count + plank.mass) / 3;
    expect(Math.abs(level - (mean - 0.2) - 0.4 * density)).toBeLessThan(0.04);
  },
);

test('a crate that hangs from a rope swings as a pendulum, and its weight stretches a spring', async () => {
  const groups = { rope: { capacity: 30, links: 30, radius: 0.02, mass: 0.01 } };
  const { world, add } = await yard({ colliders: {}, groups });
  const { rope } = world.groups;
  const crate = add(box(0.3), { position: [0, -2], velocity: [0.3, 0], mass: 10 });
  const { particles } = rope.addRope({ from: [0, 0], to: [0, -2], segments: 20, pin: 'start' });
  rope.attach(particles.at(-1), crate);
  expect(periodOf(world, 900, () => crate.x) / (2 * Math.PI * Math.sqrt(2 / G))).toBeCloseTo(
    1,
    1.6,
  );
  expect(rope.bodyOf(particles.at(-1))).toBe(crate);
  expect(crate.y).toBeGreaterThan(-2.04);

  const weight = add(box(0.3), { position: [5, -1], mass: 3, drag: 4 });
  const [hook, end] = [rope.spawn(5, 0), rope.spawn(5, -0.85)];
  rope.pin(hook);
  rope.attach(end, weight);
  rope.link(hook, end, { compliance: 0.01 });
  world.step(600);
  expect(weight.y).toBeCloseTo(-1 - 3 * G * 0.01, 2);
  expect(weight.asleep).toBe(true);
  expect([rope.detach(end), rope.detach(end)]).toEqual([true, false]);
  world.step(30);
  expect(weight.vy).toBeLessThan(-1);
});

test('a rope bridge bears a wheel, whose weight its ends then carry', async () => {
  const groups = {
    rope: { capacity: 50, links: 50, radius: 0.05, mass: 0.2, friction: 1, drag: 1 },
  };
  const { world, add } = await yard({ colliders: {}, groups });
  const { rope } = world.groups;
  rope.addRope({ from: [-2, 0], to: [2, 0], pin: 'both' });
  const wheel = add(circle(0.4), { position: [-1, 1], mass: 20, drag: 1 });
  world.step(600);
  const lowest = Math.min(...live(rope).map((i) => rope.y[i]));
  expect(Math.abs(wheel.y - 0.45 - lowest)).toBeLessThan(0.03);
  expect(lowest).toBeGreaterThan(-0.5);
});

test.each([0, 0.02])(
  'free particles of radius %f bounce off a moving body, which does not feel them',
  async (radius) => {
    const groups = {
      sparks: { capacity: 300, radius, restitution: 1, contactEvents: true },
      ghosts: { capacity: 1 },
    };
    const scene = { gravity: [0, 0], colliders: {}, groups, limits: { bodies: 1 } };
    const { world, add } = await yard(scene, {
      restitution: 1,
      friction: 0,
      meets: { groups: 'sparks' },
    });
    const { sparks, ghosts } = world.groups;
    const bat = add(box(0.05, 4), { velocity: [-2, 0] });
    for (let k = 0; k < 300; k++) sparks.spawn(-1 - 0.001 * k, k / 100 - 1.5, k, 0);
    ghosts.spawn(-1, 0, 5, 0);
    expect(eventsOver(world, 60).filter(({ otherBody }) => otherBody === bat.id)).toHaveLength(300);
    for (let k = 0; k < 300; k++) expect(sparks.vx[k]).toBeCloseTo(-k - 4, 2);
    expect([bat.vx, ghosts.vx[0]]).toEqual([-2, 5]);
  },
);

test('free particles lie in a bowl that is a body, and none is pushed through the floor', async () => {
  const groups = { snow: { capacity: 100, friction: 0.2 } };
  const { world, add } = await yard({ groups, limits: { bodies: 2 } });
  const { snow } = world.groups;
  add(polygon(-1, 0, 1, 0, 1, 1, 0, 0.2, -1, 1));
  for (let k = 0; k < 50; k++) snow.spawn(k / 30 - 0.8, 2);
  for (let k = 0; k < 50; k++) snow.spawn(3 + k / 50, 0);
  add(box(0.8), { position: [3.5, 1] });
  world.step(300);
  for (let k = 0; k < 50; k++) expect(snow.y[k]).toBeGreaterThan(0.199);
  for (let k = 50; k < 100; k++) expect(snow.y[k]).toBeGreaterThan(-1e-4);
});
