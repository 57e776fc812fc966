import { describe, expect, test } from 'vitest';
import { box, circle, energyOf, eventsOver, G, periodOf, speedOf, yard } from './worlds.js';

const hanging = (scene) => yard({ colliders: {}, ...scene });
const floating = (scene) => hanging({ gravity: [0, 0], ...scene });

describe.each([
  ['metres', 1, 'f32'],
  ['pixels', 100, 'f32'],
  ['f64', 1, 'f64'],
])('in %s', (_, unit, precision) => {
  test('a hinged rod has the period of a compound pendulum, and bears its weight', async () => {
    const { world, add } = await hanging({ gravity: [0, -G * unit], precision });
    const rod = add(box(0.1 * unit, 2 * unit), {
      position: [0, -unit],
      spin: 0.1,
      velocity: [0.1 * unit, 0],
    });
    const hinge = world.addJoint({ kind: 'hinge', a: rod.id, anchor: [0, 0] });
    const period = 2 * Math.PI * Math.sqrt((1 + (2 ** 2 + 0.1 ** 2) / 12) / G);
    expect(periodOf(world, 900, () => hinge.position) / period).toBeCloseTo(1, 2.7);
    expect(hinge.force / (rod.mass * G * unit)).toBeCloseTo(1, 2);
    expect(Math.hypot(hinge.x, hinge.y) / unit).toBeLessThan(1e-3);
  });

  test.each([
    ['a rod', {}],
    ['a rope', { range: [0, unit] }],
  ])('a weight on %s swings as a simple pendulum, and keeps its energy', async (_, options) => {
    const { world, add } = await hanging({ gravity: [0, -G * unit], precision });
    const weight = add(circle(0.1 * unit), {
      position: [unit * Math.sin(0.6), -unit * Math.cos(0.6)],
    });
    world.addJoint({ kind: 'distance', a: weight.id, otherAnchor: [0, 0], ...options });
    const period = 2 * Math.PI * Math.sqrt(1 / G) * (1 + 0.6 ** 2 / 16 + (11 * 0.6 ** 4) / 3072);
    expect(periodOf(world, 1800, () => weight.x) / period).toBeCloseTo(1, 2.5);
    const height = energyOf(weight) / (weight.mass * G * unit * unit) + weight.y / unit + 1;
    expect(height / (1 - Math.cos(0.6))).toBeCloseTo(1, 1.2);
  });
});

test('a motor speeds a door up at its torque over the inertia about the hinge, and then holds its speed', async () => {
  const { world, add } = await floating();
  const door = add(box(2, 0.1), { position: [6, 2], mass: 30 });
  const hinge = world.addJoint({
    kind: 'hinge',
    a: door.id,
    anchor: [5, 2],
    motor: { speed: 1, maxTorque: 50 },
  });
  world.step(30);
  expect(hinge.speed).toBeCloseTo((50 * 0.5) / (door.inertia + 30), 2.5);
  expect(hinge.torque).toBeCloseTo(50, 0);
  world.step(60);
  expect([hinge.speed, door.spin]).toEqual([1, 1].map((value) => expect.closeTo(value, 3)));
  hinge.drive(-2);
  world.step(180);
  expect(door.spin).toBeCloseTo(-2, 3);
  expect(hinge.force).toBeCloseTo(30 * 2 ** 2, -0.5);
});

test('a motor between two bodies turns a ahead of b, and keeps their angular momentum', async () => {
  const { world, add } = await floating();
  const [a, b] = [add(circle(1)), add(circle(2))];
  world.addJoint({ kind: 'hinge', a: a.id, b: b.id, motor: { speed: 17, maxTorque: 1000 } });
  world.step(60);
  expect([a.spin, b.spin]).toEqual([16, -1].map((value) => expect.closeTo(value, 3)));
});

test.each([
  [0.9, true],
  [1.1, false],
])('a brake under %f of its torque holds: %s', async (share, holds) => {
  const { world, add } = await hanging();
  const arm = add(box(2, 0.1), { position: [1, 0] });
  const hinge = world.addJoint({
    kind: 'hinge',
    a: arm.id,
    anchor: [0, 0],
    motor: { maxTorque: (arm.mass * G) / share },
  });
  world.step(60);
  expect(Math.abs(hinge.position) < 0.002).toBe(holds);
});

