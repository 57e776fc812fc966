// Bodies against solids. Contacts between particles are springs: they bear a body's weight, but
// would let a blow drive it deep, and throw it back out.
import { RESTING_TICKS } from '../constants';
import { LANES, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, NeighbourList, rowCountOf } from '../neighbours/list';
import { groupOf, reserveForSolver, solver } from '../solver-arrays';
import { Body, bodies, bodyAt } from './body';
import { allowedShare, weighBounces } from './bounces';
import { aimHold, applyChange, bodyOf, Hold, holdAt, solveHolds } from './impulses';

const PASSES: i32 = 8;
const PAIRS_PER_PARTICLE: i32 = 4;
/** Counted beyond a body's neighbours, so that one more or fewer barely changes its springs. */
const SPARE_PAIRS: f64 = 256;
/** The springs are left an approach of this much a substep, in sums of the two radii. */
const CREEP: f64 = 2e-4;
/** Past this overlap, in the same unit, the pair creeps apart instead, by `RELIEF` of the excess. */
const DEEP: f64 = 0.08;
const RELIEF: f64 = 0.01;

/** What has got inside a body is moved out by this much a substep: enough to pass its outer row. */
const EJECTION: f64 = 0.25;

export function layOutBlows(): void {
  if (!bodies.capacity) return;
  bodies.pairs = reserve(solver.capacity, 8 * PAIRS_PER_PARTICLE);
  bodies.yielding = reserveForSolver(sizeof<Real>());
}

function isInner(i: i32): bool {
  const body = bodyOf(i);
  if (!body) return false;
  return body.count === body.built && read<bool>(groupOf(i).inner, read<i32>(solver.slots, i));
}

/** Picks from a new list each pair that has a particle of a body, and inverts `j` if one is inner. */
export function listBodyPairs(list: NeighbourList): void {
  if (!bodies.count) return;
  const clusters = solver.cluster;
  const room = 2 * PAIRS_PER_PARTICLE * solver.capacity;
  let count = 0;
  for (let row = 0; row < bodies.count; row++) bodyAt(row).load = SPARE_PAIRS / bodyAt(row).mass;
  for (let i = 0; i < list.count; i++) {
    const body = bodyOf(i);
    if (!body) continue;
    const x = read<Real>(solver.fromX, i) - body.positionX;
    const y = read<Real>(solver.fromY, i) - body.positionY;
    const give = 1 / body.mass + (x * x + y * y) * body.inverseInertia;
    for (let row = firstRowOf(list, i), end = row + rowCountOf(list, i); row < end; row++) {
      const j = read<i32>(indicesAt(list, row), i & (LANES - 1));
      if (j !== i) body.load += give;
      if (count === room || (j <= i && read<i32>(clusters, j) > 0)) continue;
      write<i32>(bodies.pairs, count++, i);
      write<i32>(bodies.pairs, count++, isInner(i) || isInner(j) ? ~j : j);
    }
  }
  bodies.pairsEnd = count;
  // A spring is sized to be one of three on its particle. A body with few has room for stiffer ones.
  for (let i = 0; i < list.count; i++) {
    const body = bodyOf(i);
    const own = read<Real>(solver.inverseMass, i);
    const shared = body ? <Real>(body.load / 3) : own;
    write<Real>(bodies.yielding, i, select<Real>(shared, own, shared < own));
  }
}

function between(array: usize, i: i32, j: i32): f64 {
  return <f64>read<Real>(array, i) - <f64>read<Real>(array, j);
}

function mean(array: usize, i: i32, j: i32): f64 {
  return (<f64>read<Real>(array, i) + <f64>read<Real>(array, j)) / 2;
}

