// A curve that is straight between its points and 0 outside them.
import { and, atMost, least, minus, most, plus, splat, TINY, times, zero } from '../math/lanes';

export const MAX_CURVE_POINTS: i32 = 32;

/** From `start` on, for `width`, the curve rises at `slope`. Each number is spread across the lanes. */
@unmanaged
class Ramp {
  start: v128;
  width: v128;
  slope: v128;
}

/** A curve over distance, as a sum of ramps. They follow it in memory, up to `end`. */
@unmanaged
export class Curve {
  /** The distances between which it holds. */
  least: v128;
  most: v128;
  firstValue: v128;
  end: usize;
}

const RAMPS: usize = (offsetof<Curve>() + 15) & ~15;
const RAMP_BYTES: usize = offsetof<Ramp>();
export const CURVE_BYTES: usize = RAMPS + <usize>MAX_CURVE_POINTS * RAMP_BYTES;

/** A point is two f64: a share of the range, and a value. */
export function shareOf(points: usize, index: i32): f64 {
  return load<f64>(points + 16 * <usize>index);
}

export function heightOf(points: usize, index: i32): f64 {
  return load<f64>(points + 16 * <usize>index, 8);
}

/** The distance from a point to the next. */
export function widthAfter(points: usize, index: i32, range: f64): f64 {
  return Math.max((shareOf(points, index + 1) - shareOf(points, index)) * range, TINY);
}

export function setCurve(curve: Curve, points: usize, count: i32, range: f64): void {
  curve.least = splat(count ? shareOf(points, 0) * range : 0);
  curve.most = splat(count ? shareOf(points, count - 1) * range : 0);
  curve.firstValue = splat(count ? heightOf(points, 0) : 0);
  curve.end = changetype<usize>(curve) + RAMPS;
  for (let p = 0; p < count - 1; p++, curve.end += RAMP_BYTES) {
    const ramp = changetype<Ramp>(curve.end);
    const width = widthAfter(points, p, range);
    ramp.start = splat(shareOf(points, p) * range);
    ramp.width = splat(width);
    ramp.slope = splat((heightOf(points, p + 1) - heightOf(points, p)) / width);
  }
}

export function valueAt(curve: Curve, distance: v128): v128 {
  let value = curve.firstValue;
  for (let next = changetype<usize>(curve) + RAMPS; next < curve.end; next += RAMP_BYTES) {
    const ramp = changetype<Ramp>(next);
    const along = least(ramp.width, most(zero(), minus(distance, ramp.start)));
    value = plus(value, times(ramp.slope, along));
  }
  return and(value, and(atMost(curve.least, distance), atMost(distance, curve.most)));
}
