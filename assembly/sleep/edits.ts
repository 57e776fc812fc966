// Where something was changed since the last tick began. This is state: a snapshot may be taken
// between an edit and the tick that answers it.
import { read } from '../math/lanes';
import { entryAt, Pool, reservePool } from '../memory/pool';
import { world } from '../memory/world';
import { Calm, calmOf } from '../particles/calm';
import { Contact, Group, groupAt } from '../particles/group';

/** Edits beyond this many widen the box that they widen least. */
const MOST_EDITS: i32 = 32;

@record
@unmanaged
export class EditBox {
  @state() left: f64;
  @state() bottom: f64;
  @state() right: f64;
  @state() top: f64;
}

export const edits = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function layOutEdits(): void {
  edits.capacity = MOST_EDITS;
  reservePool<EditBox>(edits);
}

/** A bit for each group that can sleep and has particles. */
export function groupsThatSleep(): i32 {
  let groups = 0;
  for (let g = 0; g < world.groupCount; g++) {
    if (groupAt(g).calm && groupAt(g).count) groups |= 1 << g;
  }
  return groups;
}

/** Has the next tick wake every particle of these groups. */
export function wakeGroups(groups: i32): void {
  for (let bits = groups & groupsThatSleep(); bits; bits &= bits - 1) groupAt(ctz(bits)).woken = 1;
}

/** Has the next tick wake whatever is in or beside a box. */
export function noteEdit(left: f64, bottom: f64, right: f64, top: f64): void {
  if (!edits.capacity) return;
  if (!isFinite(left + bottom + right + top)) {
    wakeGroups(-1);
    return;
  }
  const low = f64x2(left, bottom);
  const high = f64x2(right, top);
  let nearest: usize = edits.base;
  let least = Infinity;
  for (let row = edits.count - 1; row >= 0; row--) {
    const box = changetype<usize>(entryAt<EditBox>(edits, row));
    const below = f64x2.pmax(f64x2.splat(0), f64x2.sub(v128.load(box), low));
    const above = f64x2.pmax(f64x2.splat(0), f64x2.sub(high, v128.load(box, 16)));
    const sum = f64x2.add(below, above);
    const growth = f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
    if (!growth) return;
    if (growth >= least) continue;
    least = growth;
    nearest = box;
  }
  const isNew = edits.count < edits.capacity;
  if (isNew) nearest = changetype<usize>(entryAt<EditBox>(edits, edits.count++));
  v128.store(nearest, isNew ? low : f64x2.pmin(low, v128.load(nearest)));
  v128.store(nearest, isNew ? high : f64x2.pmax(high, v128.load(nearest, 16)), 16);
}

/** Wakes what rested on a solid where the last tick left it. Its own views may have been written since. */
export function noteDeparture(group: Group, slot: i32): void {
  if (!group.calm || group.contact === Contact.none || calmOf(group, slot) === Calm.newborn) return;
  const x = <f64>read<Real>(group.anchorX, slot);
  const y = <f64>read<Real>(group.anchorY, slot);
  const radius = group.largestRadius;
  noteEdit(x - radius, y - radius, x + radius, y + radius);
}
