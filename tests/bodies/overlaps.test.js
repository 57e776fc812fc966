// Putting an error right is no source of energy: bodies come out of each other, and joints close, with no speed.
import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { createViolentScene, room } from './violent.js';
import { box, circle, energyOf, G, yard } from './worlds.js';

/** Bodies of 0.2 m, heaped on each other within `span` of the origin. Each second one may be joined to the last. */
async function crowd({ count, span, kind, colliders, velocity, seed = count, g = 0 }) {
  const random = createRandom(seed);
  const limits = { bodies: count, joints: count, contacts: 20 * count };
  const scene = await yard({ gravity: [0, -g], colliders, limits, sleep: false });
  const bodies = [];
  for (let k = 0; k < count; k++) {
    const position = [span * (2 * random() - 1), span * (2 * random() - 1)];
    const options = { position, velocity, angle: 7 * random(), density: 100 ** random() };
    bodies.push(scene.add(k % 3 ? box(0.3, 0.2) : circle(0.1), options));
    if (kind && k % 2) scene.world.addJoint({ kind, a: bodies[k].id, b: bodies[k - 1].id });
  }
  return { world: scene.world, bodies };
}

/** Each body holds a disc of 0.1 m about its centre. */
function leastGapOf(bodies, areJoined) {
  const gaps = bodies.flatMap((a, i) =>
    bodies.slice(0, areJoined ? i & ~1 : i).map((b) => Math.hypot(a.x - b.x, a.y - b.y) - 0.2),
  );
  return Math.min(...gaps);
}

describe.each([undefined, 'hinge', 'weld'])('with joints of the kind %s', (kind) => {
  test('a crowd in a room comes apart, and gains no speed', async () => {
    const { world, bodies } = await crowd({ count: 12, span: 0.4, kind, colliders: room });
    while (world.tick < 120) {
      world.step();
      for (const { vx, vy, spin } of bodies)
        expect(Math.hypot(vx, vy, 0.1 * spin)).toBeLessThan(1e-3);
    }
    expect(leastGapOf(bodies, kind)).toBeGreaterThan(-0.01);
  });

  test('a crowd under gravity gains no more energy than it would in free fall', async () => {
    for (let seed = 0; seed < 30; seed++) {
      const floor = { shape: 'plane', point: [0, -0.25], normal: [0, 1] };
      const options = { count: 6, span: 0.25, kind, colliders: { floor }, seed, g: G };
      const { world, bodies } = await crowd(options);
      const sum = (measure) => bodies.reduce((total, body) => total + measure(body), 0);
      while (world.tick < 8) {
        world.step();
        const most = (sum(({ mass }) => mass) * (G * world.time) ** 2) / 2;
        expect(sum(energyOf) / most, `${seed}`).toBeLessThan(1.001);
      }
      world.dispose();
    }
  });

  test('a crowd that drifts as it comes apart keeps its velocity', async () => {
    const velocity = [3, -2];
    const { world, bodies } = await crowd({ count: 12, span: 0.4, kind, colliders: {}, velocity });
    world.step(60);
    for (const { vx, vy } of bodies)
      expect([vx, vy]).toEqual(velocity.map((v) => expect.closeTo(v, 2)));
  });
});

test('a crowd that is too large to solve directly gains no speed', async () => {
  const { world, bodies } = await crowd({ count: 400, span: 2, colliders: {} });
  world.step(20);
  expect(Math.max(...bodies.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(1e-3);
});

test.each([5, 128])(
  'a slider that has been knocked against a wall closes with no speed, in %i substeps',
  async (substeps) => {
    for (const offset of [0.005, 0.02, 0.04]) {
      const { world, add } = await yard({ gravity: [0, 0], substeps });
      const light = add(circle(0.065), { position: [0, 0.065], mass: 0.017 });
      const heavy = add(box(0.18), { position: [0.1, 0.25], mass: 3.3 });
      world.addJoint({ kind: 'slider', a: heavy.id, b: light.id, axis: [1, -0.4] });
      heavy.set({ position: [0.1, 0.25 - offset] });
      world.step(3);
      expect(energyOf(light) + energyOf(heavy)).toBeLessThan(1e-8);
    }
  },
);

test('bodies that are taken back as they whirl stay on their hinges', async () => {
  for (const seed of [4331, 5772, 6001]) {
    const world = await createWorld(createViolentScene(seed));
    const hinges = Object.values(world.joints).filter((j) => /hinge|weld/.test(j.get().kind));
    while (world.tick < 40) {
      world.step();
      // One that is lifted out of a wall may be off by a part of its length, which is up to 0.6 m.
      for (const { x, y, otherX, otherY } of hinges)
        expect(Math.hypot(x - otherX, y - otherY), `${seed}`).toBeLessThan(0.15);
    }
  }
});

test.each([1, 3, 5])(
  'a winch that is wound every %d ticks keeps the angular momentum of its load',
  async (every) => {
    const world = await createWorld({
      bodies: {
        ball: { shapes: [{ shape: 'circle', radius: 0.1 }], position: [2, 0], velocity: [0, 2] },
      },
      joints: { winch: { kind: 'distance', a: 'ball', otherAnchor: [0, 0] } },
    });
    for (let tick = every; tick <= 120; tick += every) {
      world.joints.winch.set({ length: 2 - tick / 120 });
      world.step(every);
    }
    const { x, y, vx, vy } = world.bodies.ball;
    expect(x * vy - y * vx).toBeCloseTo(4, 1);
  },
);
