// The one pass over the slots that every tick pays for. It wakes the particles that were edited,
// and measures those that are calm.

import { TILE } from '../constants';
import { openBounds } from '../lane-bounds';
import {
  and,
  any,
  atMost,
  bitsOf,
  get,
  LANES,
  least,
  less,
  liveLanes,
  most,
  mostLane,
  or,
  plus,
  read,
  splat,
  sumOfLanes,
  times,
  write,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { Calm, getCalm, wake } from '../particles/calm';
import { Contact, Group, groupAt, meetsAcrossEdges } from '../particles/group';
import { noteDeparture } from './edits';
import { forgetCalm, includeCalm } from './regions';
import { forEachTile, radiiAt, sleep, windowTicks } from './sleep';
import { editedLanes, stampedLanes } from './stamp';

/** No radius counts for more than this, so that sums of them stay finite. */
const MOST_RADIUS: f64 = 1e18;

// Sums over the calm solids, and the largest radius in the group in hand.
let solids: f64 = 0;
let squaredRadii: f64 = 0;
let largest: f64 = 0;

function answerEdit(group: Group, slot: i32): void {
  const dx = abs(read<Real>(group.x, slot) - read<Real>(group.anchorX, slot));
  const dy = abs(read<Real>(group.y, slot) - read<Real>(group.anchorY, slot));
  const radius = group.radii ? read<Real>(group.radii, slot) : group.radius;
  // One that is still about where it was, and as large, keeps its old neighbours awake by itself.
  if (!(dx + dy + group.largestRadius <= 2 * radius)) noteDeparture(group, slot);
  wake(group, slot);
}

/** A pin that was told to go where it is has nothing to do. */
function answerPinMove(group: Group, slot: i32): void {
  const isThere =
    read<Real>(group.pinX, slot) === read<Real>(group.x, slot) &&
    read<Real>(group.pinY, slot) === read<Real>(group.y, slot);
  if (isThere) write<bool>(group.hasTarget, slot, false);
  else wake(group, slot);
}

function wakeEdited(group: Group, first: i32): void {
  const woken = i32x4.splat(-group.woken);
  let radii = zero();
  for (let slot = first; slot < first + TILE; slot += LANES) {
    const live = liveLanes(group.alive, slot);
    radii = most(radii, and(live, radiiAt(group, slot)));
    const stamped = and(live, stampedLanes(group, getCalm(group, slot)));
    if (!any(stamped)) continue;
    const edited = bitsOf(and(stamped, or(woken, editedLanes(group, slot))));
    for (let bits = edited; bits; bits &= bits - 1) answerEdit(group, slot + ctz(bits));
  }
  largest = Math.max(largest, mostLane(radii));
  for (let slot = first; slot < first + TILE; slot += 16) {
    const moving = and(v128.load(group.pinned + slot), v128.load(group.hasTarget + slot));
    for (let bits = i8x16.bitmask(i8x16.neg(moving)); bits; bits &= bits - 1) {
      answerPinMove(group, slot + ctz(bits));
    }
  }
}

function measureCalm(group: Group, first: i32): void {
  const window = splat(windowTicks());
  const bounds = openBounds();
  let count = zero();
  let squares = zero();
  let wakeful = zero();
  for (let slot = first; slot < first + TILE; slot += LANES) {
    const live = liveLanes(group.alive, slot);
    const calm = getCalm(group, slot);
    wakeful = or(wakeful, and(live, less(calm, splat(Calm.asleep))));
    const isCalm = and(live, atMost(window, calm));
    if (!any(isCalm)) continue;
    const radius = and(isCalm, least(splat(MOST_RADIUS), radiiAt(group, slot)));
    bounds.includeAround(isCalm, get(group.x, slot), get(group.y, slot), radius, radius);
    count = plus(count, and(isCalm, splat(1)));
    squares = plus(squares, times(radius, radius));
  }
  if (any(wakeful)) sleep.wakefulGroups |= 1 << group.index;
  if (!any(count)) return;
  sleep.calmGroups |= 1 << group.index;
  includeCalm(bounds.low, bounds.high);
  if (group.contact === Contact.none) return;
  solids += sumOfLanes(count);
  squaredRadii += sumOfLanes(squares);
}

function scanTile(group: Group, first: i32): void {
  wakeEdited(group, first);
  measureCalm(group, first);
}

/** Returns the root mean square of the calm solids' radii, or 0 if there is none. */
export function scanSlots(): f64 {
  sleep.calmGroups = sleep.wakefulGroups = 0;
  solids = squaredRadii = 0;
  forgetCalm();
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (group.solved && group.count && !group.calm) sleep.wakefulGroups |= 1 << g;
    if (!group.calm) continue;
    // The map of regions does not wrap.
    if (meetsAcrossEdges(group)) group.woken = 1;
    largest = 0;
    forEachTile(group, scanTile);
    group.largestRadius = Math.min(largest, MOST_RADIUS);
    group.woken = 0;
  }
  return solids ? Math.sqrt(squaredRadii / solids) : 0;
}
