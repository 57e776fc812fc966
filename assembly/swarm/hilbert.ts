// Sorts the members along Hilbert's curve, on which any run of them is a compact patch. Those that tie
// are sorted again within their own square, so a far stray or a dense core does not coarsen the rest.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  at,
  LANES,
  least,
  leastLane,
  minus,
  most,
  mostLane,
  over,
  read,
  splat,
  times,
  wholeNumbers,
  write,
  zero,
} from '../math/lanes';
import { gatherRow, rowFrom } from '../math/rows';
import { tilesFor } from '../particles/group';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { members, reserveForMembers } from './members';

/** The most bits of a key for each axis. A radix sort takes as many in each of its two passes. */
const MOST_BITS: i32 = 11;
/** Members with one key are sorted again if there are more than this. */
const LONGEST_TIE: i32 = 8;

/** A part of `members.order`, and the square that its keys cover. Two tallies of digits follow it. */
@unmanaged
class Span {
  first: i32;
  end: i32;
  bits: i32;
  left: f64;
  bottom: f64;
  side: f64;
}

@unmanaged
class Sorting {
  /** Members within a square of this side may be left in any order. */
  finest: f64;
  /** All the members. */
  whole: Span;
  /** What the first pass writes and the second reads. */
  spareKeys: usize;
  spareOrder: usize;
  /** For each tile of the order, as i32: where its first whole run of equal keys starts. */
  tileStarts: usize;
}

const sorting = changetype<Sorting>(memory.data(offsetof<Sorting>(), 8));
const spans = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutHilbert(): void {
  sorting.spareKeys = reserveForMembers(4);
  sorting.spareOrder = reserveForMembers(4);
  sorting.tileStarts = reserveForMembers(1);
  reservePerThread(spans, offsetof<Span>() + <usize>(8 << MOST_BITS));
}

/** Takes a part of the order in hand, and returns whether it needs sorting. */
function openSpan(span: Span, first: i32, end: i32): bool {
  if (end - first <= LONGEST_TIE) return false;
  const xs = members.x;
  const ys = members.y;
  let left = splat(Infinity);
  let bottom = left;
  let right = splat(-Infinity);
  let top = right;
  for (let k = first; k < end; k += LANES) {
    const row = at<i32>(members.order, min(k, end - LANES));
    const x = inline.always(gatherRow(xs, row));
    const y = inline.always(gatherRow(ys, row));
    left = least(left, x);
    right = most(right, x);
    bottom = least(bottom, y);
    top = most(top, y);
  }
  span.first = first;
  span.end = end;
  span.bits = min(MOST_BITS, (32 - clz(end - first)) / 2 + 2);
  span.left = leastLane(left);
  span.bottom = leastLane(bottom);
  span.side = Math.max(mostLane(right) - span.left, mostLane(top) - span.bottom);
  return span.side > sorting.finest;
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

function cellsAlong(span: Span, coordinates: usize, row: usize, origin: f64): v128 {
  const offsets = minus(inline.always(gatherRow(coordinates, row)), splat(origin));
  return wholeNumbers(times(over(offsets, splat(span.side)), splat(<f64>((1 << span.bits) - 1))));
}

/** Gives keys to a part of a span. The last four of the span are taken together, whatever is left. */
function assignKeys(span: Span, first: i32, end: i32): void {
  for (let next = first; next < end; next += 4) {
    const k = min(next, span.end - 4);
    const row = at<i32>(members.order, k);
    let x = cellsAlong(span, members.x, row, span.left);
    let y = cellsAlong(span, members.y, row, span.bottom);
    if (LANES === 2) {
      x = v128.shuffle<i64>(x, cellsAlong(span, members.x, row + 8, span.left), 0, 2);
      y = v128.shuffle<i64>(y, cellsAlong(span, members.y, row + 8, span.bottom), 0, 2);
    }
    v128.store(at<i32>(members.keys, k), distancesAlong(x, y, span.bits));
  }
}

function takeNext(tallies: usize, digit: i32): i32 {
  const next = read<i32>(tallies, digit);
  write<i32>(tallies, digit, next + 1);
  return next;
}

/** Sorts a span, and the keys beside it. */
function radixSort(span: Span): void {
  const first = span.first;
  const end = span.end;
  const bits = span.bits;
  const mask = (1 << bits) - 1;
  const low = changetype<usize>(span) + offsetof<Span>();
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

/** The first place from `k` on, or else `end`, whose key is not that of the place before. */
function endOfTie(k: i32, end: i32): i32 {
  const key = read<i32>(members.keys, k - 1);
  while (k < end && read<i32>(members.keys, k) === key) k++;
  return k;
}

function sortTies(first: i32, end: i32): void {
  const span = ofThisThread<Span>(spans);
  const keys = members.keys;
  for (let k = first; k + LONGEST_TIE < end; ) {
    const isTie = read<i32>(keys, k) === read<i32>(keys, k + LONGEST_TIE);
    const next = isTie ? endOfTie(k + LONGEST_TIE, end) : k + 1;
    if (isTie && openSpan(span, k, next)) {
      assignKeys(span, k, next);
      radixSort(span);
      sortTies(k, next);
    }
    k = next;
  }
}

function keyTile(tile: i32): void {
  assignKeys(sorting.whole, tile * TILE, min((tile + 1) * TILE, members.count));
}

function finishTile(tile: i32): void {
  const first = read<i32>(sorting.tileStarts, tile);
  const end = read<i32>(sorting.tileStarts, tile + 1);
  sortTies(first, end);
}

/** Fills `members.order`. Members within a square whose side is `finest` may be left in any order. */
export function sortAlongCurve(finest: f64): void {
  const count = members.count;
  const order = members.order;
  for (let k = 0; k < count; k += 4) v128.store(at<i32>(order, k), rowFrom(k));
  sorting.finest = finest;
  sorting.whole = ofThisThread<Span>(spans);
  if (!openSpan(sorting.whole, 0, count)) return;
  forEachChunk(tilesFor(count), keyTile);
  radixSort(sorting.whole);
  for (let tile = 1, start = 0; tile <= tilesFor(count); tile++) {
    if (start < tile * TILE) start = endOfTie(min(tile * TILE, count), count);
    write<i32>(sorting.tileStarts, tile, start);
  }
  forEachChunk(tilesFor(count), finishTile);
}
