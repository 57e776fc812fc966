// What one impact does to its two particles.

import { xOf, yOf } from '../collide/distance';
import { RESTING_TICKS } from '../constants';
import { hasCopies, nextCopyOf, originOf } from '../images';
import { coulomb, mixAt, rebound } from '../material';
import { addTo, firstLane, read, realAt, splat } from '../math/lanes';
import { gravityStrength, world } from '../memory/world';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { rollingOf, solver, wakeSleeper, wasNearCollider } from '../solver-arrays';
import { contacts, fieldIn, neighbourIn, pairs, ROW_COMPRESSION } from './contacts';
import { isSpawnedOverlap, reportContact } from './events';
import { Bond, bondOf, springKickOf } from './linked';
import { markOf, Queue, STOPPED } from './queue';
import { strays } from './strays';
import { freeDirectionOf, headsStack } from './supports';
import {
  LINEAR_SLOP,
  LINGERING,
  OUTWEIGHING,
  RESTING_SUBSTEPS,
  SUNK,
  SUNK_SUBSTEPS,
  SUPPORT_ANGLE,
} from './tolerances';

@unmanaged
export class Impact {
  i: i32;
  j: i32;
  /** The row in which `i` lists `j`, or −1. */
  row: i32;
  /** When they touch, as a fraction of the substep, and where `i` then is from `j`. */
  time: f64;
  x: f64;
  y: f64;
  reachSquared: f64;
  /** Their distance squared less that, when their present paths began. */
  gap: f64;
}

/** The row in which `i` lists `j`, or −1. */
export function rowOf(i: i32, j: i32): i32 {
  for (let r = firstRowOf(pairs, i), last = r + rowCountOf(pairs, i); r < last; r++) {
    if (neighbourIn(r, i) === j) return r;
  }
  return -1;
}

function isOpen(i: i32, row: i32): bool {
  return row < 0 || isNaN(load<Real>(fieldIn(row, i, ROW_COMPRESSION)));
}

/** Hands a pair over to a lasting contact, if the list has it: `i` lists `j` in this row. */
export function makeLasting(i: i32, j: i32, row: i32): void {
  if (row < 0 || !isOpen(i, row)) return;
  if (!hasCopies(i)) closePair(i, j, row);
  else {
    for (let a = originOf(i); a >= 0; a = nextCopyOf(a))
      for (let b = originOf(j); b >= 0; b = nextCopyOf(b)) closePair(a, b, rowOf(a, b));
  }
}

function closePair(i: i32, j: i32, row: i32): void {
  if (row < 0 || !isOpen(i, row)) return;
  const back = rowOf(j, i);
  if (back < 0) return;
  store<Real>(fieldIn(row, i, ROW_COMPRESSION), 0);
  store<Real>(fieldIn(back, j, ROW_COMPRESSION), 0);
}

/** Whether either of the two had a compressed contact when the list was built. */
export function isLoaded(i: i32, j: i32): bool {
  return read<Real>(contacts.compression, i) + read<Real>(contacts.compression, j) > 0;
}

/** How much forces and lasting contacts have changed a particle's speed along a line, in this substep. */
function gainOf(i: i32, nx: f64, ny: f64): f64 {
  const x = realAt(solver.vx, i) - realAt(solver.oldVx, i);
  return x * nx + (realAt(solver.vy, i) - realAt(solver.oldVy, i)) * ny;
}

/** The part of that which may press the two together. In flight, what they share does not. */
function pressingSpeedOf(i: i32, j: i32, nx: f64, ny: f64, lingers: bool): f64 {
  const own = gainOf(i, nx, ny);
  const other = gainOf(j, nx, ny);
  const isHeld = isLoaded(i, j) || (lingers && (wasNearCollider(i) || wasNearCollider(j)));
  return isHeld ? Math.max(abs(own), abs(other)) : abs(own - other);
}

/**
 * The fastest rebound that is no rebound. It is 0 with no forces, and tiny between particles in
 * flight, so a gas keeps its energy. On a pile that bears a load it is what gravity gives in a moment.
 */
function restSpeedOf(i: i32, j: i32, press: f64, reach: f64): f64 {
  // The second term is a fall through twice the slop, which a push would give back for ever.
  const speed = RESTING_SUBSTEPS * press + Math.sqrt((4 * press * LINEAR_SLOP * reach) / solver.h);
  return isLoaded(i, j) ? Math.max(speed, RESTING_TICKS * world.dt * gravityStrength()) : speed;
}

/** Whether a pair is deep, and its impact is slight beside the force on its excess of mass. */
function hasSunk(impact: Impact, approach: f64, press: f64): bool {
  const ratio = realAt(solver.mass, impact.i) / realAt(solver.mass, impact.j);
  const borne = SUNK_SUBSTEPS * press * (Math.max(ratio, 1 / ratio) - 1);
  return impact.gap < -2 * SUNK * impact.reachSquared && approach < borne;
}

/** Changes a particle's velocity with `left` seconds of the substep to go. */
function deflect(i: i32, x: f64, y: f64, left: f64): void {
  addTo(solver.vx, i, x);
  addTo(solver.vy, i, y);
  // Colliders take what has changed since the old velocity for a steady force.
  addTo(solver.oldVx, i, x);
  addTo(solver.oldVy, i, y);
  addTo(solver.x, i, x * left);
  addTo(solver.y, i, y * left);
  addTo(strays.driftX, i, x * left);
  addTo(strays.driftY, i, y * left);
}

/**
 * Whether `i` is a wall to `striker`. The search is kept for where it matters: a stack that is being
 * stopped from its foot up, and one that the striker outweighs, and would hammer until it broke through.
 */
