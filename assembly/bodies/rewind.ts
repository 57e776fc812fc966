// Takes a fast body back to where it first met a collider. Its particles were swept one by one, so
// they have flowed round anything small, and no push along a normal would get it out again.

import { Overlap } from '../collide/cast';
import { Response } from '../collide/collider';
import { findFirstHit, openSweep } from '../collide/sweep';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { solver } from '../solver-arrays';
import { Body } from './body';
import { Hold } from './impulses';

/** A body is taken back if it has gone this far into a collider, in radii of its particles. */
const DEEP: f64 = 0.25;

/** Moves the pose back, as that collider sees it, and lets go of later touches. Returns whether it did. */
export function rewind(body: Body, first: Hold): bool {
  const deep = DEEP * read<Real>(solver.radius, first.i);
  let late: f64 = 0;
  let earliest = first;
  for (let hold = first; changetype<usize>(hold); hold = hold.next) {
    const time = min(solver.h, hold.move / hold.speedUp);
    if (time > late && time * hold.closing > deep) {
      late = time;
      earliest = hold;
    }
  }
  if (!late) return false;
  body.positionX -= late * (body.velocityX - earliest.surfaceVx);
  body.positionY -= late * (body.velocityY - earliest.surfaceVy);
  body.angle -= late * body.spin;
  for (let hold = first; changetype<usize>(hold); hold = hold.next) {
    if (late * hold.speedUp - hold.move > deep) hold.speedUp = -Infinity;
  }
  return true;
}

/** Moves a particle toward a place, as far as the colliders allow where they now stand. */
export function drawBack(i: i32, x: f64, y: f64): void {
  const fromX = read<Real>(solver.x, i);
  const fromY = read<Real>(solver.y, i);
  const groups = load<i32>(solver.groupBits + <usize>i * sizeof<Real>());
  const sweep = openSweep(
    read<Real>(solver.radius, i),
    groups,
    1 << Response.bounce,
    Overlap.holds,
  );
  sweep.x = fromX;
  sweep.y = fromY;
  sweep.toX = x;
  sweep.toY = y;
  sweep.start = sweep.end = <f64>(solver.substep + 1) / <f64>world.substeps;
  sweep.rounds = true;
  const share = findFirstHit(sweep) ? max(0, sweep.hit.order) : 1;
  write<Real>(solver.x, i, <Real>(fromX + (x - fromX) * share));
  write<Real>(solver.y, i, <Real>(fromY + (y - fromY) * share));
}
