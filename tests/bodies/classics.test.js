// More exercises from mechanics, with contacts and joints together, at the defaults.
import { expect, test } from 'vitest';
import { box, circle, floor, G, periodOf, yard } from './worlds.js';

const wall = { shape: 'plane', point: [0, 0], normal: [1, 0] };
const regular = (sides, radius, turn = 0) => ({
  shape: 'polygon',
  points: Array.from({ length: sides }, (_, k) => {
    const angle = turn + (2 * Math.PI * k) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  }),
});

/** Steps until `isDone()`, for ten seconds at most. */
function stepUntil(world, isDone) {
  while (!isDone() && world.tick < 600) world.step();
}

/** A thin ladder of length 2, between the wall and the floor, at an angle to the floor. */
function lean(add, angle) {
  const ladder = { shape: 'capsule', a: [-1, 0], b: [1, 0], radius: 0.01 };
  const position = [Math.cos(angle) + 0.01, Math.sin(angle) + 0.01];
  return add(ladder, { position, angle: -angle });
}

test('a disc rolls to and fro in a bowl with the period 2π √(3 (R − r) / 2 g)', async () => {
  const bowl = { shape: 'circle', center: [0, 0], radius: 1, container: true };
  const { world, add } = await yard({ colliders: { bowl } });
  const disc = add(circle(0.2), { position: [0.8 * Math.sin(0.15), -0.8 * Math.cos(0.15)] });
  const period = 2 * Math.PI * Math.sqrt(1.2 / G);
  expect(periodOf(world, 600, () => disc.x) / period).toBeCloseTo(1, 2);
});

test('a ladder that slips from a smooth wall leaves it at √(g L sin³ θ) / 3', async () => {
  const { world, add } = await yard({ colliders: { floor, wall } }, { friction: 0 });
  const ladder = lean(add, 1.2);
  stepUntil(world, () => ladder.angle > -0.3);
  expect(ladder.vx / (Math.sqrt(2 * G * Math.sin(1.2) ** 3) / 3)).toBeCloseTo(1, 1);
});

test.each([
  [1.05, true],
  [0.95, false],
])('a ladder with %f of the friction 1 / (2 tan θ) stands: %s', async (share, stands) => {
  const colliders = { floor, wall: { ...wall, friction: 0 } };
  const { world, add } = await yard({ colliders }, { friction: share / (2 * Math.tan(1)) });
  const ladder = lean(add, 1);
  world.step(180);
  expect(Math.abs(ladder.angle + 1) < 0.01).toBe(stands);
});

test('a block that rocks keeps 1 − 1.5 sin² α of its spin as it lands (Housner, 1963)', async () => {
  const { world, add } = await yard({}, { friction: 1 });
  const [alpha, reach, tilt] = [Math.atan(0.25), Math.hypot(0.25, 1), 0.15];
  const position = [-reach * Math.sin(tilt - alpha), reach * Math.cos(tilt - alpha)];
  const block = add(box(0.5, 2), { position, angle: tilt });
  stepUntil(world, () => block.angle < 0 && block.spin > 0);
  const heightAt = (angle) => Math.cos(alpha - Math.abs(angle)) - Math.cos(alpha);
  const kept = Math.sqrt(heightAt(block.angle) / heightAt(tilt));
  expect(kept).toBeCloseTo(1 - 1.5 * Math.sin(alpha) ** 2, 1);
});

test('a wheel that meets a step keeps its angular momentum about the edge', async () => {
  const step = { shape: 'box', center: [6, 0], size: [10, 0.2] };
  const { world, add } = await yard({ colliders: { floor, step } }, { friction: 1 });
  const wheel = add(circle(0.5), { position: [0, 0.5], velocity: [2, 0], spin: -4 });
  stepUntil(world, () => wheel.x > 1.5);
  const onEdge = 2 * (1 - (2 * 0.1) / (3 * 0.5));
  expect(wheel.vx / Math.sqrt(onEdge ** 2 - (4 * G * 0.1) / 3)).toBeCloseTo(1, 1);
});

test('a block that slides off a smooth dome leaves it at two thirds of its height', async () => {
  const dome = { shape: 'circle', center: [0, 0], radius: 1.9 };
  const { world, add } = await yard({ colliders: { dome } }, { friction: 0 });
  const puck = add(circle(0.1), { position: [2 * Math.sin(0.05), 2 * Math.cos(0.05)] });
  stepUntil(world, () => puck.y < 0);
  expect(puck.vx / ((2 / 3) * Math.sqrt((4 * G) / 3))).toBeCloseTo(1, 1);
});

