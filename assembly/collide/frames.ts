// All still colliders share the first frame, and each mobile one has its own. Frames are derived
// from the colliders, and are never state.

import { at } from '../math/lanes';
import { mix } from '../math/random';
import { emitterData, entryAt, Pool, reservePool, shapeData } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { Collider, colliders, Response } from './collider';
import { Frame } from './frame';
import { cells, layGrid, layOutCells } from './grid';
import { cutIntoPieces, Piece, PieceKind, pieces } from './pieces';
import { POSITION_ERROR } from './tolerances';
import { Bounds, buildTree, findBounds, layOutTrees, nodes } from './tree';

@unmanaged
class Frames extends Pool {
  /** The addresses of all pieces. Each frame has a run of it. */
  list: usize;
  /** A bit for each group that meets a sensor, and for each that meets a piece with bounds. */
  sensed: i32;
  edged: i32;
  /** Likewise for a piece without bounds that is curved or mobile, which rules out the SIMD narrow phase. */
  scalarOnly: i32;
  hasSensor: bool;
  /** Whether any frame turns in this tick. */
  turning: bool;
}

export const frames = changetype<Frames>(memory.data(offsetof<Frames>(), 8));

export function frameAt(index: i32): Frame {
  return entryAt<Frame>(frames, index);
}

export function layOutFrames(): void {
  frames.capacity = colliders.capacity + 1;
  pieces.capacity = 5 * colliders.capacity + ((shapeData.capacity - emitterData.capacity) >> 1);
  reservePool<Frame>(frames);
  reservePool<Piece>(pieces);
  frames.list = reserve(pieces.capacity, 4);
  layOutTrees(frames.capacity);
  layOutCells();
}

/** Makes a frame of the pieces from `first` on. The first `kept` records still have their trees. */
function addFrame(collider: Collider | null, first: i32, kept: i32): void {
  const frame = frameAt(frames.count++);
  frame.groups = 0;
  frame.surrounds = false;
  let digest = <u64>nodes.count + ((<u64>cells.count) << 32);
  frame.collider = collider;
  frame.cos = 1;
  frame.first = at<usize>(frames.list, first);
  let front = frame.first;
  const end = at<usize>(frames.list, pieces.count);
  let back = end;
  for (let p = first; p < pieces.count; p++) {
    const piece = entryAt<Piece>(pieces, p);
    const groups = piece.collider.group;
    frame.groups |= groups;
    digest = mix(digest, p + ((<u64>piece.collider.response) << 32));
    for (let k: usize = 0; k < offsetof<Piece>('restitution'); k += 8)
      digest = mix(digest, load<u64>(changetype<usize>(piece) + k));
    if (piece.collider.response === Response.sense) {
      frames.sensed |= groups;
      frames.hasSensor = true;
    }
    if (piece.kind === PieceKind.surround) frame.surrounds = true;
    if (piece.kind < PieceKind.surround) {
      frames.edged |= groups;
      back -= 4;
      store<Piece>(back, piece);
    } else {
      store<Piece>(front, piece);
      front += 4;
      if (collider !== null || piece.kind === PieceKind.hollow) frames.scalarOnly |= groups;
    }
  }
  frame.bounded = front;
  // A restore, or an edit of something else, need not cost the tree and the cells.
  if (digest !== frame.digest || frames.count > kept) {
    frame.root = 0;
    frame.extent = 0;
    if (front < end) buildIndex(frame, end, pieces.count - first);
    frame.digest = digest;
    frame.nodeCount = nodes.count;
    frame.cellCount = cells.count;
  }
  nodes.count = frame.nodeCount;
  cells.count = frame.cellCount;
}

// Frames are built on one thread.
const BOUNDS = memory.data(offsetof<Bounds>(), 8);

function buildIndex(frame: Frame, end: usize, pieceCount: i32): void {
  const bounds = changetype<Bounds>(BOUNDS);
  const front = frame.bounded;
  findBounds(bounds, front, end);
  const x = max(-bounds.left, bounds.right);
  const y = max(-bounds.bottom, bounds.top);
  frame.extent = sqrt(x * x + y * y);
  const width = bounds.right - bounds.left;
  const height = bounds.top - bounds.bottom;
  frame.halfDiagonal =
    sqrt(width * width + height * height) / 2 + 4 * POSITION_ERROR * frame.extent;
  layGrid(frame, bounds, pieceCount);
  frame.root = buildTree(bounds, front, end, 0);
}

function rebuildFrames(): void {
  const kept = frames.count;
  frames.count = pieces.count = nodes.count = frames.sensed = frames.edged = 0;
  cells.count = frames.scalarOnly = 0;
  frames.hasSensor = false;
  for (let mobile = 0; mobile < 2; mobile++) {
    for (let c = 0; c < colliders.count; c++) {
      const collider = entryAt<Collider>(colliders, c);
      if (collider.mobile !== mobile) continue;
      const first = pieces.count;
      cutIntoPieces(collider);
      if (mobile) addFrame(collider, first, kept);
    }
    if (!mobile) addFrame(null, 0, kept);
  }
}

/** Brings the frames up to date with any edit or restore. */
export function refreshFrames(): void {
  if (colliders.changed || !frames.count) rebuildFrames();
  colliders.changed = 0;
}
