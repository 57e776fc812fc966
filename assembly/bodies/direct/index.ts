// The direct solver. Passes over constraints one at a time carry a load only a little way, so a long
// chain stretches and a tall column buckles. This solves a whole island at once, in the same stages.
//
//   tally.ts        the islands of all that is awake
//   choose.ts       which joints and contacts, in which islands
//   joint-rows.ts   their laws, as rows of system.ts; contact-rows.ts has the contacts'
//   springs.ts      the law of a spring, and spring-work.ts the energy that it gains outside the solver
//   projection.ts   joints that are far from satisfied, as a tick begins
//   reclosing.ts    the same as it ends, for those that continuous collision has opened
//   rounds.ts       one pass over an island
//   impacts.ts      a bounce off a body that is held, and a change of substep
//   active-set.ts   which rows are at their bounds
//   cholesky.ts     the impulses of the others, in the order from ordering.ts
//   unloading.ts    the last step of relaxing, after which no island's constraints have given it energy
//   joint-loads.ts  breaking, and the count of substeps
import { lengthOf } from '../../math/length';
import { entryAt } from '../../memory/pool';
import { reserve } from '../../memory/reserve';
import { world } from '../../memory/world';
import { solver } from '../../solver-arrays';
import { lastSubsteps } from '../../substeps';
import { Body } from '../body';
import { Pass } from '../contact-solver';
import { Joint, jointAt, joints } from '../joint';
import { isRigid, JointAxes } from '../joint-axes';
import { motionOf } from '../motion';
import { RELAXED_TOLERANCE, ROUND_TOLERANCE } from '../tolerances';
import { chooseIslands, findNode, islandOf, layOutIslands } from './choose';
import { DirectContact, prepareContactRows, storeContactRows } from './contact-rows';
import { changeSubstep, Strike, solveHeldImpacts, solveHeldStrike } from './impacts';
import { endJoint, noteSwing, steadySwings, weighLoad } from './joint-loads';
import {
  ACTIVE_JOINT_BYTES,
  ActiveJoint,
  activeJointAt,
  activeJoints,
  prepareJointRows,
  springRowOf,
  turnRows,
} from './joint-rows';
import { projectJoints } from './projection';
import { solveDirectly, solveRows } from './rounds';
import { rigidityOf } from './springs';
import { Island, islands, loadVelocities, push, ROW_BYTES, Row } from './system';
import { chooseUnloaded } from './unloading';

export function layOutDirectSolver(jointCapacity: i32): void {
  activeJoints.base = reserve(jointCapacity, ACTIVE_JOINT_BYTES);
  layOutIslands(jointCapacity);
}

/** Call before the first substep. */
export function activateJoint(joint: Joint): JointAxes {
  const active = activeJointAt(activeJoints.count++);
  memory.fill(changetype<usize>(active), 0, ACTIVE_JOINT_BYTES);
  active.axes.joint = joint;
  active.axes.isRigid = isRigid(joint);
  joint.mover.isHeld = true;
  if (joint.base) changetype<Body>(joint.base).isHeld = true;
  return active.axes;
}

export function beginJoints(): void {
  activeJoints.count = 0;
  for (let row = 0; row < joints.count; row++)
    if (!jointAt(row).mover.asleep) activateJoint(jointAt(row));
}

/** Sets the island's scales, from its bodies as the tick began and from what forces will add. */
function measureIsland(island: Island): void {
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    const motion = motionOf(body);
    const kick = lengthOf(motion.kickX, motion.kickY) + abs(motion.kickSpin) * body.extent;
    const speed =
      lengthOf(body.velocityX, body.velocityY) +
      abs(body.spin) * body.extent +
      kick * world.substeps;
    island.speed = max(island.speed, speed);
    island.momentum += body.mass * speed;
    island.energy += 0.5 * body.mass * speed * speed;
    island.mass += body.mass;
    if (body.colours) island.isTouched = true;
    if (node.springs) island.hasSpring = true;
  }
}

/** Finds how far each spring is a lock in this tick. Call with the rows turned. */
function measureSprings(island: Island): void {
  for (let node = island.firstNode; node; node = node.next) {
    island.centerX += (node.body.mass / island.mass) * node.body.positionX;
    island.centerY += (node.body.mass / island.mass) * node.body.positionY;
  }
  for (let node = island.firstNode; node; node = node.next) {
    const x = node.body.positionX - island.centerX;
    const y = node.body.positionY - island.centerY;
    island.inertia += node.body.inertia + node.body.mass * (x * x + y * y);
  }
  for (let member = island.firstJoint; member; member = member.next) {
    const active = changetype<ActiveJoint>(member);
    const row = springRowOf(active);
    if (!row) continue;
    active.rigidity = <f32>rigidityOf(row, active.axes.joint, island);
    row.isPassive = active.rigidity > 0.5 && !active.axes.joint.edited;
  }
}

