import { addWord, beginDigest, endDigest, mix } from './digest.ts';
import { LiveRows } from './live-rows.ts';
import type { Column, Table } from './table.ts';

// Engines disagree on the bits of a NaN, so each one leaves memory as the same quiet NaN.
const F32_INFINITY = 0x7f800000;
const F32_NAN = 0x7fc00000;
const F64_NAN_HIGH = 0x7ff80000;
const NO_SIGN = 0x7fffffff;

/** Turns the live state into a snapshot's body and its hash, in one pass and with no garbage. */
export class BodyWriter {
  readonly hash = new Int32Array(2);
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly view: DataView;
  private readonly live: LiveRows[];
  /** For each table and column: how many values it stores, as of the last `measure`. */
  private readonly counts: Int32Array[];
  private readonly tables: readonly Table[];
  private out: DataView | undefined;
  private at = 0;

  constructor(buffer: ArrayBufferLike, tables: readonly Table[]) {
    this.tables = tables;
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.view = new DataView(buffer);
    this.live = tables.map(() => new LiveRows());
    this.counts = tables.map(({ columns }) => new Int32Array(columns.length));
  }

  /** Finds the live rows and the constant columns, and returns the body's size in bytes. */
  measure(): number {
    let size = 0;
    for (let t = 0; t < this.tables.length; t++) {
      const { columns } = this.tables[t];
      const live = this.live[t];
      live.scan(this.tables[t], this.bytes, this.words);
      size += 4 + 4 * live.entries;
      for (let c = 0; live.rows > 0 && c < columns.length; c++) {
        const count = live.rows === 1 || this.isConstant(columns[c], live) ? 1 : live.rows;
        this.counts[t][c] = count;
        size += 4;
        size += columns[c].type === 'f64' ? (size & 4) + 8 * count : 4 * count;
      }
    }
    return size;
  }

  /** Hashes what `measure` found, and writes it to `out`, if given, from a multiple of 8. */
  write(out?: DataView, start = 0): void {
    this.out = out;
    this.at = start;
    beginDigest(this.hash);
    for (let t = 0; t < this.tables.length; t++) {
      const { columns } = this.tables[t];
      const { runs, entries, rows } = this.live[t];
      this.put(entries >> 1);
      for (let i = 0; i < entries; i++) this.put(runs[i]);
      for (let c = 0; rows > 0 && c < columns.length; c++) {
        const count = this.counts[t][c];
        this.put(count);
        if (columns[c].type === 'f64' && this.at & 4) this.put(0);
        if (count === 1) this.putRun(columns[c], runs[0], 1);
        else for (let i = 0; i < entries; i += 2) this.putRun(columns[c], runs[i], runs[i + 1]);
      }
    }
    endDigest(this.hash);
    this.out = undefined;
  }

  private put(word: number): void {
    addWord(this.hash, word);
    this.out?.setInt32(this.at, word, true);
    this.at += 4;
  }

  /** The stored form of the value at an address. Only an f64 has a second `half`. */
  private storedWord({ type }: Column, address: number, half: number): number {
    const { view } = this;
    if (type === 'f64') {
      const isNotANumber = Number.isNaN(view.getFloat64(address, true));
      return isNotANumber ? half * F64_NAN_HIGH : view.getInt32(address + 4 * half, true);
    }
    if (half) return 0;
    if (type === 'u8') return view.getUint8(address);
    if (type === 'u16') return view.getUint16(address, true);
    const word = view.getInt32(address, true);
    return type === 'f32' && (word & NO_SIGN) > F32_INFINITY ? F32_NAN : word;
  }

  private isConstant(column: Column, { runs, entries }: LiveRows): boolean {
    const { address, stride } = column;
    const low = this.storedWord(column, address + runs[0] * stride, 0);
    const high = this.storedWord(column, address + runs[0] * stride, 1);
    const { words } = this;
    const step = isOneWord(column) ? stride >> 2 : 0;
    for (let i = 0; i < entries; i += 2) {
      const end = runs[i] + runs[i + 1];
      let slot = runs[i];
      if (step > 0) {
        for (let w = (address >>> 2) + slot * step; slot < end && words[w] === low; w += step)
          slot++;
      }
      for (; slot < end; slot++) {
        const at = address + slot * stride;
        if (this.storedWord(column, at, 0) !== low) return false;
        if (this.storedWord(column, at, 1) !== high) return false;
      }
    }
    return true;
  }

  private putRun(column: Column, first: number, length: number): void {
    const { type, stride } = column;
    const address = column.address + first * stride;
    if (isOneWord(column)) {
      this.putWords(address >>> 2, stride >> 2, length, type === 'f32' ? F32_INFINITY : NO_SIGN);
      return;
    }
    for (let i = 0; i < length; i++) {
      this.put(this.storedWord(column, address + i * stride, 0));
      if (type === 'f64') this.put(this.storedWord(column, address + i * stride, 1));
    }
  }

  /** The hot loop: `put` for many words, with the lanes in registers. Above `largest` is NaN. */
  private putWords(from: number, step: number, count: number, largest: number): void {
    const { words, hash, out } = this;
    const end = this.at + 4 * count;
    let a = hash[0];
    let b = hash[1];
    for (let at = this.at, w = from; at < end; at += 4, w += step) {
      let word = words[w];
      if ((word & NO_SIGN) > largest) word = F32_NAN;
      if (out !== undefined) out.setInt32(at, word, true);
      const next = mix(a, b, word);
      a = b;
      b = next;
    }
    hash[0] = a;
    hash[1] = b;
    this.at = end;
  }
}

const isOneWord = ({ type }: Column): boolean => type === 'f32' || type === 'i32' || type === 'u32';
