// What the solids of groups with `touchEvents` touch, as a table of state. A pair that is not in it
// yet is a `begin`, and a row that a tick does not renew is an `end`. Impacts renew theirs as they
// happen, and solver/touches.ts finds the rest. All of this runs in order, on one thread.
import { MAX_COUNT, MAX_GROUPS } from './constants';
import { dropEvent, Event, EventType, report, reportParticle, setContact, tagOf } from './events';
import { at, read } from './math/lanes';
import { entryAt, Pool, reservePool, strideOf } from './memory/pool';
import { reserve } from './memory/reserve';
import { world } from './memory/world';
import { Contact, capacityOf, Group, groupAt } from './particles/group';
import { idAt, slotOf } from './particles/ring';

/** In `otherGroup`, for what is no particle. */
export const A_COLLIDER: i32 = -1;
export const A_BODY: i32 = -2;

/** Discs that do not overlap make under 3 pairs each. The rest is for those that end as others begin. */
const ROWS_EACH: f64 = 8;
/** Rows beyond those, at the most, for a large solid among small ones. */
const SPARE_ROWS: f64 = 4096;

@record
@unmanaged
export class SolidTouch {
  /** If both ask, the one that comes first by group and id. */
  @state(0, MAX_COUNT) particle: f64;
  @state(0, MAX_COUNT) other: f64;
  @state(0, MAX_GROUPS - 1) group: i32;
  @state(-2, MAX_GROUPS - 1) otherGroup: i32;
  /** As they were when the touch began, since either may be dead when it ends. */
  @state() tag: i32;
  @state() otherTag: i32;

  /** The address of the particle's next row, or 0. */
  @internal next: usize;
  @internal isRenewed: bool;
}

export const solidTouches = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function layOutSolidTouches(): void {
  let slots: f64 = 0;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (!group.touchEvents) continue;
    group.touchHeads = reserve(group.capacity, 4);
    slots += group.capacity;
  }
  if (!slots) return;
  const spare = min<f64>(SPARE_ROWS, 3 * <f64>capacityOf(Contact.solid) + 256);
  solidTouches.capacity = <i32>(ROWS_EACH * slots + spare);
  reservePool<SolidTouch>(solidTouches);
}

function touchAt(row: i32): SolidTouch {
  return entryAt<SolidTouch>(solidTouches, row);
}

/** The head of the list that a row belongs in, or 0 if its particle is dead. */
function headOf(touch: SolidTouch): usize {
  const group = groupAt(touch.group);
  const slot = group.touchHeads ? slotOf(group, touch.particle) : -1;
  return slot < 0 ? 0 : at<usize>(group.touchHeads, slot);
}

function link(touch: SolidTouch, head: usize): void {
  touch.next = load<usize>(head);
  store<SolidTouch>(head, touch);
}

/** Call before a tick's first impact. */
export function beginSolidTouches(): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (group.touchHeads) memory.fill(group.touchHeads, 0, 4 * <usize>group.capacity);
  }
  for (let row = 0; row < solidTouches.count; row++) {
    const touch = touchAt(row);
    const head = headOf(touch);
    touch.isRenewed = false;
    if (head) link(touch, head);
  }
}

function nameOther(event: Event, touch: SolidTouch): void {
  if (touch.otherGroup === A_COLLIDER) event.source = touch.other;
  else if (touch.otherGroup === A_BODY) event.otherBody = touch.other;
  else {
    event.otherGroup = touch.otherGroup;
    event.otherParticle = touch.other;
    event.otherTag = touch.otherTag;
  }
}

/** Renews a particle's touch, and returns whether it has that one. */
export function renewTouch(group: Group, slot: i32, otherGroup: i32, other: f64): bool {
  for (
    let next = read<usize>(group.touchHeads, slot);
    next;
    next = changetype<SolidTouch>(next).next
  ) {
    const touch = changetype<SolidTouch>(next);
    if (touch.otherGroup !== otherGroup || touch.other !== other) continue;
    touch.isRenewed = true;
    return true;
  }
  return false;
}

/** A particle touches something at (x, y), where the normal points at it. */
export function noteTouch(
  group: Group,
  slot: i32,
  otherGroup: i32,
  other: f64,
  x: f64,
  y: f64,
  nx: f64,
  ny: f64,
  speed: f64,
): void {
  if (!group.touchEvents || renewTouch(group, slot, otherGroup, other)) return;
  if (solidTouches.count === solidTouches.capacity) {
    dropEvent();
    return;
  }
  const event = reportParticle(EventType.begin, group, slot);
  const touch = touchAt(solidTouches.count++);
  touch.particle = idAt(group, slot);
  touch.group = group.index;
  touch.tag = tagOf(group, slot);
  touch.other = other;
  touch.otherGroup = otherGroup;
  touch.otherTag =
    otherGroup < 0
      ? 0
      : tagOf(groupAt(otherGroup), <i32>(<u64>other % <u64>groupAt(otherGroup).capacity));
  touch.isRenewed = true;
  link(touch, at<usize>(group.touchHeads, slot));
  nameOther(event, touch);
  setContact(event, x, y, nx, ny, speed);
}

/** Whether of two solids, one of which asks, the first has the pair's row. */
export function ownsTouch(group: Group, slot: i32, other: Group, otherSlot: i32): bool {
  if (!(group.touchEvents && other.touchEvents)) return group.touchEvents !== 0;
  return group === other ? idAt(group, slot) < idAt(other, otherSlot) : group.index < other.index;
}

/** Ends each touch that is not renewed, unless `lasts` says that the tick has left the pair alone. */
export function endSolidTouches(lasts: (touch: SolidTouch) => bool): void {
  let kept = 0;
  for (let row = 0; row < solidTouches.count; row++) {
    const touch = touchAt(row);
    if (touch.isRenewed || lasts(touch)) {
      memory.copy(
        changetype<usize>(touchAt(kept++)),
        changetype<usize>(touch),
        strideOf<SolidTouch>(),
      );
      continue;
    }
    const event = report(EventType.end);
    event.group = touch.group;
    event.particle = touch.particle;
    event.tag = touch.tag;
    nameOther(event, touch);
  }
  solidTouches.count = kept;
}