/** Moves each motion's mark by all but the contacts' impulses, so that only those enter its warm start. */
function storeVelocities(island: Island): void {
  for (let node = island.firstNode; node; node = node.next) {
    const motion = motionOf(node.body);
    motion.markX += <Real>node.vx - motion.vx - <Real>(node.contactX * node.inverseMass);
    motion.markY += <Real>node.vy - motion.vy - <Real>(node.contactY * node.inverseMass);
    motion.markSpin +=
      <Real>node.spin - motion.spin - <Real>(node.contactMoment * node.body.inverseInertia);
    // The warm start has the contacts' turn at the body's own inertia.
    node.heldSpin += node.contactMoment * (node.inverseInertia - node.body.inverseInertia);
    motion.vx = <Real>node.vx;
    motion.vy = <Real>node.vy;
    motion.spin = <Real>node.spin;
  }
}

/** Call as the first substep begins. */
export function prepareIslands(): void {
  chooseIslands();
  chooseUnloaded();
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    measureIsland(island);
    turnRows(island, 0);
    if (island.hasSpring) measureSprings(island);
    projectJoints(island);
    if (!(island.hasSpring && island.isDirect) || lastSubsteps() === world.substeps) continue;
    loadVelocities(island);
    changeSubstep(island, world.dt / lastSubsteps());
    storeVelocities(island);
  }
}

export function solveIslandImpacts(): void {
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (!island.firstContact) continue;
    loadVelocities(island);
    solveHeldImpacts(island);
    storeVelocities(island);
  }
}

/** Returns the impulse of a particle's impact on a body that is held, or else −1: see `solveHeldStrike`. */
export function strikeIsland(body: Body, strike: Strike): f64 {
  const node = findNode(body);
  if (!node) return -1;
  const island = islandOf(node);
  loadVelocities(island);
  const impulse = solveHeldStrike(island, node, strike);
  storeVelocities(island);
  return impulse;
}

export function warmStartJoints(): void {
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (!island.firstJoint) continue;
    loadVelocities(island);
    for (let node = island.firstNode; node; node = node.next)
      node.heldX = node.heldY = node.heldSpin = 0;
    for (let next = island.firstRow; next < island.endJointRows; next += ROW_BYTES)
      push(changetype<Row>(next), changetype<Row>(next).impulse);
    storeVelocities(island);
  }
}

function prepareRows(island: Island, isRelaxing: bool): void {
  for (let member = island.firstJoint; member; member = member.next)
    prepareJointRows(changetype<ActiveJoint>(member), island.isDirect, isRelaxing);
  for (let member = island.firstContact; member; member = member.next)
    prepareContactRows(changetype<DirectContact>(member), isRelaxing);
}

function solveIsland(island: Island, isRelaxing: bool): void {
  prepareRows(island, isRelaxing);
  solveRows(island, isRelaxing ? Pass.relax : Pass.solve);
  for (let member = island.firstContact; member; member = member.next)
    storeContactRows(changetype<DirectContact>(member), isRelaxing);
  storeVelocities(island);
}

export function solveIslands(): void {
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (island.firstRow === island.endRow) continue;
    loadVelocities(island);
    if (island.firstJoint) noteSwing(island, steadySwings(island));
    solveIsland(island, false);
  }
}

/** Whether the contact solver has changed the velocities of an island's jointed bodies by this share of its speed. */
function isDisturbed(island: Island, share: f64): bool {
  let change: f64 = 0;
  for (let node = island.firstNode; node; node = node.next) {
    if (!node.body.firstJoint) continue;
    const motion = motionOf(node.body);
    change += abs(motion.vx - node.vx) + abs(motion.vy - node.vy);
    change += abs(motion.spin - node.spin) * node.body.extent;
  }
  return change > share * island.speed;
}

function hasStiffSpring(island: Island): bool {
  for (let node = island.firstNode; node; node = node.next) if (node.hasStiffSpring) return true;
  return false;
}

/**
 * The contact solver moves a body as if it were alone, so after its pass the joints are solved again where that
 * would add energy. Before the bodies move, it would wind up a stiff spring. After, where the rounds have run out on
 * a contact that is solved directly, a light body would be left with an impulse that was meant for a heavy one.
 */
export function mendJoints(pass: Pass): void {
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (!(island.firstJoint && island.isTouched && island.isDirect)) continue;
    if (pass === Pass.solve ? !hasStiffSpring(island) : !island.firstContact) continue;
    if (!isDisturbed(island, pass === Pass.solve ? ROUND_TOLERANCE : RELAXED_TOLERANCE)) continue;
    const endRow = island.endRow;
    loadVelocities(island);
    island.endRow = island.endJointRows;
    island.isFactored = false;
    solveDirectly(island, Pass.impact, false);
    island.endRow = endRow;
    island.isFactored = false;
    storeVelocities(island);
  }
}

export function relaxIslands(): void {
  const isLast = solver.substep + 1 === world.substeps;
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (island.firstRow === island.endRow) continue;
    turnRows(island, solver.substep + 1);
    loadVelocities(island);
    solveIsland(island, true);
    for (let member = island.firstJoint; member; member = member.next) {
      const active = changetype<ActiveJoint>(member);
      const joint = active.axes.joint;
      if (!active.isBroken && (isLast || max(joint.breakForce, joint.breakTorque) >= 0))
        weighLoad(active);
    }
  }
}

export function endJoints(): void {
  for (let k = 0; k < activeJoints.count; k++) endJoint(activeJointAt(k));
}
