// Sequential impulses, for the contacts at which a body must answer with its whole mass.
import { at, read } from '../math/lanes';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { solver } from '../solver-arrays';
import { Body, bodies, bodyAt } from './body';

/** Passes end when one changes the impulses by less than this share of the first's change. */
const CONVERGED: f64 = 1e-3;

/** A body or a loose particle, and the change in its motion, or else its pose, so far. */
@unmanaged
export class Mover {
  inverseMass: f64;
  inverseInertia: f64;
  x: f64;
  y: f64;
  angle: f64;
  /**
   * An island's sums, for `bounces.ts`: its greatest restitution, twice the energy that it has lost,
   * and its impulses times the speeds that they met, and times the changes that they made.
   */
  restitution: f64;
  lost: f64;
  closing: f64;
  change: f64;
  /** Another of its island, itself if it keeps the sums, or 0. */
  island: Mover;
}

/** One direction in which a contact holds. */
@unmanaged
export class Axis {
  x: f64;
  y: f64;
  /** The moment of a unit impulse on each side, and the impulse that changes their speed by 1. */
  leverA: f64;
  leverB: f64;
  mass: f64;
  /** How fast the sides close along it. */
  closing: f64;
  /** The change wanted in the speed of `a` over `b`, and in its position. */
  speedUp: f64;
  move: f64;
  impulse: f64;
}

/** A contact: its normal, which points at `a`, and after these fields its tangent. */
@unmanaged
export class Hold extends Axis {
  /** Negative for a pin, which holds in every direction. */
  friction: f64;
  /** Of a collider: its velocity there, and the speed that a bounce should leave with. */
  surfaceVx: f64;
  surfaceVy: f64;
  rebound: f64;
  /** 0 unless it bounces. */
  restitution: f64;
  /** Particles, as the solver's indices. `j` is −1 for a collider or a pin. */
  i: i32;
  j: i32;
  a: Mover;
  b: Mover;
  /** The next in a list, or 0. */
  next: Hold;
  noted: bool;
}

export function layOutImpulses(): void {
  if (!bodies.capacity) return;
  bodies.holds = reserve(2 * solver.capacity, strideOf<Hold>() + offsetof<Axis>());
  bodies.movers = reserve(solver.capacity, strideOf<Mover>());
}

export function holdAt(index: i32): Hold {
  return changetype<Hold>(bodies.holds + <usize>index * (strideOf<Hold>() + offsetof<Axis>()));
}

export function tangentOf(hold: Hold): Axis {
  return changetype<Axis>(changetype<usize>(hold) + strideOf<Hold>());
}

export function bodyOf(i: i32): Body | null {
  const cluster = read<i32>(solver.cluster, i);
  return cluster > 0 ? bodyAt(cluster - 1) : null;
}

function moverOf(i: i32): Mover {
  const body = bodyOf(i);
  const index = body ? load<i32>(body.first) : i;
  const mover = changetype<Mover>(bodies.movers + <usize>index * strideOf<Mover>());
  mover.inverseMass = body ? 1 / body.mass : read<Real>(solver.inverseMass, i);
  mover.inverseInertia = body ? body.inverseInertia : 0;
  mover.island = changetype<Mover>(0);
  return mover;
}

/** The moment about a particle's body of a unit impulse through a point. */
function leverOf(i: i32, x: f64, y: f64, axis: Axis): f64 {
  const body = bodyOf(i);
  return body ? (x - body.positionX) * axis.y - (y - body.positionY) * axis.x : 0;
}

function speedOf(i: i32, axis: Axis, lever: f64): f64 {
  const body = bodyOf(i);
  return body
    ? body.velocityX * axis.x + body.velocityY * axis.y + body.spin * lever
    : read<Real>(solver.vx, i) * axis.x + read<Real>(solver.vy, i) * axis.y;
}

function giveOf(mover: Mover, lever: f64): f64 {
  return mover.inverseMass + lever * lever * mover.inverseInertia;
}