test.each([
  ['hinge', {}, -0.5],
  ['slider', { axis: [1, 1] }, -0.5],
  ['wheel', { axis: [0, -1] }, 0.25],
])('a %s comes to rest at the end of its range', async (kind, options, end) => {
  const { world, add } = await hanging();
  const arm = add(box(2, 0.1), { position: [kind === 'wheel' ? 0 : 1, 0] });
  const joint = world.addJoint({
    kind,
    a: arm.id,
    anchor: [0, 0],
    range: [-0.5, 0.25],
    ...options,
  });
  while (world.tick < 120) {
    world.step();
    expect(Math.abs(joint.position)).toBeLessThan(Math.abs(end) + 0.005);
  }
  expect(joint.position).toBeCloseTo(end, 2.5);
  expect(arm.asleep).toBe(true);
});

test('a slider on a slope falls at g sin θ and does not turn, and its motor lifts it', async () => {
  const { world, add } = await hanging();
  const axis = [Math.cos(0.5), Math.sin(0.5)];
  const cart = add(box(1), { mass: 2 });
  const slider = world.addJoint({ kind: 'slider', a: cart.id, anchor: [0.5, 0.5], axis });
  world.step(60);
  expect(slider.speed).toBeCloseTo(-G * Math.sin(0.5), 2);
  expect(cart.angle).toBeCloseTo(0, 3);
  expect(slider.force).toBeCloseTo(2 * G * Math.cos(0.5), 1);
  slider.set({ motor: { speed: 9, maxForce: 20 } });
  world.step(60);
  expect(slider.speed).toBeCloseTo(10 - 2 * G * Math.sin(0.5), 1.5);
});

test('a bead on a turning rod moves out as cosh ωt', async () => {
  const { world, add } = await floating();
  const rod = add(circle(0.2), { mass: 1e6, spin: 2 });
  const bead = add(box(0.2), { position: [1, 0], velocity: [0, 2], spin: 2 });
  world.addJoint({ kind: 'hinge', a: rod.id });
  const slider = world.addJoint({ kind: 'slider', a: bead.id, b: rod.id, axis: [1, 0] });
  world.step(60);
  expect((1 + slider.position) / Math.cosh(2)).toBeCloseTo(1, 1.7);
});

describe.each([
  ['slider', { axis: [1, 0] }, (body) => body.mass],
  ['wheel', { axis: [1, 0] }, (body) => body.mass],
  ['distance', { otherAnchor: [-5, 0] }, (body) => body.mass],
  ['hinge', {}, (body) => body.inertia],
  ['weld', {}, (body) => body.inertia],
])('the spring of a %s', (kind, options, massOf) => {
  async function spring(ratio) {
    const { world, add } = await floating({ sleep: false });
    const turns = kind === 'hinge' || kind === 'weld';
    const body = add(box(1, 2), turns ? { spin: 1 } : { velocity: [1, 0] });
    const rate = 2 * Math.PI;
    const softness = {
      compliance: 1 / (massOf(body) * rate ** 2),
      damping: 2 * ratio * massOf(body) * rate,
    };
    const joint = world.addJoint({ kind, a: body.id, ...options, ...softness });
    const rest = joint.position;
    return { world, body, stretch: () => joint.position - rest };
  }

  test('has the period 2π √(m / k), and keeps its energy', async () => {
    const { world, body, stretch } = await spring(0);
    const before = energyOf(body);
    expect(periodOf(world, 600, stretch)).toBeCloseTo(1, 2.7);
    expect(energyOf(body) / before).toBeCloseTo(1, 1.5);
  });

  test('dies away as its damping says', async () => {
    const { world, body } = await spring(0.05);
    const before = energyOf(body);
    world.step(180);
    expect(energyOf(body) / before / Math.exp(-2 * 0.05 * 2 * Math.PI * 3)).toBeCloseTo(1, 1.2);
  });
});

test.each([1e-3, 1e-6, 1e-12])(
  'a spring of compliance %f is stable, and hangs its weight times that low',
  async (compliance) => {
    const { world, add } = await hanging();
    const weight = add(box(1), { position: [0, -1], drag: 5 });
    const spring = world.addJoint({
      kind: 'distance',
      a: weight.id,
      otherAnchor: [0, 0],
      compliance,
    });
    world.step(300);
    expect(spring.position - 1).toBeCloseTo(G * compliance, 3);
  },
);

test('two welded bodies spin as one, and a welded beam bears its moment', async () => {
  const { world, add } = await floating();
  const a = add(box(1), { position: [-1, 0], velocity: [0, -3], spin: 3 });
  const b = add(box(1), { position: [1, 0], velocity: [0, 3], spin: 3 });
  world.addJoint({ kind: 'weld', a: a.id, b: b.id, anchor: [0, 0] });
  world.step(600);
  expect([a.spin, b.spin, a.vx + b.vx, a.angle - b.angle]).toEqual(
    [3, 3, 0, 0].map((v) => expect.closeTo(v, 2)),
  );

  world.set({ gravity: [0, -G] });
  const beam = add(box(2, 0.1), { position: [11, 0] });
  const weld = world.addJoint({ kind: 'weld', a: beam.id, anchor: [10, 0] });
  world.step(60);
  expect([weld.force, weld.torque]).toEqual([0.2 * G, 0.2 * G].map((v) => expect.closeTo(v, 2)));
  expect(beam.angle).toBeCloseTo(0, 3);
});

