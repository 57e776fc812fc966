// A jump, as out of a collider that a rope was spawned in, changes the span of a link though no force has
// acted. Solved as an error, it would become a speed: the jump over one substep. So a link with no
// compliance counts that change, its misfit, as length, until projection.ts has removed it. One
// that cannot be removed, as in a rope that was threaded through a body, stays and has no force.

import { Batch } from '../batch';
import { HAS_SOLVER, TILE } from '../constants';
import { clampTo } from '../math/clamp';
import {
  and,
  bitsOf,
  get,
  LANES,
  laneOf,
  less,
  liveLanes,
  magnitude,
  minus,
  plus,
  read,
  realAt,
  splat,
  TINY,
  times,
} from '../math/lanes';
import { lengthOf } from '../math/length';
import { gravityStrength } from '../memory/world';
import { Group } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { forEachLinkOf } from './adjacency';
import {
  constraints,
  detailOf,
  figureAt,
  forEachSolvedLink,
  LinkDetails,
  setDetail,
} from './constraints';
import { setCreep } from './creep';
import { Link, spanOf, startingSpanOf } from './link';
import { LEAST_JUMP, PROJECTED_STRETCH } from './tolerances';

/** The argument of a visit to a particle's links. Each thread has its own. */
let change: f64 = 0;

/** A spring's stretch is real energy, and a body is drawn in by a limited pull: see coupling/pull.ts. */
function canMisfit(link: Link): bool {
  return link.compliance === 0 && max(link.i, max(link.j, link.k)) < solver.firstRider;
}

function matters(link: Link, misfit: f64): bool {
  return abs(misfit) > LEAST_JUMP * max(link.length, realAt(solver.radius, link.i));
}

/** Has the next tick prepare the links, as it would after a restore. */
function prepareAfresh(): void {
  constraints.h = 0;
}

/** Call before a teleport with a `sign` of −1, and after it with 1. */
export function addSpans(group: Group, slot: i32, sign: i32): void {
  if (!HAS_SOLVER || !group.linkHeads) return;
  change = sign;
  forEachLinkOf(group, slot, (link: Link): void => {
    const misfit = link.misfit + change * spanOf(link);
    link.misfit = abs(misfit) < 1e300 ? misfit : 0;
    prepareAfresh();
  });
}

/** Call as a particle joins or leaves a body. What its links gave way by, under the old mass or limit, is no stretch now. */
export function renewLinks(group: Group, slot: i32): void {
  if (!group.linkHeads) return;
  forEachLinkOf(group, slot, (link: Link): void => {
    link.substeps = 0;
  });
  prepareAfresh();
}

/** Call as a link is prepared. A new one takes its whole error as misfit, and none has more than that. */
export function limitMisfit(link: Link): void {
  if (link.substeps && !link.misfit) return;
  let error = spanOf(link) - link.length - link.creep;
  if (!(canMisfit(link) && abs(error) < 1e300) || (link.slack && error < 0)) error = 0;
  if (!link.substeps) link.misfit = matters(link, error) ? error : 0;
  link.misfit = clampTo(link.misfit, error);
  if (link.misfit) noteMisfit(link);
}

/** Threads that race here write the same values. */
function noteMisfit(link: Link): void {
  const figure = figureAt(link.figure);
  if (!figure.misfits) figure.misfits = constraints.hasNewMisfit = true;
}

function speedOf(vxs: usize, vys: usize, k: i32): v128 {
  return plus(magnitude(get(vxs, k)), magnitude(get(vys, k)));
}

/** Notes how far the particles of the solver's vector at `first` have been moved with no speed. */
export function noteJumps(first: i32, jumps: v128): void {
  const mayMatter = less(times(get(solver.radius, first), splat(LEAST_JUMP)), jumps);
  for (let bits = bitsOf(mayMatter); bits; bits &= bits - 1) {
    const i = first + ctz(bits);
    change = laneOf(jumps, ctz(bits));
    forEachLinkOf(groupOf(i), read<i32>(solver.slots, i), (link: Link): void => {
      if (link.awake && canMisfit(link) && matters(link, change)) noteMisfit(link);
    });
  }
}

