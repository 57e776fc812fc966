// Seeded scenes of jointed bodies that fly about a closed room, with nothing to drive them.
import { createWorld } from 'fourbeat';
import { createRandom } from '../random.js';
import { box, circle, energyOf, G } from './worlds.js';

/** From the middle of the room to each wall. */
const WALL = 1.4;
const plane = (x, y) => ({ shape: 'plane', point: [-WALL * x, -WALL * y], normal: [x, y] });
export const room = {
  left: plane(1, 0),
  right: plane(-1, 0),
  floor: plane(0, 1),
  roof: plane(0, -1),
};

/** The bodies start apart, and every spring at rest. */
export function createViolentScene(seed) {
  const random = createRandom(seed);
  const between = (low, high) => low + (high - low) * random();
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const within = (most) => [between(-most, most), between(-most, most)];
  const near = ({ position }, most) => within(most).map((offset, k) => position[k] + offset);

  const count = pick(1, 2, 3, 4, 6, 9);
  const [speed, spin] = [pick(3, 10, 30), pick(0, 20, 100)];
  const material = { restitution: pick(0, 0.5, 1, 1, 1), friction: pick(0, 0, 0.5, 1) };
  const firstCell = Math.floor(9 * random());
  const bodies = Array.from({ length: count }, (_, k) => {
    const cell = (firstCell + 4 * k) % 9;
    const capsule = { shape: 'capsule', a: [-0.2, 0], b: [0.2, 0], radius: between(0.03, 0.1) };
    const crate = box(between(0.1, 0.5), between(0.05, 0.4));
    const fixedRotation = random() < 0.15;
    return {
      shapes: [pick(circle(between(0.05, 0.25)), capsule, crate, crate)],
      position: [0.8 * ((cell % 3) - 1), 0.8 * (Math.floor(cell / 3) - 1)],
      angle: between(0, 7),
      velocity: within(speed),
      spin: fixedRotation ? 0 : between(-spin, spin),
      density: 100 ** random(),
      fixedRotation,
      ...material,
    };
  });

  const joints = Array.from({ length: Math.ceil(count * random()) }, () => {
    const [a, b] = [Math.floor(count * random()), Math.floor((count + 1) * random())];
    const other = b !== a && bodies[b];
    const kind = pick('hinge', 'slider', 'wheel', 'weld', 'distance', 'distance');
    const joint = { kind, a: `body${a}`, anchor: near(bodies[a], 0.25) };
    if (other) joint.b = `body${b}`;
    if (kind === 'distance') joint.otherAnchor = other ? near(other, 0.2) : within(WALL);
    if (kind === 'slider' || kind === 'wheel') joint.axis = within(1);
    if (random() < 0.5) joint.compliance = 10 ** between(-6, 0);
    if (random() < 0.15) joint.damping = 10 ** between(-2, 2);
    if (kind === 'weld') return joint;
    if (random() < 0.3) {
      const ends = joint.otherAnchor?.map((x, k) => x - joint.anchor[k]) ?? [0];
      const length = Math.hypot(...ends);
      joint.range = length ? [length * random(), length + random()] : [-random(), random()];
    }
    const limit = kind === 'hinge' || kind === 'wheel' ? 'maxTorque' : 'maxForce';
    if (random() < 0.1) joint.motor = { [limit]: 10 ** between(-1, 3) };
    return joint;
  });

  const named = (name, list) => Object.fromEntries(list.map((item, k) => [name + k, item]));
  const gravity = [0, pick(0, -G)];
  return {
    gravity,
    colliders: room,
    bodies: named('body', bodies),
    joints: named('joint', joints),
  };
}

/** Returns a function that gives how far a joint was from its rest, `time` seconds ago at the present velocities. */
function watchStretch(world, { kind, a, b, anchor, otherAnchor = anchor, axis }) {
  const still = { x: 0, y: 0, angle: 0, vx: 0, vy: 0, spin: 0 };
  const ends = [world.bodies[a], world.bodies[b] ?? still];
  const [mover, base] = kind === 'wheel' && b ? ends.reverse() : ends;
  const turned = ([x, y], angle) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [cos * x - sin * y, sin * x + cos * y];
  };
  const follow = (body, [x, y]) => {
    const [arm, firstAngle] = [[x - body.x, y - body.y], body.angle];
    return (time) => {
      const turn = body.angle - time * body.spin - firstAngle;
      const [armX, armY] = turned(arm, turn);
      return { x: body.x - time * body.vx + armX, y: body.y - time * body.vy + armY, turn };
    };
  };
  const [moverAt, baseAt] = [follow(mover, anchor), follow(base, otherAnchor)];
  function positionAt(time) {
    const [end, otherEnd] = [moverAt(time), baseAt(time)];
    const [x, y, turn] = [end.x - otherEnd.x, end.y - otherEnd.y, end.turn - otherEnd.turn];
    if (kind === 'distance') return Math.hypot(x, y);
    if (kind === 'weld') return Math.atan2(Math.sin(turn), Math.cos(turn));
    if (kind === 'hinge') return turn;
    const [alongX, alongY] = turned(axis, otherEnd.turn);
    return (x * alongX + y * alongY) / Math.hypot(...axis);
  }
  const rest = positionAt(0);
  return (time) => positionAt(time) - rest;
}

/** The speed that a unit impulse gives a joint's spring, at the least. */
function responseOf(world, { kind, a, b }) {
  const weight = kind === 'hinge' || kind === 'weld' ? 'inertia' : 'mass';
  return 1 / world.bodies[a][weight] + 1 / (world.bodies[b]?.[weight] ?? Infinity);
}

/**
 * Returns a function that gives the energy of motion, height and springs. A velocity is that of the middle of
 * the last substep, so what the integrator keeps has the height there, and a spring's k x x′ / 2 from both ends.
 */
export function watchEnergy(world, scene) {
  const bodies = Object.values(world.bodies);
  const springs = Object.values(scene.joints)
    .filter(({ compliance }) => compliance)
    .map((joint) => [joint, watchStretch(world, joint)]);
  return () => {
    const h = world.dt / world.substeps;
    let [kinetic, potential, elastic] = [0, 0, 0];
    for (const body of bodies) {
      kinetic += energyOf(body);
      potential -= body.mass * scene.gravity[1] * (WALL + body.y - (h * body.vy) / 2);
    }
    for (const [joint, stretchAt] of springs) {
      // One that swings its bodies by over half a radian in a substep is damped, and gives back less than it holds.
      const { compliance } = joint;
      if (h * h * responseOf(world, joint) > compliance / 4) continue;
      const stretch = stretchAt(0);
      elastic += Math.min(stretch * stretch, stretch * stretchAt(h)) / compliance / 2;
    }
    // The product is negative as a spring passes its rest. For one that the substep resolves, this is the most.
    return kinetic + potential + Math.max(elastic, -kinetic / 16);
  };
}

/** The most energy that a scene has in any tick, over what it started with. Infinity if a body is lost. */
export async function greatestGain(scene, ticks) {
  const world = await createWorld(scene);
  const bodies = Object.values(world.bodies);
  const isInside = (body) => body.exists && Math.max(Math.abs(body.x), Math.abs(body.y)) < WALL;
  const energy = watchEnergy(world, scene);
  const start = energy();
  let most = 0;
  while (world.tick < ticks) {
    world.step();
    if (!bodies.every(isInside)) return Infinity;
    most = Math.max(most, energy());
  }
  return most / start;
}
