import type { Exports } from '../../generated/layout.ts';
import type { BodyStream } from './body-stream.ts';
import { alignTo, keyOf } from './format.ts';
import { hostValueCount, putHostValues } from './host-rows.ts';
import { LiveRows } from './live-rows.ts';
import type { Table } from './table.ts';

/**
 * Turns one table into its part of a snapshot's body. An empty table and a column on its default
 * leave no trace, so a release can add either and change the hash of no world that lacks them.
 */
export class TableWriter {
  readonly #table: Table;
  readonly #live: LiveRows;
  readonly #key: number;
  readonly #columnKeys: Int32Array;
  /** How many values each column stores, as of the last `measure`. */
  readonly #counts: Int32Array;

  constructor(core: Exports, table: Table) {
    this.#table = table;
    this.#live = new LiveRows(core);
    this.#key = keyOf(table.name);
    this.#columnKeys = Int32Array.from(table.columns, ({ name }) => keyOf(name));
    this.#counts = new Int32Array(table.columns.length);
  }

  /** Finds the live rows and what they hold. Returns where the table ends if it begins at `start`. */
  measure(start: number): number {
    const { columns, host } = this.#table;
    const live = this.#live;
    live.scan(this.#table);
    if (live.rows === 0) return start;
    let at = start + 8 + 4 * live.entries;
    for (let c = 0; c < columns.length; c++) {
      const count = host
        ? hostValueCount(host.view, columns[c], live.rows)
        : live.valueCount(columns[c]);
      const width = columns[c].type === 'f64' ? 8 : 4;
      this.#counts[c] = count;
      if (count > 0) at = alignTo(width, at + 8) + width * count;
    }
    return at;
  }

  write(stream: BodyStream): void {
    const { columns, host } = this.#table;
    const { runs, entries } = this.#live;
    if (entries === 0) return;
    stream.put(this.#key);
    stream.put(entries >> 1);
    for (let i = 0; i < entries; i++) stream.put(runs[i]);
    for (let c = 0; c < columns.length; c++) {
      const column = columns[c];
      const count = this.#counts[c];
      if (count === 0) continue;
      stream.put(this.#columnKeys[c]);
      stream.put(count);
      if (column.type === 'f64') stream.align(8);
      if (host) putHostValues(stream, host.view, column, count);
      else stream.putValues(column, runs, count);
    }
  }
}
