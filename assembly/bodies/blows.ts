// Bodies against solids. Contacts between particles are springs sized for one particle's mass: they
// bear a body's weight, but would let a blow drive it deep, and throw it back out.
import { RESTING_TICKS } from '../contacts/contacts';
import { LANES, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, NeighbourList, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
import { bodies } from './body';
import { aim, aimTangent, bodyOf, deliver, Hold, holdAt, solveHolds } from './impulses';

const PASSES: i32 = 8;
const PAIRS_PER_PARTICLE: i32 = 4;
/** The springs are left an approach of this much a substep, in sums of the two radii. */
const CREEP: f64 = 2e-4;
/** Past this overlap, in the same unit, the pair creeps apart instead, by `RELIEF` of the excess. */
const DEEP: f64 = 0.05;
const RELIEF: f64 = 0.01;

export function layOutBlows(): void {
  if (bodies.capacity) bodies.pairs = reserve(solver.capacity, 8 * PAIRS_PER_PARTICLE);
}

/** Picks from a new list of neighbours each pair that has a particle of a body. */
export function listBodyPairs(list: NeighbourList): void {
  const clusters = solver.cluster;
  const room = 2 * PAIRS_PER_PARTICLE * solver.capacity;
  let count = 0;
  for (let i = 0; bodies.count && i < list.count; i++) {
    if (read<i32>(clusters, i) <= 0) continue;
    for (let row = firstRowOf(list, i), end = row + rowCountOf(list, i); row < end; row++) {
      const j = read<i32>(indicesAt(list, row), i & (LANES - 1));
      if (count === room || (j <= i && read<i32>(clusters, j) > 0)) continue;
      write<i32>(bodies.pairs, count++, i);
      write<i32>(bodies.pairs, count++, j);
    }
  }
  bodies.pairsEnd = count;
}

function between(array: usize, i: i32, j: i32): f64 {
  return <f64>read<Real>(array, i) - <f64>read<Real>(array, j);
}

function mean(array: usize, i: i32, j: i32): f64 {
  return (<f64>read<Real>(array, i) + <f64>read<Real>(array, j)) / 2;
}

/** Readies a hold for two particles, and returns whether they touch and need one. */
function prepare(hold: Hold, i: i32, j: i32): bool {
  const dx = between(solver.fromX, i, j);
  const dy = between(solver.fromY, i, j);
  const reach = 2 * mean(solver.radius, i, j);
  if (!(dx * dx + dy * dy < reach * reach)) return false;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const overlap = reach - distance;
  const x = mean(solver.x, i, j);
  const y = mean(solver.y, i, j);
  hold.i = i;
  hold.j = j;
  hold.x = dx / distance;
  hold.y = dy / distance;
  aim(hold, hold, x, y);
  const before = between(solver.oldVx, j, i) * hold.x + between(solver.oldVy, j, i) * hold.y;
  const rebound = before * mean(solver.restitution, i, j);
  const pull = Math.abs(world.gravityX * hold.x + world.gravityY * hold.y);
  const isNew = overlap < before * solver.h;
  if (isNew && rebound > RESTING_TICKS * world.dt * pull) hold.speedUp += rebound;
  else {
    const relief = RELIEF * (overlap / reach - DEEP);
    hold.speedUp += (Math.max(-CREEP, Math.min(relief, CREEP)) * reach) / solver.h;
  }
  if (!isFinite(hold.speedUp) || (hold.speedUp <= 0 && overlap < DEEP * reach)) return false;
  hold.friction = mean(solver.friction, i, j);
  aimTangent(hold, x, y);
  return true;
}

/** Puts before a list what held a particle's body in the last substep, so that a blow meets that too. */
function brace(i: i32, first: Hold): Hold {
  const body = bodyOf(i);
  if (!body) return first;
  while (body.holds) {
    const hold = changetype<Hold>(body.holds);
    const x = read<Real>(solver.x, hold.i);
    const y = read<Real>(solver.y, hold.i);
    aim(hold, hold, x, y);
    aimTangent(hold, x, y);
    hold.speedUp -= (CREEP * read<Real>(solver.radius, i)) / solver.h;
    body.holds = changetype<usize>(hold.next);
    hold.next = first;
    first = hold;
  }
  return first;
}

/** Runs in order, since one body may be in any number of pairs. */
export function solveBlows(): void {
  let first = changetype<Hold>(0);
  for (let k = 0, count = 0; k < bodies.pairsEnd && count < solver.capacity; k += 2) {
    const hold = holdAt(solver.capacity + count);
    if (!prepare(hold, read<i32>(bodies.pairs, k), read<i32>(bodies.pairs, k + 1))) continue;
    hold.next = first;
    first = brace(hold.i, brace(hold.j, hold));
    count++;
  }
  solveHolds(first, false, PASSES);
  for (let hold = first; changetype<usize>(hold); hold = hold.next) {
    deliver(hold.a, hold.i, 1, solver.h);
    if (hold.j >= 0) deliver(hold.b, hold.j, 1, solver.h);
  }
}
