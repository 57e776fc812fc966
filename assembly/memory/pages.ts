// A list that is too seldom used to deserve its full room in every world. The host stores it, and
// the core holds one page of it at a time. Only the calling thread may touch such a list.
import { Pool, strideOf } from './pool';
import { reserve } from './reserve';

export const PAGE_ROWS: i32 = 256;

/** `base` is the address of the page in memory. `count` and `capacity` are the whole list's. */
@record
@unmanaged
export class PagedPool extends Pool {
  /** The bytes from one record to the next. */
  stride: i32;
  @internal page: i32;
  /** Whether the page has changed since the host last had it. */
  @internal isDirty: bool;
}

/** Each copies the page in memory to, or from, the host's page of this number. */
declare function savePage(pool: PagedPool, page: i32): void;
declare function loadPage(pool: PagedPool, page: i32): void;

export function reservePage<T>(pool: PagedPool): void {
  pool.stride = <i32>strideOf<T>();
  pool.base = reserve(PAGE_ROWS, strideOf<T>());
}

/** Brings the host's copy of the list up to date. */
export function flush(pool: PagedPool): void {
  if (pool.isDirty) savePage(pool, pool.page);
  pool.isDirty = false;
}

/** A record to read. The reference holds until the next access to the pool. */
export function pagedAt<T>(pool: PagedPool, index: i32): T {
  const page = index / PAGE_ROWS;
  if (page !== pool.page) {
    flush(pool);
    if (page * PAGE_ROWS < pool.count) loadPage(pool, page);
    pool.page = page;
  }
  return changetype<T>(pool.base + <usize>(index % PAGE_ROWS) * strideOf<T>());
}

/** A new last record to fill in, before the next access to the pool. There must be room for it. */
export function append<T>(pool: PagedPool): T {
  const record = pagedAt<T>(pool, pool.count);
  pool.count++;
  pool.isDirty = true;
  return record;
}
