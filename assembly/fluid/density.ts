// ρᵢ = Σⱼ W + Σ_b Ψ, and the slope of each of its terms.
import { TILE } from '../constants';
import {
  and,
  dot,
  get,
  LANES,
  least,
  minus,
  plus,
  put,
  read,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { firstRowOf, indicesAt, ROW_BYTES } from '../neighbours/list';
import { BOUNDARY_BYTES, Boundary, measure, nearSet, nextVector, openMeasure } from './boundary';
import { endOf, fluid, neighbours, rangesAt, SLOPE_BYTES, slopesAt, tileAt } from './fluid';
import { PEAK_WEIGHT, SLOPE_UNIT, steepnessOf, WEIGHT_UNIT, weightOf } from './kernel';
import { ownPairs, rowPairs } from './pairs';

/** Leaves Σⱼ W in `sums`, which starts at the tile's first particle. */
export function sumNeighbours(tile: i32, sums: usize): void {
  const first = tile * TILE;
  const end = endOf(tile);
  const places = fluid.places;
  const rowCounts = neighbours.rowCounts;
  const one = splat(1);
  const row = firstRowOf(neighbours, first);
  const rangeBytes: usize = tileAt(tile).hasRanges ? 16 : 0;
  let indices = indicesAt(neighbours, row);
  let slopes = slopesAt(row);
  let ranges = rangesAt(rangeBytes ? row : -1);
  let i = first;
  do {
    const nearHere = ownPairs(places, i, 0);
    const farHere = ownPairs(places, i, 1);
    let sum = zero();
    const last = indices + <usize>read<i32>(rowCounts, i >> ctz(LANES)) * ROW_BYTES;
    do {
      const near = minus(nearHere, rowPairs(places, indices, 0));
      const far = minus(farHere, rowPairs(places, indices, 1));
      const dx = firsts(near, far);
      const dy = seconds(near, far);
      const perArea = v128.load(ranges);
      const squared = least(one, times(dot(dx, dy, dx, dy), perArea));
      const closeness = minus(one, root(squared));
      const scale = times(inline.always(steepnessOf(closeness, squared)), perArea);
      v128.store(slopes, times(dx, scale));
      v128.store(slopes, times(dy, scale), 16);
      sum = plus(sum, inline.always(weightOf(closeness)));
      ranges += rangeBytes;
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    // The particle counts once, and so far has once for each row that it pads.
    sum = plus(sum, times(minus(one, get(neighbours.padding, i)), splat(PEAK_WEIGHT)));
    put(sums, i - first, times(sum, splat(WEIGHT_UNIT)));
    put(fluid.wallX, i, zero());
    put(fluid.wallY, i, zero());
    i += LANES;
  } while (i < end);
}

/** Adds Σ_b Ψ to `sums` and, unless it is 0, to `rises` what the motion of a pass adds to that. */
export function sumBoundaries(tile: i32, sums: usize, rises: usize): void {
  const first = tile * TILE;
  const seen = openMeasure();
  const own = tileAt(tile);
  for (let next = own.firstBoundary; next < own.endBoundary; next += BOUNDARY_BYTES) {
    const boundary = changetype<Boundary>(next);
    for (
      let k = nextVector(nearSet(boundary), 0);
      k < TILE;
      k = nextVector(nearSet(boundary), k + LANES)
    ) {
      const i = first + k;
      if (!inline.always(measure(seen, boundary, i))) continue;
      put(sums, k, plus(get(sums, k), seen.density));
      put(fluid.wallX, i, plus(get(fluid.wallX, i), seen.slopeX));
      put(fluid.wallY, i, plus(get(fluid.wallY, i), seen.slopeY));
      if (!rises) continue;
      const near = ownPairs(fluid.moves, i, 0);
      const far = ownPairs(fluid.moves, i, 1);
      const dx = minus(times(boundary.velocityX(seen.y), splat(fluid.step)), firsts(near, far));
      const dy = minus(times(boundary.velocityY(seen.x), splat(fluid.step)), seconds(near, far));
      const rise = times(dot(dx, dy, seen.slopeX, seen.slopeY), splat(SLOPE_UNIT));
      put(rises, k, plus(get(rises, k), and(seen.lanes, rise)));
    }
  }
}
