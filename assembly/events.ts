// The last tick's events are state. The host stores them, and keeps the journal for readers.
import { MAX_COUNT, MAX_GROUPS } from './constants';
import { read } from './math/lanes';
import { append, flush, PagedPool, pagedAt, reservePage } from './memory/pages';
import { world } from './memory/world';
import { Group } from './particles/group';
import { idAt } from './particles/ring';

export enum EventType {
  death,
  contact,
  sense,
  tear,
  done,
  begin,
  end,
  hit,
  leave,
  broken,
}

/** Ids and groups that do not apply are −1. */
@record
@unmanaged
export class Event {
  @state(0, 9) type: i32;
  /** A death's `Fate`. */
  @state(0, 6) cause: i32;
  @state(0, MAX_COUNT) tick: f64;
  @state(-1, MAX_GROUPS - 1) group: i32;
  @state() tag: i32;
  @state(-1, Infinity) particle: f64;
  @state(-1, MAX_GROUPS - 1) otherGroup: i32;
  @state() otherTag: i32;
  @state(-1, Infinity) otherParticle: f64;
  /** The collider, emitter, link or joint concerned. */
  @state(-1, Infinity) source: f64;
  @state(-1, Infinity, -1) body: f64;
  @state(-1, Infinity, -1) otherBody: f64;
  @state() x: f64;
  @state() y: f64;
  @state() normalX: f64;
  @state() normalY: f64;
  @state() speed: f64;
  @state() impulse: f64;
}

/** The last tick's events. Beyond `limit` there is a place for each emitter's `done`. */
@record
@unmanaged
export class Events extends PagedPool {
  limit: i32;
  /** How many have found no room since the world was made. It is not state. */
  dropped: f64;
}

export const events = changetype<Events>(memory.data(offsetof<Events>(), 8));
const discarded = changetype<Event>(memory.data(offsetof<Event>(), 8));

export function layOutEvents(): void {
  reservePage<Event>(events);
}

export function clearEvents(): void {
  events.count = 0;
  world.eventOverflow = 0;
}

/** Counts an event that has found no room. */
export function dropEvent(): void {
  world.eventOverflow += 1;
  events.dropped += 1;
}

/** Starts an event for the caller to fill in before the next. Only for stages that run in order. */
export function report(type: EventType): Event {
  // `done` is reported after every other type, so it alone reaches the places beyond the limit.
  if (events.count >= (type === EventType.done ? events.capacity : events.limit)) {
    dropEvent();
    return discarded;
  }
  const event = append<Event>(events);
  memory.fill(changetype<usize>(event), 0, offsetof<Event>());
  event.type = type;
  event.tick = world.tick + 1;
  event.group = event.otherGroup = -1;
  event.particle = event.otherParticle = event.source = event.body = event.otherBody = -1;
  return event;
}

export function tagOf(group: Group, slot: i32): i32 {
  return group.tag ? read<i32>(group.tag, slot) : 0;
}

/** Starts an event about a particle, at the position that its slot holds. */
export function reportParticle(type: EventType, group: Group, slot: i32): Event {
  const event = report(type);
  event.group = group.index;
  event.particle = idAt(group, slot);
  event.tag = tagOf(group, slot);
  event.x = read<Real>(group.x, slot);
  event.y = read<Real>(group.y, slot);
  return event;
}

/** Sets where a contact is, its normal, and the speed of approach along that. */
export function setContact(event: Event, x: f64, y: f64, nx: f64, ny: f64, speed: f64): void {
  event.x = x;
  event.y = y;
  event.normalX = nx;
  event.normalY = ny;
  event.speed = speed;
}

export function setOtherParticle(event: Event, group: Group, slot: i32): void {
  event.otherGroup = group.index;
  event.otherParticle = idAt(group, slot);
  event.otherTag = tagOf(group, slot);
}

/** Ends the tick's events: zeroes any number in them that overflowed, and hands them to the host. */
export function publishEvents(): void {
  for (let i = 0; i < events.count; i++) {
    const event = changetype<usize>(pagedAt<Event>(events, i));
    for (let field = event + offsetof<Event>('x'); field < event + offsetof<Event>(); field += 8) {
      if (isFinite(load<f64>(field))) continue;
      store<f64>(field, 0);
      events.isDirty = true;
    }
  }
  flush(events);
}
