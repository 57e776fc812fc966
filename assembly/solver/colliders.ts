// Colliders, for the solver's particles: bodies hear of each hit, and a trail spans the substeps.

import { Batch } from '../batch';
import { bodies } from '../bodies/body';
import { touchBody } from '../bodies/touches';
import { frames } from '../collide/frames';
import { answerSuspects, treatment } from '../collide/suspects';
import { lastTouch, mendTrail } from '../collide/trail';
import { travel } from '../collide/travel';
import { TILE } from '../constants';
import { at, read, write } from '../math/lanes';
import { world } from '../memory/world';
import { groupOf, reserveForSolver, solver } from '../solver-arrays';

/** For each particle of the solver, its last point of contact in this tick. */
@unmanaged
class Touches {
  x: usize;
  y: usize;
}

const touches = changetype<Touches>(memory.data(offsetof<Touches>(), 8));

export function layOutTouches(): void {
  touches.x = reserveForSolver(sizeof<Real>());
  touches.y = reserveForSolver(sizeof<Real>());
}

/** The solver's index of a particle of one of its tiles. */
function indexOf(batch: Batch, i: i32): i32 {
  return <i32>(batch.alive - solver.alive) + i;
}

function collideSolved(batch: Batch, i: i32): void {
  if (!travel(batch, i)) return;
  touchBody(indexOf(batch, i));
  write<Real>(touches.x, indexOf(batch, i), <Real>lastTouch.x);
  write<Real>(touches.y, indexOf(batch, i), <Real>lastTouch.y);
}

function mendSolved(batch: Batch, i: i32): void {
  const index = indexOf(batch, i);
  lastTouch.x = read<Real>(touches.x, index);
  lastTouch.y = read<Real>(touches.y, index);
  mendTrail(batch, i);
  write<Real>(groupOf(index).prevX, read<i32>(solver.slots, index), read<Real>(batch.fromX, i));
  write<Real>(groupOf(index).prevY, read<i32>(solver.slots, index), read<Real>(batch.fromY, i));
}

/** For a tile of the solver, in a substep. After the last, `fromX` and `fromY` span the whole tick. */
export function collideInSubstep(batch: Batch, tile: i32): void {
  const first = tile * TILE;
  const hasEdges = frames.edged & batch.groups;
  if (hasEdges && !solver.substep) {
    memory.copy(at<Real>(touches.x, first), batch.fromX, <usize>batch.count * sizeof<Real>());
    memory.copy(at<Real>(touches.y, first), batch.fromY, <usize>batch.count * sizeof<Real>());
  }
  treatment.edgesOnly = false;
  treatment.reports = solver.reportsContacts;
  treatment.clusters = bodies.count ? at<i32>(solver.cluster, first) : 0;
  treatment.touchX = at<Real>(touches.x, first);
  treatment.touchY = at<Real>(touches.y, first);
  answerSuspects(batch, collideSolved);
  if (!hasEdges || batch.end < 1) return;
  batch.fromX = batch.ax;
  batch.fromY = batch.ay;
  batch.step = world.dt;
  for (let i = 0, count = min(TILE, solver.count - first); i < count; i++) {
    const slot = read<i32>(batch.slots, i);
    write<Real>(batch.fromX, i, read<Real>(groupOf(first + i).prevX, slot));
    write<Real>(batch.fromY, i, read<Real>(groupOf(first + i).prevY, slot));
  }
  treatment.edgesOnly = true;
  answerSuspects(batch, mendSolved);
}
