// Contacts, and joints that only hold, can take energy from an island but have none to give. Relaxing may leave them
// giving some: a pass cannot undo the push-out of overlaps that oppose each other, nor a bias along rows that have
// since turned, and under a far heavier body the impulses build up and fall away as slowly as a spring's would.
// So where they have done work in a substep, all are scaled down together until they have done none. That is
// one exact step along the impulses themselves, at any ratio of masses, and it keeps momentum.
import { frames } from '../../collide/frames';
import {
  and,
  at,
  bitsOf,
  fromBits,
  LANES,
  laneOf,
  less,
  minus,
  read,
  splat,
  times,
  zero,
} from '../../math/lanes';
import { lengthOf } from '../../math/length';
import { entryAt } from '../../memory/pool';
import { gravityStrength, world } from '../../memory/world';
import { bodies } from '../body';
import { limitWarmStarts, pushOutOf } from '../contact-solver';
import { Constraint, constraintAt, graph } from '../graph';
import { awakeIndexOf, awakeMotionAt, keepWarmStart, Motion } from '../motion';
import { HEAVY_IMPACT_RATIO, LEAST_WORK, OVERLAP_SPEED, REBOUND_SPEED } from '../tolerances';
import { ActiveJoint, activeJointAt, activeJoints } from './joint-rows';
import { ground, Node, ROW_BYTES, Row } from './system';
import { A, B, bodyOfLane, Tally, tallies, tallyOf, vertexAt } from './tally';

/** Whether an island's joints are scaled with its contacts. Under the load of a large pile they are not. */
function includesJoints(tally: Tally): bool {
  return tally.hasJoint && (tally.isDirect || tally.isOverlapped);
}

/** Call once the islands are chosen. */
export function chooseUnloaded(): void {
  for (let v = 0; v < graph.count; v++) {
    const speed = pushOutOf(constraintAt(v));
    for (let bits = bitsOf(less(zero(), speed)); bits; bits &= bits - 1)
      tallyOf(bodyOfLane(constraintAt(v), ctz(bits), B)).pushOut += <f32>laneOf(speed, ctz(bits));
  }
  graph.isUnloaded = false;
  for (let k = 0; k < tallies.count; k++) {
    const tally = entryAt<Tally>(tallies, k);
    const isUneven = tally.contacts > 1 && tally.mostMass >= HEAVY_IMPACT_RATIO * tally.leastMass;
    tally.isOverlapped =
      tally.pushOut > OVERLAP_SPEED * world.dt * gravityStrength() * tally.bodies;
    tally.isUnloaded = isUneven || tally.isOverlapped || includesJoints(tally);
    if (tally.isUnloaded) graph.isUnloaded = true;
  }
}

/** The node that has what a body's joints have added to its velocity, or the ground if they are left out. */
function heldOf(index: i32, tally: Tally): Node {
  return includesJoints(tally) && vertexAt(index).node ? vertexAt(index).node : ground;
}

/**
 * Sums the work that the impulses have done on a body beyond what is allowed, and how fast that falls with their
 * scale. A contact should do none at the velocity that it leaves. A joint turns a velocity, and should do none at the mean.
 */
function measureWork(index: i32, tally: Tally, reboundSpeed: f64): void {
  const motion = awakeMotionAt(index);
  const held = heldOf(index, tally);
  const x = held.heldX + motion.warmX;
  const y = held.heldY + motion.warmY;
  const spin = held.heldSpin + motion.warmSpin;
  const mass = 1 / <f64>motion.inverseMass;
  const moment = motion.inverseInertia ? spin / motion.inverseInertia : 0;
  let response = mass * (x * x + y * y) + moment * spin;
  let allowed: f64 = 0;
  if (includesJoints(tally)) allowed = response /= 2;
  else if (!tally.isOverlapped) allowed = mass * reboundSpeed * lengthOf(x, y);
  // At speed, rounding would pass for the work of a light load.
  if (!tally.isOverlapped)
    allowed += LEAST_WORK * mass * (motion.vx * motion.vx + motion.vy * motion.vy);
  tally.work += mass * (x * motion.vx + y * motion.vy) + moment * motion.spin - allowed;
  tally.response += response;
}

function fieldOf(cell: usize, field: usize): f64 {
  return <f64>load<Real>(cell + field);
}

