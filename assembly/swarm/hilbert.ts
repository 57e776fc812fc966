// Sorts the members along Hilbert's curve, on which any run of them is a compact patch.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  at,
  choose,
  LANES,
  least,
  leastLane,
  minus,
  most,
  mostLane,
  read,
  splat,
  times,
  wholeNumbers,
  write,
  zero,
} from '../math/lanes';
import { gatherRow, rowFrom } from '../math/rows';
import { reserve } from '../memory/reserve';
import { tilesFor } from '../particles/group';
import { members, reserveForMembers } from './members';

/** The most bits of a key for each axis. A radix sort takes as many in each of its two passes. */
const MOST_BITS: i32 = 11;
/** Members with one key are sorted again, on a finer grid, if there are more than this. */
const LONGEST_TIE: i32 = 8;

/** The part of `members.order` that is being sorted, and the square that its keys cover. */
@unmanaged
class Sorting {
  first: i32;
  end: i32;
  bits: i32;
  left: f64;
  bottom: f64;
  side: f64;
  /** What the first pass writes and the second reads, and a tally of each digit for each pass. */
  spareKeys: usize;
  spareOrder: usize;
  tallies: usize;
}

const sorting = changetype<Sorting>(memory.data(offsetof<Sorting>(), 8));

export function layOutHilbert(): void {
  sorting.spareKeys = reserveForMembers(4);
  sorting.spareOrder = reserveForMembers(4);
  sorting.tallies = reserve(<f64>(2 << MOST_BITS), 4);
}

function measureSquare(): void {
  const xs = members.x;
  const ys = members.y;
  let left = splat(Infinity);
  let bottom = left;
  let right = splat(-Infinity);
  let top = right;
  for (let k = sorting.first; k < sorting.end; k += LANES) {
    const row = at<i32>(members.order, min(k, sorting.end - LANES));
    const x = inline.always(gatherRow(xs, row));
    const y = inline.always(gatherRow(ys, row));
    left = least(left, x);
    right = most(right, x);
    bottom = least(bottom, y);
    top = most(top, y);
  }
  sorting.left = leastLane(left);
  sorting.bottom = leastLane(bottom);
  sorting.side = Math.max(mostLane(right) - sorting.left, mostLane(top) - sorting.bottom);
}

/** The distances along the curve of four cells, as i32. Each quadrant is turned to stand as the whole does. */
function distancesAlong(x: v128, y: v128, bits: i32): v128 {
  let key = zero();
  x = i32x4.shl(x, 32 - bits);
  y = i32x4.shl(y, 32 - bits);
  do {
    const isRight = i32x4.shr_s(x, 31);
    const isUpper = i32x4.shr_s(y, 31);
    // A mask is −1, so subtracting it appends a bit.
    key = i32x4.sub(i32x4.add(key, key), isRight);
    key = i32x4.sub(i32x4.add(key, key), v128.xor(isRight, isUpper));
    const turn = v128.xor(v128.andnot(v128.xor(x, y), isUpper), v128.andnot(isRight, isUpper));
    x = i32x4.shl(v128.xor(x, turn), 1);
    y = i32x4.shl(v128.xor(y, turn), 1);
  } while (--bits);
  return key;
}

function cellsAlong(coordinates: usize, row: usize, origin: f64): v128 {
  const offsets = minus(inline.always(gatherRow(coordinates, row)), splat(origin));
  const shares = v128.div<Real>(offsets, splat(sorting.side));
  return wholeNumbers(times(shares, splat(<f64>((1 << sorting.bits) - 1))));
}

function keyTile(tile: i32): void {
  for (let k = sorting.first + tile * TILE, end = min(k + TILE, sorting.end); k < end; k += 4) {
    const row = at<i32>(members.order, k);
    let x = cellsAlong(members.x, row, sorting.left);
    let y = cellsAlong(members.y, row, sorting.bottom);
    if (LANES === 2) {
      x = v128.shuffle<i64>(x, cellsAlong(members.x, row + 8, sorting.left), 0, 2);
      y = v128.shuffle<i64>(y, cellsAlong(members.y, row + 8, sorting.bottom), 0, 2);
    }
    const keys = at<i32>(members.keys, k);
    const isOwn = i32x4.lt_s(rowFrom(k), i32x4.splat(end));
    v128.store(keys, choose(isOwn, distancesAlong(x, y, sorting.bits), v128.load(keys)));
  }
}

function takeNext(tallies: usize, digit: i32): i32 {
  const next = read<i32>(tallies, digit);
  write<i32>(tallies, digit, next + 1);
  return next;
}

/** Sorts part of `members.order`, and the keys beside it. */
function radixSort(first: i32, end: i32, bits: i32): void {
  const mask = (1 << bits) - 1;
  const low = sorting.tallies;
  const high = at<i32>(low, 1 << bits);
  const keys = members.keys;
  const order = members.order;
  const spareKeys = sorting.spareKeys;
  const spareOrder = sorting.spareOrder;
  memory.fill(low, 0, 8 << bits);
  for (let k = first; k < end; k++) {
    const key = read<i32>(keys, k);
    takeNext(low, key & mask);
    takeNext(high, key >> bits);
  }
  for (let digit = 0, lowStart = first, highStart = first; digit <= mask; digit++) {
    const lows = read<i32>(low, digit);
    const highs = read<i32>(high, digit);
    write<i32>(low, digit, lowStart);
    write<i32>(high, digit, highStart);
    lowStart += lows;
    highStart += highs;
  }
  for (let k = first; k < end; k++) {
    const key = read<i32>(keys, k);
    const to = takeNext(low, key & mask);
    write<i32>(spareKeys, to, key);
    write<i32>(spareOrder, to, read<i32>(order, k));
  }
  for (let k = first; k < end; k++) {
    const key = read<i32>(spareKeys, k);
    const to = takeNext(high, key >> bits);
    write<i32>(keys, to, key);
    write<i32>(order, to, read<i32>(spareOrder, k));
  }
}

/** Ties are sorted again within their own square, so a far stray does not coarsen the rest. */
function sortRange(first: i32, end: i32, finest: f64): void {
  if (end - first <= LONGEST_TIE) return;
  sorting.first = first;
  sorting.end = end;
  measureSquare();
  if (sorting.side <= finest) return;
  sorting.bits = min(MOST_BITS, (32 - clz(end - first)) / 2 + 3);
  forEachChunk(tilesFor(end - first), keyTile);
  radixSort(first, end, sorting.bits);
  const keys = members.keys;
  for (let k = first; k + LONGEST_TIE < end; ) {
    const key = read<i32>(keys, k);
    let next = k + 1;
    if (read<i32>(keys, k + LONGEST_TIE) === key) {
      while (next < end && read<i32>(keys, next) === key) next++;
      sortRange(k, next, finest);
    }
    k = next;
  }
}

/** Fills `members.order`. Members within a square whose side is `finest` may be left in any order. */
export function sortAlongCurve(finest: f64): void {
  const order = members.order;
  for (let k = 0; k < members.count + 4; k += 4) v128.store(at<i32>(order, k), rowFrom(k));
  sortRange(0, members.count, finest);
}
