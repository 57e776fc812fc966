// Joints as state, in order of id. Each holds a mover to a base: `a` to `b`, but a wheel `b` to `a`.

import { xOf, yOf } from '../collide/distance';
import { MAX_COUNT } from '../constants';
import { lengthOf } from '../math/length';
import { Entry, entryAt } from '../memory/pool';
import { Body, bodies, bodyAt, findBody, MarkedPool } from './body';
import { rotationBy, unrotate } from './rotation';

/** Snapshots hold these numbers, so a new kind goes last. */
export enum JointKind {
  hinge,
  slider,
  wheel,
  weld,
  distance,
  grab,
}

@record
@unmanaged
export class Joint extends Entry {
  // The definition. A field such as `anchor` says whether the two after it count, and −1 is none.
  @state(0, 5) kind: i32;
  @state(0, 1) collide: i32;
  /** Ids. The world is 0. */
  @state(1, MAX_COUNT) a: f64;
  @state(0, MAX_COUNT) b: f64;
  @state(0, 1) anchor: i32;
  @state(0, 1) otherAnchor: i32;
  @state() anchorX: f64;
  @state() anchorY: f64;
  @state() otherAnchorX: f64;
  @state() otherAnchorY: f64;
  @state() axisX: f64;
  @state() axisY: f64;
  @state(0, 1) range: i32;
  @state(0, 1) motor: i32;
  @state() rangeMin: f64;
  @state() rangeMax: f64;
  @state() motor_speed: f64;
  @state(0, 1e300) motor_maxTorque: f64;
  @state(0, 1e300) motor_maxForce: f64;
  @state(-1, 1e300) compliance: f64;
  @state(0, 1e300) damping: f64;
  @state(-1, 1e300) length: f64;
  @state(-1, 1e300) maxForce: f64;
  @state(-1, 1e300) breakForce: f64;
  @state(-1, 1e300) breakTorque: f64;

  /** The anchors in their bodies' frames, the axis in the base's, and the angle between them at rest. */
  @state() moverX: f64;
  @state() moverY: f64;
  @state() baseX: f64;
  @state() baseY: f64;
  @state() localAxisX: f64;
  @state() localAxisY: f64;
  @state() restAngle: f64;

  /** For warm starting: the force of each row. Within a tick they are impulses. */
  @state() lockForce1: f64;
  @state() lockForce2: f64;
  @state() springForce: f64;
  @state() motorForce: f64;
  @state() lowerForce: f64;
  @state() upperForce: f64;
  /** Stretch of its spring that no motion has paid for: see direct/spring-work.ts. */
  @state() misfit: f64;
  /** Whether its settings have changed, and its bodies have yet to follow. It may then do work, as a winch does. */
  @state(0, 1) edited: i32;
  /** What it did to its mover as the last tick ended. The torque is about the anchor. */
  @state() forceX: f64;
  @state() forceY: f64;
  @state() torque: f64;

  gone: i32;
  @internal mover: Body;
  @internal base: Body | null;
  /** The next in the list of each. */
  @internal nextOfMover: usize;
  @internal nextOfBase: usize;

  /** Whether it keeps this body, and the other that it joins, from colliding. */
  keepsApart(body: Body): bool {
    return !(this.gone | this.collide) && (this.mover === body || this.base === body);
  }
}

export const joints = changetype<MarkedPool>(memory.data(offsetof<MarkedPool>(), 8));

export function jointAt(row: i32): Joint {
  return entryAt<Joint>(joints, row);
}

/** The joint after this one in a body's list. A list keeps those that are gone until it is made again. */
export function nextJoint(address: usize, body: Body): usize {
  const joint = changetype<Joint>(address);
  return joint.mover === body ? joint.nextOfMover : joint.nextOfBase;
}

/** Finds a joint's bodies, which exist, and puts it in their lists. */
export function linkJoint(joint: Joint): void {
  const isWheel = joint.kind === JointKind.wheel && joint.b > 0;
  const mover = changetype<Body>(findBody(isWheel ? joint.b : joint.a));
  const base = findBody(isWheel ? joint.a : joint.b);
  joint.mover = mover;
  joint.base = base;
  joint.nextOfMover = mover.firstJoint;
  mover.firstJoint = changetype<usize>(joint);
  if (!base) return;
  joint.nextOfBase = base.firstJoint;
  base.firstJoint = changetype<usize>(joint);
}

export function linkJoints(): void {
  for (let row = 0; row < bodies.count; row++) bodyAt(row).firstJoint = 0;
  for (let row = 0; row < joints.count; row++) linkJoint(jointAt(row));
}

function inFrameOf(body: Body | null, x: f64, y: f64): v128 {
  return body
    ? unrotate(rotationBy(body.angle), x - body.positionX, y - body.positionY)
    : f64x2(x, y);
}

/** Fixes a new joint in its bodies as they stand, and fills in the defaults that follow from that. */
export function fastenJoint(joint: Joint): void {
  const mover = joint.mover;
  const base = joint.base;
  if (!joint.anchor) {
    joint.anchor = 1;
    joint.anchorX = mover.positionX;
    joint.anchorY = mover.positionY;
  }
  if (!joint.otherAnchor) {
    const isApart = joint.kind === JointKind.distance;
    joint.otherAnchor = 1;
    joint.otherAnchorX = isApart && base ? base.positionX : joint.anchorX;
    joint.otherAnchorY = isApart && base ? base.positionY : joint.anchorY;
  }
  if (joint.length < 0)
    joint.length = lengthOf(joint.anchorX - joint.otherAnchorX, joint.anchorY - joint.otherAnchorY);
  const onMover = inFrameOf(mover, joint.anchorX, joint.anchorY);
  const onBase = inFrameOf(base, joint.otherAnchorX, joint.otherAnchorY);
  joint.moverX = xOf(onMover);
  joint.moverY = yOf(onMover);
  joint.baseX = xOf(onBase);
  joint.baseY = yOf(onBase);
  const baseAngle = base ? base.angle : 0;
  joint.restAngle = mover.angle - baseAngle;
  const scale = max(abs(joint.axisX), abs(joint.axisY));
  if (!scale) return;
  const axis = unrotate(rotationBy(baseAngle), joint.axisX / scale, joint.axisY / scale);
  joint.localAxisX = xOf(axis) / lengthOf(xOf(axis), yOf(axis));
  joint.localAxisY = yOf(axis) / lengthOf(xOf(axis), yOf(axis));
}
