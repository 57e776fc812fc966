// Slots and ids. An id is the value that the ring's head had when the particle was born.
import { TILE, TILE_SHIFT } from '../constants';
import { at, read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Group, tilesFor } from './group';

function isAlive(group: Group, slot: i32): bool {
  return read<u8>(group.alive, slot) !== 0;
}

export function countInTile(group: Group, tile: i32): i32 {
  return read<i32>(group.tileCounts, tile);
}

/** The first tile from `from` on that holds a particle, or `end` if that comes sooner. */
export function nextOccupiedTile(group: Group, from: i32, end: i32): i32 {
  const counts = group.tileCounts;
  for (let tile = from; tile < end; tile += 8) {
    const eight = i16x8.narrow_i32x4_s(
      v128.load(at<i32>(counts, tile)),
      v128.load(at<i32>(counts, tile), 16),
    );
    if (v128.any_true(eight)) return min(tile + ctz(i16x8.bitmask(i16x8.neg(eight))), end);
  }
  return end;
}

/** Counts particles in or out of the tile that holds this slot. */
export function tally(group: Group, slot: i32, change: i32): void {
  const tile = slot >> TILE_SHIFT;
  write<i32>(group.tileCounts, tile, countInTile(group, tile) + change);
  group.count += change;
}

/** The id of the live particle in a slot. */
export function idAt(group: Group, slot: i32): f64 {
  const headLap = <u64>group.lap;
  const low = read<u32>(group.laps, slot);
  const lap = group.highLaps
    ? ((<u64>read<u32>(group.highLaps, slot)) << 32) | low
    : headLap - <u64>(<u32>headLap - low);
  return <f64>lap * <f64>group.capacity + <f64>slot;
}

/** The slot of the particle with this id, or −1 if it is dead. */
export function slotOf(group: Group, id: f64): i32 {
  const slot = <i32>(<u64>id % <u64>group.capacity);
  return isAlive(group, slot) && idAt(group, slot) === id ? slot : -1;
}

/** The first live slot at or after `from`, or the capacity if there is none. */
export function nextLive(group: Group, from: i32): i32 {
  let slot = from;
  while (slot < group.capacity && !isAlive(group, slot)) {
    slot = countInTile(group, slot >> TILE_SHIFT) ? slot + 1 : (slot | (TILE - 1)) + 1;
  }
  return min(slot, group.capacity);
}

/** Moves the head to a slot ahead of it, or to the start of the next lap if that is past the end. */
function moveHead(group: Group, slot: i32): void {
  group.cursor = slot;
  if (slot < group.capacity) return;
  group.cursor = 0;
  group.lap += 1;
}

/** Moves the head to the next free slot. There must be one. */
export function skipLiveSlots(group: Group): void {
  while (isAlive(group, group.cursor)) {
    const slot = group.cursor;
    if (countInTile(group, slot >> TILE_SHIFT) === TILE) {
      moveHead(group, (slot | (TILE - 1)) + 1);
    } else {
      const free = i8x16.bitmask(i8x16.eq(v128.load(group.alive + slot), i8x16.splat(0)));
      moveHead(group, slot + ctz(free | 0x10000));
    }
  }
}

/** The first live slot from `first` on, or `end` if that comes sooner. */
export function endOfFreeRun(group: Group, first: i32, end: i32): i32 {
  for (let slot = first; slot < end; slot += 16) {
    const live = i8x16.bitmask(i8x16.ne(v128.load(group.alive + slot), i8x16.splat(0)));
    if (live) return min(slot + ctz(live), end);
  }
  return end;
}

/** Makes `count` free slots live, from the head on and within one tile, and moves the head past. */
export function occupy(group: Group, count: i32, withinTick: bool): void {
  const first = group.cursor;
  const lap = <u64>group.lap;
  const alive = group.alive;
  const laps = group.laps;
  const highLaps = group.highLaps;
  const end = first + count;
  let slot = first;
  for (; slot + 4 <= end; slot += 4) {
    store<u32>(alive + slot, 0x01010101);
    v128.store(at<u32>(laps, slot), i32x4.splat(<u32>lap));
    if (highLaps) v128.store(at<u32>(highLaps, slot), i32x4.splat(<u32>(lap >> 32)));
  }
  for (; slot < end; slot++) {
    write<u8>(alive, slot, 1);
    write<u32>(laps, slot, <u32>lap);
    if (highLaps) write<u32>(highLaps, slot, <u32>(lap >> 32));
  }
  tally(group, first, count);
  // The next tick looks at this tile, and learns when the newcomers die.
  write<u32>(group.tileDeaths, first >> TILE_SHIFT, <u32>(<u64>world.tick) + (withinTick ? 2 : 1));
  moveHead(group, first + count);
}

/** Derives the counts from `alive`, after a restore. */
export function recount(group: Group): void {
  group.count = 0;
  for (let tile = 0; tile < tilesFor(group.capacity); tile++) {
    let count = 0;
    for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot += 16) {
      count += popcnt(i8x16.bitmask(i8x16.ne(v128.load(group.alive + slot), i8x16.splat(0))));
    }
    write<i32>(group.tileCounts, tile, count);
    write<u32>(group.tileDeaths, tile, <u32>(<u64>world.tick) + 1);
    group.count += count;
  }
}
