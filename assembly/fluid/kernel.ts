// The two functions that density is a sum of: W for a neighbour, and Ψ for a boundary.
import { minus, plus, splat, times } from '../math/lanes';
import { KERNEL, SUPPORT, WALL_DENSITY, WALL_RANGE } from './tolerances';

export function kernelPeak(): f64 {
  return (KERNEL === 1 ? 2.737 : 7 / Math.PI) / (SUPPORT * SUPPORT);
}

export function slopeUnit(): f64 {
  return kernelPeak() * (KERNEL === 1 ? 1 / 0.0484127 : 20);
}

export function weightOf(closeness: v128): v128 {
  const cube = times(times(closeness, closeness), closeness);
  if (KERNEL !== 1) return times(times(cube, closeness), minus(splat(5), times(closeness, splat(4))));
  const k = 1 / 0.0484127;
  let sum = plus(splat((-7.0 / 9) * k), times(closeness, splat(0.1 * k)));
  sum = plus(splat(2.25 * k), times(closeness, sum));
  sum = plus(splat((-20.0 / 7) * k), times(closeness, sum));
  sum = plus(splat((8.0 / 6) * k), times(closeness, sum));
  return times(times(cube, cube), sum);
}

export function steepnessOf(closeness: v128, squared: v128): v128 {
  if (KERNEL !== 1) return times(times(closeness, closeness), closeness);
  const rim = minus(splat(1), squared);
  return times(times(times(closeness, rim), times(closeness, rim)), rim);
}

/** Ψ, where `closeness` falls from 1 at a boundary's surface to 0 at `WALL_RANGE`. */
export function wallDensityOf(closeness: v128): v128 {
  const square = times(closeness, closeness);
  return times(times(square, square), splat(WALL_DENSITY));
}

/** −dΨ/dd times a spacing, in the unit of slopes. */
export function wallSteepnessOf(closeness: v128): v128 {
  const cube = times(times(closeness, closeness), closeness);
  return times(cube, splat((4 * WALL_DENSITY) / (WALL_RANGE * slopeUnit())));
}
