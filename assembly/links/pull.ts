// The links' kernel. Moves are summed apart from positions, which in f32 would round a soft link's
// pull away.
import {
  and,
  any,
  bitsOf,
  dot,
  IS_F32,
  less,
  minus,
  most,
  negate,
  over,
  plus,
  read,
  root,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { firsts, gatherRow, scatterRow, seconds } from '../neighbours/gather';
import { solver } from '../solver/solver';
import { Link } from './link';
import { detailsOf, LinkDetails, Links, plan, Spread, VECTORS_PER_CHUNK, vectorAt } from './plan';

const J: usize = offsetof<LinkDetails>('j');
const K: usize = offsetof<LinkDetails>('k');

function gatherAcross(array: usize, links: Links): v128 {
  const indices = changetype<usize>(detailsOf(links));
  const a = gatherRow(array, indices);
  const toB = minus(gatherRow(array, indices + J), a);
  if (links.spread !== Spread.bent) return toB;
  return times(plus(toB, minus(gatherRow(array, indices + K), a)), splat(0.5));
}

function addAt(array: usize, indices: usize, change: v128): void {
  scatterRow(array, indices, plus(gatherRow(array, indices), change));
}

function scatterPull(array: usize, links: Links, pull: v128): void {
  const details = detailsOf(links);
  const indices = changetype<usize>(details);
  addAt(array, indices, times(pull, links.shareA));
  addAt(array, indices + J, times(negate(pull), links.shareB));
  if (links.spread === Spread.bent) addAt(array, indices + K, times(negate(pull), details.shareC));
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
    v128.store(array + b, minus(v128.load(array + b), byB));
  } else if (spread === Spread.paired) {
    const back = negate(byB);
    const low = IS_F32 ? v128.shuffle<i32>(byA, back, 0, 4, 1, 5) : firsts(byA, back);
    const high = IS_F32 ? v128.shuffle<i32>(byA, back, 2, 6, 3, 7) : seconds(byA, back);
    v128.store(array + a, plus(v128.load(array + a), low));
    v128.store(array + a, plus(v128.load(array + a, 16), high), 16);
  } else scatterPull(array, links, pull);
}

/** These lanes stop acting at once, and their links are removed when the tick ends. */
function tear(links: Links, lanes: v128): void {
  const details = detailsOf(links);
  const addresses = changetype<usize>(details) + offsetof<LinkDetails>('link');
  for (let bits = bitsOf(lanes); bits; bits &= bits - 1) read<Link>(addresses, ctz(bits)).cut = 1;
  links.shareA = unless(lanes, links.shareA);
  links.shareB = unless(lanes, links.shareB);
  details.shareC = unless(lanes, details.shareC);
  plan.torn = true;
}

/** How far the ends move apart in this substep, along one axis. */
function parting(velocities: usize, moves: usize, links: Links): v128 {
  return plus(times(gatherAcross(velocities, links), splat(solver.h)), gatherAcross(moves, links));
}

/** The error of links that may be slack, damped or torn. */
function limit(links: Links, dx: v128, dy: v128, length: v128): v128 {
  const details = detailsOf(links);
  const overstretched = less(details.tearLength, length);
  if (any(overstretched)) tear(links, overstretched);
  let error = minus(length, links.length);
  const isSlack = less(error, details.leastPull);
  if (links.damped) {
    const alongX = parting(solver.vx, plan.moveX, links);
    const alongY = parting(solver.vy, plan.moveY, links);
    const growth = over(dot(alongX, alongY, dx, dy), length);
    error = plus(error, times(growth, details.damping));
  }
  return unless(isSlack, most(error, details.leastPull));
}

/** Solves vectors for as long as they have this spread, a constant wherever this is inlined. */
function pullRun(from: usize, end: usize, spread: Spread): usize {
  const x = solver.x;
  const y = solver.y;
  const moveX = plan.moveX;
  const moveY = plan.moveY;
  const kind = changetype<Links>(from).spread;
  do {
    const links = changetype<Links>(from);
    const a = links.a;
    const b = links.b;
    const dx = plus(
      inline.always(across(x, links, a, b, spread)),
      inline.always(across(moveX, links, a, b, spread)),
    );
    const dy = plus(
      inline.always(across(y, links, a, b, spread)),
      inline.always(across(moveY, links, a, b, spread)),
    );
    const length = root(dot(dx, dy, dx, dy));
    const error = links.limited ? limit(links, dx, dy, length) : minus(length, links.length);
    const strain = over(error, length);
    // Ends on one point have no line to part along, and one that is lost must not infect the other.
    const acts = v128.eq<Real>(minus(strain, strain), zero());
    const pullX = and(times(dx, strain), acts);
    const pullY = and(times(dy, strain), acts);
    inline.always(draw(moveX, links, a, b, spread, pullX));
    inline.always(draw(moveY, links, a, b, spread, pullY));
    from += offsetof<Links>();
  } while (from < end && changetype<Links>(from).spread === kind);
  return from;
}

export function pullChunk(chunk: i32): void {
  const first = plan.first + chunk * VECTORS_PER_CHUNK;
  const end = changetype<usize>(vectorAt(min(first + VECTORS_PER_CHUNK, plan.end)));
  for (let next = changetype<usize>(vectorAt(first)); next < end; ) {
    const spread = changetype<Links>(next).spread;
    if (spread === Spread.parallel) next = inline.always(pullRun(next, end, Spread.parallel));
    else if (spread === Spread.paired) next = inline.always(pullRun(next, end, Spread.paired));
    else next = inline.always(pullRun(next, end, Spread.scattered));
  }
}
