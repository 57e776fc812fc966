import type { Events, WorldEvent } from '../index.ts';

/** One tick's events, kept until that tick is confirmed, in objects that are used again. */
export class EventCopies {
  readonly list: WorldEvent[] = [];
  readonly #slots: object[] = [];

  take(events: Events): void {
    const slots = this.#slots;
    const { list } = this;
    const { count } = events;
    for (let i = 0; i < count; i++) {
      slots[i] ??= {};
      list[i] = Object.assign(slots[i], events.at(i));
    }
    list.length = count;
  }
}
