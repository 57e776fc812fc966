// The springs and dashpots of lasting contacts. Each particle sums over its own neighbours, from
// values that no one writes meanwhile, so tiles are independent.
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
import { backHalf, backPairs, firsts, QUAD_BYTES, seconds } from '../neighbours/gather';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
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
import { kick, shift } from './move';

/** Loaded, because V8 would build a constant vector anew on every row. */
const LAG = memory.data<Real>([<Real>(DAMPING / STIFFNESS), <Real>SHEAR_SHARE]);

/** `hasFriction` is a constant wherever this is inlined. */
function press(tile: i32, hasFriction: bool): void {
  const lag = v128.load_splat<Real>(LAG);
  const shearShare = v128.load_splat<Real>(LAG, sizeof<Real>());
  let anyStruck = 0;
  let i = tile * TILE;
  const end = min(i + TILE, pairs.count);
  let row = rowAt(firstRowOf(pairs, i));
  let grip = gripAt(firstRowOf(pairs, i));
  do {
    const own = contacts.quads + <usize>i * QUAD_BYTES;
    const nearMove = backPairs(v128.load(own), v128.load(own, 16));
    const farMove = backPairs(v128.load(own, 32), v128.load(own, 48));
    let forceX = zero();
    let forceY = zero();
    let greatest = zero();
    let struck = zero();
    for (const last = row + <usize>rowCountOf(pairs, i) * ROW_SIZE; row < last; row += ROW_SIZE) {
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
    }
    const give = times(get(solver.inverseMass, i), splat(STIFFNESS));
    kick(i, times(forceX, give), times(forceY, give));
    shift(i, times(forceX, give), times(forceY, give));
    put(contacts.compression, i, greatest);
    write<u8>(contacts.struck, i, <u8>any(struck));
    anyStruck |= <i32>any(struck);
    i += LANES;
  } while (i < end);
  write<u8>(contacts.struckTiles, tile, <u8>anyStruck);
}

export function pressSmoothTile(tile: i32): void {
  inline.always(press(tile, false));
}

export function pressRoughTile(tile: i32): void {
  inline.always(press(tile, true));
}
