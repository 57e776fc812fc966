import { EventLayout, EventsLayout, type Exports, PagedPoolLayout } from '../generated/layout.ts';
import { type Fields, type Heap, offsetOf, recordAt } from '../wasm/record.ts';
import { isDone, Journal } from './journal.ts';
import { PageStore, type PageStores } from './pages.ts';
import { stateColumns, type Table } from './state/table.ts';

/** A reader can fall this many full ticks behind. */
const JOURNAL_TICKS = 4;
/** However few the emitters, this many `done` events a tick are allowed for in the journal. */
const LEAST_COMPLETIONS = 256;

/**
 * A world's events and triggers, which lie outside the core's memory. At first there is room only
 * for `done`. The rest is reserved when something that reports is turned on, and then kept. The
 * limits are fixed by the scene, so when that happens changes no result.
 */
export class EventStore {
  readonly pool: Fields<typeof EventsLayout>;
  /** The last tick's events. */
  readonly events: PageStore;
  readonly journal: Journal;
  /** The journal is written only from the first reader on. */
  hasReader = false;
  readonly #triggers: PageStore;
  #hasEventRoom = false;

  constructor(core: Exports, heap: Heap, stores: PageStores) {
    const storeFor = ({ value: at }: WebAssembly.Global): PageStore => {
      const store = new PageStore(heap.view.buffer, recordAt(heap, PagedPoolLayout, at));
      stores.set(at, store);
      return store;
    };
    this.pool = recordAt(heap, EventsLayout, core.events.value);
    this.events = storeFor(core.events);
    this.#triggers = storeFor(core.triggers);
    const emitters = this.pool.capacity - this.pool.limit;
    this.events.reserve(emitters);
    this.journal = new Journal(JOURNAL_TICKS * Math.max(emitters, LEAST_COMPLETIONS));
  }

  get byteLength(): number {
    return this.events.view.byteLength + this.#triggers.view.byteLength + this.journal.byteLength;
  }

  /** The last tick's events, as state. */
  get table(): Table {
    return {
      name: 'events',
      capacity: this.pool.capacity,
      count: this.pool.at + offsetOf(EventsLayout, 'count'),
      columns: stateColumns(EventLayout, 0),
      host: this.events,
    };
  }

  /** Call before an edit that lets any event but `done` come. */
  reserveEvents(): void {
    if (this.#hasEventRoom) return;
    this.events.reserve();
    this.journal.events.reserve(JOURNAL_TICKS * this.pool.limit);
    this.#hasEventRoom = true;
  }

  /** Call before an edit that makes a sub-emitter. */
  reserveTriggers(): void {
    this.#triggers.reserve();
  }

  /** Reserves whatever the core's present state calls for. */
  reserveFor(core: Exports): void {
    if (!this.#hasEventRoom && core.reportsEvents()) this.reserveEvents();
    if (core.hasSubEmitter()) this.reserveTriggers();
  }

  /** Hands the tick that has just ended to the readers. */
  publish(): void {
    const count = this.hasReader ? this.pool.count : 0;
    if (count === 0) return;
    // As in `PageStore.save`, no event is lost for want of an earlier call. `done` comes last.
    if (!isDone(this.events.words, 0)) this.reserveEvents();
    this.journal.append(this.events.words, count);
  }
}
