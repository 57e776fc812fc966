// The springs and dashpots of lasting contacts. Each particle sums over its own neighbours, from
// values that no one writes meanwhile, so tiles are independent.
import { openBatch } from '../batch';
import { TILE } from '../constants';
import {
  and,
  any,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  most,
  negate,
  or,
  plus,
  put,
  splat,
  times,
  unless,
  write,
  zero,
} from '../math/lanes';
import { backHalf, backPairs, firsts, QUAD_BYTES, seconds } from '../math/rows';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import {
  contacts,
  DAMPING,
  GRIP_FRICTION,
  GRIP_SHEAR,
  GRIP_SIZE,
  gripAt,
  pairs,
  ROW_COMPRESSION,
  ROW_NORMAL_X,
  ROW_NORMAL_Y,
  ROW_SIZE,
  rowAt,
  SHEAR_SHARE,
  STIFFNESS,
} from './contacts';
import { kickTile } from './move';

/** `hasFriction` is a constant wherever this is inlined. */
function press(tile: i32, hasFriction: bool): void {
  const lag = splat(DAMPING / STIFFNESS);
  const shearShare = splat(SHEAR_SHARE);
  let anyStruck = 0;
  const stiffness = splat(STIFFNESS);
  const first = tile * TILE;
  let i = first;
  const quads = contacts.quads;
  const inverseMass = solver.inverseMass;
  const compressions = contacts.compression;
  const strucks = contacts.struck;
  const batch = openBatch(TILE);
  const pushX = batch.ax;
  const pushY = batch.ay;
  const end = min(i + TILE, pairs.count);
  let row = rowAt(firstRowOf(pairs, i));
  let grip = gripAt(firstRowOf(pairs, i));
  do {
    const own = quads + <usize>i * QUAD_BYTES;
    const nearMove = backPairs(v128.load(own), v128.load(own, 16));
    const farMove = backPairs(v128.load(own, 32), v128.load(own, 48));
    let forceX = zero();
    let forceY = zero();
    let greatest = zero();
    let struck = zero();
    const last = row + <usize>rowCountOf(pairs, i) * ROW_SIZE;
    do {
      const near = minus(backHalf(row, 0), nearMove);
      const far = minus(backHalf(row, 1), farMove);
      const closingX = firsts(near, far);
      const closingY = seconds(near, far);
      const nx = v128.load(row, ROW_NORMAL_X);
      const ny = v128.load(row, ROW_NORMAL_Y);
      const closing = dot(closingX, closingY, nx, ny);
      const before = v128.load(row, ROW_COMPRESSION);
      const compression = plus(before, closing);
      const wasApart = less(before, zero());
      const isImpact = and(wasApart, less(zero(), compression));
      const marked = or(compression, isImpact);
      v128.store(row, marked, ROW_COMPRESSION);
      greatest = most(greatest, marked);
      struck = or(struck, isImpact);

      const load = unless(wasApart, most(zero(), plus(compression, times(closing, lag))));
      if (hasFriction) {
        const slide = times(minus(times(closingY, nx), times(closingX, ny)), shearShare);
        const limit = times(v128.load(grip, GRIP_FRICTION), load);
        const shear = most(negate(limit), least(limit, plus(v128.load(grip, GRIP_SHEAR), slide)));
        v128.store(grip, shear, GRIP_SHEAR);
        grip += GRIP_SIZE;
        const along = most(negate(limit), least(limit, plus(shear, times(slide, lag))));
        forceX = plus(forceX, minus(times(load, nx), times(along, ny)));
        forceY = plus(forceY, plus(times(load, ny), times(along, nx)));
      } else {
        forceX = plus(forceX, times(load, nx));
        forceY = plus(forceY, times(load, ny));
      }
      row += ROW_SIZE;
    } while (row < last);
    const give = times(get(inverseMass, i), stiffness);
    put(pushX, i - first, times(forceX, give));
    put(pushY, i - first, times(forceY, give));
    put(compressions, i, greatest);
    const isStruck = <i32>any(struck);
    write<u8>(strucks, i, <u8>isStruck);
    anyStruck |= isStruck;
    i += LANES;
  } while (i < end);
  kickTile(first, end - first, pushX, pushY);
  write<u8>(contacts.struckTiles, tile, <u8>anyStruck);
}

export function pressSmoothTile(tile: i32): void {
  inline.always(press(tile, false));
}

export function pressRoughTile(tile: i32): void {
  inline.always(press(tile, true));
}
