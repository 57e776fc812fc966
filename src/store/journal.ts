// The recent events that readers follow across ticks. They are not state.
import { EventLayout, EventType } from '../generated/layout.ts';
import { offsetOf } from '../wasm/record.ts';
import { allocateRows } from './pages.ts';

const TYPE = offsetOf(EventLayout, 'type');

/** Whether the event at this offset is an emitter's `done`. */
export const isDone = (events: DataView, at: number): boolean =>
  events.getInt32(at + TYPE, true) === EventType.done;

/** A ring of events. The n-th that was written, from 0, is at n modulo the capacity. */
export class EventRing {
  view: DataView = allocateRows(0, 0);
  written = 0;
  #capacity = 0;
  /** How many were written before it had room. */
  #unstored = 0;

  /** The number of the oldest event that it still holds. */
  get oldest(): number {
    return Math.max(this.#unstored, this.written - this.#capacity);
  }

  /** Gives it its room, once. Until then it only counts. */
  reserve(capacity: number): void {
    if (this.#capacity === capacity) return;
    this.view = allocateRows(capacity, EventLayout.size);
    this.#capacity = capacity;
    this.#unstored = this.written;
  }

  /** Where the n-th event is in `view`. */
  offsetOf(n: number): number {
    return (n % this.#capacity) * EventLayout.size;
  }

  append(events: DataView, from: number): void {
    if (this.#capacity > 0) {
      const { view } = this;
      const { size } = EventLayout;
      const to = this.offsetOf(this.written);
      for (let i = 0; i < size; i += 4)
        view.setInt32(to + i, events.getInt32(from + i, true), true);
    }
    this.written++;
  }
}

export class Journal {
  readonly events = new EventRing();
  /** The `done` events once more, so that no flood of others can overwrite them. */
  readonly completions = new EventRing();
  /** Each completion's number among all events, at its own place in the ring. */
  readonly #serials: Float64Array;

  constructor(completions: number) {
    this.completions.reserve(completions);
    this.#serials = new Float64Array(completions);
  }

  get byteLength(): number {
    const { events, completions } = this;
    return events.view.byteLength + completions.view.byteLength + this.#serials.byteLength;
  }

  /** The n-th completion's number among all events. */
  serialOf(n: number): number {
    return this.#serials[n % this.#serials.length];
  }

  /** Adds a tick's events. */
  append(events: DataView, count: number): void {
    const { completions } = this;
    for (let at = 0, end = count * EventLayout.size; at < end; at += EventLayout.size) {
      if (isDone(events, at)) {
        this.#serials[completions.written % this.#serials.length] = this.events.written;
        completions.append(events, at);
      }
      this.events.append(events, at);
    }
  }
}