/** Readies a hold for two particles that touch, and returns whether they need one. */
function prepareBlow(hold: Hold, distance: f64, reach: f64): bool {
  const i = hold.i;
  const j = hold.j;
  const overlap = reach - distance;
  hold.x /= distance;
  hold.y /= distance;
  const before = between(solver.oldVx, j, i) * hold.x + between(solver.oldVy, j, i) * hold.y;
  // Once a tick even a creep is stopped, or a stack would sway on its springs for minutes.
  const creep = solver.substep ? CREEP : 0;
  if (overlap < DEEP * reach && before * solver.h <= creep * reach) return false;
  aimHold(hold, mean(solver.x, i, j), mean(solver.y, i, j));
  hold.restitution = mean(solver.restitution, i, j);
  const rebound = before * hold.restitution;
  const pull = Math.abs(world.gravityX * hold.x + world.gravityY * hold.y);
  const isNew = overlap < before * solver.h;
  if (isNew && rebound > RESTING_TICKS * world.dt * pull) hold.speedUp += rebound;
  else {
    hold.restitution = 0;
    const relief = RELIEF * (overlap / reach - DEEP);
    hold.speedUp += (Math.max(-creep, Math.min(relief, CREEP)) * reach) / solver.h;
  }
  hold.friction = mean(solver.friction, i, j);
  return isFinite(hold.speedUp);
}

/** Rows of particles that have meshed would stay so for good. This parts them from centre to centre. */
function prepareEjection(hold: Hold, reach: f64): bool {
  const a = changetype<Body>(bodyOf(hold.i));
  const b = bodyOf(hold.j);
  const dy = a.positionY - (b ? b.positionY : read<Real>(solver.y, hold.j));
  const dx = a.positionX - (b ? b.positionX : read<Real>(solver.x, hold.j));
  const distance = Math.sqrt(dx * dx + dy * dy);
  hold.x = distance > 0 ? dx / distance : f64(!b || b.id < a.id) * 2 - 1;
  hold.y = distance > 0 ? dy / distance : 0;
  hold.move = EJECTION * reach;
  hold.friction = 0;
  aimHold(hold, a.positionX, a.positionY).move = 0;
  return isFinite(hold.speedUp);
}

/** Puts before a list what held a particle's body in the last substep, so that a blow meets that too. */
function brace(i: i32, first: Hold): Hold {
  const body = bodyOf(i);
  if (!body) return first;
  while (body.holds) {
    const hold = changetype<Hold>(body.holds);
    aimHold(hold, read<Real>(solver.x, hold.i), read<Real>(solver.y, hold.i));
    hold.speedUp -= (CREEP * read<Real>(solver.radius, i)) / solver.h;
    body.holds = changetype<usize>(hold.next);
    hold.next = first;
    first = hold;
  }
  return first;
}

function settleHolds(first: Hold, moving: bool): void {
  solveHolds(first, moving, PASSES);
  if (!moving) weighBounces(first, true);
  for (let hold = first; changetype<usize>(hold); hold = hold.next) {
    const toVelocity = moving ? 0 : allowedShare(hold.a);
    const toPose = moving ? 1 : toVelocity * solver.h;
    applyChange(hold.a, hold.i, toVelocity, toPose);
    if (hold.j >= 0) applyChange(hold.b, hold.j, toVelocity, toPose);
  }
}

/** Runs in order, since one body may be in any number of pairs. */
export function solveBlows(): void {
  let blows = changetype<Hold>(0);
  let ejections = blows;
  for (let k = 0, count = 0; k < bodies.pairsEnd && count < solver.capacity; k += 2) {
    const i = read<i32>(bodies.pairs, k);
    const other = read<i32>(bodies.pairs, k + 1);
    const j = max(other, ~other);
    const dx = between(solver.fromX, i, j);
    const dy = between(solver.fromY, i, j);
    const reach = 2 * mean(solver.radius, i, j);
    if (!(dx * dx + dy * dy < reach * reach)) continue;
    const hold = holdAt(solver.capacity + count);
    hold.i = i;
    hold.j = j;
    hold.x = dx;
    hold.y = dy;
    if (other < 0) {
      if (!prepareEjection(hold, reach)) continue;
      hold.next = ejections;
      ejections = hold;
    } else {
      if (!prepareBlow(hold, Math.sqrt(dx * dx + dy * dy), reach)) continue;
      hold.next = blows;
      blows = brace(i, brace(j, hold));
    }
    count++;
  }
  settleHolds(blows, false);
  settleHolds(ejections, true);
}
