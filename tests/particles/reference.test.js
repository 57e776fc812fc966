// The core against the same physics written plainly, one particle at a time.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { particlesOf } from './slots.js';

function reachOf({ region }, { x, y }) {
  if (!region) return 1;
  const beyond = Math.hypot(x - region.center[0], y - region.center[1]) - region.radius;
  return Math.min(1, Math.max(0, 1 - beyond / region.fade));
}

/** The acceleration is (ax, ay) − drag · v. */
function accelerationOf(scene, p) {
  let [ax, ay] = scene.gravity;
  let { drag } = scene.groups.p;
  for (const force of Object.values(scene.forces)) {
    const reach = reachOf(force, p);
    if (force.kind === 'wind') {
      const [ux, uy] = force.velocity;
      const grip = reach * (force.linear + force.quadratic * Math.hypot(ux - p.vx, uy - p.vy));
      [ax, ay, drag] = [ax + grip * ux, ay + grip * uy, drag + grip];
      continue;
    }
    const center = force.anchor ?? force.position;
    const [rx, ry] = [center[0] - p.x, center[1] - p.y];
    const square = rx * rx + ry * ry + force.softening ** 2;
    const [fx, fy] = {
      spring: [(force.stiffness * rx) / p.mass, (force.stiffness * ry) / p.mass],
      attractor: [(force.strength * rx) / square ** 1.5, (force.strength * ry) / square ** 1.5],
      vortex: [(force.strength * ry) / square, (-force.strength * rx) / square],
    }[force.kind];
    [ax, ay] = [ax + reach * fx, ay + reach * fy];
  }
  return { ax, ay, drag };
}

function drift(p, h) {
  p.x += p.vx * h;
  p.y += p.vy * h;
}

/** The exact solution for constant a and drag, with e^z cut off after its square. */
function kick(p, { ax, ay, drag }, h) {
  const z = drag * h;
  p.vx = (p.vx + ax * h * (1 + z / 2)) / (1 + z + (z * z) / 2);
  p.vy = (p.vy + ay * h * (1 + z / 2)) / (1 + z + (z * z) / 2);
}

const STEPS = {
  'semi-implicit'(scene, p, h) {
    const { ax, ay, drag } = accelerationOf(scene, p);
    p.vx = (p.vx + ax * h) / (1 + drag * h);
    p.vy = (p.vy + ay * h) / (1 + drag * h);
    drift(p, h);
  },
  verlet(scene, p, h) {
    kick(p, accelerationOf(scene, p), h / 2);
    drift(p, h);
    kick(p, accelerationOf(scene, p), h / 2);
  },
  explicit(scene, p, h) {
    const acceleration = accelerationOf(scene, p);
    drift(p, h);
    kick(p, acceleration, h);
  },
};

function randomScene(seed, precision) {
  const random = createRandom(seed);
  const point = () => [4 * random() - 2, 4 * random() - 2];
  const central = (kind) => ({
    kind,
    position: point(),
    strength: 4 * random() - 2,
    softening: 0.5 + random(),
  });
  const forces = [
    { kind: 'spring', anchor: point(), stiffness: 10 * random() },
    central('attractor'),
    central('vortex'),
    { kind: 'wind', velocity: point(), linear: random(), quadratic: random() },
  ].filter(() => seed % 4 && random() < 0.6);
  for (const force of forces) {
    if (random() < 0.4)
      force.region = { shape: 'circle', center: point(), radius: random(), fade: 1 + random() };
  }
  const p = {
    capacity: 1 + Math.floor(600 * random()),
    integrator: Object.keys(STEPS)[seed % 3],
    drag: 2 * random(),
    attributes: seed % 8 ? ['mass'] : [],
  };
  const scene = {
    precision,
    dt: 0.005 + 0.02 * random(),
    gravity: point(),
    groups: { p },
    forces: { ...forces },
  };
  return { scene, random, point };
}