function isWall(
  block: Queue,
  i: i32,
  striker: i32,
  x: f64,
  y: f64,
  approach: f64,
  parting: f64,
): bool {
  if (!parting && markOf(i).flags & STOPPED) return headsStack(block, i, x, y, approach, Infinity);
  const mass = realAt(solver.mass, striker) / OUTWEIGHING;
  return mass > realAt(solver.mass, i) && headsStack(block, i, x, y, approach, mass);
}

/** Gives the pair its impulse, and returns whether it rebounds. */
export function resolve(block: Queue, impact: Impact): bool {
  const i = impact.i;
  const j = impact.j;
  if (read<u8>(solver.asleep, i)) wakeSleeper(i);
  if (read<u8>(solver.asleep, j)) wakeSleeper(j);
  const wi = realAt(solver.inverseMass, i);
  const wj = realAt(solver.inverseMass, j);
  if (!(wi + wj > 0)) return false;
  const bond = bondOf(i, j);
  // A rod stops its ends sooner than they would meet, and would answer their whole way there with speed.
  if (bond === Bond.rod) {
    makeLasting(i, j, impact.row);
    return false;
  }
  const distance = Math.sqrt(impact.x * impact.x + impact.y * impact.y);
  const nx = impact.x / distance;
  const ny = impact.y / distance;
  const vx = realAt(solver.vx, i) - realAt(solver.vx, j);
  const vy = realAt(solver.vy, i) - realAt(solver.vy, j);
  const approach = -(vx * nx + vy * ny);
  // Two that a link holds together do not bounce. That would turn back its correction, and the error would grow.
  const restitution = bond === Bond.tie ? splat(0) : mixAt(solver.restitution, i, j);
  const lingers = abs(vx * ny - vy * nx) * solver.h < LINGERING * distance;
  let parting: f64 = 0;
  if (firstLane(restitution)) {
    const gap = approach * impact.time * solver.h;
    const kick = springKickOf(i, j, nx, ny, gap) + springKickOf(j, i, -nx, -ny, gap);
    const press = max(pressingSpeedOf(i, j, nx, ny, lingers), -kick);
    const isSunk = press > 0 && hasSunk(impact, approach, press);
    const restSpeed = isSunk ? Infinity : restSpeedOf(i, j, press, distance);
    // Springs are solved later, so the velocities are half a substep behind the start of this one.
    const lag = kick * (0.5 + impact.time);
    parting = firstLane(rebound(splat(approach - lag), restitution, splat(restSpeed)));
    if (parting) parting = max(0, parting - lag);
  }
  let giveI = f64x2(nx, ny);
  let giveJ = f64x2(-nx, -ny);
  if (wi && wj) {
    if (isWall(block, j, i, -nx, -ny, approach, parting)) giveJ = f64x2.splat(0);
    else if (isWall(block, i, j, nx, ny, approach, parting)) giveI = f64x2.splat(0);
    else if (!parting) {
      const supportedI = freeDirectionOf(i, nx, ny, approach);
      const supportedJ = freeDirectionOf(j, -nx, -ny, approach);
      // A pair that colliders hold from both sides is in a crush, which is for its spring to bear.
      if (i64x2.all_true(f64x2.eq(supportedI, giveI))) giveJ = supportedJ;
      else if (i64x2.all_true(f64x2.eq(supportedJ, giveJ))) giveI = supportedI;
    }
  }
  const yieldI = wi * (xOf(giveI) * nx + yOf(giveI) * ny);
  const yieldJ = -wj * (xOf(giveJ) * nx + yOf(giveJ) * ny);
  if (yieldJ <= wj * SUPPORT_ANGLE) markOf(i).flags |= STOPPED;
  if (yieldI <= wi * SUPPORT_ANGLE) markOf(j).flags |= STOPPED;
  const normal = (approach + parting) / (yieldI + yieldJ);

  // Along the tangent (−ny, nx). The point of contact divides the line of centres as the radii do.
  let along: f64 = 0;
  if (contacts.friction) {
    const ri = realAt(solver.radius, i);
    const rj = realAt(solver.radius, j);
    const arm = distance / (ri + rj);
    const turnI = wi * rollingOf(i) * arm;
    const turnJ = wj * rollingOf(j) * arm;
    const rims = arm * (realAt(solver.spin, i) * ri + realAt(solver.spin, j) * rj);
    const needed = (rims + vx * ny - vy * nx) / (wi + wj + arm * (turnI + turnJ));
    along = firstLane(coulomb(splat(needed), mixAt(solver.friction, i, j), splat(normal)));
    if (turnI) addTo(solver.spin, i, (-along * turnI) / ri);
    if (turnJ) addTo(solver.spin, j, (-along * turnJ) / rj);
  }

  const left = (1 - impact.time) * solver.h;
  const slop = 2 * LINEAR_SLOP * impact.reachSquared;
  if (solver.reportsContacts && (parting || impact.gap > slop || isOpen(i, impact.row))) {
    const pull = RESTING_TICKS * world.dt * abs(world.gravityX * nx + world.gravityY * ny);
    const counts = approach > pull && approach * world.dt > LINEAR_SLOP * distance;
    if (counts && !isSpawnedOverlap(i, j)) reportContact(i, j, nx, ny, approach, left);
  }
  deflect(
    i,
    (normal * xOf(giveI) - along * ny) * wi,
    (normal * yOf(giveI) + along * nx) * wi,
    left,
  );
  deflect(
    j,
    (normal * xOf(giveJ) + along * ny) * wj,
    (normal * yOf(giveJ) - along * nx) * wj,
    left,
  );
  if (!parting) makeLasting(i, j, impact.row);
  return parting > 0;
}