test('a block a hundred times the heavier is turned round by a light one at a wall (Galperin, 2003)', async () => {
  const material = { restitution: 1, friction: 0, fixedRotation: true };
  const { world, add } = await yard({ gravity: [0, 0], colliders: { wall } }, material);
  add(box(0.2), { position: [1, 0], mass: 1, contactEvents: true });
  const heavy = add(box(0.2), { position: [2, 0], mass: 100, velocity: [-0.5, 0] });
  let hits = 0;
  while (world.tick < 1500) {
    world.step();
    for (let k = 0; k < world.events.count; k++) if (world.events.at(k).type === 'hit') hits++;
  }
  // Each pair of impacts turns (10 V, v) by 2 atan(1 / 10).
  expect(heavy.vx).toBeCloseTo(-0.5 * Math.cos(32 * Math.atan(0.1)), 3);
  expect(hits).toBe(31);
});

test('a sprung block on a rough floor loses 2 μ m g / k of its reach in each swing', async () => {
  const { world, add } = await yard({}, { friction: 0.1 });
  const block = add(box(0.6, 0.2), { position: [1, 0.1], mass: 1 });
  const spring = { otherAnchor: [-5, 0.1], length: 5, compliance: 1 / 20 };
  world.addJoint({ kind: 'distance', a: block.id, ...spring });
  for (let swing = 1; swing <= 6; swing++) {
    const side = (-1) ** swing;
    world.step(2);
    stepUntil(world, () => side * block.vx <= 0);
    expect(side * block.x).toBeCloseTo(1 - (swing * 0.2 * G) / 20, 2);
  }
});

test.each([
  [1.05, true],
  [0.95, false],
])('a post whose spring has %f of the stiffness m g L / 2 stands: %s', async (share, stands) => {
  const { world, add } = await yard({ colliders: {}, sleep: false });
  const post = add(box(0.05, 1), {
    position: [0, 0.5],
    mass: 1,
    velocity: [-0.005, 0],
    spin: 0.01,
  });
  const compliance = 2 / (share * G);
  world.addJoint({ kind: 'hinge', a: post.id, anchor: [0, 0], compliance, damping: 0.1 });
  world.step(900);
  expect(Math.abs(post.angle) < 0.05).toBe(stands);
});

test.each([
  [1.3, true],
  [0.8, false],
])('an upturned pendulum, shaken at %f of Kapitza’s speed, stands: %s', async (share, stands) => {
  const { world, add } = await yard({ colliders: {} });
  const shaker = add(box(0.1), { mass: 1 });
  const bob = add(circle(0.02), { position: [0.1, Math.sqrt(0.99)], mass: 1 });
  const motor = { speed: 0, maxForce: 1e5 };
  const rail = world.addJoint({ kind: 'slider', a: shaker.id, axis: [0, 1], motor });
  world.addJoint({ kind: 'hinge', a: bob.id, b: shaker.id, anchor: [0, 0] });
  let lowest = 1;
  while (world.tick < 360) {
    rail.drive(share * Math.sqrt(2 * G) * Math.sin((2 * Math.PI * (world.tick + 0.5)) / 6));
    world.step();
    lowest = Math.min(lowest, bob.y - shaker.y);
  }
  expect(lowest > 0.9).toBe(stands);
});

test('a damped spring that is driven at its own frequency swings by F / (c ω)', async () => {
  const { world, add } = await yard({ gravity: [0, 0], colliders: {} });
  const weight = add(box(0.2), { mass: 1 });
  world.addJoint({ kind: 'slider', a: weight.id, axis: [1, 0], compliance: 1 / 25, damping: 1 });
  let most = 0;
  while (world.tick < 1200) {
    weight.applyForce(Math.cos(5 * world.time), 0);
    world.step();
    most = Math.max(most, weight.x);
  }
  expect(most / 0.2).toBeCloseTo(1, 2);
});

