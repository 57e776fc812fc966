// The third beat, for particles against colliders. A screen finds the few particles that may touch
// one, and each of those is swept through its step exactly.
import { Batch } from '../batch';
import { touchBody } from '../bodies/touches';
import { threadIndex } from '../chunks';
import { TILE } from '../constants';
import { at, bitsOf, LANES, liveLanes, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { groupOf } from '../solver/gather';
import { reserveForSolver, solver } from '../solver/solver';
import { frames, layOutFrames } from './frames';
import { Impact } from './rebound';
import { mover } from './respond';
import { FLAG_BYTES, SCREEN_BYTES, screen } from './screen';
import { mendTrail, touch } from './trail';
import { travel } from './travel';

@unmanaged
class Rooms {
  /** For each thread: an `Impact`, and the screen's room. */
  threads: usize;
  /** For each particle of the solver, its last point of contact in this tick. */
  touchX: usize;
  touchY: usize;
}

const rooms = changetype<Rooms>(memory.data(offsetof<Rooms>(), 8));
const ROOM_BYTES: usize = offsetof<Impact>() + SCREEN_BYTES;

export function layOutCollisions(): void {
  layOutFrames();
  rooms.threads = reserve(world.threads, ROOM_BYTES);
  rooms.touchX = reserveForSolver(sizeof<Real>());
  rooms.touchY = reserveForSolver(sizeof<Real>());
}

/** Calls `visit` for each live particle that the screen lets through. */
function forEachSuspect(
  batch: Batch,
  edgesOnly: bool,
  visit: (batch: Batch, i: i32) => void,
): void {
  const room = rooms.threads + <usize>threadIndex() * ROOM_BYTES;
  const flags = room + offsetof<Impact>();
  mover.impact = changetype<Impact>(room);
  screen(batch, flags, edgesOnly);
  for (let k: usize = 0; k < FLAG_BYTES; k += 16) {
    const flagged = i8x16.gt_s(v128.load(flags + k), i8x16.splat(0));
    for (let vectors = i8x16.bitmask(flagged); vectors; vectors &= vectors - 1) {
      const vector = <i32>k + ctz(vectors);
      const first = vector * LANES;
      const live = bitsOf(liveLanes(batch.alive, first));
      for (let lanes = load<u8>(flags + vector) & live; lanes; lanes &= lanes - 1) {
        visit(batch, first + ctz(lanes));
      }
    }
  }
}

function collideFree(batch: Batch, i: i32): void {
  if (travel(batch, i) && frames.edged & batch.groups) mendTrail(batch, i);
}

export function collide(batch: Batch): void {
  forEachSuspect(batch, false, collideFree);
}

/** The solver's index of a particle of one of its tiles. */
function indexOf(batch: Batch, i: i32): i32 {
  return <i32>(batch.alive - solver.alive) + i;
}

function collideSolved(batch: Batch, i: i32): void {
  if (!travel(batch, i)) return;
  touchBody(indexOf(batch, i));
  write<Real>(rooms.touchX, indexOf(batch, i), <Real>touch.x);
  write<Real>(rooms.touchY, indexOf(batch, i), <Real>touch.y);
}

function mendSolved(batch: Batch, i: i32): void {
  const index = indexOf(batch, i);
  touch.x = read<Real>(rooms.touchX, index);
  touch.y = read<Real>(rooms.touchY, index);
  mendTrail(batch, i);
  write<Real>(groupOf(index).prevX, read<i32>(solver.slots, index), read<Real>(batch.fromX, i));
  write<Real>(groupOf(index).prevY, read<i32>(solver.slots, index), read<Real>(batch.fromY, i));
}

/** For a tile of the solver, in a substep. After the last, `fromX` and `fromY` span the whole tick. */
export function collideInSubstep(batch: Batch, tile: i32): void {
  const first = tile * TILE;
  const hasEdges = frames.edged & batch.groups;
  if (hasEdges && !solver.substep) {
    memory.copy(at<Real>(rooms.touchX, first), batch.fromX, <usize>batch.count * sizeof<Real>());
    memory.copy(at<Real>(rooms.touchY, first), batch.fromY, <usize>batch.count * sizeof<Real>());
  }
  forEachSuspect(batch, false, collideSolved);
  if (!hasEdges || batch.end < 1) return;
  batch.fromX = batch.ax;
  batch.fromY = batch.ay;
  batch.step = world.dt;
  for (let i = 0, count = min(TILE, solver.count - first); i < count; i++) {
    const slot = read<i32>(batch.slots, i);
    write<Real>(batch.fromX, i, read<Real>(groupOf(first + i).prevX, slot));
    write<Real>(batch.fromY, i, read<Real>(groupOf(first + i).prevY, slot));
  }
  forEachSuspect(batch, true, mendSolved);
}
