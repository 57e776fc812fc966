import {
  ColliderLayout,
  EmitterLayout,
  EntryLayout,
  ForceLayout,
  PoolLayout,
} from '../generated/layout.ts';
import { type Fields, offsetOf } from '../wasm/record.ts';
import type { Engine } from './engine.ts';
import type { IncomingTable } from './state/table.ts';
import { FINITE } from './state/table.ts';

type Entry = Fields<typeof EntryLayout>;

const OWNERS = [
  ['forces', ForceLayout],
  ['colliders', ColliderLayout],
  ['emitters', EmitterLayout],
] as const;

/** Checks that the entries' runs tile the data, as `assign` leaves them. */
function checkRuns(incoming: (table: string) => IncomingTable): string | undefined {
  const ends = new Map<number, number>();
  let total = 0;
  for (const [name] of OWNERS) {
    const entries = incoming(name);
    const starts = entries.column('dataStart');
    const lengths = entries.column('dataLength');
    for (let row = 0; row < entries.rows; row++) {
      if (lengths[row]) ends.set(starts[row], starts[row] + lengths[row]);
      total += lengths[row] || starts[row] * 2 ** 32;
    }
  }
  let end = 0;
  while (ends.has(end)) end = ends.get(end) as number;
  const whole = end === total && end === incoming('shapeData').rows;
  return whole ? undefined : 'its shapes do not match their points';
}

/** The lists of points and grids of values that entries have, packed end to end. */
export class ShapeData {
  readonly #engine: Engine;
  readonly #pool: Fields<typeof PoolLayout>;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#pool = engine.record(PoolLayout, engine.core.shapeData.value);
  }

  get #values(): Float64Array {
    return new Float64Array(this.#engine.buffer, this.#pool.base, this.#pool.capacity);
  }

  addTable(): void {
    const { at, base, capacity } = this.#pool;
    this.#engine.tables.push({
      name: 'shapeData',
      capacity,
      count: at + offsetOf(PoolLayout, 'count'),
      columns: [{ name: 'value', type: 'f64', address: base, stride: 8, range: FINITE }],
      check: checkRuns,
    });
  }

  of({ dataStart, dataLength }: Entry): Float64Array {
    return this.#values.subarray(dataStart, dataStart + dataLength);
  }

  checkRoom(more: number, path: string): void {
    const { count, capacity } = this.#pool;
    if (count + more <= capacity) return;
    const fix = `raise it to ${Math.ceil((count + more) / 2)} or more`;
    throw new RangeError(`there is no room for ${path}: limits.points is ${capacity / 2}; ${fix}`);
  }

  /** Gives the entry at this address a new run, and closes any gap that its old one leaves. */
  assign(address: number, data: ArrayLike<number>): void {
    const entry = this.#engine.record(EntryLayout, address);
    const { dataStart, dataLength } = entry;
    if (dataLength !== data.length) {
      if (dataLength) this.#release(dataStart, dataLength);
      entry.dataStart = data.length ? this.#pool.count : 0;
      entry.dataLength = data.length;
      this.#pool.count += data.length;
    }
    this.#values.set(data, entry.dataStart);
  }

  #release(start: number, length: number): void {
    const engine = this.#engine;
    this.#values.copyWithin(start, start + length, this.#pool.count);
    this.#pool.count -= length;
    for (const [name, { size }] of OWNERS) {
      const { base, count } = engine.record(PoolLayout, engine.core[name].value);
      for (
        const entry = engine.record(EntryLayout, base);
        entry.at < base + count * size;
        entry.at += size
      ) {
        if (entry.dataStart > start) entry.dataStart -= length;
      }
    }
  }
}
