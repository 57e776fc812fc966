import { createWorld } from 'fourbeat';
import { expect } from 'vitest';
import { plane } from '../contacts/solids.js';
import { createRandom } from '../random.js';

export const G = 9.81;
export const RADIUS = 0.05;

/** Lengths are in metres times `unit`. Pixels are the same scene 100 times as large, with y down. */
export const VARIANTS = [
  { name: 'f32, metres', precision: 'f32', unit: 1, up: 1 },
  { name: 'f64, metres', precision: 'f64', unit: 1, up: 1 },
  { name: 'f32, pixels', precision: 'f32', unit: 100, up: -1 },
];

export const slotsOf = (group) => [...group.alive.keys()].filter((slot) => group.alive[slot]);

export const awakeIn = (group) => slotsOf(group).filter((slot) => !group.asleepAt(slot)).length;

const countAwake = (world) =>
  Object.values(world.groups).reduce((sum, group) => sum + awakeIn(group), 0);

/** Steps until everything sleeps, and fails if that takes longer than this. */
export function fallAsleep(world, seconds = 30) {
  for (let left = seconds; left > 0 && countAwake(world); left -= 30 * world.dt) world.step(30);
  expect(countAwake(world)).toBe(0);
}

/** A world of discs over a floor. `at` turns metres, y up, into its own units. */
export async function bed({ precision = 'f32', unit = 1, up = 1 }, group, scene, options) {
  const at = (x, y) => [x * unit, y * unit * up];
  const discs = {
    capacity: 3000,
    contact: 'solid',
    radius: RADIUS * unit,
    attributes: ['radius', 'mass'],
    ...group,
  };
  const world = await createWorld(
    {
      precision,
      gravity: at(0, -G),
      colliders: { floor: plane([0, 0], [0, up]) },
      groups: { discs },
      ...(typeof scene === 'function' ? scene(at) : scene),
    },
    options,
  );
  return { world, discs: world.groups.discs, at, unit };
}

/** Adds walls, and between them a loose, uneven block that falls into a pile. */
export function pour({ world, discs, at, unit }, columns, rows) {
  const pitch = 2.1 * RADIUS;
  const random = createRandom(1);
  world.addCollider(plane([0, 0], [1, 0]));
  world.addCollider(plane(at((columns + 0.5) * pitch, 0), [-1, 0]));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const place = at((column + 0.5 + (row % 2) / 2) * pitch, (0.5 + 0.92 * row) * pitch);
      discs.spawn(...place, 0, 0, { radius: RADIUS * unit * (1 - 0.2 * random()) });
    }
  }
}

/** The farthest that any particle is from its place in the other group. */
export const farthest = (group, other) =>
  Math.max(
    ...slotsOf(group).map((i) => Math.hypot(group.x[i] - other.x[i], group.y[i] - other.y[i])),
  );

export const placesOf = (group) => ({ x: group.x.slice(), y: group.y.slice() });

export const topSpeed = (group) =>
  Math.max(...slotsOf(group).map((i) => Math.hypot(group.vx[i], group.vy[i])));
