// A curve that is straight between its points and 0 outside them, as a sum of ramps.
import { and, atMost, least, minus, most, plus, splat, TINY, times, zero } from '../math/lanes';

export const MAX_CURVE_POINTS: i32 = 32;

/** From `start` on, for `width`, the curve rises at `slope`. Each number is spread across the lanes. */
@unmanaged
class Ramp {
  start: v128;
  width: v128;
  slope: v128;
}

/** Its ramps follow it in memory. */
@unmanaged
export class Curve {
  /** The distances between which it holds. The least is above 0, where a pull has no direction. */
  least: v128;
  most: v128;
  firstValue: v128;
  rampCount: i32;
}

const RAMPS: usize = (offsetof<Curve>() + 15) & ~15;
const RAMP_BYTES: usize = offsetof<Ramp>();
export const CURVE_BYTES: usize = RAMPS + <usize>MAX_CURVE_POINTS * RAMP_BYTES;

function rampAt(curve: Curve, index: i32): Ramp {
  return changetype<Ramp>(changetype<usize>(curve) + RAMPS + <usize>index * RAMP_BYTES);
}

/** Makes a curve over distance from `count` points, each two f64: a share of `range` and a value. */
export function setCurve(curve: Curve, points: usize, count: i32, range: f64): void {
  memory.fill(changetype<usize>(curve), 0, CURVE_BYTES);
  curve.least = splat(TINY);
  if (!count) return;
  curve.least = most(curve.least, splat(load<f64>(points) * range));
  curve.firstValue = splat(load<f64>(points, 8));
  curve.rampCount = count - 1;
  for (let r = 0; r < count - 1; r++, points += 16) {
    const ramp = rampAt(curve, r);
    const width = Math.max((load<f64>(points, 16) - load<f64>(points)) * range, TINY);
    ramp.start = splat(load<f64>(points) * range);
    ramp.width = splat(width);
    ramp.slope = splat((load<f64>(points, 24) - load<f64>(points, 8)) / width);
  }
  curve.most = splat(load<f64>(points) * range);
}

function riseOf(ramp: Ramp, distance: v128): v128 {
  return times(ramp.slope, least(ramp.width, most(zero(), minus(distance, ramp.start))));
}

/** The curve's value. `ramps` is its count of them or more, and is best a constant. */
export function valueAt(curve: Curve, distance: v128, ramps: i32): v128 {
  const first = rampAt(curve, 0);
  const second = rampAt(curve, 1);
  const along = minus(distance, first.start);
  let value = plus(curve.firstValue, times(first.slope, ramps > 1 ? least(first.width, along) : along));
  if (ramps > 1) value = plus(value, inline.always(riseOf(second, distance)));
  for (let r = 2; ramps > 2 && r < ramps; r++) {
    const ramp = rampAt(curve, r);
    value = plus(value, inline.always(riseOf(ramp, distance)));
  }
  return and(value, and(atMost(curve.least, distance), atMost(distance, curve.most)));
}
