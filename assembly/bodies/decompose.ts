// Splits a simple polygon into convex parts. An ear is found as in ear clipping, grown along the
// outline for as long as it stays convex and holds no other corner, and cut off.
import { MAX_HULL_POINTS } from './hull';
import { doubledAreaOf, MAX_POLYGON_POINTS } from './outline';
import { STRAIGHT_TURN } from './tolerances';

/** A corner in the ring of those that are left, which runs anticlockwise. */
@unmanaged
class Corner {
  x: f64;
  y: f64;
  previous: Corner;
  next: Corner;
}

// Parts are made on one thread.
const corners = memory.data(MAX_POLYGON_POINTS * <i32>offsetof<Corner>(), 8);
const convex = memory.data(MAX_HULL_POINTS * 16, 16);

/** Positive if the way from a through b to c turns left, and 0 if it is straight. */
function turnOf(a: Corner, b: Corner, c: Corner): f64 {
  const left = (b.x - a.x) * (c.y - b.y);
  const right = (b.y - a.y) * (c.x - b.x);
  const along = abs((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y));
  return abs(left - right) > STRAIGHT_TURN * along ? left - right : 0;
}

/** Whether a, b, c turn left, and hold none of the corners that come after c and before a. */
function isEar(a: Corner, b: Corner, c: Corner): bool {
  if (!(turnOf(a, b, c) > 0)) return false;
  for (let p = c.next; p !== a; p = p.next) {
    if (turnOf(c, a, p) >= 0 && turnOf(a, b, p) >= 0 && turnOf(b, c, p) >= 0) return false;
  }
  return true;
}

/** Whether the part from `first` to `last` stays convex, and holds no other corner, with a neighbour of either added. */
function canAdd(first: Corner, last: Corner, added: Corner): bool {
  if (turnOf(last.previous, last, added) < 0 || turnOf(added, first, first.next) < 0) return false;
  return added === last.next ? isEar(first, last, added) : isEar(added, first, last);
}

function join(first: Corner, last: Corner): void {
  first.next = last;
  last.previous = first;
}

function openRing(points: usize, count: i32): Corner {
  const isReversed = doubledAreaOf(points, points + 16 * <usize>count) < 0;
  let last = changetype<Corner>(corners + <usize>(count - 1) * offsetof<Corner>());
  for (let k = 0; k < count; k++) {
    const corner = changetype<Corner>(corners + <usize>k * offsetof<Corner>());
    v128.store(
      changetype<usize>(corner),
      v128.load(points + 16 * <usize>(isReversed ? count - 1 - k : k)),
    );
    join(last, corner);
    last = corner;
  }
  return last;
}

/** Copies the corners from `first` to `last`, but for straight ones, and returns how many. */
function copyConvex(first: Corner, last: Corner): i32 {
  let count = 0;
  for (let corner = first; ; corner = corner.next) {
    const before = corner === first ? last : corner.previous;
    if (turnOf(before, corner, corner === last ? first : corner.next) > 0)
      v128.store(convex + 16 * count++, v128.load(changetype<usize>(corner)));
    if (corner === last) break;
  }
  return count;
}

/** Calls `add` with the anticlockwise points of each part. There are at most `count` − 2 parts. */
export function decompose(
  points: usize,
  count: i32,
  add: (points: usize, count: i32) => void,
): void {
  let tip = openRing(points, count);
  // A ring with no ear is no simple polygon, which only a damaged snapshot can hold.
  for (let misses = 0; count > 2 && misses < count; ) {
    let first = tip.previous;
    let last = tip.next;
    if (turnOf(first, tip, last) !== 0 && !isEar(first, tip, last)) {
      tip = last;
      misses++;
      continue;
    }
    let size = 3;
    // A straight corner is only dropped.
    const most = turnOf(first, tip, last) === 0 ? 3 : min(count, MAX_HULL_POINTS);
    for (; size < most; size++) {
      if (canAdd(first, last, last.next)) last = last.next;
      else if (canAdd(first, last, first.previous)) first = first.previous;
      else break;
    }
    const kept = copyConvex(first, last);
    if (kept > 2) add(convex, kept);
    join(first, last);
    count -= size - 2;
    tip = last;
    misses = 0;
  }
}
