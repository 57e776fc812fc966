import { refuse } from '../definitions/rules/refuse.ts';
import { type GroupRecord, groupRecord } from './columns.ts';
import type { Engine } from './engine.ts';
import type { Reals } from './reals.ts';

/** Whether a number could be some particle's id. Anything but a number is refused. */
function isId(id: number): boolean {
  if (typeof id !== 'number') refuse('id', id, 'a particle id');
  return Number.isSafeInteger(id) && id >= 0;
}

/** One group's slots: its record, and the way from a particle's id to its slot and back. */
export class Ring {
  readonly engine: Engine;
  readonly record: GroupRecord;
  readonly name: string;
  readonly capacity: number;
  readonly x: Reals;
  readonly y: Reals;
  readonly radius: Reals | undefined;
  readonly alive: Uint8Array;

  constructor(engine: Engine, name: string) {
    const record = groupRecord(engine, engine.scope.groups.indexOf(name));
    this.engine = engine;
    this.record = record;
    this.name = name;
    this.capacity = record.capacity;
    this.x = this.column(record.x);
    this.y = this.column(record.y);
    this.radius = record.radii ? this.column(record.radii) : undefined;
    this.alive = new Uint8Array(engine.buffer, record.alive, record.capacity);
  }

  get count(): number {
    return this.record.count;
  }

  /** The radius of a particle that has none of its own. */
  get baseRadius(): number {
    return this.record.radius;
  }

  /** A view of the array at this address, which has a number for each slot. */
  column(address: number): Reals {
    return new this.engine.Real(this.engine.buffer, address, this.capacity);
  }

  slotOf(id: number): number {
    const { core } = this.engine;
    return isId(id) ? core.slotOf(this.record.at, id) : -1;
  }

  idAt(slot: number): number {
    const { core } = this.engine;
    if (typeof slot !== 'number') refuse('slot', slot, 'a number');
    return this.alive[slot] ? core.idAt(this.record.at, slot) : -1;
  }

  kill(id: number): boolean {
    const slot = this.slotOf(id);
    if (slot >= 0) this.engine.core.kill(this.record.at, slot);
    return slot >= 0;
  }
}
