import type { Engine } from './engine.ts';
import { EventLayout, EventType, Fate, JournalLayout, PoolLayout } from './generated/layout.ts';
import { refuse } from './rules/refuse.ts';
import type { Fields } from './wasm/record.ts';

const TYPES = Object.keys(EventType) as WorldEvent['type'][];
const CAUSES = Object.keys(Fate).map((name, fate) => (fate > Fate.live ? name : undefined));

/**
 * Something that happened in a tick. The object is a window on Wasm memory that the next `at` or
 * `next` moves on, so copy what you keep. An id that does not apply is −1.
 */
export class WorldEvent {
  /** @internal */
  readonly record: Fields<typeof EventLayout>;
  readonly #groups: readonly string[];

  /** @internal */
  constructor(engine: Engine) {
    this.record = engine.record(EventLayout, 0);
    this.#groups = engine.scope.groups;
  }

  /** `sense` is a particle entering a sensor, `tear` a link breaking, `done` an emitter finishing. */
  get type(): 'death' | 'contact' | 'sense' | 'tear' | 'done' {
    return TYPES[this.record.type];
  }

  /** Why a particle died. */
  get cause(): 'expired' | 'overwritten' | 'collided' | 'lost' | undefined {
    return CAUSES[this.record.cause] as WorldEvent['cause'];
  }

  /** The value of `world.tick` once the tick was over. */
  get tick(): number {
    return this.record.tick;
  }

  /** The name of the particle's group. */
  get group(): string | undefined {
    return this.#groups[this.record.group];
  }

  /** The particle's id. */
  get particle(): number {
    return this.record.particle;
  }

  /** The particle's `tag` attribute, or 0. */
  get tag(): number {
    return this.record.tag;
  }

  /** The second particle of a contact or a torn link. */
  get otherGroup(): string | undefined {
    return this.#groups[this.record.otherGroup];
  }

  /** The second particle's id. */
  get otherParticle(): number {
    return this.record.otherParticle;
  }

  /** The second particle's `tag` attribute, or 0. */
  get otherTag(): number {
    return this.record.otherTag;
  }

  /** The id of the collider, emitter or link. */
  get source(): number {
    return this.record.source;
  }

  /** Where it happened, along x. */
  get x(): number {
    return this.record.x;
  }

  /** The same along y. */
  get y(): number {
    return this.record.y;
  }

  /** Of a contact: the x of the unit normal, which points at the particle. */
  get normalX(): number {
    return this.record.normalX;
  }

  /** The y of that normal. */
  get normalY(): number {
    return this.record.normalY;
  }

  /** Of a contact: the speed of approach along the normal, in units of length a second. */
  get speed(): number {
    return this.record.speed;
  }
}

/** Yields each event once, however many ticks have run since it last read. It is not state. */
export class EventReader {
  /** Events that were overwritten before this reader came to them. */
  missed = 0;
  readonly #engine: Engine;
  readonly #journal: Fields<typeof JournalLayout>;
  readonly #event: WorldEvent;
  #next: number;

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = engine;
    this.#journal = engine.record(JournalLayout, engine.core.journal.value);
    this.#event = new WorldEvent(engine);
    this.#next = this.#journal.written;
  }

  /** The oldest unread event, or undefined if there is none. */
  next(): WorldEvent | undefined {
    const { written, capacity, base } = this.#engine.live && this.#journal;
    const lost = Math.max(0, written - capacity - this.#next);
    this.missed += lost;
    this.#next += lost;
    if (this.#next === written) return undefined;
    this.#event.record.at = base + (this.#next++ % capacity) * EventLayout.size;
    return this.#event;
  }
}

/** The last tick's events, in an order that is the same everywhere. They are state. */
export class Events {
  readonly #engine: Engine;
  readonly #pool: Fields<typeof PoolLayout>;
  readonly #event: WorldEvent;

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = engine;
    this.#pool = engine.record(PoolLayout, engine.core.events.value);
    this.#event = new WorldEvent(engine);
    engine.addPoolTable('events', EventLayout, this.#pool.at);
  }

  /** How many the last tick had, up to `limits.events`. */
  get count(): number {
    return this.#pool.count;
  }

  /** How many more did not fit in `limits.events`. */
  get overflow(): number {
    return this.#engine.world.eventOverflow;
  }

  /** The event at an index under `count`. Every call returns the same object, moved. */
  at(index: number): WorldEvent {
    const { count, base } = this.#engine.live && this.#pool;
    if (!(Number.isInteger(index) && index >= 0 && index < count)) {
      refuse('the index of an event', index, `a whole number under events.count, ${count}`);
    }
    this.#event.record.at = base + index * EventLayout.size;
    return this.#event;
  }

  /** A reader that starts with the next tick's events. */
  reader(): EventReader {
    return new EventReader(this.#engine);
  }
}