test('a swing on three parallel rods, one more than it needs, has the period 2π √(l / g)', async () => {
  const { world, add } = await yard({ colliders: {} });
  const seat = add(box(2, 0.1), { velocity: [0.3, 0] });
  for (const x of [-1, 0, 1])
    world.addJoint({ kind: 'distance', a: seat.id, anchor: [x, 0], otherAnchor: [x, 2] });
  expect(periodOf(world, 600, () => seat.x) / (2 * Math.PI * Math.sqrt(2 / G))).toBeCloseTo(1, 2);
});

test('a chain pulls its hook level with w (s² − d²) / 2 d, for a half length s and a sag d', async () => {
  const { world, add } = await yard({ colliders: {} }, { drag: 3, angularDrag: 3, mass: 0.1 });
  const pointAt = (k) => [0.08 * k, -0.06 * (15 - Math.abs(k - 15))];
  const links = Array.from({ length: 30 }, (_, k) => {
    const angle = Math.atan2(k < 15 ? -0.06 : 0.06, 0.08);
    return add(box(0.1, 0.02), { position: pointAt(k + 0.5), angle });
  });
  const hinges = [...links, links[29]].map((link, k) => {
    const other = k % 30 ? { b: links[k - 1].id } : {};
    return world.addJoint({ kind: 'hinge', a: link.id, ...other, anchor: pointAt(k) });
  });
  world.step(300);
  for (const link of links) link.set({ drag: 0 });
  world.step(20);
  const sag = -hinges[15].y;
  expect(hinges[15].force / ((G * (1.5 ** 2 - sag ** 2)) / (2 * sag))).toBeCloseTo(1, 2);
});

test('a hexagon that rolls keeps 11 / 17 of its spin at each corner', async () => {
  const { world, add } = await yard({}, { friction: 2 });
  const pencil = add(regular(6, 1, Math.PI / 6), {
    position: [0, 1],
    velocity: [2.5, 0],
    spin: -2.5,
  });
  stepUntil(world, () => pencil.angle < -Math.PI / 3);
  const fall = (2 * G * (1 - Math.cos(Math.PI / 6))) / (17 / 12);
  const atTop = Math.sqrt((11 / 17) ** 2 * (2.5 ** 2 + fall) - fall);
  expect(-pencil.spin / atTop).toBeCloseTo(1, 1);
});

test.each([32, 33, 35, 65, 200])(
  'a polygon of %i sides rolls down a slope nearly as a disc does',
  async (sides) => {
    const gravity = [G * Math.sin(0.3), -G * Math.cos(0.3)];
    const { world, add } = await yard({ gravity }, { friction: 1 });
    const wheel = add(regular(sides, 0.5), { position: [0, 0.5] });
    world.step(90);
    // It loses a little speed at each corner.
    expect(wheel.x / ((gravity[0] * world.time ** 2) / 3)).toBeGreaterThan(0.8);
    expect(wheel.x / (-0.5 * wheel.angle)).toBeCloseTo(1, 1);
  },
);

test('a ball that a steady force drives at a wall rebounds to e² of its distance', async () => {
  const { world, add } = await yard({ gravity: [0, 0], colliders: { wall } });
  for (let distance = 1; distance < 1.3; distance += 0.02) {
    const ball = add(circle(0.05), { position: [0.05 + distance, 0], mass: 1, restitution: 0.9 });
    let [hasBounced, furthest] = [false, 0];
    while (!(hasBounced && ball.vx < 0)) {
      ball.applyForce(-50, 0);
      world.step();
      hasBounced ||= ball.vx >= 0;
      furthest = hasBounced ? Math.max(furthest, ball.x - 0.05) : 0;
    }
    expect(furthest / distance / 0.81).toBeCloseTo(1, 1);
    ball.remove();
  }
});

test.each([0.2, 1, 5])(
  'a ball that is cut at %f m/s leaves along the line of centres',
  async (speed) => {
    const { world, add } = await yard(
      { gravity: [0, 0], colliders: {} },
      { restitution: 1, friction: 0 },
    );
    for (let phase = 0; phase < 1; phase += 0.1) {
      const position = [-0.1 - phase * speed * world.dt, 0.06 * Math.SQRT1_2];
      const balls = [add(circle(0.03)), add(circle(0.03), { position, velocity: [speed, 0] })];
      world.step(Math.ceil(10 / speed));
      expect(Math.atan2(-balls[0].vy, balls[0].vx)).toBeCloseTo(Math.PI / 4, 2);
      for (const ball of balls) ball.remove();
    }
  },
);
