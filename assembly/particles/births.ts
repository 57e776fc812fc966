// New particles are made a tile at a time in `newborn`, where they are contiguous whatever the
// state of the ring: claim slots, fill in the columns, and deliver them.
import { MAX_LIFE_TICKS, ROUNDING, TILE } from '../constants';
import { read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { COLUMNS_END, Columns, columnAt, setColumn, widthOf } from './columns';
import { die, Fate, kill } from './deaths';
import { Group, WhenFull } from './group';
import { idAt, isAlive, occupy, skipLiveSlots } from './ring';

export const newborn = changetype<Columns>(memory.data(offsetof<Columns>(), 8));

/** The slot, an i32, that each of `newborn` has claimed. */
export const newbornSlots: usize = memory.data(TILE * 4, 16);

/** The arguments and the result of `spawn`, passed through memory so that no number is boxed. */
@record
@unmanaged
export class Spawn {
  x: f64;
  y: f64;
  vx: f64;
  vy: f64;
  lifetime: f64;
  /** A negative radius or mass stands for the group's own. */
  radius: f64;
  mass: f64;
  angle: f64;
  spin: f64;
  color: f64;
  tag: f64;
  id: f64;
}

export const spawning = changetype<Spawn>(memory.data(offsetof<Spawn>(), 8));

export function layOutBirths(): void {
  for (let offset: usize = 0; offset < COLUMNS_END; offset += 4) {
    setColumn(newborn, offset, reserve(TILE, widthOf(offset)));
  }
}

/** Claims up to `wanted` distinct slots, at most a tile's worth. Returns 0 only to drop them. */
export function claim(group: Group, wanted: i32, withinTick: bool): i32 {
  const free = group.capacity - group.count;
  if (!free && group.whenFull === WhenFull.drop) return 0;
  const count = min(min(wanted, TILE), free ? free : group.capacity);
  for (let done = 0; done < count; ) {
    if (free) skipLiveSlots(group);
    const first = group.cursor;
    const end = min(first + count - done, min((first | (TILE - 1)) + 1, group.capacity));
    let slot = first;
    for (; slot < end; slot++) {
      if (isAlive(group, slot)) {
        if (free) break;
        if (withinTick) die(group, slot, Fate.overwritten);
        else kill(group, slot);
      }
      write<i32>(newbornSlots, done++, slot);
    }
    occupy(group, slot - first, withinTick);
  }
  return count;
}

/**
 * Gives a newborn its lifetime, in seconds, counted from `age` ticks before tick `now`.
 * Returns whether it lives to see that tick.
 */
export function setLifetime(i: i32, lifetime: f64, now: f64, age: f64): bool {
  const ticks = lifetime / world.dt;
  const left = Math.ceil(ticks * (1 - ROUNDING) - age - 1e-9);
  const mortal = ticks <= MAX_LIFE_TICKS;
  write<u32>(newborn.deathTick, i, mortal ? <u32>(<i64>(now + left)) : 0);
  write<f32>(newborn.lifeTicks, i, mortal ? <f32>(left + age) : <f32>Infinity);
  return left > 0;
}

/** Copies the first `count` of `newborn` into the slots that they claimed. */
export function deliver(group: Group, count: i32): void {
  const first = read<i32>(newbornSlots, 0);
  const isRun = count > 8 && read<i32>(newbornSlots, count - 1) - first === count - 1;
  for (let offset: usize = 0; offset < COLUMNS_END; offset += 4) {
    const to = columnAt(group, offset);
    if (!to) continue;
    const from = columnAt(newborn, offset);
    const width = widthOf(offset);
    if (isRun) memory.copy(to + <usize>first * width, from, <usize>count * width);
    else if (width === 8) scatter<u64>(to, from, count);
    else if (width === 4) scatter<u32>(to, from, count);
    else scatter<u16>(to, from, count);
  }
}

function scatter<T>(to: usize, from: usize, count: i32): void {
  for (let i = 0; i < count; i++) write<T>(to, read<i32>(newbornSlots, i), read<T>(from, i));
}

/** Adds the particle in `spawning` between ticks, and leaves its id there, or −1. */
export function spawn(group: Group): void {
  spawning.id = -1;
  if (!claim(group, 1, false)) return;
  store<Real>(newborn.x, <Real>spawning.x);
  store<Real>(newborn.y, <Real>spawning.y);
  store<Real>(newborn.prevX, <Real>spawning.x);
  store<Real>(newborn.prevY, <Real>spawning.y);
  store<Real>(newborn.vx, <Real>spawning.vx);
  store<Real>(newborn.vy, <Real>spawning.vy);
  store<Real>(newborn.radii, <Real>(spawning.radius < 0 ? group.radius : spawning.radius));
  store<Real>(newborn.masses, <Real>(spawning.mass < 0 ? group.mass : spawning.mass));
  store<Real>(newborn.angle, <Real>spawning.angle);
  store<Real>(newborn.spin, <Real>spawning.spin);
  store<u32>(newborn.color, <u32>spawning.color);
  store<i32>(newborn.tag, <i32>spawning.tag);
  store<u16>(newborn.origin, 0);
  // However short its life, it lasts until the next tick.
  setLifetime(0, Math.max(spawning.lifetime, world.dt), world.tick, 0);
  deliver(group, 1);
  spawning.id = idAt(group, load<i32>(newbornSlots));
}
