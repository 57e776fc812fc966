// A deep pile rings on its springs for many seconds, too slowly for dashpots between neighbours to
// feel. The ground under a real pile soaks that up. Here a pressed particle loses a share of any
// slow motion along gravity: the one direction in which the ground takes momentum anyway.
import { RESTING_TICKS, TILE } from '../constants';
import {
  and,
  dot,
  get,
  LANES,
  lanesBefore,
  less,
  magnitude,
  minus,
  or,
  put,
  shareBits,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { gatherRow } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { contacts, pairs } from './contacts';

/** The share lost on each tick. */
const SETTLING: f64 = 0.15;

/** A mask of the particles at `i` that are fluid or next to it. Settling would stop them floating up. */
function wetLanes(i: i32): v128 {
  let groups = get(solver.groupBits, i);
  for (let r = firstRowOf(pairs, i), last = r + rowCountOf(pairs, i); r < last; r++) {
    groups = or(groups, gatherRow(solver.groupBits, indicesAt(pairs, r)));
  }
  return shareBits(groups, i32x4.splat(solver.fluids));
}

export function settleTile(tile: i32): void {
  const gravity = Math.sqrt(world.gravityX * world.gravityX + world.gravityY * world.gravityY);
  if (!gravity) return;
  const downX = splat(world.gravityX / gravity);
  const downY = splat(world.gravityY / gravity);
  const slow = splat(RESTING_TICKS * world.dt * gravity);
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    const vx = get(solver.vx, i);
    const vy = get(solver.vy, i);
    const falling = dot(vx, vy, downX, downY);
    let isPressed = and(lanesBefore(i, end), less(zero(), get(contacts.compression, i)));
    if (pairs.count > solver.solidCount) isPressed = unless(wetLanes(i), isPressed);
    const lost = and(
      times(falling, splat(SETTLING)),
      and(isPressed, less(magnitude(falling), slow)),
    );
    put(solver.vx, i, minus(vx, times(lost, downX)));
    put(solver.vy, i, minus(vy, times(lost, downY)));
  }
}
