// Forces, colliders, emitters and bodies are records in pools, in order of id.

import { encode, type Rule, type Stored, type Values } from '../definitions/rules/rules.ts';
import { type EntryLayout, PoolLayout } from '../generated/layout.ts';
import type { Fields, Layout } from '../wasm/record.ts';
import type { Engine } from './engine.ts';
import { closeGaps, type Gap, RemovedRows } from './gaps.ts';
import type { ShapeData } from './shape-data.ts';
import { hashText } from './state/digest.ts';
import type { Column, IncomingTable } from './state/table.ts';

export type EntryRecord = Fields<typeof EntryLayout> & Record<string, number>;

/** What a handle knows of its entry. */
export interface Origin {
  readonly id: number;
  readonly stamp: number;
  readonly path: string;
}

/**
 * The time between two restores that undo entries. Eras point forward only, so a handle learns
 * that it was undone without the pool holding on to every handle that it ever gave out.
 */
export interface Era {
  /** One past the highest id that has a handle. */
  reach: number;
  /** The restore that ended the era undid the ids from this one on. */
  end?: number;
  next?: Era;
}

/** What sets forces, colliders and emitters apart. */
export interface Family<D, H extends Origin> {
  /** Its key in a scene and its limits, the core's export, and the table's name. */
  readonly name: 'forces' | 'colliders' | 'emitters' | 'bodies';
  readonly layout: Layout;
  readonly rule: Required<Rule<D>>;
  readonly Handle: new (pool: unknown, origin: Origin, era?: Era) => H;
  /** The keys whose change makes an edit check the entry's points again. */
  readonly reshaping?: readonly string[];
  /** Throws if the rest of the world cannot stand this definition, new or in place of entry `id`. */
  check?(pool: Pool<D, H>, definition: D, path: string, id: number): void;
  /** Sets the fields that are not the definition's. `name` is the entry's own, or its id. */
  written?(record: EntryRecord, isNew: boolean, name: string, definition: D): void;
  /** Counts an entry into (1) or out of (−1) any totals that are kept over the pool. */
  tally?(record: EntryRecord, sign: number): void;
  /** Called with an entry as it was before an edit, and as it is after one. */
  edited?(engine: Engine, record: EntryRecord): void;
  /** Checks the entries of a snapshot beyond their ranges. Returns the fault, if any. */
  checkIncoming?(
    entries: IncomingTable,
    engine: Engine,
    data: ArrayLike<number>,
    incoming: (table: string) => IncomingTable,
  ): string | undefined;
}

/**
 * Tells an entry from another that has its id in a different history. It leaves out whatever a
 * snapshot does, so a release that adds a field gives the same stamps.
 */
function stampOf(layout: Layout, { fields, data }: Stored, tick: number): number {
  const given = layout.fields.flatMap(([name, , , state]) => {
    const absent = (state as Column['range'])?.[2] ?? 0;
    return (fields[name] ?? absent) === absent ? [] : name + fields[name];
  });
  // Thirty bits, so that no engine boxes it.
  return hashText(`${[tick, given, data]}`) >>> 2;
}

export class Pool<D, H extends Origin> {
  readonly engine: Engine;
  readonly shapeData: ShapeData;
  readonly family: Family<D, H>;
  /** Rises with every edit and restore. It is not state. */
  revision = 0;
  readonly #pool: Fields<typeof PoolLayout>;
  readonly #cursor: EntryRecord;
  readonly #handles = new Map<number, H>();
  readonly #removed = new RemovedRows();
  #era: Era = { reach: 0 };