test.each([100, 1000])(
  'a chain of twenty links under %f times a link’s mass stretches by under a fiftieth',
  async (ratio) => {
    const { world, add } = await hanging();
    let last;
    for (let k = 0; k <= 20; k++) {
      const link = add(k < 20 ? box(0.2, 0.05) : circle(0.1), {
        position: [0.2 * k + 0.1, 0],
        mass: k < 20 ? 1 : ratio,
      });
      world.addJoint({ kind: 'hinge', a: link.id, b: last?.id, anchor: [0.2 * k, 0] });
      last = link;
    }
    while (world.tick < 300) {
      world.step();
      expect(Math.hypot(last.x, last.y) / 4.1).toBeLessThan(1.02);
    }
  },
);

test('a grab brings a body to its target, and pulls no harder than its limit', async () => {
  const { world, add } = await floating();
  const crate = add(box(1), { mass: 4 });
  const grab = world.addJoint({ kind: 'grab', a: crate.id, maxForce: 8 });
  grab.moveTo(30, 40);
  world.step(60);
  expect([crate.vx, crate.vy, grab.force]).toEqual([1.2, 1.6, 8].map((v) => expect.closeTo(v, 3)));
  grab.set({ maxForce: undefined, target: [3, 4] });
  world.step(120);
  expect([crate.x, crate.y, speedOf(crate)]).toEqual([3, 4, 0].map((v) => expect.closeTo(v, 2)));
});

test.each([
  [{ breakForce: 1.05 * G }, false],
  [{ breakForce: 0.95 * G }, true],
  [{ breakTorque: 0.95 * G }, true],
])('a weld with %o under a weight of g at arm’s length breaks: %s', async (limit, breaks) => {
  const { world, add } = await hanging();
  const weight = add(box(1), { position: [1, 0], gravityScale: 0 });
  const weld = world.addJoint({ kind: 'weld', a: weight.id, anchor: [0, 0], ...limit });
  const events = [];
  while (world.tick < 90) {
    weight.set({ gravityScale: Math.min(1, world.tick / 30) });
    events.push(...eventsOver(world, 1));
  }
  expect(events).toMatchObject(
    breaks ? [{ type: 'break', source: weld.id, body: weight.id, otherBody: -1 }] : [],
  );
  expect([weld.exists, weight.y > -0.01, world.jointCount]).toEqual([
    !breaks,
    !breaks,
    Number(!breaks),
  ]);
});

test('joined bodies pass through each other, unless they are to collide', async () => {
  for (const collide of [false, true]) {
    const { world, add } = await floating();
    const [a, b] = [add(box(1), { velocity: [2, 0] }), add(box(1), { position: [2, 0] })];
    world.addJoint({ kind: 'slider', a: a.id, b: b.id, axis: [1, 0], collide });
    world.step(120);
    expect(b.vx).toBeCloseTo(collide ? 1 : 0, 2);
  }
});

test('a scene names its bodies and joints, and a car drives to the right at its wheels’ speed', async () => {
  const wheel = (x) => ({ position: [x, 0.4], density: 100, friction: 1, shapes: [circle(0.4)] });
  const axle = (b) => ({
    kind: 'wheel',
    a: 'car',
    b,
    axis: [0, 1],
    compliance: 1 / 3000,
    damping: 200,
    range: [-0.2, 0.2],
    motor: { maxTorque: 350 },
  });
  const { world } = await yard({
    bodies: {
      car: { position: [0, 1], density: 100, shapes: [box(2.5, 0.3)] },
      rear: wheel(-1),
      front: wheel(1),
    },
    joints: { back: axle('rear'), fore: axle('front') },
  });
  const { car } = world.bodies;
  world.step(400);
  expect(world.joints.back.position).toBeCloseTo((car.mass * G) / 2 / 3000, 2);
  expect(car.asleep).toBe(true);
  for (const joint of Object.values(world.joints)) joint.drive(-12);
  world.step(300);
  expect(car.vx).toBeCloseTo(12 * 0.4, 2);

  world.bodies.rear.remove();
  expect([world.joints.back.exists, world.joints.fore.exists, world.jointCount]).toEqual([
    false,
    true,
    1,
  ]);
  expect(world.jointAt(0)).toBe(world.joints.fore);
  expect(world.find(world.joints.fore.id).get().a).toBe(car.id);
});
