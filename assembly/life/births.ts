// New particles are made a tile at a time in `newborn`, where they are contiguous whatever the
// state of the ring: claim slots, fill in the columns, and deliver them.

import { MAX_LIFE_TICKS, ROUNDING, TILE, TILE_BYTES } from '../constants';
import { at, loadTwo, read, write } from '../math/lanes';
import { rowFrom } from '../math/rows';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { COLUMNS_END, Columns, columnAt, setColumn, widthOf } from '../particles/columns';
import { Fate } from '../particles/fate';
import { MAX_FIELDS } from '../particles/fields';
import { Group, WhenFull } from '../particles/group';
import { endOfFreeRun, idAt, occupy, skipLiveSlots } from '../particles/ring';
import { die, kill } from './deaths';

export const newborn = changetype<Columns>(memory.data(offsetof<Columns>(), 8));

/** The slot, an i32, that each of `newborn` has claimed. */
export const newbornSlots: usize = memory.data(TILE * 4 + 16, 16);
/** A `Fate` for each. */
export const newbornFates: usize = memory.data(TILE + 16, 16);
const noExtra = memory.data(16, 16);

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

/** An f64 for each field of the group, in order. They are arguments of `spawn` too. */
export const spawningFields: usize = memory.data(MAX_FIELDS * 8, 8);

export function layOutBirths(): void {
  for (let offset: usize = 0; offset < COLUMNS_END; offset += 4) {
    setColumn(newborn, offset, reserve(TILE, widthOf(offset)));
  }
  newborn.fieldStride = TILE_BYTES;
  newborn.fields = reserve(MAX_FIELDS, TILE_BYTES);
}

/** Starts each field of the newborn at 0. */
export function clearFields(group: Group, count: i32): void {
  for (let k = 0; k < popcnt(group.fieldBits); k++) {
    memory.fill(newborn.fields + k * TILE_BYTES, 0, <usize>count * sizeof<Real>());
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
    let end = min(first + count - done, min((first | (TILE - 1)) + 1, group.capacity));
    if (free) end = endOfFreeRun(group, first, end);
    else evict(group, first, end, withinTick);
    for (let slot = first; slot < end; slot += 4) {
      const four = rowFrom(slot);
      v128.store(at<i32>(newbornSlots, done + slot - first), four);
    }
    done += end - first;
    occupy(group, end - first, withinTick);
  }
  return count;
}

function evict(group: Group, first: i32, end: i32, withinTick: bool): void {
  for (let slot = first; slot < end; slot++) {
    if (withinTick) die(group, slot, Fate.overwritten);
    else kill(group, slot);
  }
}

/**
 * Gives each newborn its lifetime of `least` seconds and its `extra`, and its fate. At tick `now`
 * the first is `age` ticks old, and each next one is younger by `spacing`.
 */
export function setLifetimes(
  count: i32,
  least: f64,
  extra: usize,
  now: f64,
  age: f64,
  spacing: f64,
): void {
  const perSecond = f64x2.splat(1 / world.dt);
  // Adding 1.5 · 2⁵² leaves a whole number in the low bits.
  const epoch = f64x2.splat(<f64>(<u32>(<u64>now)) + 6755399441055744);
  const none = f64x2.splat(0);
  const deathTick = newborn.deathTick;
  const lifeTicks = newborn.lifeTicks;
  let numbers = f64x2(0, 1);
  let i = 0;
  do {
    const more = loadTwo(at<Real>(extra, i));
    const ticks = f64x2.mul(f64x2.add(f64x2.splat(least), more), perSecond);
    const younger = f64x2.mul(numbers, f64x2.splat(spacing));
    const ages = f64x2.pmax(f64x2.sub(f64x2.splat(age), younger), none);
    const exact = f64x2.sub(f64x2.mul(ticks, f64x2.splat(1 - ROUNDING)), ages);
    const left = f64x2.ceil(f64x2.sub(exact, f64x2.splat(1e-9)));
    const mortal = f64x2.le(ticks, f64x2.splat(MAX_LIFE_TICKS * (1 + ROUNDING)));
    const birth = f64x2.sub(epoch, f64x2.floor(ages));
    const death = v128.bitselect(f64x2.add(left, epoch), birth, mortal);
    const life = v128.bitselect(f64x2.add(left, ages), f64x2.splat(Infinity), mortal);
    const over = i64x2.bitmask(f64x2.le(left, none));
    v128.store64_lane(at<u32>(deathTick, i), v128.shuffle<i32>(death, death, 0, 2, 0, 2), 0);
    v128.store64_lane(at<f32>(lifeTicks, i), f32x4.demote_f64x2_zero(f64x2.pmax(life, none)), 0);
    // `Fate.expired` is one more than `Fate.live`.
    store<u16>(newbornFates + i, 0x101 * Fate.live + (over & 1) + ((over & 2) << 7));
    numbers = f64x2.add(numbers, f64x2.splat(2));
    i += 2;
  } while (i < count);
  v128.store(newbornFates + count, none);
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
  for (let k: usize = 0; k < <usize>popcnt(group.fieldBits); k++) {
    scatter<Real>(group.fields + k * group.fieldStride, newborn.fields + k * TILE_BYTES, count);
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
  for (let k = 0; k < popcnt(group.fieldBits); k++) {
    store<Real>(newborn.fields + k * TILE_BYTES, <Real>read<f64>(spawningFields, k));
  }
  // However short its life, it lasts until the next tick.
  setLifetimes(1, Math.max(spawning.lifetime, world.dt), noExtra, world.tick, 0, 0);
  deliver(group, 1);
  spawning.id = idAt(group, load<i32>(newbornSlots));
}
