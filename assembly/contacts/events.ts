// The `contact` events of solids: one for each impact, and one for a pair that is put overlapping.

import { TILE } from '../constants';
import { EventType, reportParticle, setContact, setOtherParticle } from '../events';
import { isImage, originOf } from '../images';
import { read, write } from '../math/lanes';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { idAt } from '../particles/ring';
import { noteTouch, ownsTouch } from '../solid-touches';
import { groupOf, solver } from '../solver-arrays';
import { contacts, neighbourIn, pairs } from './contacts';
import { LINEAR_SLOP, ROUNDOFF } from './tolerances';

/** For `touchEvents`. The normal points from `j` to `i`, and they met `left` seconds before the substep ends. */
export function noteSolidsTouch(i: i32, j: i32, nx: f64, ny: f64, speed: f64, left: f64): void {
  const slot = read<i32>(solver.slots, i);
  const otherSlot = read<i32>(solver.slots, j);
  if (ownsTouch(groupOf(j), otherSlot, groupOf(i), slot)) {
    noteSolidsTouch(j, i, -nx, -ny, speed, left);
    return;
  }
  const radius = <f64>read<Real>(solver.radius, i);
  const x = read<Real>(solver.x, i) - read<Real>(solver.vx, i) * left - nx * radius;
  const y = read<Real>(solver.y, i) - read<Real>(solver.vy, i) * left - ny * radius;
  noteTouch(groupOf(i), slot, groupOf(j).index, idAt(groupOf(j), otherSlot), x, y, nx, ny, speed);
}

/**
 * Reports a touch `left` seconds before the substep ends, from a side whose group asks for it. The
 * normal points from `j` to `i`.
 */
export function reportContact(i: i32, j: i32, nx: f64, ny: f64, speed: f64, left: f64): void {
  if (j < solver.solidCount && i < solver.solidCount) noteSolidsTouch(i, j, nx, ny, speed, left);
  const asks = groupOf(i).contactEvents && read<Real>(solver.inverseMass, i) > 0;
  const otherAsks = groupOf(j).contactEvents && read<Real>(solver.inverseMass, j) > 0;
  if (!groupOf(i).contactEvents && !groupOf(j).contactEvents) return;
  if (otherAsks ? !asks || j < i : !groupOf(i).contactEvents) {
    reportContact(j, i, -nx, -ny, speed, left);
    return;
  }
  const event = reportParticle(EventType.contact, groupOf(i), read<i32>(solver.slots, i));
  setOtherParticle(event, groupOf(j), read<i32>(solver.slots, j));
  const radius = <f64>read<Real>(solver.radius, i);
  const x = read<Real>(solver.x, i) - read<Real>(solver.vx, i) * left - nx * radius;
  const y = read<Real>(solver.y, i) - read<Real>(solver.vy, i) * left - ny * radius;
  setContact(event, x, y, nx, ny, speed);
}

/** Whether two particles overlap by more than this many slops, where the list's owner has them. */
function overlaps(i: i32, j: i32, slops: f64): bool {
  const x = <f64>read<Real>(pairs.x, i);
  const y = <f64>read<Real>(pairs.y, i);
  const dx = x - read<Real>(pairs.x, j);
  const dy = y - read<Real>(pairs.y, j);
  const radii = <f64>read<Real>(solver.radius, i) + read<Real>(solver.radius, j);
  const reach = radii - slops * (LINEAR_SLOP * radii + ROUNDOFF * (abs(x) + abs(y)));
  return i !== j && reach > 0 && dx * dx + dy * dy < reach * reach;
}

function wasTouching(i: i32): bool {
  return read<u16>(groupOf(i).touching, read<i32>(solver.slots, i)) !== 0;
}

/** Whether the pair came to overlap between two ticks, by a spawn, a teleport or a change of radius. */
export function isSpawnedOverlap(i: i32, j: i32): bool {
  if (solver.substep || (wasTouching(i) && wasTouching(j))) return false;
  const isLoaded =
    read<Real>(contacts.compression, i) > 0 && read<Real>(contacts.compression, j) > 0;
  return !isLoaded && overlaps(min(i, j), max(i, j), 2);
}

/** Call in the first substep, once the list is prepared. */
export function reportOverlaps(): void {
  for (let i = 0; i < pairs.count; i++) {
    if (wasTouching(i) || isImage(i)) continue;
    for (let r = firstRowOf(pairs, i), last = r + rowCountOf(pairs, i); r < last; r++) {
      const j = neighbourIn(r, i);
      if (!isSpawnedOverlap(i, j) || (originOf(j) < i && !wasTouching(j))) continue;
      const dx = <f64>read<Real>(pairs.x, i) - read<Real>(pairs.x, j);
      const dy = <f64>read<Real>(pairs.y, i) - read<Real>(pairs.y, j);
      const distance = Math.sqrt(dx * dx + dy * dy);
      const nx = distance ? dx / distance : 1;
      const ny = distance ? dy / distance : 0;
      const vx = <f64>read<Real>(solver.oldVx, i) - read<Real>(solver.oldVx, j);
      const vy = <f64>read<Real>(solver.oldVy, i) - read<Real>(solver.oldVy, j);
      reportContact(i, j, nx, ny, Math.max(0, -(vx * nx + vy * ny)), solver.h);
    }
  }
}

/** Notes which of a tile's particles end the tick overlapping another. */
export function keepTouching(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i++) {
    if (read<u8>(solver.asleep, i)) continue;
    let touches = false;
    for (let r = firstRowOf(pairs, i), last = r + rowCountOf(pairs, i); r < last && !touches; r++) {
      touches = overlaps(i, neighbourIn(r, i), 0);
    }
    write<u16>(groupOf(i).touching, read<i32>(solver.slots, i), <u16>touches);
  }
}
