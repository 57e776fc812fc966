import { HAS_SOLVER, TILE } from '../constants';
import { EventType, reportParticle } from '../events';
import { detachParticle } from '../links/attachments';
import { read, write } from '../math/lanes';
import { doomedOf, Fate } from '../particles/fate';
import { Group, tilesFor } from '../particles/group';
import { nextLive, tally } from '../particles/ring';
import { noteDeparture } from '../sleep/edits';
import { addDeathTrigger, triggers } from '../triggers';

/** Frees a live slot, with no event. */
export function kill(group: Group, slot: i32): void {
  write<u8>(group.alive, slot, 0);
  if (group.gripping) write<u8>(group.gripping, slot, 0);
  if (HAS_SOLVER && group.calm) noteDeparture(group, slot);
  if (group.solved) detachParticle(group, slot);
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
    write<Real>(group.vx, slot, 0);
    write<Real>(group.vy, slot, 0);
  }
  const triggering = fate === Fate.expired || fate === Fate.collided;
  if (triggering && triggers.deaths & (1 << group.index)) addDeathTrigger(group, slot);
  if (group.deathEvents) reportParticle(EventType.death, group, slot).cause = fate;
  kill(group, slot);
}

/** Carries out, in slot order, the fates that parallel stages have written. */
export function reap(group: Group): void {
  const marks = group.tileDoomed;
  for (let first = 0, tiles = tilesFor(group.capacity); first < tiles; first += 16) {
    for (let bits = i8x16.bitmask(i8x16.neg(v128.load(marks + first))); bits; bits &= bits - 1) {
      const tile = first + ctz(bits);
      write<u8>(marks, tile, 0);
      for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot += 16) reapSixteen(group, slot);
    }
  }
}

function reapSixteen(group: Group, first: i32): void {
  for (let bits = doomedOf(group.alive + first); bits; bits &= bits - 1) {
    die(group, first + ctz(bits), read<u8>(group.alive, first + ctz(bits)));
  }
}
