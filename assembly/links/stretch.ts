// One pass leaves links stretched by their load times the substep squared. This measures that, figure
// by figure, so that a heavy chain is not lost among the light links of a cloth.

import {
  and,
  dot,
  fromBits,
  LANES,
  less,
  magnitude,
  minus,
  most,
  mostLane,
  or,
  over,
  plus,
  read,
  root,
  splat,
  sumOfLanes,
  TINY,
  times,
  unless,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { solver } from '../solver-arrays';
import { noteLoad, substeps } from '../substeps';
import {
  constraints,
  detailsOf,
  figureAt,
  LinkDetails,
  LinkVector,
  Spread,
  vectorAt,
} from './constraints';
import { across } from './ends';
import { MEAN_STRETCH, MOST_COASTING_TICKS, PEAK_STRETCH } from './tolerances';

function acrossAny(array: usize, links: LinkVector): v128 {
  const a = links.a;
  const b = links.b;
  if (links.spread === Spread.parallel)
    return inline.always(across(array, links, a, b, Spread.parallel));
  if (links.spread === Spread.paired)
    return inline.always(across(array, links, a, a, Spread.paired));
  return inline.always(across(array, links, a, a, Spread.scattered));
}

function addTo(index: i32, strains: v128, rates: v128, overweights: v128): void {
  const figure = figureAt(index);
  figure.strain += sumOfLanes(strains);
  figure.strainRate += sumOfLanes(rates);
  figure.overweight = Math.max(figure.overweight, mostLane(overweights));
}

/** Sums each figure's strains and their rates. Returns the greatest strain. */
function measure(): f64 {
  const xs = solver.x;
  const ys = solver.y;
  const vxs = solver.vx;
  const vys = solver.vy;
  let peak = zero();
  // The sums for a run of vectors that lie wholly in one figure.
  let current = 0;
  let strains = zero();
  let rates = zero();
  let overweights = zero();
  for (let v = 0; v < constraints.vectorCount; v++) {
    const links = vectorAt(v);
    if (links.bent) continue;
    const details = detailsOf(links);
    const dx = inline.always(acrossAny(xs, links));
    const dy = inline.always(acrossAny(ys, links));
    const vx = inline.always(acrossAny(vxs, links));
    const vy = inline.always(acrossAny(vys, links));
    const length = most(root(dot(dx, dy, dx, dy)), splat(TINY));
    const error = minus(length, links.length);
    let scale = details.strainScale;
    if (!links.rigid) scale = unless(or(details.torn, less(error, details.leastError)), scale);
    const strain = times(magnitude(error), scale);
    // The velocity carried the ends here, so it is along the link as that was halfway through the substep.
    const half = splat(solver.h / 2);
    const opening = dot(minus(dx, times(vx, half)), minus(dy, times(vy, half)), vx, vy);
    const rate = times(over(opening, length), scale);
    peak = most(peak, strain);
    if (bitsOfInts(i32x4.eq(details.figure, i32x4.splat(current))) === (1 << LANES) - 1) {
      strains = plus(strains, strain);
      rates = plus(rates, rate);
      overweights = most(overweights, details.overweight);
      continue;
    }
    addTo(current, strains, rates, overweights);
    strains = rates = overweights = zero();
    for (let lane = 0; lane < LANES; lane++) {
      const mask = fromBits(1 << lane);
      current = read<i32>(changetype<usize>(details) + offsetof<LinkDetails>('figure'), lane);
      addTo(current, and(strain, mask), and(rate, mask), and(details.overweight, mask));
    }
  }
  addTo(current, strains, rates, overweights);
  return mostLane(peak);
}

function bitsOfInts(mask: v128): i32 {
  return i32x4.bitmask(mask) & ((1 << LANES) - 1);
}

/** Call once a tick, after the last substep. */
export function noteStretch(): void {
  if (!constraints.vectorCount || substeps.least === substeps.most) return;
  for (let f = 0; f < constraints.figureCount; f++) {
    const figure = figureAt(f);
    figure.strain = figure.strainRate = figure.overweight = 0;
  }
  noteLoad(measure() / PEAK_STRETCH);
  for (let f = 0; f < constraints.figureCount; f++) {
    const figure = figureAt(f);
    // n links of beads of mass m are a spring of stiffness m / (n·h²). A mass M on it that is
    // moving goes on for about 1/ω = h·√(n·M/m), and the count must rise before it has.
    const coast = Math.min(
      solver.h * Math.sqrt(figure.links * figure.overweight),
      MOST_COASTING_TICKS * world.dt,
    );
    const strain = figure.strain + Math.max(0, figure.strainRate) * coast;
    noteLoad(strain / (figure.links * MEAN_STRETCH));
  }
}
