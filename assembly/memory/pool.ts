import { MAX_COUNT } from '../constants';
import { reserve } from './reserve';

/** A dense list of records. The host sets the capacity, and adds and removes entries. */
@record
@unmanaged
export class Pool {
  base: usize;
  count: i32;
  capacity: i32;
  /** The rows reserved by `reserveEditable`. */
  reserved: i32;
  /** Set by every edit and restore, for whoever keeps data derived from the entries to clear. */
  changed: i32;
}

/** What forces, colliders and emitters share. A pool keeps them in order of id. */
@record
@unmanaged
export class Entry {
  @state(0, MAX_COUNT) id: f64;
  /** Tells apart two entries that got the same id on either side of a restore. */
  @state() stamp: u32;
  /** The entry's own run of numbers in `shapeData`. */
  @state(0, Infinity) dataStart: i32;
  @state(0, Infinity) dataLength: i32;
}

/** Every list of points or grid of values that an entry has, as f64. */
export const shapeData = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function dataOf(entry: Entry): usize {
  return shapeData.base + ((<usize>entry.dataStart) << 3);
}

/** The bytes from one record to the next. */
export function strideOf<T>(): usize {
  return (offsetof<T>() + 7) & ~7;
}

export function reservePool<T>(pool: Pool): void {
  pool.base = reserve(pool.capacity, strideOf<T>());
}

const MOST_SPARE_BYTES: usize = 1 << 24;

/**
 * For a pool that the host removes from. It leaves gaps, and closes them before the core next looks.
 * With up to an eighth more rows than the capacity, removing and adding at the limit seldom needs that.
 */
export function reserveEditable(pool: Pool, stride: usize): void {
  pool.reserved = pool.capacity + min(pool.capacity >> 3, <i32>(MOST_SPARE_BYTES / stride));
  pool.base = reserve(pool.reserved, stride);
}

export function entryAt<T>(pool: Pool, index: i32): T {
  return changetype<T>(pool.base + <usize>index * strideOf<T>());
}
