import { createWorld } from 'fourbeat';

export const GRAVITY = 9.81;
/** The spacing of the tests' fluid at rest: twice its radius. */
export const SPACING = 0.08;

export const plane = (point, normal) => ({ shape: 'plane', point, normal });

export const tank = (width) => ({
  floor: plane([0, 0], [0, 1]),
  left: plane([0, 0], [1, 0]),
  right: plane([width, 0], [-1, 0]),
});

export const liquid = (more) => ({
  capacity: 1500,
  contact: 'fluid',
  radius: SPACING / 2,
  ...more,
});

/** Contents that fill a rectangle, given by its lower left corner and its size. */
export const block = (group, [left, bottom], size, more) => ({
  kind: 'fill',
  group,
  region: { shape: 'box', center: [left + size[0] / 2, bottom + size[1] / 2], size },
  ...more,
});

/** A world with gravity, and a group `water` unless the scene replaces it. */
export function pool({ groups, ...scene }) {
  return createWorld({ gravity: [0, -GRAVITY], groups: { water: liquid(), ...groups }, ...scene });
}

/** A value for each live particle, from its slot. */
export function each(group, valueAt) {
  return [...group.alive.keys()].filter((slot) => group.alive[slot]).map(valueAt);
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const heights = (group) => each(group, (i) => group.y[i]);
export const speeds = (group) => each(group, (i) => Math.hypot(group.vx[i], group.vy[i]));
export const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));

/** The area of a level pool, which is twice as deep as its mean height, over its area at rest. */
export function volumeKept(group, width) {
  return (2 * mean(heights(group)) * width) / (group.count * (2 * group.baseRadius) ** 2);
}

/** The kinetic and potential energy of each unit of mass. */
export const energy = (group) => rms(speeds(group)) ** 2 / 2 + GRAVITY * mean(heights(group));

/** The density of the tests' fluid, whose particles have a mass of 1. */
export const DENSITY = 1 / SPACING ** 2;

/** Removes the particles at whose position `isInside(x, y)` holds. */
export function carve(group, isInside) {
  for (const id of each(group, (i) => (isInside(group.x[i], group.y[i]) ? group.idAt(i) : -1)))
    if (id >= 0) group.kill(id);
}

/** The height of the surface between two x. The highest particles, four rows' worth, are 2 under it. */
export function levelBetween(group, left, right) {
  const spacing = 2 * group.baseRadius;
  const column = each(group, (i) => (group.x[i] > left && group.x[i] < right ? group.y[i] : -1e9));
  const count = Math.round((4 * (right - left)) / spacing);
  return mean(column.sort((a, b) => b - a).slice(0, count)) + 2 * spacing;
}

/** The mean of a measure over some ticks. */
export function meanOver(world, ticks, measure) {
  return mean(
    Array.from({ length: ticks }, () => {
      world.step();
      return measure();
    }),
  );
}
