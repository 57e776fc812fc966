// Pressure holds the particles that line a wall flat against it, where more can join them and none
// can leave. So the wall takes those that are packed too tightly for larger than they are. That
// lifts them out of the row, and like any overlap it leaves no speed.
import { pairs } from '../contacts/contacts';
import {
  and,
  any,
  choose,
  dot,
  get,
  LANES,
  lanesBefore,
  least,
  less,
  minus,
  most,
  or,
  over,
  plus,
  put,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { uniform } from '../math/random';
import { gatherRow, rowFrom } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { fluid, neighbours, rangesAt, slopesAt } from './fluid';

/** Swelling begins at this much slack, the excess that is not squeeze, and is full this much later. */
const CRAMPED: f64 = 0.15;
const RAMP: f64 = 0.1;
/**
 * Only slack beyond this many times the least of the neighbours' counts. A particle with no room to
 * rise into falls back, which drains the squeeze round it, and a deep pool would cave in.
 */
const CONTRAST: f64 = 5;

/**
 * On the shore it begins sooner, to make room for a lining that a solid is squeezing out: at the
 * steepness of a pair 0.77 spacings apart. Not with fewer neighbours than this share of a crowd,
 * as in a wedge, where pairs are that close at rest.
 */
const CLOSE: f64 = 0.008;
const OPEN: f64 = 0.23;

/** Up to doubles the radii of a run of particles, for this tick. */
export function swell(first: i32, end: i32): void {
  for (let i = first; i < end; i += LANES) {
    const slack = get(fluid.slack, i);
    const isShore = lanesBefore(i, solver.touchCount);
    if (!any(or(isShore, less(splat(CRAMPED), slack)))) continue;
    let around = slack;
    let steepest = zero();
    let r = firstRowOf(neighbours, i);
    const last = r + rowCountOf(neighbours, i);
    do {
      const slopeX = v128.load(slopesAt(r));
      const slopeY = v128.load(slopesAt(r), 16);
      steepest = most(steepest, over(dot(slopeX, slopeY, slopeX, slopeY), v128.load(rangesAt(r))));
      around = least(around, gatherRow(fluid.slack, indicesAt(neighbours, r)));
    } while (++r < last);
    const bearable = plus(splat(CRAMPED), times(most(zero(), around), splat(CONTRAST)));
    const cramp = least(splat(1), most(zero(), times(minus(slack, bearable), splat(1 / RAMP))));
    const isOpen = and(isShore, less(splat(OPEN), get(neighbours.crowding, i)));
    const urge = choose(and(isOpen, less(splat(CLOSE), steepest)), splat(1), cramp);
    // One that is next to a solid may be trapped under it, and would jack it up for ever.
    const isTrapped = and(isShore, less(zero(), get(pairs.crowding, i)));
    // Neighbours must rise by different amounts, or they would still be a row.
    const luck = uniform(rowFrom(i), <i32>(<i64>world.tick) * 0x3c6ef372);
    const growth = unless(isTrapped, times(urge, times(luck, luck)));
    put(solver.radius, i, times(get(solver.radius, i), plus(splat(1), growth)));
  }
}
