// Joints' springs, from soft to all but rigid, with nothing to drive them.
import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { createViolentScene, greatestGain, room } from './violent.js';
import { box, circle, energyOf, yard } from './worlds.js';

/** As for the random stories of the manual. */
const MOST_GAIN = 1.02;

describe('a violent scene gains no energy', () => {
  test.each([
    ['as its springs bounce off walls', [47, 79, 448, 647]],
    ['as its count of substeps changes', [742, 885, 921, 26839]],
    ['as its bodies are taken back, or lifted out of a wall', [7, 95, 633, 1920, 3203, 4340]],
    ['as a stiff spring is left stretched by that', [3354, 6521, 9894]],
    ['at random', [...Array(20).keys()].map((k) => 100 + k)],
  ])('%s', async (_, seeds) => {
    for (const seed of seeds)
      expect(await greatestGain(createViolentScene(seed), 120), `${seed}`).toBeLessThan(MOST_GAIN);
  });
});

test.each([1e-2, 3e-3, 1e-3])(
  'a box that whirls on a spring of compliance %f, and bounces off walls, gains no energy',
  async (compliance) => {
    for (const spin of [30, 60, 90]) {
      const crate = { shapes: [box(0.4, 0.2)], mass: 1, restitution: 1, friction: 0 };
      const scene = {
        gravity: [0, 0],
        colliders: room,
        bodies: { crate: { ...crate, position: [0.8, 0], velocity: [9, 14], spin } },
        joints: {
          spring: {
            kind: 'distance',
            a: 'crate',
            anchor: [0.7, 0.05],
            otherAnchor: [0, 1.6],
            compliance,
          },
        },
      };
      expect(await greatestGain(scene, 300), `at ${spin}`).toBeLessThan(MOST_GAIN);
    }
  },
);

test('a ball that a quick spring throws at a wall, again and again, keeps its energy', async () => {
  const ball = { shapes: [circle(0.1)], mass: 1, restitution: 1, friction: 0 };
  const scene = {
    gravity: [0, 0],
    colliders: room,
    bodies: { ball: { ...ball, position: [1.27, 0], velocity: [-8, 0] } },
    joints: {
      spring: { kind: 'slider', a: 'ball', anchor: [1.27, 0], axis: [1, 0], compliance: 1e-3 },
    },
  };
  const world = await createWorld(scene);
  while (world.tick < 300) {
    world.step();
    const [x, v] = [world.joints.spring.position, world.bodies.ball.vx];
    const lastX = x - (v * world.dt) / world.substeps;
    expect((v * v + 1e3 * x * lastX) / 64).toBeCloseTo(1, 2);
  }
});

describe.each([
  ['distance', { otherAnchor: [-1.4, 0.1] }],
  ['slider', { axis: [1, 0] }],
  ['wheel', { axis: [1, 0] }],
  ['weld', {}],
])('a %s joint whose body is moved by a metre, or a radian', (kind, options) => {
  async function release(compliance) {
    const { world, add } = await yard({ gravity: [0, 0], colliders: {} });
    const [crate, other] = [0, -1.5].map((x) => add(box(0.3, 0.2), { position: [x, 0], mass: 1 }));
    const ends = { a: crate.id, b: other.id, anchor: kind === 'weld' ? [0, 0] : [0.1, 0.08] };
    const joint = world.addJoint({ kind, ...ends, ...options, compliance });
    const rest = joint.position;
    crate.set(kind === 'weld' ? { angle: 1 } : { position: [1, 0] });
    const stored = (joint.position - rest) ** 2 / compliance / 2;
    let most = 0;
    while (world.tick < 10) {
      world.step();
      most = Math.max(most, energyOf(crate) + energyOf(other));
    }
    return { stored, most, pose: [crate.x, crate.y, crate.angle] };
  }

  test('gives no more energy than its spring held, at any compliance', async () => {
    for (let power = 1; power < 8; power += 0.5) {
      const { stored, most } = await release(10 ** -power);
      // A velocity is that of the middle of a substep, and so up to 3 % over the peak.
      expect(most / stored, `1e-${power}`).toBeLessThan(1.07);
    }
  });

  test('tends to the rigid joint, which closes with no speed', async () => {
    const rigid = await release(0);
    for (const compliance of [1e-10, 1e-12, 1e-100, 5e-324]) {
      const { most, pose } = await release(compliance);
      expect(most).toBeLessThan(1e-5);
      expect(pose).toEqual(rigid.pose.map((value) => expect.closeTo(value, 3)));
    }
  });
});

test('a stiff spring is left at its own length by the impacts that have thrown it about', async () => {
  for (const seed of [7, 95, 3203]) {
    const scene = createViolentScene(seed);
    const world = await createWorld({ ...scene, gravity: [0, 0] });
    const springs = Object.values(world.joints).filter((joint) => joint.get().compliance < 0.01);
    const rests = springs.map(({ position }) => position);
    world.step(20);
    for (const body of Object.values(world.bodies))
      body.set({ drag: 10, angularDrag: 10, meets: { layers: [] } });
    world.step(120);
    expect(springs.map(({ position }) => position)).toEqual(rests.map((x) => expect.closeTo(x, 2)));
  }
});

test.each([1e-3, 2e-5, 1e-5, 3e-6])(
  'a spring of compliance %f that a rod holds stretched pulls by Hooke’s law',
  async (compliance) => {
    const { world, add } = await yard({ gravity: [0, 0], colliders: {}, sleep: false });
    const { id } = add(box(0.4), { mass: 1 });
    const ends = { kind: 'distance', a: id, otherAnchor: [1, 0] };
    const rod = world.addJoint(ends);
    const spring = world.addJoint({ ...ends, length: 0.95, compliance });
    world.step(300);
    expect((rod.force * compliance) / (spring.position - 0.95)).toBeCloseTo(1, 2);
  },
);
