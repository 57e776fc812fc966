import { ColumnKind, type Exports } from '../../generated/layout.ts';
import type { Column, Table } from './table.ts';

/** The live rows of a table in memory, as runs of neighbouring slots. Reused from scan to scan. */
export class LiveRows {
  /** The first slot and the length of each run; only the first `entries` numbers count. */
  readonly runs: number[] = [];
  entries = 0;
  rows = 0;
  readonly #core: Exports;
  readonly #view: DataView;

  constructor(core: Exports) {
    this.#core = core;
    this.#view = new DataView(core.memory.buffer);
  }

  scan({ alive, count, capacity }: Table): void {
    this.entries = this.rows = 0;
    if (alive === undefined) {
      this.#add(0, count === undefined ? capacity : this.#view.getInt32(count, true));
      return;
    }
    for (let slot = 0; slot < capacity; ) {
      const at = alive + slot;
      const length = this.#core.countEqual(at, 1, capacity - slot, ColumnKind.u8, at);
      if (this.#view.getUint8(at)) this.#add(slot, length);
      slot += length;
    }
  }

  /** How many values a column takes to store: one a row, one if all agree, none if on its default. */
  valueCount({ type, address, stride, range }: Column): number {
    const { runs } = this;
    const kind = ColumnKind[type];
    const first = address + runs[0] * stride;
    for (let i = 0; i < this.entries; i += 2) {
      const equal = this.#core.countEqual(
        address + runs[i] * stride,
        stride,
        runs[i + 1],
        kind,
        first,
      );
      if (equal < runs[i + 1]) return this.rows;
    }
    return this.#core.holds(first, kind, range?.[2] ?? 0) ? 0 : 1;
  }

  #add(first: number, length: number): void {
    if (length === 0) return;
    this.rows += length;
    this.runs[this.entries++] = first;
    this.runs[this.entries++] = length;
  }
}
