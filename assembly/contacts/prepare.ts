// What stays the same for each pair while a neighbour list lasts.
import { TILE } from '../constants';
import {
  and,
  choose,
  get,
  LANES,
  least,
  less,
  magnitude,
  most,
  or,
  over,
  plus,
  put,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { gatherRow, QUAD_BYTES } from '../neighbours/gather';
import { firstRowOf, indicesAt, ownLanes, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
import {
  contacts,
  GRIP_FRICTION,
  GRIP_SHEAR,
  gripAt,
  pairs,
  ROW_COMPRESSION,
  ROW_QUADS,
  ROW_REACH,
  ROW_WEIGHT,
  rowAt,
  SHEAR_SHARE,
} from './contacts';
import { recallShear } from './shear';

/** A particle with more than this share of a crowd round it has its contacts softened to match. */
const ROOMY: f64 = 0.45;

export function weighTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    const crowding = get(pairs.crowding, i);
    const yielding = times(
      get(solver.inverseMass, i),
      most(splat(1), times(crowding, splat(1 / ROOMY))),
    );
    put(contacts.yielding, i, or(yielding, and(less(splat(1), crowding), splat(-0.0))));
  }
}

export function prepareTile(tile: i32): void {
  const radii = solver.radius;
  const yieldings = contacts.yielding;
  const compressions = contacts.compression;
  const quads = i32x4.splat(<i32>contacts.quads);
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    const radius = get(radii, i);
    const yielding = get(yieldings, i);
    const first = firstRowOf(pairs, i);
    for (let r = first, last = first + rowCountOf(pairs, i); r < last; r++) {
      const indices = indicesAt(pairs, r);
      const row = rowAt(r);
      const otherRadius = gatherRow(radii, indices);
      const otherYielding = gatherRow(yieldings, indices);
      const reach = plus(radius, otherRadius);
      // A disc has room round it for about 3 · reach / otherRadius contacts like this one. Half of
      // them act along any one line, and together they must not overshoot.
      const ring = times(reach, splat(1.5));
      const mine = times(magnitude(yielding), most(splat(3), over(ring, otherRadius)));
      const theirs = times(magnitude(otherYielding), most(splat(3), over(ring, radius)));
      let weight = most(zero(), over(get(solver.inverseMass, i), plus(mine, theirs)));
      if (contacts.hasFriction) {
        const friction = times(
          plus(get(solver.friction, i), gatherRow(solver.friction, indices)),
          splat(0.5),
        );
        // The second spring takes some of the room that stability leaves.
        weight = times(
          weight,
          choose(less(zero(), friction), splat(1 / (1 + SHEAR_SHARE / 2)), splat(1)),
        );
        v128.store(gripAt(r), friction, GRIP_FRICTION);
        v128.store(gripAt(r), recallShear(i, indices, otherRadius), GRIP_SHEAR);
      }
      const compression = least(get(compressions, i), gatherRow(compressions, indices));
      v128.store(
        row,
        i32x4.add(quads, i32x4.shl(v128.load(indices), <i32>ctz(QUAD_BYTES))),
        ROW_QUADS,
      );
      v128.store(row, unless(ownLanes(i, indices), reach), ROW_REACH);
      v128.store(row, or(weight, and(or(yielding, otherYielding), splat(-0.0))), ROW_WEIGHT);
      v128.store(row, compression, ROW_COMPRESSION);
    }
  }
}