/** Readies an axis through a point to bring the two sides to rest on each other. */
function aimAxis(hold: Hold, axis: Axis, x: f64, y: f64): void {
  hold.a = moverOf(hold.i);
  axis.leverA = leverOf(hold.i, x, y, axis);
  let give = giveOf(hold.a, axis.leverA);
  let speed = hold.surfaceVx * axis.x + hold.surfaceVy * axis.y;
  if (hold.j >= 0) {
    hold.b = moverOf(hold.j);
    axis.leverB = leverOf(hold.j, x, y, axis);
    give += giveOf(hold.b, axis.leverB);
    speed = speedOf(hold.j, axis, axis.leverB);
  }
  axis.mass = 1 / give;
  axis.impulse = 0;
  axis.speedUp = axis.closing = speed - speedOf(hold.i, axis, axis.leverA);
}

/** Readies both axes of a hold at a point, and returns the tangent. */
export function aimHold(hold: Hold, x: f64, y: f64): Axis {
  const body = changetype<Body>(bodyOf(hold.i));
  // A circle meets a collider with its true rim. On its discs it would stumble, and soon stop.
  if (body.rim && hold.j < 0 && hold.friction >= 0) {
    x = body.positionX - body.rim * hold.x;
    y = body.positionY - body.rim * hold.y;
  }
  aimAxis(hold, hold, x, y);
  const tangent = tangentOf(hold);
  tangent.x = -hold.y;
  tangent.y = hold.x;
  aimAxis(hold, tangent, x, y);
  return tangent;
}

function changeOf(mover: Mover, axis: Axis, lever: f64): f64 {
  return mover.x * axis.x + mover.y * axis.y + mover.angle * lever;
}

/** How far the impulses so far have parted the two sides along an axis. */
export function partingOf(hold: Hold, axis: Axis): f64 {
  const own = changeOf(hold.a, axis, axis.leverA);
  return hold.j < 0 ? own : own - changeOf(hold.b, axis, axis.leverB);
}

function push(mover: Mover, axis: Axis, lever: f64, impulse: f64): void {
  mover.x += impulse * mover.inverseMass * axis.x;
  mover.y += impulse * mover.inverseMass * axis.y;
  mover.angle += impulse * mover.inverseInertia * lever;
}

/** Brings an axis's impulse as near to its aim as its bounds allow. Returns the size of the change. */
function press(hold: Hold, axis: Axis, moving: bool, least: f64, most: f64): f64 {
  const left = (moving ? axis.move : axis.speedUp) - inline.always(partingOf(hold, axis));
  const wanted = axis.impulse + left * axis.mass;
  const more = (wanted > most ? most : wanted > least ? wanted : least) - axis.impulse;
  axis.impulse += more;
  push(hold.a, axis, axis.leverA, more);
  if (hold.j >= 0) push(hold.b, axis, axis.leverB, -more);
  return Math.abs(more);
}

/** Leaves in the movers the changes of velocity or pose that a list asks for. */
export function solveHolds(first: Hold, moving: bool, passes: i32): void {
  for (let pass = 0, enough: f64 = 0; pass < passes; pass++) {
    let change: f64 = 0;
    for (let hold = first; changetype<usize>(hold); hold = hold.next) {
      const tangent = tangentOf(hold);
      const isPin = hold.friction < 0;
      change += press(hold, hold, moving, isPin ? -Infinity : 0, Infinity);
      const grip = isPin ? Infinity : hold.friction * hold.impulse;
      change += press(hold, tangent, moving, -grip, grip);
    }
    if (!pass) enough = change * CONVERGED;
    if (change <= enough) break;
  }
}

function add(array: usize, i: i32, change: f64): void {
  store<Real>(at<Real>(array, i), read<Real>(array, i) + <Real>change);
}

/** Adds these multiples of a mover's change to its owner's velocity and pose, and clears it. */
export function applyChange(mover: Mover, i: i32, toVelocity: f64, toPose: f64): void {
  const body = bodyOf(i);
  if (body) {
    body.velocityX += mover.x * toVelocity;
    body.velocityY += mover.y * toVelocity;
    body.spin += mover.angle * toVelocity;
    body.positionX += mover.x * toPose;
    body.positionY += mover.y * toPose;
    body.angle += mover.angle * toPose;
  } else {
    add(solver.vx, i, mover.x * toVelocity);
    add(solver.vy, i, mover.y * toVelocity);
    add(solver.x, i, mover.x * toPose);
    add(solver.y, i, mover.y * toPose);
  }
  mover.x = mover.y = mover.angle = 0;
}
