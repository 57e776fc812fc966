// The second half of a pass: each particle sums the pressures of its pairs, and moves.

import { openBatch } from '../batch';
import { TILE } from '../constants';
import {
  and,
  at,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  over,
  plus,
  put,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { uniform } from '../math/random';
import { gatherRow, rowFrom } from '../math/rows';
import { kickTile, shift } from '../moves';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { fluid, KERNEL_REACH, neighbours, SLOPE_BYTES, slopesAt } from './fluid';
import { swell } from './lining';
import { addStresses } from './skew';

/** A push is at most a radius. One from this much excess comes with a shake of this many radii. */
const SHAKEN: f64 = 0.1;
const SHAKE: f64 = 0.01;

/** Kicks a run of particles by two arrays of forces, each a mass times its move in a pass. */
export function kickByForces(first: i32, end: i32, xs: usize, ys: usize): void {
  const inverseMass = at<Real>(solver.inverseMass, first);
  const share = splat(fluid.share);
  let i = 0;
  do {
    const give = times(get(inverseMass, i), share);
    put(xs, i, unlessNaN(times(get(xs, i), give)));
    put(ys, i, unlessNaN(times(get(ys, i), give)));
    i += LANES;
  } while (i < end - first);
  kickTile(first, end - first, xs, ys);
}

/** Lanes that are not fluid share vectors with those that are, and must come to no harm. */
function unlessNaN(value: v128): v128 {
  return and(value, v128.eq<Real>(value, value));
}

function applyPush(i: i32, x: v128, y: v128): void {
  const radius = times(get(fluid.reach, i), splat(1 / KERNEL_REACH));
  const give = least(get(solver.inverseMass, i), over(radius, root(dot(x, y, x, y))));
  // Particles on one point have no line to part along.
  const jammed = less(splat(SHAKEN), get(fluid.slack, i));
  const shake = and(and(jammed, less(zero(), give)), times(radius, splat(SHAKE)));
  const ints = rowFrom(i);
  const shakeX = minus(uniform(ints, solver.substep << 24), splat(0.5));
  const shakeY = minus(uniform(ints, ~solver.substep << 24), splat(0.5));
  shift(i, unlessNaN(dot(x, shakeX, give, shake)), unlessNaN(dot(y, shakeY, give, shake)));
}

function sumPairs(first: i32, end: i32, values: usize, xs: usize, ys: usize): void {
  let i = first;
  let indices = indicesAt(neighbours, firstRowOf(neighbours, i));
  let slopes = slopesAt(firstRowOf(neighbours, i));
  do {
    const own = get(values, i);
    let x = zero();
    let y = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const both = plus(own, gatherRow(values, indices));
      x = plus(x, times(both, v128.load(slopes)));
      y = plus(y, times(both, v128.load(slopes, 16)));
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    put(xs, i - first, x);
    put(ys, i - first, y);
    i += LANES;
  } while (i < end);
}

export function pressTile(tile: i32): void {
  const first = tile * TILE;
  const end = min(first + TILE, neighbours.count);
  const batch = openBatch(TILE);
  const xs = batch.ax;
  const ys = batch.ay;
  sumPairs(first, end, fluid.pressure, xs, ys);
  addStresses(first, min(end, solver.touchCount), xs, ys);
  kickByForces(first, end, xs, ys);
  if (!solver.substep) swell(first, end);
  if (!fluid.pushes) return;
  sumPairs(first, end, fluid.push, xs, ys);
  for (let i = first; i < end; i += LANES) applyPush(i, get(xs, i - first), get(ys, i - first));
}