  constructor(engine: Engine, shapeData: ShapeData, family: Family<D, H>) {
    const { name, layout } = family;
    this.engine = engine;
    this.shapeData = shapeData;
    this.family = family;
    this.#pool = engine.record(PoolLayout, engine.core[name].value);
    this.#cursor = engine.record(layout, 0) as EntryRecord;
    engine.addPoolTable(name, layout, this.#pool.at, (incoming) => {
      const data = incoming('shapeData').column('value');
      const nextId = incoming('world').column('nextId')[0];
      const entries = incoming(name);
      const ids = entries.column('id');
      for (let row = 0; row < entries.rows; row++) {
        const ordered = ids[row] % 1 === 0 && ids[row] < nextId && !(ids[row] <= ids[row - 1]);
        if (!ordered) return `the ids of its ${name} are out of order`;
      }
      return family.checkIncoming?.(entries, engine, data, incoming);
    });
    engine.compactors.push(() => this.#compact());
    engine.afterRestore.push(() => {
      this.markChanged();
      // Ids from here on will be given out again, to other things.
      const { nextId } = engine.world;
      if (nextId >= this.#era.reach) return;
      this.#era.end = nextId;
      this.#era = this.#era.next = { reach: nextId };
      for (const id of this.#handles.keys()) if (id >= nextId) this.#handles.delete(id);
    });
  }

  /** How many entries there are. Until the engine is compacted, indices may run past this. */
  get count(): number {
    return this.#pool.count - this.#removed.rows.length;
  }

  /** The index of the n-th entry in order of id. */
  nth(n: number): number {
    return this.#removed.rowOf(n);
  }

  /** Whether the entry with this id is at this index. */
  holds(index: number, id: number): boolean {
    const isInUse = index >= 0 && index < this.#pool.count && !this.#removed.has(index);
    return isInUse && this.recordAt(index).id === id;
  }

  /** The entry at an index. Every call returns the same object, moved. */
  recordAt(index: number): EntryRecord {
    this.#cursor.at = this.#pool.base + index * this.family.layout.size;
    return this.#cursor;
  }

  /** The index of the entry with this id, or −1. */
  indexOf(id: number): number {
    for (let low = 0, high = this.#pool.count; low < high; ) {
      const middle = (low + high) >>> 1;
      const found = this.recordAt(middle).id;
      if (found === id) return this.#removed.has(middle) ? -1 : middle;
      if (found < id) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  find(id: number): H | undefined {
    const index = this.indexOf(id);
    return index < 0 ? undefined : this.handleAt(index);
  }

  handleAt(index: number, path?: string): H {
    const { id, stamp } = this.recordAt(index);
    let handle = this.#handles.get(id);
    if (handle?.stamp !== stamp) {
      const origin = { id, stamp, path: path ?? `${this.family.name}[${id}]` };
      this.#era.reach = Math.max(this.#era.reach, id + 1);
      handle = new this.family.Handle(this, origin, path ? undefined : this.#era);
      // So `emitter.rate = 5` throws, where it would do nothing. Nor will Vue wrap it in a proxy.
      this.#handles.set(id, Object.freeze(handle));
    }
    return handle;
  }

  definitionAt(index: number, keeps = false): D {
    const { engine, family } = this;
    const fields = this.recordAt(index);
    return family.rule.load({ fields, data: this.shapeData.of(fields), keeps }, '', engine.scope);
  }

  add(given: unknown, name?: string): H {
    const { engine, family } = this;
    const { world } = engine.live;
    const path =
      name === undefined ? `the new ${family.name.slice(0, -1)}` : `${family.name}.${name}`;
    const [definition, stored] = this.#admit(given, path, -1);
    if (this.count === this.#pool.capacity) {
      throw new RangeError(
        `there is no room for ${path}: limits.${family.name} is ${this.count}; raise it`,
      );
    }
    this.shapeData.checkRoom(stored.data.length, path);
    if (this.#pool.count >= this.#pool.reserved) this.#compact();
    const index = this.#pool.count;
    this.#clear(this.recordAt(index));
    const record = this.recordAt(index);
    record.id = world.nextId++;
    record.stamp = stampOf(family.layout, stored, world.tick);
    // The core removes a body with its last particle, and leaves the handle here.
    if (this.#handles.size > 2 * this.#pool.capacity) {
      for (const id of this.#handles.keys()) {
        if (id >= engine.namedIds && this.indexOf(id) < 0) this.#handles.delete(id);
      }
    }
    this.#pool.count++;
    this.#write(index, definition, stored, true, name);
    return this.handleAt(index, name === undefined ? name : path);
  }

  /** Its cost follows the change: points that it does not concern stay where they are. */
  edit(index: number, changes: Values, path: string): void {
    const keeps = !this.family.reshaping?.some((key) => key in changes);
    const given = { ...this.definitionAt(index, keeps), ...changes };
    const { id, dataLength } = this.recordAt(index);
    const [definition, stored] = this.#admit(given, path, id);
    this.shapeData.checkRoom((stored.kept ?? 0) + stored.data.length - dataLength, path);
    this.#write(index, definition, stored, false);
  }

  /** Leaves a gap: a record of zeros, but for the id by which its neighbours are still found. */
  remove(index: number): void {
    const record = this.recordAt(index);
    const { id } = record;
    this.family.edited?.(this.engine, record);
    this.family.tally?.(record, -1);
    this.shapeData.assign(record, []);
    this.#clear(record);
    record.id = id;
    if (index === this.#pool.count - 1) this.#pool.count--;
    else this.#removed.add(index);
    this.engine.hasGaps = true;
    if (id >= this.engine.namedIds) this.#handles.delete(id);
    this.markChanged();
  }

  #clear({ at }: EntryRecord): void {
    new Uint8Array(this.engine.buffer, at, this.family.layout.size).fill(0);
  }

  #compact(): void {
    const gaps = this.#removed.rows.splice(0).map((row): Gap => [row, 1]);
    if (gaps.length === 0) return;
    const bytes = new Uint8Array(this.engine.buffer, this.#pool.base);
    this.#pool.count = closeGaps(bytes, this.family.layout.size, this.#pool.count, gaps);
    this.markChanged();
  }

  #admit(given: unknown, path: string, id: number): [D, Stored] {
    const { family, engine } = this;
    const definition = family.rule.read(given, path, engine.scope);
    family.check?.(this, definition, path, id);
    return [definition, encode(family.rule, definition, engine.scope)];
  }

  #write(index: number, definition: D, stored: Stored, isNew: boolean, name?: string): void {
    const record = this.recordAt(index);
    if (!isNew) this.family.tally?.(record, -1);
    Object.assign(record, stored.fields);
    this.family.tally?.(record, 1);
    this.shapeData.assign(record, stored.data, stored.kept);
    this.family.written?.(record, isNew, name ?? `#${record.id}`, definition);
    this.family.edited?.(this.engine, record);
    this.markChanged();
  }

  markChanged(): void {
    this.#pool.changed = 1;
    this.revision++;
  }
}
