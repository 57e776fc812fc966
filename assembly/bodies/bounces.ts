// Keeps a bounce from adding energy. Newton's law asks each contact for a speed whatever that takes,
// and with friction or several contacts it can take more energy than the blow brought. The impulses
// of such an island of movers are then scaled down alike, which keeps momentum and Coulomb's law.
import { read } from '../math/lanes';
import { world } from '../memory/world';
import { solver } from '../solver-arrays';
import { Axis, bodyOf, Hold, Mover, partingOf, tangentOf } from './impulses';

/** What the square of one part of a velocity has lost in this substep, gravity aside. */
function drop(before: f64, now: f64, gravity: f64): f64 {
  const unhindered = before + gravity * solver.h;
  return unhindered * unhindered - now * now;
}

/** Particles bounce off each other before a blow, which costs energy that the blow may give back. */
function lossOf(mover: Mover, i: i32): f64 {
  const body = bodyOf(i);
  const beforeX = body ? body.placedX : read<Real>(solver.oldVx, i);
  const beforeY = body ? body.placedY : read<Real>(solver.oldVy, i);
  const vx = body ? body.velocityX : read<Real>(solver.vx, i);
  const vy = body ? body.velocityY : read<Real>(solver.vy, i);
  const slowing = drop(beforeX, vx, world.gravityX) + drop(beforeY, vy, world.gravityY);
  const turning = body ? body.inertia * drop(body.placedSpin, body.spin, 0) : 0;
  return mover.inverseMass ? slowing / mover.inverseMass + turning : 0;
}

/** The mover that keeps the sums of this one's island. A mover that is in none starts its own. */
function islandOf(mover: Mover, i: i32, isBlow: bool): Mover {
  if (!changetype<usize>(mover.island)) {
    mover.island = mover;
    mover.restitution = mover.closing = mover.change = 0;
    mover.lost = isBlow ? lossOf(mover, i) : 0;
  }
  for (; mover.island !== mover; mover = mover.island) mover.island = mover.island.island;
  return mover;
}

function weighAxis(island: Mover, hold: Hold, axis: Axis): void {
  island.closing += axis.impulse * axis.closing;
  island.change += axis.impulse * partingOf(hold, axis);
}

/** Call between solving a list for velocities and applying any of the changes. */
export function weighBounces(first: Hold, isBlow: bool): void {
  let hold = first;
  while (changetype<usize>(hold) && !hold.restitution) hold = hold.next;
  if (!changetype<usize>(hold)) return;
  for (hold = first; changetype<usize>(hold); hold = hold.next) {
    const island = islandOf(hold.a, hold.i, isBlow);
    const other = hold.j < 0 ? island : islandOf(hold.b, hold.j, isBlow);
    island.restitution = max(max(island.restitution, other.restitution), hold.restitution);
    if (other !== island) {
      other.island = island;
      island.lost += other.lost;
      island.closing += other.closing;
      island.change += other.change;
    }
    weighAxis(island, hold, hold);
    weighAxis(island, hold, tangentOf(hold));
  }
}

/**
 * How much of its change a mover may take, from 0 to 1. A share s of the impulses adds the energy
 * s² · change / 2 − s · closing, and the share that adds just what was lost is elastic. A bounce may
 * have (1 + e) / 2 of that, which is enough for a smooth, lone contact.
 */
export function allowedShare(mover: Mover): f64 {
  if (!changetype<usize>(mover.island)) return 1;
  const island = islandOf(mover, 0, false);
  const closing = island.closing;
  const elastic = closing + Math.sqrt(closing * closing + max(0, island.lost) * island.change);
  const allowed = (elastic * (1 + island.restitution)) / 2;
  return island.restitution && allowed < island.change ? allowed / island.change : 1;
}
