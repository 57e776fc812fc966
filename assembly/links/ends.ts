// Reading and writing the solver's arrays at the ends of a vector of links. Wherever one of these is
// inlined, `spread` is a constant. `a` and `b` are the byte offsets of the first lane's ends.

import { minus, plus, splat, times } from '../math/lanes';
import { firsts, gatherRow, scatterRow, seconds, zipBack, zipFront } from '../math/rows';
import { detailsOf, LinkDetails, LinkVector, Spread } from './constraints';

const J: usize = offsetof<LinkDetails>('j');
const K: usize = offsetof<LinkDetails>('k');

/** An array's values at the `a` ends. Of paired links, at the ends of the first half of them. */
export function near(array: usize, links: LinkVector, a: usize, spread: Spread): v128 {
  if (spread !== Spread.scattered) return v128.load(array + a);
  return gatherRow(array, changetype<usize>(detailsOf(links)));
}

/** At the far ends or, of paired links, at the ends of the second half. */
export function far(array: usize, links: LinkVector, b: usize, spread: Spread): v128 {
  if (spread === Spread.parallel) return v128.load(array + b);
  if (spread === Spread.paired) return v128.load(array + b, 16);
  const indices = changetype<usize>(detailsOf(links));
  const end = gatherRow(array, indices + J);
  return links.bent ? times(plus(end, gatherRow(array, indices + K)), splat(0.5)) : end;
}

/** The value at each link's far end less that at `a`, from those two vectors. */
export function gap(low: v128, high: v128, spread: Spread): v128 {
  if (spread === Spread.paired) return minus(seconds(low, high), firsts(low, high));
  return minus(high, low);
}

export function across(array: usize, links: LinkVector, a: usize, b: usize, spread: Spread): v128 {
  const low = inline.always(near(array, links, a, spread));
  const high = inline.always(far(array, links, b, spread));
  return inline.always(gap(low, high, spread));
}

/** The same for a vector of any spread. */
export function acrossAny(array: usize, links: LinkVector): v128 {
  const a = links.a;
  const b = links.b;
  if (links.spread === Spread.parallel)
    return inline.always(across(array, links, a, b, Spread.parallel));
  if (links.spread === Spread.paired)
    return inline.always(across(array, links, a, a, Spread.paired));
  return inline.always(across(array, links, a, a, Spread.scattered));
}

function addAt(array: usize, indices: usize, change: v128): void {
  scatterRow(array, indices, plus(gatherRow(array, indices), change));
}

/** Adds each end's gain times `error` to the velocities along one axis, which were `low` and `high`. */
export function applyImpulse(
  array: usize,
  links: LinkVector,
  a: usize,
  b: usize,
  spread: Spread,
  low: v128,
  high: v128,
  error: v128,
): void {
  const byA = times(error, links.gainA);
  const byB = times(error, links.gainB);
  if (spread === Spread.parallel) {
    v128.store(array + a, plus(low, byA));
    v128.store(array + b, plus(high, byB));
  } else if (spread === Spread.paired) {
    v128.store(array + a, plus(low, zipFront(byA, byB)));
    v128.store(array + a, plus(high, zipBack(byA, byB)), 16);
  } else {
    const details = detailsOf(links);
    const indices = changetype<usize>(details);
    scatterRow(array, indices, plus(low, byA));
    if (links.bent) {
      addAt(array, indices + J, byB);
      addAt(array, indices + K, times(error, details.gainC));
    } else scatterRow(array, indices + J, plus(high, byB));
  }
}
