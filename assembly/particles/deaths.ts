import { TILE } from '../constants';
import { noteDeath, triggers } from '../emit/triggers';
import { EventType, reportParticle } from '../events';
import { untie } from '../links/ties';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Group, tilesFor } from './group';
import { countInTile, nextLive, tally } from './ring';

/** What becomes of a particle. A parallel stage only writes this into `alive`; `reap` acts on it. */
export enum Fate {
  dead,
  live,
  expired,
  overwritten,
  collided,
  lost,
}

/** Frees a live slot, with no event. */
export function kill(group: Group, slot: i32): void {
  write<u8>(group.alive, slot, 0);
  // A dead slot feels no force, so with no speed it stays put and meets nothing.
  write<Real>(group.vx, slot, 0);
  write<Real>(group.vy, slot, 0);
  if (group.gripping) write<u8>(group.gripping, slot, 0);
  if (group.solved) untie(group, slot);
  tally(group, slot, -1);
}

export function clear(group: Group): void {
  for (let slot = nextLive(group, 0); slot < group.capacity; slot = nextLive(group, slot)) {
    kill(group, slot);
  }
}

/** A death within a tick. */
export function die(group: Group, slot: i32, fate: i32): void {
  if (fate === Fate.lost) {
    group.lost += 1;
    write<Real>(group.x, slot, 0);
    write<Real>(group.y, slot, 0);
  }
  const triggering = fate === Fate.expired || fate === Fate.collided;
  if (triggering && triggers.deaths & (1 << group.index)) noteDeath(group, slot);
  if (group.deathEvents) reportParticle(EventType.death, group, slot).cause = fate;
  kill(group, slot);
}

export function markDoomed(group: Group, tile: i32): void {
  write<u8>(group.tileDoomed, tile, 1);
}

/** Carries out, in slot order, the fates that parallel stages have written. */
export function reap(group: Group): void {
  for (let tile = 0, tiles = tilesFor(group.capacity); tile < tiles; tile++) {
    if (!read<u8>(group.tileDoomed, tile)) continue;
    write<u8>(group.tileDoomed, tile, 0);
    for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot++) {
      const fate = <i32>read<u8>(group.alive, slot);
      if (fate > Fate.live) die(group, slot, fate);
    }
  }
}

/** Ends the lives that do not reach the end of this tick. Most tiles are not even looked at. */
export function expire(group: Group): void {
  const now = <u32>(<u64>world.tick) + 1;
  for (let tile = 0, tiles = tilesFor(group.capacity); tile < tiles; tile++) {
    if (read<u32>(group.tileDeaths, tile) !== now || !countInTile(group, tile)) continue;
    write<u32>(group.tileDeaths, tile, now + expireTile(group, tile, now));
  }
}

/** Returns the ticks until the tile's next death. */
function expireTile(group: Group, tile: i32, now: u32): u32 {
  const alive = group.alive;
  const deathTick = group.deathTick;
  let soonest = i32x4.splat(-1);
  for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot += 4) {
    const bytes = i16x8.extend_low_i8x16_u(v128.load32_zero(alive + slot));
    const dead = i32x4.eq(i32x4.extend_low_i16x8_u(bytes), i32x4.splat(0));
    const ticks = i32x4.sub(v128.load(deathTick + ((<usize>slot) << 2)), i32x4.splat(now));
    const left = v128.or(ticks, dead);
    const due = i32x4.eq(left, i32x4.splat(0));
    soonest = i32x4.min_u(soonest, v128.or(left, due));
    for (let bits = i32x4.bitmask(due); bits; bits &= bits - 1) {
      const dying = slot + ctz(bits);
      if (now || isFinite(read<f32>(group.lifeTicks, dying))) die(group, dying, Fate.expired);
    }
  }
  soonest = i32x4.min_u(soonest, v128.shuffle<i32>(soonest, soonest, 2, 3, 0, 1));
  return min<u32>(i32x4.extract_lane(soonest, 0), i32x4.extract_lane(soonest, 1));
}
