// The links' kernel. A link measures its error where the substep would end, and pushes along its
// direction where the substep starts, as in SHAKE (Ryckaert and others, 1977). Such an impulse keeps
// angular momentum exactly, and takes no energy from a swing. Only velocities change, since in f32 a
// position would round a soft link's pull away.

import {
  and,
  atMost,
  choose,
  dot,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  or,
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
import {
  constraints,
  detailsOf,
  LinkVector,
  Spread,
  VECTORS_PER_CHUNK,
  vectorAt,
} from './constraints';
import { across, applyImpulse, far, gap, near } from './ends';
import { GENTLE_CORRECTION, VIOLENT_CORRECTION } from './tolerances';

/**
 * Solves a run of vectors. `spread` and `rigid` are constants wherever this is inlined. With `rigid`
 * it takes a short cut that holds for small errors, and stops at a vector that has a large one.
 * Returns where it stopped.
 */
function solveRun(from: usize, end: usize, spread: Spread, rigid: bool): usize {
  const x = constraints.startX;
  const y = constraints.startY;
  const vx = solver.vx;
  const vy = solver.vy;
  const h = splat(solver.h);
  const gentle = splat(GENTLE_CORRECTION);
  const ramp = splat(1 / (VIOLENT_CORRECTION - GENTLE_CORRECTION));
  const shortest = splat(TINY);
  const one = splat(1);
  do {
    const links = changetype<LinkVector>(from);
    const a = links.a;
    const b = spread === Spread.parallel ? links.b : a;
    const lowX = inline.always(near(vx, links, a, spread));
    const highX = inline.always(far(vx, links, b, spread));
    const lowY = inline.always(near(vy, links, a, spread));
    const highY = inline.always(far(vy, links, b, spread));
    const moveX = times(inline.always(gap(lowX, highX, spread)), h);
    const moveY = times(inline.always(gap(lowY, highY, spread)), h);
    let dx = inline.always(across(x, links, a, b, spread));
    let dy = inline.always(across(y, links, a, b, spread));
    const endX = plus(dx, moveX);
    const endY = plus(dy, moveY);
    const squared = dot(endX, endY, endX, endY);
    let strain: v128;
    if (rigid) {
      // To first order this is the error over the length, and it needs no root.
      const rest = times(links.length, links.length);
      strain = over(minus(squared, rest), plus(squared, rest));
      if (!i32x4.all_true(atMost(magnitude(strain), gentle))) break;
    } else {
      const details = detailsOf(links);
      // Ends on one point have no line to part along, and stay.
      const before = most(root(dot(dx, dy, dx, dy)), shortest);
      const after = most(root(squared), shortest);
      const change = minus(after, before);
      const stretch = plus(minus(before, links.length), times(change, details.theta));
      const torn = or(details.torn, less(details.tearLength, after));
      details.torn = torn;
      const idle = or(torn, less(stretch, details.leastError));
      const damped = plus(stretch, times(change, details.gamma));
      let error = unless(idle, most(damped, details.leastError));
      let length = before;
      const correction = magnitude(times(error, details.correction));
      const shorter = least(before, after);
      if (v128.any_true(less(times(shorter, gentle), correction))) {
        const excess = times(minus(over(correction, shorter), gentle), ramp);
        const isSqueezed = less(error, zero());
        const lead = least(choose(isSqueezed, details.theta, one), most(zero(), excess));
        const lag = minus(one, lead);
        // Ends that are about to pass would be pushed on their way, and gain energy. So their span counts as negative.
        const passes = and(isSqueezed, less(dot(dx, dy, endX, endY), zero()));
        const ahead = choose(passes, negate(lead), lead);
        error = minus(error, and(passes, times(plus(after, after), details.theta)));
        dx = dot(dx, endX, lag, ahead);
        dy = dot(dy, endY, lag, ahead);
        length = dot(before, after, lag, lead);
      }
      strain = over(error, length);
    }
    inline.always(applyImpulse(vx, links, a, b, spread, lowX, highX, times(dx, strain)));
    inline.always(applyImpulse(vy, links, a, b, spread, lowY, highY, times(dy, strain)));
    from += offsetof<LinkVector>();
  } while (from < end);
  return from;
}

// Each form has a function of its own. Side by side in one, the optimiser folds them together again.

function solveRigidParallel(from: usize, end: usize): usize {
  return inline.always(solveRun(from, end, Spread.parallel, true));
}

function solveRigidPaired(from: usize, end: usize): usize {
  return inline.always(solveRun(from, end, Spread.paired, true));
}

function solveRigidScattered(from: usize, end: usize): usize {
  return inline.always(solveRun(from, end, Spread.scattered, true));
}

function solveAnyParallel(from: usize, end: usize): usize {
  return inline.always(solveRun(from, end, Spread.parallel, false));
}

function solveAnyPaired(from: usize, end: usize): usize {
  return inline.always(solveRun(from, end, Spread.paired, false));
}

function solveAnyScattered(from: usize, end: usize): usize {
  return inline.always(solveRun(from, end, Spread.scattered, false));
}

function solveRigid(from: usize, end: usize, spread: Spread): usize {
  if (spread === Spread.parallel) return solveRigidParallel(from, end);
  return spread === Spread.paired ? solveRigidPaired(from, end) : solveRigidScattered(from, end);
}

function solveAny(from: usize, end: usize, spread: Spread): usize {
  if (spread === Spread.parallel) return solveAnyParallel(from, end);
  return spread === Spread.paired ? solveAnyPaired(from, end) : solveAnyScattered(from, end);
}

export function solveChunk(chunk: i32): void {
  const first = constraints.first + chunk * VECTORS_PER_CHUNK;
  const end = changetype<usize>(vectorAt(min(first + VECTORS_PER_CHUNK, constraints.end)));
  for (let next = changetype<usize>(vectorAt(first)); next < end; ) {
    const links = changetype<LinkVector>(next);
    const stop = min(end, next + <usize>links.run * offsetof<LinkVector>());
    if (!links.rigid) next = solveAny(next, stop, links.spread);
    else {
      next = solveRigid(next, stop, links.spread);
      if (next < stop) next = solveAny(next, next + offsetof<LinkVector>(), links.spread);
    }
  }
}
