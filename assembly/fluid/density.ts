// ρᵢ = Σⱼ W + Σ_b Ψ, and the slope of each of its terms.
import { TILE } from '../constants';
import {
  and,
  dot,
  get,
  LANES,
  less,
  minus,
  plus,
  put,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import {
  BOUNDARY_BYTES,
  Boundary,
  Form,
  Measure,
  measure,
  nearSet,
  nextVector,
  openMeasure,
} from './boundary';
import { endOf, fluid, neighbours, rangesAt, SLOPE_BYTES, slopesAt, tileAt } from './fluid';
import { closenessOf, PEAK_WEIGHT, SLOPE_UNIT, steepnessOf, WEIGHT_UNIT, weightOf } from './kernel';
import { ownPairs, rowPairs } from './pairs';
import { columnOf, Sum } from './sums';
import { TIP_RANGE } from './tolerances';
import { soften } from './yielding';

/** `hasRanges` and `hasMoments` are constants where this is inlined. */
function sumPairs(tile: i32, sums: usize, hasRanges: bool, hasMoments: bool): void {
  const places = fluid.places;
  const first = tile * TILE;
  const end = endOf(tile);
  const row = firstRowOf(neighbours, first);
  const shared = v128.load(rangesAt(-1));
  let indices = indicesAt(neighbours, row);
  let slopes = slopesAt(row);
  let ranges = rangesAt(row);
  let i = first;
  do {
    const nearHere = ownPairs(places, i, 0);
    const farHere = ownPairs(places, i, 1);
    // The particle counts once, and will once more for each row that it pads.
    let sum = times(minus(splat(1), get(neighbours.padding, i)), splat(PEAK_WEIGHT));
    let xx = zero();
    let yy = zero();
    let xy = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const near = minus(nearHere, rowPairs(places, indices, 0));
      const far = minus(farHere, rowPairs(places, indices, 1));
      const dx = firsts(near, far);
      const dy = seconds(near, far);
      const perArea = hasRanges ? v128.load(ranges) : shared;
      const x = times(dx, perArea);
      const y = times(dy, perArea);
      const closeness = inline.always(closenessOf(dot(dx, dy, x, y)));
      const steepness = inline.always(steepnessOf(closeness));
      const slopeX = times(x, steepness);
      const slopeY = times(y, steepness);
      v128.store(slopes, slopeX);
      v128.store(slopes, slopeY, 16);
      sum = plus(sum, inline.always(weightOf(closeness)));
      if (hasMoments) {
        xx = plus(xx, times(dx, slopeX));
        xy = plus(xy, times(dx, slopeY));
        yy = plus(yy, times(dy, slopeY));
      }
      ranges += 16;
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    const k = i - first;
    put(sums, k, times(sum, splat(WEIGHT_UNIT)));
    put(fluid.wallX, i, zero());
    put(fluid.wallY, i, zero());
    if (hasMoments) {
      put(columnOf(Sum.stretch), k, minus(xx, yy));
      put(columnOf(Sum.skew), k, plus(xy, xy));
      put(columnOf(Sum.trace), k, plus(xx, yy));
      put(columnOf(Sum.bend), k, zero());
    }
    i += LANES;
  } while (i < end);
}

function sumAlike(tile: i32, sums: usize): void {
  inline.always(sumPairs(tile, sums, false, false));
}

function sumUnlike(tile: i32, sums: usize): void {
  inline.always(sumPairs(tile, sums, true, false));
}

function sumAlikeWithMoments(tile: i32, sums: usize): void {
  inline.always(sumPairs(tile, sums, false, true));
}

function sumUnlikeWithMoments(tile: i32, sums: usize): void {
  inline.always(sumPairs(tile, sums, true, true));
}

/** Leaves Σⱼ W in `sums`, which starts at the tile's first particle. A tick's first pass also sums the moments. */
export function sumNeighbours(tile: i32, sums: usize): void {
  const alike = solver.substep ? sumAlike : sumAlikeWithMoments;
  const unlike = solver.substep ? sumUnlike : sumUnlikeWithMoments;
  const sum = tileAt(tile).hasRanges ? unlike : alike;
  sum(tile, sums);
}

function addToSum(sum: Sum, k: i32, value: v128): void {
  put(columnOf(sum), k, plus(get(columnOf(sum), k), value));
}

/** A flat boundary mirrors the particle, and its part of the moment is that of the image. */
function addMoment(seen: Measure, boundary: Boundary, k: i32): void {
  const x = and(seen.lanes, times(seen.distance, seen.nx));
  const y = and(seen.lanes, times(seen.distance, seen.ny));
  addToSum(Sum.stretch, k, minus(times(x, seen.slopeX), times(y, seen.slopeY)));
  addToSum(Sum.skew, k, dot(x, y, seen.slopeY, seen.slopeX));
  if (boundary.form === Form.plane) return;
  const margin = plus(seen.distance, splat(TIP_RANGE * boundary.spacing));
  const isFlat = and(
    less(plus(splat(boundary.start), margin), seen.along),
    less(seen.along, minus(splat(boundary.end), margin)),
  );
  addToSum(Sum.bend, k, boundary.form > Form.joined ? seen.density : unless(isFlat, seen.density));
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
      if (!solver.substep) addMoment(seen, boundary, k);
      else if (boundary.yielding) soften(boundary, i, seen.lanes, seen.distance);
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
