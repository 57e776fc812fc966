import { write } from '../math/lanes';
import { Group } from './group';

/** What becomes of a particle. A parallel stage only writes this into `alive`; `reap` acts on it. */
export enum Fate {
  dead,
  live,
  expired,
  overwritten,
  collided,
  lost,
  escaped,
}

export function markDoomed(group: Group, tile: i32): void {
  write<u8>(group.tileDoomed, tile, 1);
}

/** A bit for each of sixteen fates that is a death. */
export function doomedOf(fates: usize): i32 {
  return i8x16.bitmask(i8x16.gt_s(v128.load(fates), i8x16.splat(<i8>Fate.live)));
}