test.each([
  ['f64', 1e-11],
  ['f32', 2e-4],
])('random scenes in %s agree with the reference within %f', async (precision, tolerance) => {
  for (let seed = 0; seed < 36; seed++) {
    const { scene, random, point } = randomScene(seed, precision);
    const world = await createWorld(scene);
    const { capacity, integrator, attributes } = scene.groups.p;
    let expected = Array.from({ length: Math.min(capacity, 300) }, () => {
      const [x, y, vx, vy] = [...point(), ...point()];
      const options = {
        lifetime: 0.1 + 2 * random(),
        ...(attributes[0] && { mass: 0.5 + random() }),
      };
      world.groups.p.spawn(x, y, vx, vy, options);
      return { x, y, vx, vy, mass: 1, ...options };
    });
    world.step(30);
    expected = expected.filter(({ lifetime }) => lifetime > world.time);
    const actual = particlesOf(world.groups.p);
    expect(actual.length).toBe(expected.length);
    let error = 0;
    expected.forEach((p, i) => {
      for (let tick = 0; tick < 30; tick++) {
        [p.prevX, p.prevY] = [p.x, p.y];
        STEPS[integrator](scene, p, scene.dt);
      }
      for (const key of ['x', 'y', 'vx', 'vy', 'prevX', 'prevY']) {
        error = Math.max(error, Math.abs(p[key] - actual[i][key]));
      }
    });
    expect(error, `seed ${seed}`).toBeLessThan(tolerance);
  }
});

test.each([
  ['f64', 1e-9, 0],
  // Rounding decides whether a bounce at the very threshold of rest happens.
  ['f32', 1e-4, 0.002],
])(
  'in %s, the quick path over a level floor agrees with the general path',
  async (precision, tolerance, strays) => {
    for (let seed = 0; seed < 12; seed++) {
      const random = createRandom(seed);
      const up = seed % 3 ? 1 : -1;
      const p = {
        capacity: 3000,
        radius: seed % 2 ? 0.05 : 0,
        drag: random(),
        restitution: random() / 2,
        friction: seed % 4 ? random() : 0,
      };
      const floor = {
        shape: 'plane',
        point: [1, -up * random()],
        normal: [0, 2 * up],
        ...(seed > 9 && { restitution: 0.7, friction: 0.3 }),
      };
      const gravity = [4 * random(), -10 * up];
      const results = [];
      // A radius for each particle takes the group off the quick path.
      for (const attributes of [[], ['radius']]) {
        const world = await createWorld({
          precision,
          gravity,
          groups: { p: { ...p, attributes } },
          colliders: { floor },
          forces: seed % 5 < 2 ? { pull: { kind: 'spring', anchor: [0, -up], stiffness: 5 } } : {},
          emitters: {
            e: {
              group: 'p',
              position: [0, 0.1 * up],
              rate: 2000,
              speed: [0, 2],
              lifetime: [0.5, 1.5],
            },
          },
        });
        world.step(90);
        world.groups.p.spawn(0, -3 * up, 1, up);
        world.groups.p.spawn(0, -3 * up, 1, -up);
        world.step(2);
        results.push(particlesOf(world.groups.p));
      }
      const [single, general] = results;
      const differs = (a, i) =>
        ['x', 'y', 'vx', 'vy', 'prevX', 'prevY'].some(
          (key) => !(Math.abs(a[key] - general[i][key]) < tolerance),
        );
      expect(single.length).toBe(general.length);
      expect(single.filter(differs).length / single.length, `seed ${seed}`).toBeLessThanOrEqual(
        strays,
      );
    }
  },
);

test.each([0, 0.3, 1000.1])(
  'a particle at rest on a rough floor at %f keeps its very bits',
  async (y) => {
    const world = await createWorld({
      gravity: [2, -9.81],
      groups: { p: { capacity: 1, radius: 0.07, restitution: 0.9, friction: 0.5 } },
      colliders: { floor: { shape: 'plane', point: [0, y], normal: [0, 1] } },
    });
    const { p } = world.groups;
    p.spawn(0.7, y + 1, 1, 0);
    world.step(1200);
    const rest = particlesOf(p);
    expect(rest).toMatchObject([{ y: Math.fround(y + 0.07), vx: 0, vy: 0 }]);
    for (let tick = 0; tick < 100; tick++) {
      world.step();
      expect(particlesOf(p)).toEqual(rest);
    }
  },
);
