// Measures each pair's normal and gap, and pushes out the overlap that is not compression.

import { TILE } from '../constants';
import {
  and,
  any,
  atMost,
  choose,
  dot,
  fromInts,
  get,
  LANES,
  least,
  less,
  magnitude,
  minus,
  most,
  or,
  over,
  plus,
  root,
  splat,
  TINY,
  times,
  write,
  zero,
} from '../math/lanes';
import { scramble, uniform } from '../math/random';
import { firsts, frontPairs, QUAD_BYTES, quadPart, rowFrom, seconds } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import {
  contacts,
  FIT_REACH,
  FIT_SCALE,
  fitAt,
  LOOSE,
  MAX_PUSH,
  PUSH,
  pairs,
  ROW_COMPRESSION,
  ROW_NORMAL_X,
  ROW_NORMAL_Y,
  rowAt,
} from './contacts';
import { shift } from './move';

/** A crowd of n strides up to about √n radii, which is as wide as it will be. */
const STRIDE: f64 = 3;
/**
 * The most compression that a pair in a crowd keeps, as a share of its reach. With none, a crowd
 * under a load would fall through itself for ever. With much more, it would burst.
 */
const CROWD_GIVE: f64 = 0.03;
/** Pushes that cancel by more than this share of the longest are a jam. */
const JAM: f64 = 0.1;

/** One component of a made-up offset between particles on one point. It is opposite for the other. */
function partingOffset(i: i32, row: i32, salt: i32): v128 {
  const own = rowFrom(i);
  const other = v128.load(indicesAt(pairs, row));
  const salts = i32x4.splat(salt * 0x3c6ef372);
  const difference = i32x4.sub(
    i32x4.shr_u(scramble(i32x4.add(own, salts)), 8),
    i32x4.shr_u(scramble(i32x4.add(other, salts)), 8),
  );
  return times(fromInts(difference), splat(TINY));
}

/** Walls flatten a crowd into a row, whose pushes all lie along it. A shake lets the row buckle. */
function shake(i: i32, width: v128): void {
  const ints = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
  const salt = (<i32>(<i64>world.tick) * world.substeps + solver.substep) * 0x3c6ef372;
  const dx = minus(uniform(ints, salt), splat(0.5));
  const dy = minus(uniform(ints, ~salt), splat(0.5));
  shift(i, times(dx, width), times(dy, width));
}

export function aimTile(tile: i32): void {
  let isLoose = zero();
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    const own = contacts.quads + <usize>i * QUAD_BYTES;
    const nearHere = frontPairs(v128.load(own), v128.load(own, 16));
    const farHere = frontPairs(v128.load(own, 32), v128.load(own, 48));
    let pushX = zero();
    let pushY = zero();
    let pushes = zero();
    let r = firstRowOf(pairs, i);
    const last = r + rowCountOf(pairs, i);
    do {
      const row = rowAt(r);
      const near = minus(nearHere, frontPairs(quadPart(row, 0), quadPart(row, 1)));
      const far = minus(farHere, frontPairs(quadPart(row, 2), quadPart(row, 3)));
      const reach = v128.load(fitAt(r), FIT_REACH);
      let dx = firsts(near, far);
      let dy = seconds(near, far);
      let distance = root(dot(dx, dy, dx, dy));
      const coincident = and(atMost(distance, zero()), less(distance, reach));
      if (any(coincident)) {
        dx = choose(coincident, partingOffset(i, r, 1), dx);
        dy = choose(coincident, partingOffset(i, r, 2), dy);
        distance = most(splat(TINY), root(dot(dx, dy, dx, dy)));
      }
      const scale = v128.load(fitAt(r), FIT_SCALE);
      const perLength = and(over(magnitude(scale), distance), less(zero(), distance));
      const nx = times(dx, perLength);
      const ny = times(dy, perLength);
      const overlap = times(minus(reach, distance), magnitude(scale));
      const springs = less(zero(), scale);
      const give = times(times(reach, magnitude(scale)), splat(CROWD_GIVE));
      const bearable = choose(springs, overlap, least(overlap, give));
      const compression = least(bearable, most(zero(), v128.load(row, ROW_COMPRESSION)));
      // An impact needs both sides to list each other, so a crowd has none.
      const acts = or(springs, less(zero(), overlap));
      v128.store(row, and(acts, nx), ROW_NORMAL_X);
      v128.store(row, and(acts, ny), ROW_NORMAL_Y);
      v128.store(row, and(acts, compression), ROW_COMPRESSION);
      pushX = plus(pushX, times(minus(overlap, compression), nx));
      pushY = plus(pushY, times(minus(overlap, compression), ny));
      pushes = plus(pushes, times(minus(overlap, compression), magnitude(scale)));
    } while (++r < last);
    // In a dense crowd the pushes all but cancel, so it spreads by strides that grow with its size.
    const stride = plus(
      splat(1),
      times(splat(STRIDE), root(most(zero(), minus(get(pairs.crowding, i), splat(1))))),
    );
    const longest = times(
      times(get(solver.radius, i), splat(MAX_PUSH)),
      minus(plus(stride, stride), splat(1)),
    );
    const length = root(dot(pushX, pushY, pushX, pushY));
    const eager = times(times(get(solver.inverseMass, i), splat(PUSH)), stride);
    const share = least(eager, over(longest, length));
    const moves = less(zero(), share);
    shift(i, and(times(pushX, share), moves), and(times(pushY, share), moves));
    const jam = minus(times(minus(pushes, length), eager), times(longest, splat(JAM)));
    const isJammed = less(zero(), jam);
    if (any(isJammed)) shake(i, and(isJammed, least(jam, longest)));
    isLoose = or(isLoose, less(times(longest, splat(LOOSE)), times(length, share)));
    isLoose = or(isLoose, or(isJammed, less(splat(1), get(pairs.crowding, i))));
  }
  write<u8>(contacts.looseTiles, tile, <u8>any(isLoose));
}
