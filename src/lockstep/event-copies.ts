import type { Events, WorldEvent } from '../index.ts';

/** An event's fields as plain data. */
export type EventCopy = Omit<WorldEvent, 'record'>;

type Slot = { -readonly [Field in keyof EventCopy]: EventCopy[Field] };

/** One tick's events, kept until that tick is confirmed, in objects that are used again. */
export class EventCopies {
  readonly list: EventCopy[] = [];
  private readonly slots: Slot[] = [];

  take(events: Events): void {
    const { list, slots } = this;
    const { count } = events;
    for (let i = 0; i < count; i++) {
      const event = events.at(i);
      slots[i] ??= {} as Slot;
      const slot = slots[i];
      slot.type = event.type;
      slot.cause = event.cause;
      slot.tick = event.tick;
      slot.group = event.group;
      slot.particle = event.particle;
      slot.tag = event.tag;
      slot.otherGroup = event.otherGroup;
      slot.otherParticle = event.otherParticle;
      slot.otherTag = event.otherTag;
      slot.source = event.source;
      slot.x = event.x;
      slot.y = event.y;
      slot.normalX = event.normalX;
      slot.normalY = event.normalY;
      slot.speed = event.speed;
      list[i] = slot;
    }
    list.length = count;
  }
}
