// A tree of boxes over a frame's pieces. A node has a child for each lane, and tests them at once.
import {
  and,
  at,
  atMost,
  bitsOf,
  dot,
  LANES,
  magnitude,
  minus,
  plus,
  read,
  splat,
  times,
  write,
} from '../math/lanes';
import { entryAt, Pool, reservePool } from '../memory/pool';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { Piece, pieces } from './pieces';
import { POSITION_ERROR } from './tolerances';

@unmanaged
class Node {
  centerX: v128;
  centerY: v128;
  halfWidth: v128;
  halfHeight: v128;
  /** The address of a node or, plus 1, of a piece. */
  children: v128;
}

/** Below this depth a list is halved by count, so that no spacing of pieces makes the tree deep. */
const SPATIAL_DEPTH: i32 = 24;

export const nodes = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
const lists = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutTrees(frameCount: i32): void {
  // Every node but a root has two pieces of its own or a child in every lane.
  nodes.capacity = (LANES > 2 ? (pieces.capacity * 2) / 3 : pieces.capacity) + frameCount;
  reservePool<Node>(nodes);
  // Two lists, since one search may be made within another, and a stack.
  reservePerThread(lists, <usize>pieces.capacity * 8 + 1024);
}

/** This thread's room for the results of `listNear`. */
export function openList(): usize {
  return ofThisThread<usize>(lists);
}

@unmanaged
export class Bounds {
  left: f64;
  bottom: f64;
  right: f64;
  top: f64;
}

/** Sets `bounds` round a list of pieces, from one address up to another. */
export function findBounds(bounds: Bounds, first: usize, end: usize): void {
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (; first < end; first += 4) {
    const a = v128.load(load<usize>(first));
    const b = v128.load(load<usize>(first), 16);
    const radius = f64x2.splat(load<Piece>(first).radius);
    low = f64x2.pmin(low, f64x2.sub(f64x2.pmin(a, b), radius));
    high = f64x2.pmax(high, f64x2.add(f64x2.pmax(a, b), radius));
  }
  bounds.left = f64x2.extract_lane(low, 0);
  bounds.bottom = f64x2.extract_lane(low, 1);
  bounds.right = f64x2.extract_lane(high, 0);
  bounds.top = f64x2.extract_lane(high, 1);
}

/** Splits a list at the middle of the longer side of `bounds`, and returns where. */
function partition(bounds: Bounds, first: usize, end: usize): usize {
  const isTall = bounds.top - bounds.bottom > bounds.right - bounds.left;
  const middle = isTall ? bounds.bottom + bounds.top : bounds.left + bounds.right;
  let split = first;
  for (let entry = first; entry < end; entry += 4) {
    const piece = load<Piece>(entry);
    if ((isTall ? piece.ay + piece.by : piece.ax + piece.bx) >= middle) continue;
    store<usize>(entry, load<usize>(split));
    store<Piece>(split, piece);
    split += 4;
  }
  return split;
}

/** Shares a list out among `width` lanes of a node. */
function fillLanes(
  bounds: Bounds,
  node: usize,
  lane: i32,
  width: i32,
  first: usize,
  end: usize,
  depth: i32,
): void {
  const count = <i32>(end - first) >> 2;
  findBounds(bounds, first, end);
  if (width > 1) {
    let split = count > width && depth < SPATIAL_DEPTH ? partition(bounds, first, end) : first;
    // Neither part may leave a lane empty.
    if (min(split - first, end - split) < <usize>width * 2) split = at<usize>(first, count >> 1);
    fillLanes(bounds, node, lane, width >> 1, first, split, depth + 1);
    fillLanes(bounds, node, lane + (width >> 1), width >> 1, split, end, depth + 1);
    return;
  }
  const x = (bounds.left + bounds.right) / 2;
  const y = (bounds.bottom + bounds.top) / 2;
  const slack =
    4 *
    POSITION_ERROR *
    (abs(x) + abs(y) + bounds.right - bounds.left + bounds.top - bounds.bottom);
  // An empty lane's centre is NaN, which fails every test.
  const cell = at<Real>(node, lane);
  store<Real>(cell, <Real>x);
  store<Real>(cell, <Real>y, 16);
  store<Real>(cell, <Real>(bounds.right - x + slack), 32);
  store<Real>(cell, <Real>(bounds.top - y + slack), 48);
  write<usize>(
    node + offsetof<Node>('children'),
    lane,
    count > 1 ? buildTree(bounds, first, end, depth) : load<usize>(first) + 1,
  );
}

/** Builds a tree over a list of pieces, which it reorders, and returns the root. `bounds` is scratch. */
export function buildTree(bounds: Bounds, first: usize, end: usize, depth: i32): usize {
  const node = changetype<usize>(entryAt<Node>(nodes, nodes.count++));
  fillLanes(bounds, node, 0, LANES, first, end, depth);
  return node;
}

/** Lists, at `list`, every piece that may be within `reach` of a line. Returns the list's end. */
export function listNear(
  root: usize,
  list: usize,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  reach: f64,
): usize {
  reach += 4 * POSITION_ERROR * (abs(x) + abs(y) + abs(dx) + abs(dy));
  const middleX = splat(x + dx / 2);
  const middleY = splat(y + dy / 2);
  const margin = splat(reach);
  const halfX = splat(dx / 2);
  const halfY = splat(dy / 2);
  const spanX = magnitude(halfX);
  const spanY = magnitude(halfY);
  // Nodes still to visit are stacked down from the end of the thread's room.
  const floor = openList() + lists.stride;
  let stack = floor;
  let node = changetype<Node>(root);
  while (true) {
    const offsetX = minus(node.centerX, middleX);
    const offsetY = minus(node.centerY, middleY);
    const width = plus(node.halfWidth, margin);
    const height = plus(node.halfHeight, margin);
    const overlaps = and(
      atMost(magnitude(offsetX), plus(width, spanX)),
      atMost(magnitude(offsetY), plus(height, spanY)),
    );
    const aside = magnitude(minus(times(offsetX, halfY), times(offsetY, halfX)));
    const missed = v128.gt<Real>(aside, dot(width, height, spanY, spanX));
    for (let bits = bitsOf(v128.andnot(overlaps, missed)); bits; bits &= bits - 1) {
      const child = read<usize>(changetype<usize>(node) + offsetof<Node>('children'), ctz(bits));
      store<usize>(list, child - 1);
      store<usize>(stack - 4, child);
      list += (child & 1) << 2;
      stack -= (~child & 1) << 2;
    }
    if (stack === floor) return list;
    node = load<Node>(stack);
    stack += 4;
  }
}
