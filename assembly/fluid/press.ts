// The second half of a pass: each particle sums the pressures of its pairs, and moves.
import { TILE } from '../constants';
import { kick, shift } from '../contacts/move';
import {
  and,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { uniform } from '../math/random';
import { gatherRow } from '../neighbours/gather';
import { lanesBefore } from '../neighbours/grid';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
import { fluid, neighbours, SLOPE_BYTES, slopesAt } from './fluid';

/** A push is at most a radius. One from this much excess comes with a shake of this many radii. */
const SHAKEN: f64 = 0.15;
const SHAKE: f64 = 0.1;

/** Kicks the vector at `i` by a force, given as mass times the move that it makes in a pass. */
export function applyForce(i: i32, x: v128, y: v128): void {
  const listed = lanesBefore(i, neighbours.count);
  const give = times(get(solver.inverseMass, i), splat(fluid.share));
  const dx = and(times(x, give), listed);
  const dy = and(times(y, give), listed);
  kick(i, dx, dy);
  shift(i, dx, dy);
}

function applyPush(i: i32, x: v128, y: v128): void {
  const radius = get(solver.radius, i);
  const give = least(get(solver.inverseMass, i), over(radius, root(dot(x, y, x, y))));
  // Particles on one point have no line to part along.
  const jammed = less(splat(SHAKEN), minus(get(fluid.excess, i), get(fluid.squeeze, i)));
  const shake = and(and(jammed, less(zero(), give)), times(radius, splat(SHAKE)));
  const ints = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
  const shakeX = minus(uniform(ints, solver.substep << 24), splat(0.5));
  const shakeY = minus(uniform(ints, ~solver.substep << 24), splat(0.5));
  const listed = lanesBefore(i, neighbours.count);
  shift(i, and(dot(x, shakeX, give, shake), listed), and(dot(y, shakeY, give, shake), listed));
}

function sumPairs(tile: i32, pushes: bool): void {
  const values = pushes ? fluid.push : fluid.pressure;
  let i = tile * TILE;
  const end = min(i + TILE, neighbours.count);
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
    if (pushes) applyPush(i, x, y);
    else applyForce(i, x, y);
    i += LANES;
  } while (i < end);
}

export function pressTile(tile: i32): void {
  sumPairs(tile, false);
  if (fluid.pushes) sumPairs(tile, true);
}
