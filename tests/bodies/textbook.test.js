// Exercises from first courses in mechanics, at the defaults.
import { expect, test } from 'vitest';
import { box, circle, G, polygon, yard } from './worlds.js';

test('a disc with enough backspin comes back at (2 v − ω r) / 3', async () => {
  const { world, add } = await yard();
  const disc = add(circle(0.1), { position: [0, 0.1], velocity: [1, 0], spin: 50 });
  world.step(90);
  expect(disc.vx).toBeCloseTo((2 - 5) / 3, 2);
});

test('a ball that falls on top of a heavier one leaves at (3 M − m) / (M + m) of its speed', async () => {
  const { world, add } = await yard({ gravity: [0, 0] }, { restitution: 1, velocity: [0, -4] });
  add(circle(0.2), { position: [0, 0.5], mass: 100 });
  const ball = add(circle(0.05), { position: [0, 0.76], mass: 1 });
  world.step(20);
  expect(ball.vy / 4).toBeCloseTo(299 / 101, 2);
});

test('a block that slides down a smooth wedge drives it at m g sin θ cos θ / (M + m sin² θ)', async () => {
  const { world, add } = await yard({}, { friction: 0 });
  const [cos, sin, tan] = [Math.cos(0.5), Math.sin(0.5), Math.tan(0.5)];
  const wedge = add(polygon(0, 0, 4, 0, 4, 4 * tan), { mass: 2 });
  add(box(0.2), { position: [3 - 0.1 * sin, 3 * tan + 0.1 * cos], angle: 0.5, mass: 1 });
  world.step(30);
  expect(wedge.vx / world.time).toBeCloseTo((G * sin * cos) / (2 + sin * sin), 2);
});

test.each([
  [0.97, true],
  [1.03, false],
])('five books that overhang by %f of the harmonic series stand: %s', async (share, stands) => {
  const table = { shape: 'box', center: [-2, -1], size: [4, 2] };
  const { world, add } = await yard({ colliders: { table } });
  let x = -0.5;
  const books = [5, 4, 3, 2, 1].map((k) => {
    x += share / (2 * k);
    return add(box(1, 0.1), { position: [x, 0.1 * (5.5 - k)] });
  });
  world.step(180);
  expect(books[4].y > 0.44).toBe(stands);
});

test('a weight on a rope that goes slack at 30° above the level rises to 11 / 16 of its length', async () => {
  const { world, add } = await yard({ colliders: {} });
  const weight = add(circle(0.02), { position: [0, -1], velocity: [Math.sqrt(3.5 * G), 0] });
  world.addJoint({ kind: 'distance', a: weight.id, otherAnchor: [0, 0], range: [0, 1] });
  let top = -1;
  while (world.tick < 60) {
    world.step();
    top = Math.max(top, weight.y);
  }
  expect(top).toBeCloseTo(11 / 16, 2);
});

test.each([0.45, 0.75])(
  'a spring that swings by %f radians a substep is damped only above a half',
  async (swing) => {
    const { world, add } = await yard({ gravity: [0, 0], colliders: {} });
    const weight = add(box(0.1), { mass: 1, velocity: [1, 0] });
    const rate = (swing * world.substeps) / world.dt;
    world.addJoint({ kind: 'slider', a: weight.id, axis: [1, 0], compliance: 1 / rate ** 2 });
    let reach = 0;
    while (world.tick < 60) {
      world.step();
      if (world.tick > 30) reach = Math.max(reach, Math.abs(weight.x) * rate);
    }
    expect(reach).toBeCloseTo(Number(swing < 0.5), 1);
  },
);

test.each([
  ['an arm on a hinge', 0.25, [20, 60, 100]],
  ['a free propeller', 0, [60, 200, 400]],
])('%s whirls past a wall that it clears by 2 cm, and keeps its spin', async (_, offset, spins) => {
  for (const spin of spins) {
    const { world, add } = await yard({ gravity: [0, 0] });
    const hub = [0, Math.hypot(0.5, 0.025) + 0.02];
    const motion = { position: [offset, hub[1]], velocity: [0, spin * offset], spin };
    const arm = add(box(1 - 2 * offset, 0.05), motion);
    if (offset) world.addJoint({ kind: 'hinge', a: arm.id, anchor: hub });
    world.step(60);
    expect(arm.spin / spin, `at ${spin}`).toBeCloseTo(1, 2);
  }
});
