// What the stages of sleep share within a tick. None of it is state.
//
// A particle that stays near its anchor for 0.6 s is settled. Each tick, whatever is not
// settled marks a map of regions. Settled particles near a mark are simulated, those a little further
// off are fixed neighbours, and the rest are left out of the solver.
import { TILE } from '../constants';
import { at, get, IS_F32, less, splat, zero } from '../math/lanes';
import { world } from '../memory/world';
import { Group, tilesFor } from '../particles/group';
import { nextOccupiedTile } from '../particles/ring';
import { LONGEST_WINDOW, SHORTEST_WINDOW, WINDOW } from './tolerances';

@unmanaged
class Sleep {
  /** Whether any group can sleep. */
  isOn: bool;
  /** A bit for each group with a particle that is calm enough to be worth disturbing. */
  calmGroups: i32;
  /** The same for a particle that is not asleep, and for one that is left out of the solver or fixed. */
  wakefulGroups: i32;
  sleepingGroups: i32;
  anyFixed: bool;
  /** Whether linked particles may fall asleep in this tick. Following their links costs too much for every one. */
  figuresMayDoze: bool;
}

export const sleep = changetype<Sleep>(memory.data(offsetof<Sleep>(), 8));

/** The ticks in a window. A particle that has been calm for less has nothing to lose by a disturbance. */
export function windowTicks(): f64 {
  return Math.ceil(Math.min(Math.max(WINDOW / world.dt, SHORTEST_WINDOW), LONGEST_WINDOW));
}

/** Calls `visit` with the first slot of each tile that holds a particle. */
export function forEachTile(group: Group, visit: (group: Group, first: i32) => void): void {
  const end = tilesFor(group.capacity);
  let tile = nextOccupiedTile(group, 0, end);
  for (; tile < end; tile = nextOccupiedTile(group, tile + 1, end)) visit(group, tile * TILE);
}

export function radiiAt(group: Group, slot: i32): v128 {
  return group.radii ? get(group.radii, slot) : splat(group.radius);
}

/** A mask of the particles that another solid presses on. */
export function pressedLanes(group: Group, slot: i32): v128 {
  return group.compression ? less(zero(), get(group.compression, slot)) : zero();
}

/** A mask of the particles that have a link. */
export function linkedLanes(group: Group, slot: i32): v128 {
  if (!group.linkHeads) return zero();
  const linked = i32x4.ne(v128.load(at<usize>(group.linkHeads, slot)), zero());
  return IS_F32 ? linked : i64x2.extend_low_i32x4_s(linked);
}

/** Mixes four words into four hashes. It is a bijection of each, so a change to one word always shows. */
export function absorb(hash: v128, words: v128): v128 {
  const product = i32x4.mul(v128.xor(hash, words), i32x4.splat(0x9e3779b1));
  return v128.xor(product, i32x4.shr_u(product, 15));
}
