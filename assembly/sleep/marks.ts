// What the particles and the edits put on the map.
import { TILE } from '../constants';
import { anyForceOn } from '../forces/index';
import {
  and,
  atMost,
  bitsOf,
  LANES,
  less,
  liveLanes,
  or,
  read,
  splat,
  unless,
} from '../math/lanes';
import { entryAt } from '../memory/pool';
import { gravityStrength, world } from '../memory/world';
import { Calm, getCalm } from '../particles/calm';
import { Contact, Group, groupAt } from '../particles/group';
import { EditBox, edits } from './edits';
import { disturb, keepAwake, markLoose, regions } from './regions';
import { forEachTile, pressedLanes, sleep } from './sleep';
import { FAST, LARGE } from './tolerances';

export function radiusOf(group: Group, slot: i32): f64 {
  return group.radii ? read<Real>(group.radii, slot) : group.radius;
}

/** Half the width of the box that stands for a particle on the map. */
export function extentOf(group: Group, slot: i32): f64 {
  const radius = radiusOf(group, slot);
  return radius > LARGE * regions.size ? radius : 0;
}

/** How far a particle's velocity takes it in this tick. */
function strideOf(group: Group, slot: i32): f64 {
  let dx = read<Real>(group.vx, slot) * world.dt;
  let dy = read<Real>(group.vy, slot) * world.dt;
  if (read<bool>(group.pinned, slot) && read<bool>(group.hasTarget, slot)) {
    dx = read<Real>(group.pinX, slot) - read<Real>(group.x, slot);
    dy = read<Real>(group.pinY, slot) - read<Real>(group.y, slot);
  }
  return Math.sqrt(dx * dx + dy * dy);
}

function markParticle(group: Group, slot: i32): void {
  const x = <f64>read<Real>(group.x, slot);
  const y = <f64>read<Real>(group.y, slot);
  const extent = extentOf(group, slot);
  const stride = strideOf(group, slot);
  // A lighter one that it strikes leaves at up to twice its speed.
  const travel = 2 * stride + gravityStrength() * world.dt * world.dt;
  // Fluid has no anchors to tell where it was, so nothing may settle against it.
  if (group.calm && stride < FAST * regions.size)
    keepAwake(x - extent, y - extent, x + extent, y + extent, travel);
  else disturb(x - extent, y - extent, x + extent, y + extent, travel);
}

function markRestlessTile(group: Group, first: i32): void {
  for (let slot = first; slot < first + TILE; slot += LANES) {
    let restless = liveLanes(group.alive, slot);
    if (group.calm) restless = and(restless, less(getCalm(group, slot), splat(Calm.settled)));
    for (let bits = bitsOf(restless); bits; bits &= bits - 1) markParticle(group, slot + ctz(bits));
  }
}

/** Marks the edits, and each particle that can touch others and is not settled. */
export function markRestless(): void {
  for (let row = 0; row < edits.count; row++) {
    const box = entryAt<EditBox>(edits, row);
    disturb(box.left, box.bottom, box.right, box.top, 0);
  }
  for (let bits = sleep.wakefulGroups; bits; bits &= bits - 1) {
    const group = groupAt(ctz(bits));
    if (group.contact !== Contact.none) forEachTile(group, markRestlessTile);
  }
}

function markLooseTile(group: Group, first: i32): void {
  // With no weight, nothing shows that the solids that press on each other also press on a wall.
  const weighs = i32x4.splat(
    world.gravityX || world.gravityY || anyForceOn(1 << group.index) ? -1 : 0,
  );
  for (let slot = first; slot < first + TILE; slot += LANES) {
    const isSettled = atMost(splat(Calm.settled), getCalm(group, slot));
    const isHeld = or(liveLanes(group.pinned, slot), and(weighs, pressedLanes(group, slot)));
    const loose = unless(isHeld, and(liveLanes(group.alive, slot), isSettled));
    for (let bits = bitsOf(loose); bits; bits &= bits - 1) {
      const x = <f64>read<Real>(group.x, slot + ctz(bits));
      const y = <f64>read<Real>(group.y, slot + ctz(bits));
      const extent = extentOf(group, slot + ctz(bits));
      markLoose(x - extent, y - extent, x + extent, y + extent);
    }
  }
}

/** Marks the settled solids that bear no load, such as the balls of a cradle or a rack. */
export function markUnloaded(): void {
  for (let bits = sleep.calmGroups; bits; bits &= bits - 1) {
    const group = groupAt(ctz(bits));
    if (group.contact === Contact.solid) forEachTile(group, markLooseTile);
  }
}
