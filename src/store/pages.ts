// The host's side of assembly/memory/pages.ts.
import { PAGE_ROWS, type PagedPoolLayout } from '../generated/layout.ts';
import type { Fields } from '../wasm/record.ts';

/** Zeroed memory outside the core's, for so many records of events or triggers. */
export function allocateRows(rows: number, stride: number): DataView {
  try {
    return new DataView(new ArrayBuffer(rows * stride));
  } catch (cause) {
    const needs = `events need ${Math.ceil((rows * stride) / 2 ** 20)} MiB of memory`;
    throw new RangeError(`${needs}, which this device cannot give; lower limits.events`, { cause });
  }
}

/**
 * Stores the records of a paged pool. The core's imports refer to it, so it must not refer to the
 * engine: a thread pool ends when its engine is collected, and holds the core until then.
 */
export class PageStore {
  /** The records, end to end. `reserve` replaces it. */
  view: DataView = allocateRows(0, 0);
  /** The same bytes, for copying. */
  words: Int32Array = new Int32Array(0);
  readonly capacity: number;
  readonly #stride: number;
  /** The page in the core's memory. */
  readonly #resident: Uint8Array;
  #pages: Uint8Array[] = [];

  constructor(memory: ArrayBufferLike, { base, stride, capacity }: Fields<typeof PagedPoolLayout>) {
    this.capacity = capacity;
    this.#stride = stride;
    this.#resident = new Uint8Array(memory, base, PAGE_ROWS * stride);
  }

  /** Whether it has room for this many records. */
  holds(rows: number): boolean {
    return rows <= PAGE_ROWS * this.#pages.length;
  }

  /** Makes room for this many records, and keeps those that it has. */
  reserve(rows = this.capacity): void {
    if (this.holds(rows)) return;
    const length = Math.ceil(rows / PAGE_ROWS);
    const size = this.#resident.length;
    const view = allocateRows(length * PAGE_ROWS, this.#stride);
    const words = new Int32Array(view.buffer);
    words.set(this.words);
    this.view = view;
    this.words = words;
    this.#pages = [];
    for (let page = 0; page < length; page++) {
      this.#pages.push(new Uint8Array(view.buffer, page * size, size));
    }
  }

  save(page: number): void {
    // Room is made before the tick. Should that be forgotten, an allocation is better than a loss.
    if (page >= this.#pages.length) this.reserve();
    this.#pages[page].set(this.#resident);
  }

  load(page: number): void {
    this.#resident.set(this.#pages[page]);
  }
}

/** A core's stores, by the address of their pools. */
export type PageStores = Map<number, PageStore>;

/** What the core imports to reach its stores, which are added once it is laid out. */
export const pageImports = (stores: PageStores) => ({
  pages: {
    savePage: (pool: number, page: number) => (stores.get(pool) as PageStore).save(page),
    loadPage: (pool: number, page: number) => (stores.get(pool) as PageStore).load(page),
  },
});
