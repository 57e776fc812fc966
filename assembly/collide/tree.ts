// A tree of boxes over a frame's pieces. A node has a child for each lane, and tests them at once.
import {
  and,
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
} from '../math/lanes';
import { Pool, reservePool } from '../memory/pool';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { POSITION_ERROR } from './tolerances';

@unmanaged
export class Node {
  centerX: v128;
  centerY: v128;
  halfWidth: v128;
  halfHeight: v128;
  /** The address of a node or, plus 1, of a piece. 0 in an empty lane. */
  children: v128;
  /** The exact corners of the box round all its pieces, each as an f64x2. */
  low: v128;
  high: v128;
  /** How many more pieces it takes before it is built again. */
  spare: i32;
  nextFree: usize;
  /** Makes the record a whole number of vectors. */
  padding: u64;
}

@unmanaged
class Nodes extends Pool {
  /** The first of a list of those that have been released, or 0. */
  free: usize;
}

export const nodes = changetype<Nodes>(memory.data(offsetof<Nodes>(), 8));
const lists = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutTrees(pieceCount: i32): void {
  // As built, every node but a root has two pieces of its own or a child in every lane, which makes
  // two nodes for three pieces. Edits may thin them out until all must be built again.
  nodes.capacity = (LANES > 2 ? <i32>(pieceCount * 0.6875) : pieceCount) + 1;
  reservePool<Node>(nodes);
  // Two lists, since one search may be made within another, and a stack.
  reservePerThread(lists, <usize>pieceCount * 8 + 1024);
}

/** This thread's room for the results of `listNear`. */
export function openList(): usize {
  return ofThisThread<usize>(lists);
}

/** The same for a search that is made while the first list is in use. */
export function openInnerList(): usize {
  return openList() + (((lists.stride - 1024) >> 1) & ~3);
}

export function childOf(node: Node, lane: i32): usize {
  return read<usize>(changetype<usize>(node) + offsetof<Node>('children'), lane);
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
      const child = childOf(node, ctz(bits));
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
