// Removes the misfit of links (misfit.ts) by moving positions alone, as split impulses do for overlap.
// Each link aims at its span less its misfit, so the error that its load gives it stays as it is.

import {
  and,
  any,
  dot,
  less,
  minus,
  most,
  over,
  plus,
  root,
  splat,
  TINY,
  times,
  unless,
  zero,
} from '../math/lanes';
import { solver } from '../solver-arrays';
import { constraints, detailsOf, LinkVector, Spread, vectorAt } from './constraints';
import { across, applyImpulse, far, near } from './ends';
import { PROJECTION_PASSES } from './tolerances';

/** From the first end of each link to its far end, along one axis. Every vector lists its indices. */
function acrossAny(array: usize, links: LinkVector): v128 {
  return inline.always(across(array, links, 0, 0, Spread.scattered));
}

function projectedLanes(links: LinkVector): v128 {
  return less(zero(), detailsOf(links).projected);
}

function forEachProjected(visit: (links: LinkVector) => void): void {
  for (let v = 0; v < constraints.vectorCount; v++)
    if (any(projectedLanes(vectorAt(v)))) visit(vectorAt(v));
}

function lengthsOf(dx: v128, dy: v128): v128 {
  return root(dot(dx, dy, dx, dy));
}

function spansOf(xs: usize, ys: usize, links: LinkVector): v128 {
  return lengthsOf(acrossAny(xs, links), acrossAny(ys, links));
}

/** A string has none while it is loose, and nor has a link whose particle has just been lost. */
function setMisfits(links: LinkVector, misfits: v128): void {
  const details = detailsOf(links);
  const isSound = less(misfits, splat(Infinity));
  const kept = and(and(projectedLanes(links), isSound), most(misfits, details.leastError));
  links.length = plus(links.length, minus(kept, details.misfit));
  details.misfit = kept;
}

/** Adds to the misfits what the last substep did to the spans beyond what its last velocities explain. */
function absorbJumps(links: LinkVector, xs: usize, ys: usize, vxs: usize, vys: usize): void {
  const details = detailsOf(links);
  const h = splat(solver.h);
  const dx = minus(acrossAny(xs, links), times(acrossAny(vxs, links), h));
  const dy = minus(acrossAny(ys, links), times(acrossAny(vys, links), h));
  // A loose string first takes up its slack.
  const span = most(details.span, plus(links.length, details.leastError));
  setMisfits(links, plus(details.misfit, minus(lengthsOf(dx, dy), span)));
}

/** Call after the tick's last substep. */
export function absorbLastJumps(): void {
  forEachProjected((links: LinkVector): void =>
    absorbJumps(links, solver.x, solver.y, solver.vx, solver.vy),
  );
}

/** Leaves in `span` what each link aims at. */
function prepare(links: LinkVector): void {
  const details = detailsOf(links);
  if (solver.substep) absorbJumps(links, solver.fromX, solver.fromY, solver.oldVx, solver.oldVy);
  const span = most(
    spansOf(solver.fromX, solver.fromY, links),
    plus(links.length, details.leastError),
  );
  details.span = minus(span, details.misfit);
}

function solve(links: LinkVector): void {
  const details = detailsOf(links);
  const lowX = near(solver.x, links, 0, Spread.scattered);
  const highX = far(solver.x, links, 0, Spread.scattered);
  const lowY = near(solver.y, links, 0, Spread.scattered);
  const highY = far(solver.y, links, 0, Spread.scattered);
  const dx = minus(highX, lowX);
  const dy = minus(highY, lowY);
  const span = most(lengthsOf(dx, dy), splat(TINY));
  const error = most(minus(span, details.span), details.leastError);
  const acts = and(unless(details.torn, projectedLanes(links)), less(span, splat(Infinity)));
  const move = times(error, splat(solver.h));
  const x = and(acts, times(over(dx, span), move));
  const y = and(acts, times(over(dy, span), move));
  applyImpulse(solver.x, links, 0, 0, Spread.scattered, lowX, highX, x);
  applyImpulse(solver.y, links, 0, 0, Spread.scattered, lowY, highY, y);
}

function finish(links: LinkVector): void {
  const span = spansOf(solver.x, solver.y, links);
  setMisfits(links, minus(span, detailsOf(links).span));
  detailsOf(links).span = span;
}

/** Call in each substep while `constraints.projects`, when `solver.x` holds the points that it starts from. */
export function projectLinks(): void {
  forEachProjected(prepare);
  for (let pass = 0; pass < PROJECTION_PASSES; pass++) forEachProjected(solve);
  forEachProjected(finish);
}
