// The links' kernel. Moves are summed apart from positions, which in f32 would round a soft link's
// pull away.

import {
  dot,
  less,
  minus,
  most,
  or,
  over,
  plus,
  root,
  splat,
  TINY,
  times,
  unless,
} from '../math/lanes';
import { firsts, gatherRow, scatterRow, seconds, zipBack, zipFront } from '../math/rows';
import { solver } from '../solver-arrays';
import {
  detailsOf,
  LinkDetails,
  LinkVector,
  plan,
  Spread,
  VECTORS_PER_CHUNK,
  vectorAt,
} from './plan';

const J: usize = offsetof<LinkDetails>('j');
const K: usize = offsetof<LinkDetails>('k');

/** An array's values at the `a` ends. Of paired links, at the ends of the first half of them. */
function near(array: usize, links: LinkVector, a: usize, spread: Spread): v128 {
  if (spread !== Spread.scattered) return v128.load(array + a);
  return gatherRow(array, changetype<usize>(detailsOf(links)));
}

/** At the far ends or, of paired links, at the ends of the second half. */
function far(array: usize, links: LinkVector, b: usize, spread: Spread): v128 {
  if (spread === Spread.parallel) return v128.load(array + b);
  if (spread === Spread.paired) return v128.load(array + b, 16);
  const indices = changetype<usize>(detailsOf(links));
  const end = gatherRow(array, indices + J);
  return links.bent ? times(plus(end, gatherRow(array, indices + K)), splat(0.5)) : end;
}

/** The value at each link's far end less that at `a`, from those two vectors. */
function gap(low: v128, high: v128, spread: Spread): v128 {
  if (spread === Spread.paired) return minus(seconds(low, high), firsts(low, high));
  return minus(high, low);
}

function across(array: usize, links: LinkVector, a: usize, b: usize, spread: Spread): v128 {
  const low = inline.always(near(array, links, a, spread));
  const high = inline.always(far(array, links, b, spread));
  return inline.always(gap(low, high, spread));
}

function addAt(array: usize, indices: usize, change: v128): void {
  scatterRow(array, indices, plus(gatherRow(array, indices), change));
}

/** Adds to the moves along one axis, which were `low` and `high`, each end's share of `pull`. */
function addShares(
  array: usize,
  links: LinkVector,
  a: usize,
  b: usize,
  spread: Spread,
  low: v128,
  high: v128,
  pull: v128,
  byA: v128,
  byB: v128,
): void {
  if (spread === Spread.parallel) {
    v128.store(array + a, plus(low, byA));
    v128.store(array + b, plus(high, byB));
  } else if (spread === Spread.paired) {
    const front = zipFront(byA, byB);
    const back = zipBack(byA, byB);
    v128.store(array + a, plus(low, front));
    v128.store(array + a, plus(high, back), 16);
  } else {
    const details = detailsOf(links);
    const indices = changetype<usize>(details);
    scatterRow(array, indices, plus(low, byA));
    if (links.bent) {
      addAt(array, indices + J, byB);
      addAt(array, indices + K, times(pull, details.shareC));
    } else scatterRow(array, indices + J, plus(high, byB));
  }
}

/** Solves a run of vectors that have this spread, a constant wherever this is inlined. */
function pullRun(from: usize, end: usize, spread: Spread): void {
  const x = solver.x;
  const y = solver.y;
  const moveX = plan.moveX;
  const moveY = plan.moveY;
  const shortest = splat(TINY);
  do {
    const links = changetype<LinkVector>(from);
    const a = links.a;
    const b = spread === Spread.parallel ? links.b : a;
    const lowX = inline.always(near(moveX, links, a, spread));
    const highX = inline.always(far(moveX, links, b, spread));
    const lowY = inline.always(near(moveY, links, a, spread));
    const highY = inline.always(far(moveY, links, b, spread));
    const movedX = inline.always(gap(lowX, highX, spread));
    const movedY = inline.always(gap(lowY, highY, spread));
    const dx = plus(inline.always(across(x, links, a, b, spread)), movedX);
    const dy = plus(inline.always(across(y, links, a, b, spread)), movedY);
    // Ends on one point have no line to part along, and stay.
    const length = most(root(dot(dx, dy, dx, dy)), shortest);
    let error = minus(length, links.length);
    if (links.limited) {
      const details = detailsOf(links);
      const torn = or(details.torn, less(details.tearLength, length));
      const idle = or(torn, less(error, details.leastPull));
      details.torn = torn;
      if (links.damped) {
        const vx = solver.vx;
        const vy = solver.vy;
        const h = splat(solver.h);
        const alongX = plus(times(inline.always(across(vx, links, a, b, spread)), h), movedX);
        const alongY = plus(times(inline.always(across(vy, links, a, b, spread)), h), movedY);
        error = plus(error, times(over(dot(alongX, alongY, dx, dy), length), details.damping));
      }
      error = unless(idle, most(error, details.leastPull));
    }
    const strain = over(error, length);
    const shareA = times(strain, links.shareA);
    const shareB = times(strain, links.shareB);
    inline.always(
      addShares(
        moveX,
        links,
        a,
        b,
        spread,
        lowX,
        highX,
        times(dx, strain),
        times(dx, shareA),
        times(dx, shareB),
      ),
    );
    inline.always(
      addShares(
        moveY,
        links,
        a,
        b,
        spread,
        lowY,
        highY,
        times(dy, strain),
        times(dy, shareA),
        times(dy, shareB),
      ),
    );
    from += offsetof<LinkVector>();
  } while (from < end);
}

function pullParallel(from: usize, end: usize): void {
  inline.always(pullRun(from, end, Spread.parallel));
}

function pullPaired(from: usize, end: usize): void {
  inline.always(pullRun(from, end, Spread.paired));
}

function pullScattered(from: usize, end: usize): void {
  inline.always(pullRun(from, end, Spread.scattered));
}

export function pullChunk(chunk: i32): void {
  const first = plan.first + chunk * VECTORS_PER_CHUNK;
  const end = changetype<usize>(vectorAt(min(first + VECTORS_PER_CHUNK, plan.end)));
  for (let next = changetype<usize>(vectorAt(first)); next < end; ) {
    const links = changetype<LinkVector>(next);
    const stop = min(end, next + <usize>links.run * offsetof<LinkVector>());
    if (links.spread === Spread.parallel) pullParallel(next, stop);
    else if (links.spread === Spread.paired) pullPaired(next, stop);
    else pullScattered(next, stop);
    next = stop;
  }
}
