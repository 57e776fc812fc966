// The third beat, for particles against colliders. A screen finds the few particles that may touch
// one. Those with one flat surface near `glance` off it a vector at a time, and the rest `travel`
// from hit to hit, one by one.
import { Batch } from '../batch';
import { bodies } from '../bodies/body';
import { touchBody } from '../bodies/touches';
import { TILE } from '../constants';
import { reportsCollisions } from '../emit/triggers';
import { at, read, write } from '../math/lanes';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { groupOf } from '../solver/gather';
import { reserveForSolver, solver } from '../solver/solver';
import { frames, layOutFrames } from './frames';
import { answerSuspects, layOutSuspects, plan } from './suspects';
import { mendTrail, touch } from './trail';
import { travel } from './travel';

/** For each particle of the solver, its last point of contact in this tick. */
@unmanaged
class Touches {
  x: usize;
  y: usize;
}

const touches = changetype<Touches>(memory.data(offsetof<Touches>(), 8));

export function layOutCollisions(): void {
  layOutFrames();
  layOutSuspects();
  touches.x = reserveForSolver(sizeof<Real>());
  touches.y = reserveForSolver(sizeof<Real>());
}

function collideFree(batch: Batch, i: i32): void {
  if (travel(batch, i) && frames.edged & batch.groups) mendTrail(batch, i);
}

export function collide(batch: Batch): void {
  plan.reports = reportsCollisions(groupAt(batch.group));
  plan.edgesOnly = false;
  plan.clusters = plan.touchX = 0;
  answerSuspects(batch, collideFree);
}

/** The solver's index of a particle of one of its tiles. */
function indexOf(batch: Batch, i: i32): i32 {
  return <i32>(batch.alive - solver.alive) + i;
}

function collideSolved(batch: Batch, i: i32): void {
  if (!travel(batch, i)) return;
  touchBody(indexOf(batch, i));
  write<Real>(touches.x, indexOf(batch, i), <Real>touch.x);
  write<Real>(touches.y, indexOf(batch, i), <Real>touch.y);
}

function mendSolved(batch: Batch, i: i32): void {
  const index = indexOf(batch, i);
  touch.x = read<Real>(touches.x, index);
  touch.y = read<Real>(touches.y, index);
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
  plan.edgesOnly = false;
  plan.reports = solver.reportsContacts;
  plan.clusters = bodies.count ? at<i32>(solver.cluster, first) : 0;
  plan.touchX = at<Real>(touches.x, first);
  plan.touchY = at<Real>(touches.y, first);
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
  plan.edgesOnly = true;
  answerSuspects(batch, mendSolved);
}
