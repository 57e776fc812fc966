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
    if (random() < 0.4) force.region = { center: point(), radius: random(), fade: 1 + random() };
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

test.each(['f32', 'f64'])(
  'in %s, the single pass for plain sparks equals the general path',
  async (precision) => {
    for (let seed = 0; seed < 8; seed++) {
      const random = createRandom(seed);
      const p = {
        capacity: 9000,
        radius: seed % 2 ? 0.05 : 0,
        drag: random(),
        restitution: random() / 2,
        friction: random(),
      };
      const floor = {
        shape: 'plane',
        point: [random(), -random() / 2],
        normal: [random() - 0.5, 2],
        response: seed === 3 ? 'kill' : 'bounce',
      };
      const results = [];
      // A radius for each particle takes the group off the single pass.
      for (const attributes of [[], ['radius']]) {
        const world = await createWorld({
          precision,
          gravity: [0, -10],
          groups: { p: { ...p, attributes } },
          colliders: { floor },
          emitters: {
            e: { group: 'p', position: [0, 0.5], rate: 8000, speed: [0, 2], lifetime: [0.5, 1.5] },
          },
        });
        world.step(100);
        const { x, y, vx, vy, prevX, prevY, alive } = world.groups.p;
        results.push(
          [x, y, vx, vy, prevX, prevY].flatMap((view) => [...view.filter((_, i) => alive[i])]),
        );
      }
      expect(results[0].length).toBe(results[1].length);
      expect(
        results[0].findIndex((value, i) => value !== results[1][i]),
        `seed ${seed}`,
      ).toBe(-1);
    }
  },
);
