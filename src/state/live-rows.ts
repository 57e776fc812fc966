import { TILE } from '../generated/layout.ts';
import type { Table } from './table.ts';

/** The live rows of a table in memory, as runs of neighbouring slots. Reused from scan to scan. */
export class LiveRows {
  /** The first slot and the length of each run; only the first `entries` numbers count. */
  runs = new Int32Array(2);
  entries = 0;
  rows = 0;

  scan({ alive, count, capacity, tileCounts }: Table, bytes: Uint8Array, words: Int32Array): void {
    this.entries = 0;
    this.rows = 0;
    if (alive === undefined) {
      this.add(0, count === undefined ? capacity : words[count / 4]);
      return;
    }
    for (let first = 0; first < capacity; first += TILE) {
      const end = Math.min(first + TILE, capacity);
      const live = tileCounts === undefined ? -1 : words[tileCounts / 4 + first / TILE];
      if (live === end - first) this.add(first, live);
      else if (live !== 0) {
        for (let slot = first; slot < end; slot++) if (bytes[alive + slot]) this.add(slot, 1);
      }
    }
  }

  private add(first: number, length: number): void {
    if (length === 0) return;
    const { runs, entries } = this;
    this.rows += length;
    if (entries > 0 && runs[entries - 2] + runs[entries - 1] === first) {
      runs[entries - 1] += length;
      return;
    }
    if (entries === runs.length) {
      this.runs = new Int32Array(2 * entries);
      this.runs.set(runs);
    }
    this.runs[this.entries++] = first;
    this.runs[this.entries++] = length;
  }
}
