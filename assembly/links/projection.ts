// Removes the misfit of links (misfit.ts) by moving positions alone, as split impulses do for overlap.
// Each link aims at its span less its misfit, so the error that its load gives it stays as it is.

import {
  and,
  any,
  dot,
  less,
  magnitude,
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
import { world } from '../memory/world';
import { solver } from '../solver-arrays';
import { constraints, detailsOf, LinkVector, Spread, vectorAt } from './constraints';
import { acrossAny, applyImpulse, far, near } from './ends';
import { PROJECTION_PASSES } from './tolerances';

function projectedLanes(links: LinkVector): v128 {
  return less(zero(), detailsOf(links).mostStretch);
}

function forEachProjected(visit: (links: LinkVector) => void): void {
  for (let v = 0; v < constraints.vectorCount; v++)
    if (any(projectedLanes(vectorAt(v)))) visit(vectorAt(v));
}

function lengthsOf(dx: v128, dy: v128): v128 {
  return root(dot(dx, dy, dx, dy));
}

/** The span, but for a string no less than its length. */
function tautSpanOf(links: LinkVector): v128 {
  return most(detailsOf(links).span, plus(links.length, detailsOf(links).leastError));
}

/** Counts the change since the last span as misfit. A string has none until it is taut. */
function absorb(links: LinkVector, span: v128): void {
  const details = detailsOf(links);
  const misfit = plus(details.misfit, minus(span, tautSpanOf(links)));
  // A link's particle may have just been lost.
  const isSound = and(projectedLanes(links), less(misfit, splat(Infinity)));
  // Held at less than no length, its ends would be pulled through each other for ever.
  const least = most(details.leastError, minus(details.misfit, links.length));
  const kept = and(isSound, most(misfit, least));
  links.length = plus(links.length, minus(kept, details.misfit));
  details.misfit = kept;
  details.span = span;
}

/** Absorbs what a substep did to the spans beyond what its last velocities explain. */
function absorbSubstep(links: LinkVector, xs: usize, ys: usize, vxs: usize, vys: usize): void {
  const h = splat(solver.h);
  const x = acrossAny(xs, links);
  const y = acrossAny(ys, links);
  const startX = minus(x, times(acrossAny(vxs, links), h));
  absorb(links, lengthsOf(startX, minus(y, times(acrossAny(vys, links), h))));
  detailsOf(links).span = lengthsOf(x, y);
}

/** Call as each substep ends. By then the next has begun, if there is one. */
export function absorbJumps(): void {
  forEachProjected((links: LinkVector): void => {
    if (solver.substep + 1 === world.substeps)
      absorbSubstep(links, solver.x, solver.y, solver.vx, solver.vy);
    else absorbSubstep(links, solver.fromX, solver.fromY, solver.oldVx, solver.oldVy);
  });
}

/** Call before the links are solved, when `solver.x` holds the points that contacts leave them to start from. */
export function absorbShifts(): void {
  forEachProjected((links: LinkVector): void => {
    absorb(links, lengthsOf(acrossAny(solver.x, links), acrossAny(solver.y, links)));
  });
}

/**
 * The misfit, unless the link is already strained that way. Against something that will not give, moves
 * that its load undid would turn all of it into tension.
 */
function removableOf(links: LinkVector): v128 {
  const details = detailsOf(links);
  const misfit = details.misfit;
  const strain = times(minus(details.span, links.length), misfit);
  return unless(less(times(details.mostStretch, magnitude(misfit)), strain), misfit);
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
  const goal = minus(tautSpanOf(links), removableOf(links));
  const error = most(minus(span, goal), details.leastError);
  const acts = and(unless(details.torn, projectedLanes(links)), less(span, splat(Infinity)));
  const move = times(error, splat(solver.h));
  const x = and(acts, times(over(dx, span), move));
  const y = and(acts, times(over(dy, span), move));
  applyImpulse(solver.x, links, 0, 0, Spread.scattered, lowX, highX, x);
  applyImpulse(solver.y, links, 0, 0, Spread.scattered, lowY, highY, y);
}

/**
 * Call after the links are solved in the tick's last substep, so that they pushed along their true
 * directions. What colliders and bodies leave of these moves is absorbed as any other jump.
 */
export function projectLinks(): void {
  for (let pass = 0; pass < PROJECTION_PASSES; pass++) forEachProjected(solve);
}
