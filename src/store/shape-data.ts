import {
  ColliderLayout,
  EmitterLayout,
  ForceLayout,
  GroupLayout,
  PoolLayout,
} from '../generated/layout.ts';
import { type Fields, moveRecord, offsetOf } from '../wasm/record.ts';
import type { Engine } from './engine.ts';
import { bisect, closeGaps, type Gap } from './gaps.ts';
import type { IncomingTable } from './state/table.ts';
import { FINITE } from './state/table.ts';

/** A record with `dataStart` and `dataLength`: a pool's entry, or a group. */
type Entry = Record<string, number>;

const OWNERS = [
  ['forces', ForceLayout],
  ['colliders', ColliderLayout],
  ['emitters', EmitterLayout],
  ['groups', GroupLayout],
] as const;

/** Checks that the entries' runs tile the data, with no gap and no overlap. */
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

/** The lists of points, grids of values and formulas that entries have, packed end to end. */
export class ShapeData {
  readonly engine: Engine;
  /** All the numbers, gaps included. */
  readonly values: Float64Array;
  /** Rises whenever an entry's numbers are replaced or moved. It is not state. */
  revision = 0;
  readonly #pool: Fields<typeof PoolLayout>;
  readonly #gaps: Gap[] = [];
  /** The numbers in all gaps together. */
  #released = 0;

  constructor(engine: Engine) {
    this.engine = engine;
    this.#pool = engine.record(PoolLayout, engine.core.shapeData.value);
    this.values = new Float64Array(engine.buffer, this.#pool.base, this.#pool.reserved);
    engine.afterRestore.push(() => this.revision++);
    engine.compactors.push(() => this.#compact());
  }

  addTable(): void {
    const { at, base, capacity } = this.#pool;
    this.engine.tables.push({
      name: 'shapeData',
      capacity,
      count: at + offsetOf(PoolLayout, 'count'),
      columns: [{ name: 'value', type: 'f64', address: base, stride: 8, range: FINITE }],
      check: (incoming) => checkRuns(incoming) ?? this.#checkShares(incoming),
    });
  }

  of({ dataStart, dataLength }: Entry): Float64Array {
    return this.values.subarray(dataStart, dataStart + dataLength);
  }

  /** The room that any entry may use. The rest is for emitters. */
  get #sharedRoom(): number {
    return this.#pool.capacity - this.engine.emitterRoom;
  }

  /** The bytes of the emitters' own room that hold nothing. */
  get idleBytes(): number {
    const { capacity, reserved, count } = this.#pool;
    const used = Math.max(count - this.#released, this.#sharedRoom);
    return capacity && 8 * Math.floor(reserved * (1 - used / capacity));
  }

  #emittersNumbers(): number {
    const { engine } = this;
    const { base, count } = engine.record(PoolLayout, engine.core.emitters.value);
    const emitter = engine.record(EmitterLayout, base);
    let sum = 0;
    for (let row = 0; row < count; row++)
      sum += moveRecord(emitter, base + row * EmitterLayout.size).dataLength;
    return sum;
  }

  #checkShares(incoming: (table: string) => IncomingTable): string | undefined {
    const emitters = incoming('emitters');
    const lengths = emitters.column('dataLength');
    let others = incoming('shapeData').rows;
    for (let row = 0; row < emitters.rows; row++) others -= lengths[row];
    return others > this.#sharedRoom ? 'its shapes exceed limits.points' : undefined;
  }

  checkRoom(more: number, path: string, isEmitter = false): void {
    const capacity = this.#sharedRoom;
    const count = this.#pool.count - this.#released;
    if (count + more <= capacity) return;
    const fitsShare = isEmitter || count + more - this.#emittersNumbers() <= capacity;
    if (fitsShare && count + more <= this.#pool.capacity) return;
    const fix = `raise it to ${Math.ceil((count + more) / 2)} or more`;
    throw new RangeError(`there is no room for ${path}: limits.points is ${capacity / 2}; ${fix}`);
  }

  /** Gives an entry new numbers after the first `kept`. If their count changes, all go at the end. */
  assign(entry: Entry, data: ArrayLike<number>, kept = 0): void {
    const { dataStart, dataLength } = entry;
    this.revision++;
    const length = kept + data.length;
    if (dataLength !== length) {
      const front = this.values.slice(dataStart, dataStart + kept);
      entry.dataStart = entry.dataLength = 0;
      if (dataLength) this.#release(dataStart, dataLength);
      // Gaps may add an eighth, as in `reserveEditable`, so edits do not creep through the spare room.
      const needed = Math.max(this.#pool.count - this.#released + length, this.#sharedRoom);
      if (this.#pool.count + length > needed + (needed >> 3)) this.#compact();
      entry.dataStart = length ? this.#pool.count : 0;
      entry.dataLength = length;
      this.#pool.count += length;
      this.values.set(front, entry.dataStart);
    }
    this.values.set(data, entry.dataStart + kept);
  }

  #release(start: number, length: number): void {
    this.#gaps.push([start, length]);
    this.#released += length;
  }

  #compact(): void {
    if (this.#released) this.#closeGaps();
  }

  /** Apart from `#compact`, which every snapshot calls: a function with closures allocates on entry. */
  #closeGaps(): void {
    const engine = this.engine;
    const gaps = this.#gaps.splice(0).sort(([a], [b]) => a - b);
    this.#pool.count = closeGaps(this.values, 1, this.#pool.count, gaps);
    this.#released = 0;
    this.revision++;
    const shifts = [0];
    for (const [, length] of gaps) shifts.push(shifts[shifts.length - 1] + length);
    for (const [name, layout] of OWNERS) {
      const at = engine.core[name].value;
      const { base, count } =
        name === 'groups'
          ? { base: at, count: engine.world.groupCount }
          : engine.record(PoolLayout, at);
      const entry: Entry & { at: number } = engine.record(layout, base);
      for (let row = 0; row < count; row++) {
        const { dataStart } = moveRecord(entry, base + row * layout.size);
        if (dataStart)
          entry.dataStart -= shifts[bisect(gaps.length, (g) => gaps[g][0] > dataStart)];
      }
    }
  }
}
