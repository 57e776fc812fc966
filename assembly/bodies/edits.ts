// What game code does to a body or a joint between ticks, once the host has written its record.
import { LARGEST } from '../constants';
import { lengthOf } from '../math/length';
import { Body, turnedX, turnedY } from './body';
import { wakeBody } from './islands';
import { fastenJoint, Joint, linkJoint } from './joint';
import {
  isRigid,
  JOINT_AXES_BYTES,
  JointAxes,
  setAxes,
  setEnd,
  setWorldEnd,
  speedAlong,
  Velocity,
} from './joint-axes';
import { endOutline, firstOutline, shiftOutlines } from './outline';
import { parts } from './part';
import { showPose } from './poses';
import { wakeJoint } from './removal';
import { orient, poseBody, shapeBody } from './shapes';

export function setInverseInertia(body: Body): void {
  const turns = !body.fixedRotation && body.inertia * LARGEST > 1;
  body.inverseInertia = turns ? 1 / body.inertia : 0;
}

/** Puts a body where its record says, with no path from where it was. */
export function placeBody(body: Body): void {
  body.prevX = body.positionX;
  body.prevY = body.positionY;
  body.prevAngle = body.angle;
  showPose(body);
}

/** Takes in a change to a body that is awake. */
export function refreshBody(body: Body): void {
  if (body.fixedRotation) body.spin = 0;
  setInverseInertia(body);
  orient(body);
  if (!parts.changed) poseBody(body);
}

/** Makes the point (x, y) of a body's frame its origin, and leaves its shapes where they are. */
export function moveOrigin(body: Body, x: f64, y: f64): void {
  orient(body);
  shiftOutlines(firstOutline(body), endOutline(body), x, y);
  body.positionX += turnedX(body, x, y);
  body.positionY += turnedY(body, x, y);
}

/** Starts a body whose centre of mass is at (x, y) in the frame that its record was given in. */
export function startBody(body: Body, x: f64, y: f64): void {
  if (body.fixedRotation) body.spin = 0;
  moveOrigin(body, x, y);
  setInverseInertia(body);
  placeBody(body);
  wakeBody(body);
  shapeBody(body);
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
export function applyPush(body: Body, isForce: bool, isOffCenter: bool): bool {
  const moment = isOffCenter
    ? (push.atX - body.positionX) * push.y - (push.atY - body.positionY) * push.x
    : 0;
  const torque = moment + push.torque;
  const isNone = !push.x && !push.y && !torque;
  push.x = isForce ? body.forceX + push.x : body.velocityX + push.x / body.mass;
  push.y = isForce ? body.forceY + push.y : body.velocityY + push.y / body.mass;
  push.torque = isForce ? body.torque + torque : body.spin + torque * body.inverseInertia;
  if (!(max(max(abs(push.x), abs(push.y)), abs(push.torque)) <= LARGEST)) return false;
  if (isNone) return true;
  wakeBody(body);
  if (isForce) {
    body.forceX = push.x;
    body.forceY = push.y;
    body.torque = push.torque;
  } else {
    body.velocityX = push.x;
    body.velocityY = push.y;
    body.spin = push.torque;
    body.isPosed = false;
  }
  return true;
}

/** Gives a body the velocity in `push`, and perhaps its torque for a spin. */
export function applyVelocity(body: Body, hasSpin: bool): void {
  const spin = hasSpin && !body.fixedRotation ? push.torque : body.spin;
  if (push.x === body.velocityX && push.y === body.velocityY && spin === body.spin) return;
  wakeBody(body);
  body.velocityX = push.x;
  body.velocityY = push.y;
  body.spin = spin;
  body.isPosed = false;
}

export function startJoint(joint: Joint): void {
  linkJoint(joint);
  fastenJoint(joint);
  wakeJoint(joint);
}

/** Takes in a change to a joint's settings. A row that it no longer has must leave no force behind. */
export function refreshJoint(joint: Joint): void {
  if (!joint.motor) joint.motorForce = 0;
  if (!joint.range) joint.lowerForce = joint.upperForce = 0;
  if (!(isRigid(joint) || joint.compliance > 0 || joint.damping > 0)) joint.springForce = 0;
  joint.edited = 1;
  wakeJoint(joint);
}

const measured = memory.data(<i32>JOINT_AXES_BYTES, 8);
const still = changetype<Velocity>(memory.data(offsetof<Velocity>(), 8));

function velocityOf(body: Body | null): Velocity {
  return body ? changetype<Velocity>(changetype<usize>(body) + offsetof<Body>('velocityX')) : still;
}

/** What `readJoint` finds. The speed is that which a motor would drive. */
@record
@unmanaged
export class JointReading {
  position: f64;
  speed: f64;
  force: f64;
  torque: f64;
  /** The anchors of its mover and of its base. */
  x: f64;
  y: f64;
  otherX: f64;
  otherY: f64;
}

export const jointReading = changetype<JointReading>(memory.data(offsetof<JointReading>(), 8));

export function readJoint(joint: Joint): void {
  const axes = changetype<JointAxes>(measured);
  const mover = joint.mover;
  const base = joint.base;
  memory.fill(measured, 0, JOINT_AXES_BYTES);
  axes.joint = joint;
  setEnd(axes.mover, mover, joint.moverX, joint.moverY, 0, 0, 0);
  if (base) setEnd(axes.base, base, joint.baseX, joint.baseY, 0, 0, 0);
  else setWorldEnd(axes, 0);
  setAxes(axes);
  jointReading.position = axes.position;
  jointReading.speed = speedAlong(axes.driven, velocityOf(mover), velocityOf(base));
  jointReading.x = axes.mover.x + axes.mover.armX;
  jointReading.y = axes.mover.y + axes.mover.armY;
  jointReading.otherX = axes.base.x + axes.base.armX;
  jointReading.otherY = axes.base.y + axes.base.armY;
  jointReading.force = lengthOf(joint.forceX, joint.forceY);
  jointReading.torque = joint.torque;
}
