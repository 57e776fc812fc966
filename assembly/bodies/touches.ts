// Bodies against colliders and pins. A collider stops only the particles that reach it, which have
// a small part of the mass, so each is noted, and the whole body answers with sequential impulses.
import { contact } from '../collide/respond';
import { at, LANES, read } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Fate } from '../particles/deaths';
import { groupAt } from '../particles/group';
import { solver } from '../solver/solver';
import { Body, bodies, bodyAt, Members } from './body';
import { placeMembers, turnTo } from './pose';

const MAX_PASSES: i32 = 32;
/** Passes end when one changes the impulses by less than this share of the first's change. */
const CONVERGED: f64 = 1e-4;

/** One direction in which a point of the body is held. */
@unmanaged
class Axis {
  x: f64;
  y: f64;
  /** The moment of a unit impulse, and the impulse that changes the point's speed by 1. */
  lever: f64;
  mass: f64;
  /** The change wanted in the point's velocity, and in its position. */
  speedUp: f64;
  move: f64;
  impulse: f64;
}

/** An `Axis` along the normal, followed by one along the surface. */
@unmanaged
class Touch extends Axis {
  tangentX: f64;
  tangentY: f64;
  tangentLever: f64;
  tangentMass: f64;
  tangentSpeedUp: f64;
  tangentMove: f64;
  tangentImpulse: f64;
  surfaceVx: f64;
  surfaceVy: f64;
  friction: f64;
  rebound: f64;
  /** The body's next, or 0. */
  next: Touch;
  noted: bool;
  pinned: bool;
}

const TOUCH_BYTES: usize = (offsetof<Touch>() + 7) & ~7;

export function layOutTouches(): void {
  if (bodies.capacity) bodies.touches = reserve(solver.capacity, TOUCH_BYTES);
}

function touchOf(i: i32): Touch {
  return changetype<Touch>(bodies.touches + <usize>i * TOUCH_BYTES);
}

function tangentOf(touch: Touch): Axis {
  return changetype<Axis>(changetype<usize>(touch) + offsetof<Axis>());
}

/** Tells a particle's body, if it has one, of the last `contact` that the particle made. */
export function touchBody(i: i32): void {
  const cluster = read<i32>(solver.cluster, i);
  if (cluster <= 0) return;
  bodyAt(cluster - 1).touched = true;
  const touch = touchOf(i);
  touch.x = contact.nx;
  touch.y = contact.ny;
  touch.surfaceVx = contact.wallX;
  touch.surfaceVy = contact.wallY;
  touch.friction = contact.friction;
  touch.rebound = contact.rebound;
  touch.noted = read<u8>(solver.alive, i) === Fate.live;
}

/** Readies an axis at the end of an arm to bring the point to rest on a moving surface. */
function aim(axis: Axis, body: Body, touch: Touch, armX: f64, armY: f64, dx: f64, dy: f64): void {
  axis.lever = armX * axis.y - armY * axis.x;
  axis.mass = 1 / (1 / body.mass + axis.lever * axis.lever * body.inverseInertia);
  axis.speedUp =
    (touch.surfaceVx - body.velocityX) * axis.x +
    (touch.surfaceVy - body.velocityY) * axis.y -
    body.spin * axis.lever;
  axis.move = dx * axis.x + dy * axis.y;
}

/** Readies the touch of a particle, if it has one or is pinned. */
function prepare(body: Body, member: usize, i: i32): bool {
  const touch = touchOf(i);
  const group = groupAt(body.group);
  const slot = read<i32>(solver.slots, i);
  touch.pinned = body.pinned && read<bool>(group.pinned, slot);
  if (!touch.noted && !touch.pinned) return false;
  touch.noted = false;
  let x = <f64>read<Real>(solver.x, i);
  let y = <f64>read<Real>(solver.y, i);
  if (touch.pinned) {
    const left = solver.h * (world.substeps - 1 - solver.substep);
    touch.x = 0;
    touch.y = 1;
    touch.surfaceVx = (read<Real>(group.pinX, slot) - read<Real>(group.prevX, slot)) / world.dt;
    touch.surfaceVy = (read<Real>(group.pinY, slot) - read<Real>(group.prevY, slot)) / world.dt;
    x = read<Real>(group.pinX, slot) - touch.surfaceVx * left;
    y = read<Real>(group.pinY, slot) - touch.surfaceVy * left;
  }
  const localX = <f64>load<Real>(member, offsetof<Members>('localX'));
  const localY = <f64>load<Real>(member, offsetof<Members>('localY'));
  const armX = body.cos * localX - body.sin * localY;
  const armY = body.sin * localX + body.cos * localY;
  const dx = x - body.positionX - armX;
  const dy = y - body.positionY - armY;
  touch.tangentX = -touch.y;
  touch.tangentY = touch.x;
  aim(touch, body, touch, armX, armY, dx, dy);
  aim(tangentOf(touch), body, touch, armX, armY, dx, dy);
  if (touch.pinned) return true;
  touch.tangentMove = touch.tangentSpeedUp * solver.h;
  touch.speedUp += touch.rebound;
  return true;
}

// The change in a body's velocity or pose, summed over the impulses so far.
let changeX: f64 = 0;
let changeY: f64 = 0;
let changeAngle: f64 = 0;

/** Brings an axis's impulse as near to its aim as its bounds allow. Returns the size of the change. */
function press(axis: Axis, body: Body, moving: bool, least: f64, most: f64): f64 {
  const done = changeX * axis.x + changeY * axis.y + changeAngle * axis.lever;
  const wanted = axis.impulse + ((moving ? axis.move : axis.speedUp) - done) * axis.mass;
  const more = (wanted < least ? least : wanted > most ? most : wanted) - axis.impulse;
  axis.impulse += more;
  changeX += (more / body.mass) * axis.x;
  changeY += (more / body.mass) * axis.y;
  changeAngle += more * body.inverseInertia * axis.lever;
  return Math.abs(more);
}

function solveTouches(body: Body, first: Touch, moving: bool): void {
  changeX = changeY = changeAngle = 0;
  for (let touch = first; changetype<usize>(touch); touch = touch.next)
    touch.impulse = touch.tangentImpulse = 0;
  for (let pass = 0, enough: f64 = 0; pass < MAX_PASSES; pass++) {
    let change: f64 = 0;
    for (let touch = first; changetype<usize>(touch); touch = touch.next) {
      change += press(touch, body, moving, touch.pinned ? -Infinity : 0, Infinity);
      const grip = touch.pinned ? Infinity : touch.friction * touch.impulse;
      change += press(tangentOf(touch), body, moving, -grip, grip);
    }
    if (!pass) enough = change * CONVERGED;
    if (change <= enough) break;
  }
}

/**
 * The particles stay where the colliders left them, so that the next sweep starts from a place
 * that is allowed.
 */
export function answerTouches(body: Body): void {
  body.touched = false;
  let first = changetype<Touch>(0);
  for (let next = body.first, last = -1; next < body.end; next += offsetof<Members>()) {
    for (let lane = 0; lane < LANES; lane++) {
      const i = read<i32>(next, lane);
      if (i !== last && prepare(body, at<Real>(next, lane), i)) {
        touchOf(i).next = first;
        first = touchOf(i);
      }
      last = i;
    }
  }
  solveTouches(body, first, false);
  body.velocityX += changeX;
  body.velocityY += changeY;
  body.spin += changeAngle;
  solveTouches(body, first, true);
  body.positionX += changeX;
  body.positionY += changeY;
  turnTo(body, body.angle + changeAngle);
  placeMembers(body, false);
}
