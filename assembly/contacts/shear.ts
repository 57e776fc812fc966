// Static friction needs each contact's shear to outlast the list. The smaller particle of a pair
// keeps it, filed by the direction of the other, and both read that one copy.

import { SECTORS, TILE } from '../constants';
import {
  and,
  at,
  atMost,
  bitsOf,
  choose,
  get,
  LANES,
  less,
  magnitude,
  minus,
  negate,
  or,
  read,
  write,
  zero,
} from '../math/lanes';
import { asIntMask, gatherRow, rowFrom } from '../math/rows';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { contacts, GRIP_SHEAR, gripAt, pairs } from './contacts';

/** Which lanes of the last row given to `placesOf` keep their own contact's shear. */
let keeps: v128 = i32x4(0, 0, 0, 0);

/** For each contact of a row, the index in `contacts.shear` of its place. */
function placesOf(i: i32, indices: usize, otherRadius: v128): v128 {
  const radius = get(solver.radius, i);
  const dx = minus(gatherRow(pairs.x, indices), get(pairs.x, i));
  const dy = minus(gatherRow(pairs.y, indices), get(pairs.y, i));
  const isAhead = or(less(zero(), dx), and(atMost(zero(), dx), less(zero(), dy)));
  const isKeeper = or(less(radius, otherRadius), and(atMost(radius, otherRadius), isAhead));
  const right = less(zero(), choose(isKeeper, dx, negate(dx)));
  const above = less(zero(), choose(isKeeper, dy, negate(dy)));
  const steep = less(magnitude(dx), magnitude(dy));
  const sector = or(
    and(asIntMask(right), i32x4.splat(1)),
    or(and(asIntMask(above), i32x4.splat(2)), and(asIntMask(steep), i32x4.splat(4))),
  );
  const keeper = choose(asIntMask(isKeeper), rowFrom(i), v128.load(indices));
  keeps = isKeeper;
  return or(i32x4.shl(keeper, ctz(SECTORS)), sector);
}

export function recallShear(i: i32, indices: usize, otherRadius: v128): v128 {
  const places = placesOf(i, indices, otherRadius);
  const shear = contacts.shear;
  const first = v128.load_zero<Real>(at<Real>(shear, i32x4.extract_lane(places, 0)));
  const two = v128.load_lane<Real>(at<Real>(shear, i32x4.extract_lane(places, 1)), first, 1);
  if (LANES === 2) return two;
  const three = v128.load32_lane(at<Real>(shear, i32x4.extract_lane(places, 2)), two, 2);
  return v128.load32_lane(at<Real>(shear, i32x4.extract_lane(places, 3)), three, 3);
}

/** Files the shear of a tile's contacts, by the positions that the next list will be built from. */
export function fileShearTile(tile: i32): void {
  const shear = contacts.shear;
  const end = min((tile + 1) * TILE, pairs.count);
  memory.fill(
    at<Real>(shear, tile * TILE * SECTORS),
    0,
    <usize>((end - tile * TILE) * SECTORS) * sizeof<Real>(),
  );
  for (let i = tile * TILE; i < end; i += LANES) {
    const first = firstRowOf(pairs, i);
    for (let r = first, last = first + rowCountOf(pairs, i); r < last; r++) {
      const stretched = less(zero(), magnitude(v128.load(gripAt(r), GRIP_SHEAR)));
      if (!bitsOf(stretched)) continue;
      const indices = indicesAt(pairs, r);
      // The row's coefficients are finished with, and their room holds the places.
      v128.store(gripAt(r), placesOf(i, indices, gatherRow(solver.radius, indices)));
      for (let bits = bitsOf(and(stretched, keeps)); bits; bits &= bits - 1) {
        const lane = ctz(bits);
        write<Real>(shear, read<i32>(gripAt(r), lane), read<Real>(gripAt(r) + GRIP_SHEAR, lane));
      }
    }
  }
}
