// The links' kernel. Moves are summed apart from positions, which in f32 would round a soft link's
// pull away.
import {
  dot,
  IS_F32,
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
import { firsts, gatherRow, scatterRow, seconds } from '../neighbours/gather';
import { solver } from '../solver/solver';
import { detailsOf, LinkDetails, Links, plan, Spread, VECTORS_PER_CHUNK, vectorAt } from './plan';

const J: usize = offsetof<LinkDetails>('j');
const K: usize = offsetof<LinkDetails>('k');

function gatherAcross(array: usize, links: Links): v128 {
  const indices = changetype<usize>(detailsOf(links));
  const a = gatherRow(array, indices);
  const toB = minus(gatherRow(array, indices + J), a);
  if (!links.bent) return toB;
  return times(plus(toB, minus(gatherRow(array, indices + K), a)), splat(0.5));
}

function addAt(array: usize, indices: usize, change: v128): void {
  scatterRow(array, indices, plus(gatherRow(array, indices), change));
}

function scatterPull(array: usize, links: Links, pull: v128): void {
  const details = detailsOf(links);
  const indices = changetype<usize>(details);
  addAt(array, indices, times(pull, links.shareA));
  addAt(array, indices + J, times(pull, links.shareB));
  if (links.bent) addAt(array, indices + K, times(pull, details.shareC));
}

/** An array's value at each link's far end, less that at `a`. */
function across(array: usize, links: Links, a: usize, b: usize, spread: Spread): v128 {
  if (spread === Spread.parallel) return minus(v128.load(array + b), v128.load(array + a));
  if (spread !== Spread.paired) return gatherAcross(array, links);
  const low = v128.load(array + a);
  const high = v128.load(array + a, 16);
  return minus(seconds(low, high), firsts(low, high));
}

/** Draws the ends together along one axis, each by its share of `pull`. */
function draw(array: usize, links: Links, a: usize, b: usize, spread: Spread, pull: v128): void {
  const byA = times(pull, links.shareA);
  const byB = times(pull, links.shareB);
  if (spread === Spread.parallel) {
    v128.store(array + a, plus(v128.load(array + a), byA));
    v128.store(array + b, plus(v128.load(array + b), byB));
  } else if (spread === Spread.paired) {
    const low = IS_F32 ? v128.shuffle<i32>(byA, byB, 0, 4, 1, 5) : firsts(byA, byB);
    const high = IS_F32 ? v128.shuffle<i32>(byA, byB, 2, 6, 3, 7) : seconds(byA, byB);
    v128.store(array + a, plus(v128.load(array + a), low));
    v128.store(array + a, plus(v128.load(array + a, 16), high), 16);
  } else scatterPull(array, links, pull);
}

/** How far the ends move apart in this substep along one axis, were it not for links. */
function parting(velocities: usize, links: Links, a: usize, b: usize, spread: Spread): v128 {
  return times(inline.always(across(velocities, links, a, b, spread)), splat(solver.h));
}

/** Solves vectors for as long as they have this spread, a constant wherever this is inlined. */
function pullRun(from: usize, end: usize, spread: Spread): usize {
  const x = solver.x;
  const y = solver.y;
  const moveX = plan.moveX;
  const moveY = plan.moveY;
  const shortest = splat(TINY);
  do {
    const links = changetype<Links>(from);
    const a = links.a;
    const b = links.b;
    const movedX = inline.always(across(moveX, links, a, b, spread));
    const movedY = inline.always(across(moveY, links, a, b, spread));
    const dx = plus(inline.always(across(x, links, a, b, spread)), movedX);
    const dy = plus(inline.always(across(y, links, a, b, spread)), movedY);
    // Ends on one point have no line to part along, and stay.
    const length = most(shortest, root(dot(dx, dy, dx, dy)));
    let error = minus(length, links.length);
    if (links.limited) {
      const details = detailsOf(links);
      const torn = or(details.torn, less(details.tearLength, length));
      const idle = or(torn, less(error, details.leastPull));
      details.torn = torn;
      if (links.damped) {
        const vx = solver.vx;
        const vy = solver.vy;
        const alongX = plus(inline.always(parting(vx, links, a, b, spread)), movedX);
        const alongY = plus(inline.always(parting(vy, links, a, b, spread)), movedY);
        error = plus(error, times(over(dot(alongX, alongY, dx, dy), length), details.damping));
      }
      error = unless(idle, most(error, details.leastPull));
    }
    const strain = over(error, length);
    const pullX = times(dx, strain);
    const pullY = times(dy, strain);
    inline.always(draw(moveX, links, a, b, spread, pullX));
    inline.always(draw(moveY, links, a, b, spread, pullY));
    from += offsetof<Links>();
  } while (from < end && changetype<Links>(from).spread === spread);
  return from;
}

function pullParallel(from: usize, end: usize): usize {
  return inline.always(pullRun(from, end, Spread.parallel));
}

function pullPaired(from: usize, end: usize): usize {
  return inline.always(pullRun(from, end, Spread.paired));
}

function pullScattered(from: usize, end: usize): usize {
  return inline.always(pullRun(from, end, Spread.scattered));
}

export function pullChunk(chunk: i32): void {
  const first = plan.first + chunk * VECTORS_PER_CHUNK;
  const end = changetype<usize>(vectorAt(min(first + VECTORS_PER_CHUNK, plan.end)));
  for (let next = changetype<usize>(vectorAt(first)); next < end; ) {
    const spread = changetype<Links>(next).spread;
    if (spread === Spread.parallel) next = pullParallel(next, end);
    else if (spread === Spread.paired) next = pullPaired(next, end);
    else next = pullScattered(next, end);
  }
}
