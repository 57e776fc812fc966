// One pass leaves links stretched by their load times the substep squared. This measures that, figure
// by figure, so that a heavy chain is not lost among the light links of a cloth.

import {
  and,
  between,
  bitsOf,
  dot,
  fromBits,
  LANES,
  less,
  magnitude,
  minus,
  most,
  mostLane,
  or,
  plus,
  read,
  realAt,
  root,
  splat,
  sumOfLanes,
  times,
  unless,
  zero,
} from '../math/lanes';
import { gravityStrength } from '../memory/world';
import { solver } from '../solver-arrays';
import { noteLoad, substeps } from '../substeps';
import { constraints, detailsOf, figureAt, LinkDetails, vectorAt } from './constraints';
import { acrossAny } from './ends';
import { Link } from './link';
import { MEAN_STRETCH, PEAK_STRETCH, SWING_STRETCH, TAUT } from './tolerances';

/** A mass that swings from level with its pivot pulls with three times its weight at the bottom. */
const SWING_WEIGHTS: f64 = 3;

function addTo(index: i32, strains: v128, sags: v128): void {
  const figure = figureAt(index);
  figure.strain += sumOfLanes(strains);
  figure.sag = max(figure.sag, <f32>mostLane(sags));
}

/** Notes how fast the pinned or heavier end of a link goes round the rest of its figure. */
function noteAnchor(link: Link): void {
  const figure = figureAt(link.figure);
  const isFirst = realAt(solver.inverseMass, link.i) < realAt(solver.inverseMass, link.j);
  const end = isFirst ? link.i : link.j;
  if (figure.anchor < 0) figure.anchor = end;
  const vx = between(solver.vx, end, figure.anchor);
  const vy = between(solver.vy, end, figure.anchor);
  const whirl = <f32>((vx * vx + vy * vy) / (link.length * figure.links));
  if (link.length > 0 && whirl > figure.whirl) figure.whirl = whirl;
}

/** Fills in the figures, and returns the greatest strain of any link. */
function measure(): f64 {
  const xs = solver.x;
  const ys = solver.y;
  let peak = zero();
  // For a run of vectors that lie wholly in one figure.
  let current = 0;
  let strains = zero();
  let sags = zero();
  for (let v = 0; v < constraints.vectorCount; v++) {
    const links = vectorAt(v);
    if (links.bent) continue;
    const details = detailsOf(links);
    const dx = inline.always(acrossAny(xs, links));
    const dy = inline.always(acrossAny(ys, links));
    const error = minus(root(dot(dx, dy, dx, dy)), links.length);
    let strain = times(magnitude(error), details.strainScale);
    if (!links.rigid) strain = unless(or(details.torn, less(error, details.leastError)), strain);
    const sag = times(details.overweight, details.strainScale);
    peak = most(peak, strain);
    for (let bits = bitsOf(less(splat(0.5), magnitude(details.overweight))); bits; bits &= bits - 1)
      noteAnchor(read<Link>(changetype<usize>(details) + offsetof<LinkDetails>('link'), ctz(bits)));
    const others = i32x4.bitmask(i32x4.ne(details.figure, i32x4.splat(current)));
    if (!(others & ((1 << LANES) - 1))) {
      strains = plus(strains, strain);
      sags = most(sags, sag);
      continue;
    }
    addTo(current, strains, sags);
    strains = sags = zero();
    for (let lane = 0; lane < LANES; lane++) {
      const mask = fromBits(1 << lane);
      current = read<i32>(changetype<usize>(details) + offsetof<LinkDetails>('figure'), lane);
      addTo(current, and(strain, mask), and(sag, mask));
    }
  }
  addTo(current, strains, sags);
  return mostLane(peak);
}

/** Call once a tick, after the last substep. */
export function noteStretch(): void {
  if (!constraints.vectorCount || substeps.least === substeps.most) return;
  for (let f = 0; f < constraints.figureCount; f++) {
    const figure = figureAt(f);
    figure.strain = figure.sag = figure.whirl = 0;
    figure.anchor = -1;
  }
  noteLoad(measure() / PEAK_STRETCH);
  for (let f = 0; f < constraints.figureCount; f++) {
    const figure = figureAt(f);
    const strain = figure.strain / figure.links;
    noteLoad(strain / MEAN_STRETCH);
    // A heavy mass that has begun to fall is hard to stop. So once it pulls at all, the count goes
    // straight to what its hardest swing will need, and does not fall below that while it is slack.
    const swing =
      max<f64>(SWING_WEIGHTS * gravityStrength(), figure.whirl) * figure.sag * solver.h * solver.h;
    const isTaut = strain > TAUT * Math.min(swing, MEAN_STRETCH);
    noteLoad(isTaut ? swing / SWING_STRETCH : Math.min(swing / SWING_STRETCH, 1));
  }
}
