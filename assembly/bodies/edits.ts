// What game code does to a body between ticks: weigh it, place it and push it.
import { HAS_SOLVER, LARGEST } from '../constants';
import { read, write } from '../math/lanes';
import { cos, sin } from '../math/trig';
import { groupAt } from '../particles/group';
import { Body } from './body';

/** Of equal point masses. Begin, add each point to the centre, add each to the inertia, and end. */
@record
@unmanaged
export class MassData {
  count: f64;
  sumX: f64;
  sumY: f64;
  centerX: f64;
  centerY: f64;
  /** Σ r² about the centre of mass. */
  secondMoment: f64;
  mass: f64;
  inertia: f64;
}

export const massData = changetype<MassData>(memory.data(offsetof<MassData>(), 8));

export function beginMassData(): void {
  memory.fill(changetype<usize>(massData), 0, offsetof<MassData>());
}

export function addToCenter(x: f64, y: f64): void {
  massData.count += 1;
  massData.sumX += x;
  massData.sumY += y;
  massData.centerX = massData.sumX / massData.count;
  massData.centerY = massData.sumY / massData.count;
}

export function addToInertia(x: f64, y: f64): void {
  const armX = x - massData.centerX;
  const armY = y - massData.centerY;
  massData.secondMoment = massData.secondMoment + armX * armX + armY * armY;
}

export function endMassData(pointMass: f64): void {
  massData.mass = pointMass * massData.count;
  massData.inertia = pointMass * massData.secondMoment;
}

/** Makes a body's pose and velocity those that it had a tick ago. Then place each of its particles. */
export function placeBody(body: Body): void {
  if (!HAS_SOLVER) return;
  body.prevX = body.positionX;
  body.prevY = body.positionY;
  body.prevAngle = body.angle;
  body.placedX = body.velocityX;
  body.placedY = body.velocityY;
  body.placedSpin = body.spin;
  body.cos = cos(body.angle);
  body.sin = sin(body.angle);
}

/** Puts a particle where its body's pose says, with no path from where it was. */
export function placeParticle(body: Body, slot: i32): void {
  if (!HAS_SOLVER) return;
  const group = groupAt(body.group);
  const localX = <f64>read<Real>(group.localX, slot);
  const localY = <f64>read<Real>(group.localY, slot);
  const armX = body.cos * localX - body.sin * localY;
  const armY = body.sin * localX + body.cos * localY;
  const x = <Real>(body.positionX + armX);
  const y = <Real>(body.positionY + armY);
  write<Real>(group.x, slot, x);
  write<Real>(group.y, slot, y);
  write<Real>(group.prevX, slot, x);
  write<Real>(group.prevY, slot, y);
  write<Real>(group.vx, slot, <Real>(body.velocityX - body.spin * armY));
  write<Real>(group.vy, slot, <Real>(body.velocityY + body.spin * armX));
}

/** A force or an impulse at a point of the world, passed through memory so that no number is boxed. */
@record
@unmanaged
export class Push {
  x: f64;
  y: f64;
  torque: f64;
  atX: f64;
  atY: f64;
}

export const push = changetype<Push>(memory.data(offsetof<Push>(), 8));

/**
 * Adds `push` to a body's force and torque, or as an impulse to its velocity and spin. If the sums
 * would be too large it changes nothing, leaves them in `push` and returns false.
 */
export function pushBody(body: Body, isForce: bool, isOffCenter: bool): bool {
  const moment = isOffCenter
    ? (push.atX - body.positionX) * push.y - (push.atY - body.positionY) * push.x
    : 0;
  const torque = moment + push.torque;
  push.x = isForce ? body.forceX + push.x : body.velocityX + push.x / body.mass;
  push.y = isForce ? body.forceY + push.y : body.velocityY + push.y / body.mass;
  if (isForce) push.torque = body.torque + torque;
  else push.torque = body.spin + (body.inertia > 0 ? torque / body.inertia : 0);
  if (!(max(max(abs(push.x), abs(push.y)), abs(push.torque)) <= LARGEST)) return false;
  if (isForce) {
    body.forceX = push.x;
    body.forceY = push.y;
    body.torque = push.torque;
  } else {
    body.velocityX = push.x;
    body.velocityY = push.y;
    body.spin = push.torque;
  }
  return true;
}
