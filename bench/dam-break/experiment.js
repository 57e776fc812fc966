// A water column of width a and height 2a stands against a wall and is released.
import { plane } from '../colliders.js';

/**
 * Pairs of T = t · √(2g / a) and Z, the distance from the wall to the front over a, for a = 1.125 in.
 * From Martin and Moyce (1952), "An experimental study of the collapse of liquid columns on a rigid
 * horizontal plane", as digitised by the PySPH project.
 */
export const MEASURED = [
  [0.849, 1.245],
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: it is a measurement
  [1.212, 1.443],
  [1.602, 1.884],
  [2.283, 2.689],
  [2.95, 3.728],
  [3.598, 4.528],
  [3.905, 4.999],
  [4.592, 5.841],
  [4.961, 6.271],
  [5.316, 6.717],
];

export const END = 5.5;
const GRAVITY = 9.81;
const ACROSS = 30;

/** Simulates a column of this width in metres, at default settings. Returns Z as a function of T. */
export async function frontOf(createWorld, width) {
  const radius = width / ACROSS / 2;
  const region = { shape: 'box', center: [width / 2, width], size: [width, 2 * width] };
  const world = await createWorld({
    gravity: [0, -GRAVITY],
    groups: { water: { capacity: 2 * ACROSS * ACROSS, contact: 'fluid', radius } },
    colliders: { floor: plane([0, 0], [0, 1]), wall: plane([0, 0], [1, 0]) },
    contents: { column: { kind: 'fill', group: 'water', region } },
  });
  const perTick = world.dt * Math.sqrt((2 * GRAVITY) / width);
  const fronts = [];
  while (fronts.length * perTick < END + 2 * perTick) {
    fronts.push((Math.max(...world.groups.water.x) + radius) / width);
    world.step();
  }
  world.dispose();
  return (time) => {
    const tick = Math.floor(time / perTick);
    return fronts[tick] + (fronts[tick + 1] - fronts[tick]) * (time / perTick - tick);
  };
}
