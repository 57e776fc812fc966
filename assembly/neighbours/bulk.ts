// Where most of an array's values lie, so that a few far or fast particles size nothing.
import { GOLDEN_SECTION } from '../constants';
import { read } from '../math/lanes';

export const SAMPLES: i32 = 48;
/** One in this many of the samples is left out at each end. */
const TRIMMED: i32 = 24;
/** The whole of a heap or a swarm is about this many times as wide as its bulk. */
export const BULK_MARGIN: f64 = 1.25;

/** The index of the `k`th sample of `count` values. They never fall in step with the rows of a pile. */
export function sampleAt(k: i32, count: i32): i32 {
  const turns = GOLDEN_SECTION * <f64>k;
  return count > SAMPLES ? <i32>((turns - Math.floor(turns)) * <f64>count) : k;
}

/** The low and the high end, as f64x2, of a sample of `count` Reals, at least one, less its extremes. */
export function bulkOf(values: usize, count: i32): v128 {
  // The three least of each value and of its negative.
  let first = f64x2.splat(Infinity);
  let second = first;
  let third = first;
  const samples = min(count, SAMPLES);
  for (let k = 0; k < samples; k++) {
    const value = <f64>read<Real>(values, sampleAt(k, count));
    if (!isFinite(value)) continue;
    const both = f64x2(value, -value);
    third = f64x2.pmin(third, f64x2.pmax(second, both));
    second = f64x2.pmin(second, f64x2.pmax(first, both));
    first = f64x2.pmin(first, both);
  }
  const trimmed = samples / TRIMMED;
  return f64x2.mul(trimmed > 1 ? third : trimmed ? second : first, f64x2(1, -1));
}

export function widthOf(ends: v128): f64 {
  return Math.max(0, f64x2.extract_lane(ends, 1) - f64x2.extract_lane(ends, 0));
}

export function middleOf(ends: v128): f64 {
  const middle = f64x2.extract_lane(ends, 0) / 2 + f64x2.extract_lane(ends, 1) / 2;
  return isFinite(middle) ? middle : 0;
}
