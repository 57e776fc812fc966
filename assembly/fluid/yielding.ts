// A spring as stiff as a pass allows against a wall would overshoot against something light, which gives
// way too. So a particle that comes near a solid or a body has a softer spring for the rest of the tick.
import {
  and,
  any,
  choose,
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
} from '../math/lanes';
import { Boundary } from './boundary';
import { fluid, spacingAt } from './fluid';
import { YIELDING_RANGE, YIELDING_SLOP } from './tolerances';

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
