import { createWorld } from 'fourbeat';

export const G = 9.81;
export const floor = { shape: 'plane', point: [0, 0], normal: [0, 1] };
export const box = (width, height = width) => ({ shape: 'box', size: [width, height] });
export const circle = (radius) => ({ shape: 'circle', radius });
export const polygon = (...flat) => ({
  shape: 'polygon',
  points: Array.from({ length: flat.length / 2 }, (_, k) => flat.slice(2 * k, 2 * k + 2)),
});

export const speedOf = (body) => Math.hypot(body.vx, body.vy);
export const energyOf = ({ mass, inertia, vx, vy, spin }) =>
  (mass * (vx * vx + vy * vy) + inertia * spin * spin) / 2;

/** A world whose `add(shape, options)` makes a body of one shape. */
export async function yard(scene, material) {
  const world = await createWorld({ gravity: [0, -G], colliders: { floor }, ...scene });
  const add = (shape, options) => world.addBody({ shapes: [shape], ...material, ...options });
  return { world, add };
}

/** The same, with bodies that a group builds of its particles, at the same density. */
export async function quarry(scene, material) {
  const rocks = { capacity: 4000, bodies: 40, links: 4, contact: 'solid', radius: 0.05 };
  const groups = { rocks: { ...rocks, mass: 0.01, friction: 0.5, ...material }, ...scene?.groups };
  const world = await createWorld({ gravity: [0, -G], colliders: { floor }, ...scene, groups });
  const add = (region, options) => world.groups.rocks.addBody({ region, ...options });
  return { world, add };
}

export const BUILDERS = [
  ['world.addBody', yard],
  ['group.addBody', quarry],
];

/** Steps the world, and returns copies of all its events. */
export function eventsOver(world, ticks) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    for (let k = 0; k < world.events.count; k++) events.push({ ...world.events.at(k) });
  }
  return events;
}

/** The mean time between the moments at which `read()` falls through 0. */
export function periodOf(world, ticks, read) {
  const times = [];
  for (let tick = 0, before = read(); tick < ticks; tick++) {
    world.step();
    const now = read();
    if (before > 0 && now <= 0) times.push(world.time + (world.dt * now) / (before - now));
    before = now;
  }
  return (times.at(-1) - times[0]) / (times.length - 1);
}
