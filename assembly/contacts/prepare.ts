// What stays the same for each pair while a neighbour list lasts.
import { bodies } from '../bodies/body';
import { TILE } from '../constants';
import {
  and,
  choose,
  fromInts,
  get,
  LANES,
  least,
  less,
  magnitude,
  most,
  or,
  over,
  plus,
  root,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import {
  backPairs,
  firsts,
  frontPairs,
  putQuads,
  QUAD_BYTES,
  quadPart,
  rowFrom,
  seconds,
} from '../math/rows';
import { firstRowOf, indicesAt, ownLanes, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import {
  contacts,
  FIT_REACH,
  FIT_SCALE,
  fitAt,
  GRIP_FRICTION,
  GRIP_SHEAR,
  gripAt,
  pairs,
  ROW_COMPRESSION,
  ROW_QUADS,
  rowAt,
  SHEAR_SHARE,
} from './contacts';
import { recallShear } from './shear';

/** A particle with more than this share of a crowd round it has its contacts softened to match. */
const ROOMY: f64 = 0.45;

/** The inverse mass, raised for a particle with many neighbours, and negative in a crowd. */
function yieldingAt(i: i32): v128 {
  const crowding = get(pairs.crowding, i);
  const softening = most(splat(1), times(least(splat(1), crowding), splat(1 / ROOMY)));
  return or(
    times(get(bodies.count ? bodies.yielding : solver.inverseMass, i), softening),
    and(less(splat(1), crowding), splat(-0.0)),
  );
}

export function weighTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    putQuads(
      contacts.traits,
      i,
      get(solver.radius, i),
      yieldingAt(i),
      get(contacts.compression, i),
      get(solver.friction, i),
    );
  }
}

export function prepareTile(tile: i32): void {
  const quads = i32x4.splat(<i32>contacts.quads);
  const traits = i32x4.splat(<i32>contacts.traits);
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    const radius = get(solver.radius, i);
    const yielding = yieldingAt(i);
    const greatest = get(contacts.compression, i);
    let r = firstRowOf(pairs, i);
    const last = r + rowCountOf(pairs, i);
    do {
      const indices = indicesAt(pairs, r);
      const row = rowAt(r);
      const offsets = i32x4.shl(v128.load(indices), <i32>ctz(QUAD_BYTES));
      v128.store(row, i32x4.add(traits, offsets), ROW_QUADS);
      const a = quadPart(row, 0);
      const b = quadPart(row, 1);
      const c = quadPart(row, 2);
      const d = quadPart(row, 3);
      v128.store(row, i32x4.add(quads, offsets), ROW_QUADS);
      const otherRadius = firsts(frontPairs(a, b), frontPairs(c, d));
      const otherYielding = seconds(frontPairs(a, b), frontPairs(c, d));
      let reach = plus(radius, otherRadius);
      if (contacts.clearance) {
        const later = fromInts(i32x4.max_s(rowFrom(i), v128.load(indices)));
        const likeness = over(least(radius, otherRadius), most(radius, otherRadius));
        const isWet = less(splat(<f64>(solver.solidCount - 1)), later);
        reach = plus(reach, most(zero(), and(isWet, times(likeness, splat(contacts.clearance)))));
      }
      // A disc has room round it for about 3 · reach / otherRadius contacts like this one. Half of
      // them act along any one line, and together they must not overshoot.
      const ring = times(reach, splat(1.5));
      const mine = times(magnitude(yielding), most(splat(3), over(ring, otherRadius)));
      const theirs = times(magnitude(otherYielding), most(splat(3), over(ring, radius)));
      let softness = plus(mine, theirs);
      if (contacts.hasFriction) {
        const both = plus(get(solver.friction, i), seconds(backPairs(a, b), backPairs(c, d)));
        // The second spring takes some of the room that stability leaves.
        softness = choose(
          less(zero(), both),
          times(softness, splat(1 + SHEAR_SHARE / 2)),
          softness,
        );
        v128.store(gripAt(r), times(both, splat(0.5)), GRIP_FRICTION);
        v128.store(gripAt(r), recallShear(i, indices, otherRadius), GRIP_SHEAR);
      }
      const acts = unless(ownLanes(i, indices), less(zero(), softness));
      const scale = and(acts, over(splat(1), root(softness)));
      v128.store(fitAt(r), and(acts, reach), FIT_REACH);
      v128.store(fitAt(r), or(scale, and(or(yielding, otherYielding), splat(-0.0))), FIT_SCALE);
      v128.store(row, least(greatest, firsts(backPairs(a, b), backPairs(c, d))), ROW_COMPRESSION);
    } while (++r < last);
  }
}
