// Neighbour lists, shaped for SIMD: each vector of particles has a row or more, and a row holds one
// neighbour for each lane. A lane with fewer neighbours is padded with the particle's own index.

import { MAX_GROUPS } from '../constants';
import { IS_F32, LANES, read } from '../math/lanes';
import { rowFrom } from '../math/rows';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { groupAt, tilesFor } from '../particles/group';

/** Bytes from one row to the next: an i32 index for each lane. */
export const ROW_BYTES: usize = <usize>LANES * 4;
/** The most neighbours that one particle can have. */
export const MAX_NEIGHBOURS: i32 = 1024;

/**
 * Lists the pairs closer than their two reaches and the skin, each from both sides. A particle with
 * too many to list is in a crowd, and gets a fair sample, which is not symmetric.
 */
@unmanaged
export class NeighbourList {
  /** Set by the owner before a build: the first `count` solver particles, and arrays of Real. */
  count: i32;
  x: usize;
  y: usize;
  reach: usize;
  /** An i32 for each group, with a bit for each group that it pairs with. It must be symmetric. */
  meets: usize;
  /** How many neighbours make a crowd, among particles of one size. */
  crowd: i32;

  skin: f64;
  /** `motion.travel` when the list was built. */
  builtAt: f64;
  /** All rows. The owner may keep data of its own for each of `rowCapacity`. */
  rows: usize;
  rowCapacity: i32;
  /** For each vector, as i32: its first row, and how many it has. */
  firstRows: usize;
  rowCounts: usize;
  /** For each particle, a Real: its neighbours as a share of the most it may have. In a crowd, an estimate over 1. */
  crowding: usize;
  /** For each tile, as i32: its first row, and the most neighbours that its particles may have. */
  tileRows: usize;
  tileLimits: usize;
}

export function layOutList(list: NeighbourList, capacity: i32, crowd: i32): void {
  // Large particles among small ones have more neighbours, and there are fewer of them.
  const entries = 1.75 * <f64>crowd * <f64>capacity + 256 * <f64>(min(capacity, 512) + LANES);
  list.crowd = crowd;
  list.rowCapacity = capacity ? <i32>(entries / LANES) : 0;
  list.rows = reserve(list.rowCapacity + 4, ROW_BYTES);
  list.meets = reserve(MAX_GROUPS, 4);
  list.firstRows = reserve(capacity / LANES + 1, 4);
  list.rowCounts = reserve(capacity / LANES + 1, 4);
  list.crowding = reserve(capacity, sizeof<Real>());
  list.tileRows = reserve(tilesFor(capacity), 4);
  list.tileLimits = reserve(tilesFor(capacity), 4);
}

/** The first row of the vector that begins with particle `i`. */
export function firstRowOf(list: NeighbourList, i: i32): i32 {
  return read<i32>(list.firstRows, <i32>(<u32>i / <u32>LANES));
}

export function rowCountOf(list: NeighbourList, i: i32): i32 {
  return read<i32>(list.rowCounts, <i32>(<u32>i / <u32>LANES));
}

/** The address of a row's indices. */
export function indicesAt(list: NeighbourList, row: i32): usize {
  return list.rows + <usize>row * ROW_BYTES;
}

/** A mask of the lanes of a row that are only padding. */
export function ownLanes(i: i32, indices: usize): v128 {
  const same = i32x4.eq(v128.load(indices), rowFrom(i));
  return IS_F32 ? same : i64x2.extend_low_i32x4_s(same);
}

/** A bit for each group that this one meets and that meets it. */
export function mutualMeets(index: i32): i32 {
  let bits = 0;
  for (let g = 0; g < world.groupCount; g++) bits |= ((groupAt(g).meets >> index) & 1) << g;
  return bits & groupAt(index).meets;
}
