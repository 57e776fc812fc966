// A spring as stiff as a pass allows against a wall would overshoot against something light, which gives
// way too, or where all its neighbours lie on one side. So such a particle has a softer spring for the rest of the tick.
import {
  and,
  any,
  choose,
  dot,
  get,
  least,
  less,
  minus,
  most,
  over,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { Boundary } from './boundary';
import { fluid, neighbours, ofFluid, slopesAt, spacingAt } from './fluid';
import { SLOPE_UNIT } from './kernel';
import { LOOSE_SOFTENING, SOFT_FIRMNESS, YIELDING_RANGE, YIELDING_SLOP } from './tolerances';

/** The stiffness of each spring of the vector at `i`, as a share of that of one which nothing softens. */
export function firmnessAt(i: i32): v128 {
  const whole = times(get(ofFluid(solver.mass), i), times(spacingAt(i), spacingAt(i)));
  const share = over(get(fluid.inertia, i), whole);
  // Rounding alone leaves it exactly 1.
  return choose(less(share, splat(0.9999)), share, splat(1));
}

/** The same of the springs that something very light has softened, and 1 of the rest. */
export function softFirmnessAt(i: i32): v128 {
  if (!fluid.meetsMovable) return splat(1);
  const firmness = firmnessAt(i);
  const isSoft = and(less(zero(), get(fluid.yielding, i)), less(firmness, splat(SOFT_FIRMNESS)));
  return choose(isSoft, firmness, splat(1));
}

/** Notes that some lanes of the vector at `i` come this near a boundary that can move, in spacings. */
export function noteYielding(boundary: Boundary, i: i32, lanes: v128, distance: v128): void {
  const nearness = least(splat(1), times(minus(splat(YIELDING_RANGE), distance), splat(2)));
  const yielding = and(lanes, over(times(nearness, splat(boundary.yielding)), spacingAt(i)));
  put(fluid.yielding, i, most(get(fluid.yielding, i), yielding));
}

/** The same in a pass, for those that have come nearer than the search foresaw, as after a bounce. */
export function soften(boundary: Boundary, i: i32, lanes: v128, distance: v128): void {
  const spacing = spacingAt(i);
  const before = get(fluid.yielding, i);
  noteYielding(boundary, i, lanes, plus(over(distance, spacing), splat(YIELDING_SLOP)));
  const isSofter = less(before, get(fluid.yielding, i));
  if (!any(isSofter)) return;
  const inertia = get(fluid.inertia, i);
  const added = over(minus(get(fluid.yielding, i), before), times(spacing, spacing));
  put(
    fluid.inertia,
    i,
    choose(isSofter, over(inertia, plus(splat(1), times(inertia, added))), inertia),
  );
}

/** In bulk, the slopes of a particle's density cancel. Among a few drops, or in a corner, they add up. */
export function softenLoose(i: i32, lanes: v128): void {
  let x = get(fluid.wallX, i);
  let y = get(fluid.wallY, i);
  for (let r = firstRowOf(neighbours, i), last = r + rowCountOf(neighbours, i); r < last; r++) {
    x = plus(x, v128.load(slopesAt(r)));
    y = plus(y, v128.load(slopesAt(r), 16));
  }
  const area = times(spacingAt(i), spacingAt(i));
  const lopsidedness = times(
    times(dot(x, y, x, y), area),
    splat(LOOSE_SOFTENING * SLOPE_UNIT * SLOPE_UNIT),
  );
  const softer = over(times(get(ofFluid(solver.mass), i), area), plus(splat(1), lopsidedness));
  const inertia = get(fluid.inertia, i);
  put(fluid.inertia, i, choose(and(lanes, less(softer, inertia)), softer, inertia));
}