/** Call in the tick's first substep, after each stage that moves particles out of an overlap. */
export function findJumps(batch: Batch, tile: i32): void {
  const first = tile * TILE;
  const count = min(batch.count, solver.firstRider - first);
  const time = splat(2 * solver.h);
  for (let k = 0; k < count; k += LANES) {
    const moveX = magnitude(minus(get(batch.x, k), get(batch.fromX, k)));
    const move = plus(moveX, magnitude(minus(get(batch.y, k), get(batch.fromY, k))));
    const speed = plus(speedOf(batch.oldVx, batch.oldVy, k), speedOf(batch.vx, batch.vy, k));
    noteJumps(first + k, and(minus(move, times(speed, time)), liveLanes(batch.alive, k)));
  }
}

function enterProjection(link: Link): void {
  if (!figureAt(link.figure).misfits || !canMisfit(link)) return;
  if (detailOf(link, offsetof<LinkDetails>('mostStretch'))) return;
  setDetail(link, offsetof<LinkDetails>('mostStretch'), max(PROJECTED_STRETCH * link.length, TINY));
  setDetail(link, offsetof<LinkDetails>('misfit'), link.misfit);
  setDetail(
    link,
    offsetof<LinkDetails>('span'),
    solver.substep ? startingSpanOf(link) : spanOf(link),
  );
}

/** Projects the figures that have a misfit for the rest of the tick. Call before it, and after noting jumps. */
export function beginProjection(): void {
  if (!constraints.hasNewMisfit) return;
  constraints.hasNewMisfit = false;
  constraints.projects = true;
  constraints.startX = solver.x;
  constraints.startY = solver.y;
  forEachSolvedLink(enterProjection);
}

/** The size of the forces' impulse on the solver's particle `i`. A body's weight is not among them. */
function loadOn(i: i32): f64 {
  const inverseMass = realAt(solver.inverseMass, i);
  const x = realAt(solver.vx, i) - realAt(solver.oldVx, i);
  const y = realAt(solver.vy, i) - realAt(solver.oldVy, i);
  const gain = i < solver.firstRider ? lengthOf(x, y) : gravityStrength() * solver.h;
  return inverseMass > 0 ? gain / inverseMass : 0;
}

function addLoad(link: Link): void {
  if (figureAt(link.figure).misfits)
    figureAt(link.figure).load += <f32>(loadOn(link.i) + loadOn(link.j));
}

function allowForLoad(link: Link): void {
  const allowed = detailOf(link, offsetof<LinkDetails>('mostStretch'));
  const inverseMass = realAt(solver.inverseMass, link.i) + realAt(solver.inverseMass, link.j);
  const stretch = figureAt(link.figure).load * inverseMass * solver.h;
  if (allowed > 0 && stretch > allowed)
    setDetail(link, offsetof<LinkDetails>('mostStretch'), stretch);
}

/**
 * A link that is stretched by no more than the forces on its figure explain is not stuck, but only loaded.
 * Call once the tick's first substep has applied them.
 */
export function allowForLoads(): void {
  if (!constraints.projects) return;
  for (let f = 0; f < constraints.figureCount; f++) figureAt(f).load = 0;
  forEachSolvedLink(addLoad);
  forEachSolvedLink(allowForLoad);
}

function storeMisfit(link: Link): void {
  if (!detailOf(link, offsetof<LinkDetails>('mostStretch'))) return;
  link.misfit = detailOf(link, offsetof<LinkDetails>('misfit'));
  if (matters(link, link.misfit)) figureAt(link.figure).misfits = true;
}

function leaveProjection(link: Link): void {
  if (!link.misfit || figureAt(link.figure).misfits) return;
  setCreep(link, link.creep + link.misfit);
  link.misfit = 0;
}

function clearFigures(): void {
  for (let f = 0; f < constraints.figureCount; f++) figureAt(f).misfits = false;
}

/** Call once a tick, after the last substep. */
export function endProjection(): void {
  if (!constraints.projects) return;
  clearFigures();
  forEachSolvedLink(storeMisfit);
  forEachSolvedLink(leaveProjection);
  clearFigures();
  constraints.projects = false;
  prepareAfresh();
}
