// A body's pinned particles hold it as a joint to the world would: one as a hinge, and more as a weld
// at their mean, turned to fit them best. The joint is made anew in each tick.
import { Body, bodies, bodyAt, turnedX, turnedY } from '../bodies/body';
import { activateJoint } from '../bodies/direct/index';
import { wakeBody } from '../bodies/islands';
import { Joint, JointKind } from '../bodies/joint';
import { motionOf } from '../bodies/motion';
import { read, write } from '../math/lanes';
import { lengthOf } from '../math/length';
import { atan2 } from '../math/trig';
import { entryAt, Pool, reservePool } from '../memory/pool';
import { world } from '../memory/world';
import { Group, groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { notePull, pinForceOf } from './pull';
import { JAMMED_LEAD } from './tolerances';

/** Until it is readied, the joint's anchors are sums over the pins. */
@unmanaged
class Pinning extends Joint {
  /** Sums of each pin's place in the body, dotted and crossed with where it is to be from the centre. */
  along: f64;
  across: f64;
  /** The speed at which the pins ask their point of the body to move. */
  speed: f64;
  count: i32;
  isMoving: bool;
}

@unmanaged
class Pinnings extends Pool {
  /** How many pins found no room in this tick. */
  overflow: i32;
}

const pinnings = changetype<Pinnings>(memory.data(offsetof<Pinnings>(), 8));

export function layOutPinnings(): void {
  pinnings.capacity = solver.capacity ? bodies.directCapacity : 0;
  reservePool<Pinning>(pinnings);
}

function addPin(body: Body, group: Group, slot: i32): void {
  if (!body.link) {
    if (pinnings.count === pinnings.capacity) {
      pinnings.overflow++;
      return;
    }
    body.link = changetype<usize>(entryAt<Pinning>(pinnings, pinnings.count++));
    memory.fill(body.link, 0, offsetof<Pinning>());
  }
  const pinning = changetype<Pinning>(body.link);
  const localX = <f64>read<Real>(group.localX, slot);
  const localY = <f64>read<Real>(group.localY, slot);
  const x = read<Real>(group.pinX, slot) - body.positionX;
  const y = read<Real>(group.pinY, slot) - body.positionY;
  pinning.mover = body;
  pinning.count++;
  pinning.moverX += localX;
  pinning.moverY += localY;
  pinning.baseX += x;
  pinning.baseY += y;
  pinning.along += localX * x + localY * y;
  pinning.across += localX * y - localY * x;
  if (read<bool>(group.hasTarget, slot)) pinning.isMoving = true;
  write<bool>(group.hasTarget, slot, false);
}

/** Finds the pinned riders, and wakes each body whose pins have changed or are to move. */
export function findPinnings(): void {
  pinnings.count = pinnings.overflow = 0;
  if (!bodies.hasRiders) return;
  for (let row = 0; row < bodies.count; row++) bodyAt(row).link = 0;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let first = 0; group.member && first < group.capacity; first += 8) {
      for (let bits = load<u64>(group.pinned + first); bits; bits &= bits - 1) {
        const slot = first + (<i32>ctz(bits) >> 3);
        if (read<i32>(group.body, slot) >= 0)
          addPin(bodyAt(read<i32>(group.body, slot)), group, slot);
      }
    }
  }
  // Waking overwrites `link`, so all are counted first.
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    const count = body.link ? changetype<Pinning>(body.link).count : 0;
    if (count !== body.pins || (count && changetype<Pinning>(body.link).isMoving)) body.calm = 0;
    body.pins = count;
  }
  for (let row = 0; row < bodies.count; row++)
    if (bodyAt(row).asleep && !bodyAt(row).calm) wakeBody(bodyAt(row));
}

function addPinning(pinning: Pinning): void {
  const body = pinning.mover;
  const count = <f64>pinning.count;
  const localX = pinning.moverX / count;
  const localY = pinning.moverY / count;
  const x = pinning.baseX / count;
  const y = pinning.baseY / count;
  const along = pinning.along - count * (localX * x + localY * y);
  const across = pinning.across - count * (localX * y - localY * x);
  const turn = atan2(across * body.cos - along * body.sin, along * body.cos + across * body.sin);
  pinning.kind = pinning.count > 1 ? JointKind.weld : JointKind.hinge;
  pinning.compliance = pinning.breakForce = pinning.breakTorque = -1;
  pinning.maxForce = pinForceOf(body, localX, localY);
  pinning.moverX = localX;
  pinning.moverY = localY;
  const leadX = x - turnedX(body, localX, localY);
  const leadY = y - turnedY(body, localX, localY);
  const lead = lengthOf(leadX, leadY) + abs(turn) * body.extent;
  // A pin that is far ahead would ask for a speed that its force could not take back.
  const share = body.extraPull < 0 ? min(1, (JAMMED_LEAD * body.size) / lead) : 1;
  const rate = pinning.isMoving || share < 1 ? share / world.dt : 0;
  const fromX = rate ? x - leadX : x;
  const fromY = rate ? y - leadY : y;
  pinning.speed = (share * lead) / world.dt;
  pinning.baseX = body.positionX + fromX;
  pinning.baseY = body.positionY + fromY;
  pinning.restAngle = body.angle + (rate ? 0 : turn);
  const axes = activateJoint(pinning);
  axes.isPin = true;
  axes.worldVx = leadX * rate;
  axes.worldVy = leadY * rate;
  axes.worldSpin = turn * rate;
}

/** Call once the bodies' contacts and joints are prepared. */
export function addPinnings(): void {
  bodies.overflow += pinnings.overflow;
  for (let k = 0; k < pinnings.count; k++) {
    if (!entryAt<Pinning>(pinnings, k).mover.asleep) addPinning(entryAt<Pinning>(pinnings, k));
  }
}

function notePinning(pinning: Pinning): void {
  const body = pinning.mover;
  const force = lengthOf(pinning.forceX, pinning.forceY);
  if (body.asleep || !force) return;
  const motion = motionOf(body);
  const x = pinning.forceX / force;
  const y = pinning.forceY / force;
  const arm =
    x * turnedY(body, pinning.moverX, pinning.moverY) -
    y * turnedX(body, pinning.moverX, pinning.moverY);
  const closing = x * motion.vx + y * motion.vy - arm * motion.spin;
  notePull(body, pinning.maxForce, force / pinning.maxForce, x, y, closing / pinning.speed);
}

/** Call once the joints have ended their tick. */
export function notePinnings(): void {
  for (let k = 0; k < pinnings.count; k++) notePinning(entryAt<Pinning>(pinnings, k));
}