/** What a collider does by its own motion is none of the contact's work. */
function discountCollider(constraint: Constraint, lane: i32, tally: Tally): void {
  const collider = read<Motion>(changetype<usize>(constraint) + A, lane);
  const cell = at<Real>(changetype<usize>(constraint), lane);
  const nx = fieldOf(cell, offsetof<Constraint>('nx'));
  const ny = fieldOf(cell, offsetof<Constraint>('ny'));
  const speed = nx * collider.vx + ny * collider.vy;
  const slip =
    ny * collider.vx - nx * collider.vy + fieldOf(cell, offsetof<Constraint>('surfaceSpeed'));
  tally.work -=
    fieldOf(cell, offsetof<Constraint>('impulse1')) *
      (speed + collider.spin * fieldOf(cell, offsetof<Constraint>('arm1A'))) +
    fieldOf(cell, offsetof<Constraint>('impulse2')) *
      (speed + collider.spin * fieldOf(cell, offsetof<Constraint>('arm2A'))) +
    fieldOf(cell, offsetof<Constraint>('tangentImpulse')) *
      (slip + collider.spin * fieldOf(cell, offsetof<Constraint>('tangentArmA')));
}

function discountColliders(): void {
  for (let v = 0; v < graph.count; v++) {
    const constraint = constraintAt(v);
    for (let lane = 0; lane < LANES; lane++) {
      if (bodyOfLane(constraint, lane, A) >= 0) continue;
      const body = bodyOfLane(constraint, lane, B);
      if (body >= 0 && tallyOf(body).isUnloaded) discountCollider(constraint, lane, tallyOf(body));
    }
  }
}

function unloadContacts(constraint: Constraint): void {
  let kept = splat(1);
  for (let lane = 0; lane < LANES; lane++) {
    const body = bodyOfLane(constraint, lane, B);
    if (body >= 0) kept = minus(kept, and(splat(tallyOf(body).excess), fromBits(1 << lane)));
  }
  constraint.impulse1 = times(constraint.impulse1, kept);
  constraint.impulse2 = times(constraint.impulse2, kept);
  constraint.tangentImpulse = times(constraint.tangentImpulse, kept);
}

function unloadBody(index: i32, tally: Tally): void {
  const motion = awakeMotionAt(index);
  const held = heldOf(index, tally);
  const excess = <Real>tally.excess;
  // The contacts' part leaves the warm start as it is next brought up to date.
  motion.vx -= excess * (motion.warmX + <Real>held.heldX);
  motion.vy -= excess * (motion.warmY + <Real>held.heldY);
  motion.spin -= excess * (motion.warmSpin + <Real>held.heldSpin);
  motion.markX -= excess * <Real>held.heldX;
  motion.markY -= excess * <Real>held.heldY;
  motion.markSpin -= excess * <Real>held.heldSpin;
}

function unloadJoint(active: ActiveJoint): void {
  const tally = tallyOf(awakeIndexOf(active.mover.body.motion));
  for (let next = active.firstRow; includesJoints(tally) && next < active.endRow; next += ROW_BYTES)
    if (changetype<Row>(next).isPassive) changetype<Row>(next).impulse *= 1 - tally.excess;
}

/** Sets the share of its impulses that each island is to lose, and returns whether any is to lose some. */
function findExcesses(): bool {
  let any = false;
  for (let k = 0; k < tallies.count; k++) {
    const tally = entryAt<Tally>(tallies, k);
    tally.excess = tally.work > 0 ? min(tally.work / tally.response, 1) : 0;
    if (tally.excess) any = true;
  }
  return any;
}

/** Call once a substep is relaxed. */
export function unloadIslands(): void {
  keepWarmStart();
  for (let k = 0; k < tallies.count; k++)
    entryAt<Tally>(tallies, k).work = entryAt<Tally>(tallies, k).response = 0;
  const reboundSpeed = REBOUND_SPEED * world.dt * gravityStrength();
  for (let k = 0; k < bodies.awakeCount; k++)
    if (tallyOf(k).isUnloaded) measureWork(k, tallyOf(k), reboundSpeed);
  if (frames.count > 1 || findExcesses()) discountColliders();
  if (findExcesses()) {
    for (let v = 0; v < graph.count; v++) unloadContacts(constraintAt(v));
    for (let k = 0; k < bodies.awakeCount; k++) if (tallyOf(k).excess) unloadBody(k, tallyOf(k));
    for (let k = 0; k < activeJoints.count; k++) unloadJoint(activeJointAt(k));
  }
  limitWarmStarts();
}
