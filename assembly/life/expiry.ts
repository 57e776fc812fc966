// Deaths by age. Each tile knows when its next one is due, so most are not even looked at.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import { at, write } from '../math/lanes';
import { world } from '../memory/world';
import { Fate, markDoomed } from '../particles/fate';
import { chunksOf, endOfChunk, Group, TILES_PER_CHUNK } from '../particles/group';
import { countInTile } from '../particles/ring';
import { triggers } from '../triggers';

@unmanaged
class Expiry {
  group: Group;
  /** The low bits of the tick that is beginning. */
  now: u32;
  /** Whether nothing hears of these deaths, so that slots are freed at once and `reap` has no part. */
  unheard: bool;
  freed: i32;
}

const expiry = changetype<Expiry>(memory.data(offsetof<Expiry>(), 8));

/** Ends the lives that do not reach the end of this tick, or leaves that to `reap`. */
export function expire(group: Group): void {
  if (!group.count) return;
  expiry.group = group;
  expiry.now = <u32>(<u64>world.tick) + 1;
  expiry.unheard = !(group.solved | group.deathEvents | (triggers.deaths & (1 << group.index)));
  expiry.freed = 0;
  forEachChunk(chunksOf(group), expireChunk);
  group.count -= expiry.freed;
}

function expireChunk(chunk: i32): void {
  const group = expiry.group;
  const now = i32x4.splat(expiry.now);
  const tileDeaths = group.tileDeaths;
  let freed = 0;
  for (
    let first = chunk * TILES_PER_CHUNK, end = endOfChunk(group, chunk);
    first < end;
    first += 4
  ) {
    let due = i32x4.bitmask(i32x4.eq(v128.load(at<u32>(tileDeaths, first)), now));
    for (; due; due &= due - 1) {
      const tile = first + ctz(due);
      if (tile < end && countInTile(group, tile)) freed += expireTile(group, tile);
    }
  }
  if (!freed) return;
  const total = changetype<usize>(expiry) + offsetof<Expiry>('freed');
  if (ASC_FEATURE_THREADS) atomic.add<i32>(total, freed);
  else expiry.freed += freed;
}

/** The ticks that four particles have left, up to the most that 16 bits hold. */
function ticksLeft(deathTicks: usize, now: v128): v128 {
  return i32x4.min_u(i32x4.sub(v128.load(deathTicks), now), i32x4.splat(0xffff));
}

/** Returns how many slots it has freed. */
function expireTile(group: Group, tile: i32): i32 {
  const alive = group.alive;
  const deathTick = group.deathTick;
  const now = i32x4.splat(expiry.now);
  const unheard = expiry.unheard;
  // Those with no lifetime have their birth as their death tick, which comes round after 2³² ticks.
  const isOld = world.tick > i32.MAX_VALUE;
  const fate = i16x8.splat(<i16>(unheard ? Fate.dead : Fate.expired));
  let soonest = i16x8.splat(-1);
  let ended = 0;
  let slot = tile * TILE;
  do {
    const fates = v128.load8x8_u(alive + slot);
    const ticks = at<u32>(deathTick, slot);
    let left = i16x8.narrow_i32x4_u(ticksLeft(ticks, now), ticksLeft(ticks + 16, now));
    left = v128.or(left, i16x8.ne(fates, i16x8.splat(<i16>Fate.live)));
    if (isOld) left = v128.or(left, immortals(at<f32>(group.lifeTicks, slot)));
    const due = i16x8.eq(left, i16x8.splat(0));
    soonest = i16x8.min_u(soonest, v128.or(left, due));
    const after = v128.bitselect(fate, fates, due);
    v128.store64_lane(alive + slot, i8x16.narrow_i16x8_u(after, after), 0);
    ended += popcnt(i16x8.bitmask(due));
    slot += 8;
  } while (slot & (TILE - 1));
  soonest = i16x8.min_u(soonest, v128.shuffle<i64>(soonest, soonest, 1, 0));
  soonest = i16x8.min_u(soonest, i64x2.shr_u(soonest, 32));
  soonest = i16x8.min_u(soonest, i32x4.shr_u(soonest, 16));
  write<u32>(group.tileDeaths, tile, expiry.now + i16x8.extract_lane_u(soonest, 0));
  if (!unheard) {
    if (ended) markDoomed(group, tile);
    return 0;
  }
  write<i32>(group.tileCounts, tile, countInTile(group, tile) - ended);
  return ended;
}

/** A mask of eight 16-bit lanes. */
function immortals(lifeTicks: usize): v128 {
  const never = f32x4.splat(Infinity);
  return i16x8.narrow_i32x4_s(
    f32x4.eq(v128.load(lifeTicks), never),
    f32x4.eq(v128.load(lifeTicks, 16), never),
  );
}
