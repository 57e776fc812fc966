// What joints bear: whether it breaks them, and how many substeps it needs.

import { xOf, yOf } from '../../collide/distance';
import { EventType, report } from '../../events';
import { lengthOf } from '../../math/length';
import { solver } from '../../solver-arrays';
import { noteLoad } from '../../substeps';
import { finiteOr0 } from '../body';
import { JointKind, joints } from '../joint';
import { End } from '../joint-axes';
import { JOINT_FREQUENCY, JOINT_STRAIN, JOINT_SWING, JOINT_TURN } from '../tolerances';
import { ActiveJoint, forceOf, impulseOf, jointBiasRate, stiffnessAcross } from './joint-rows';
import { excessOf } from './projection';
import { ground, Island, Node, ROW_BYTES, Row, responseOf, swingOf } from './system';

/** Sums what the rows do to the mover, and breaks the joint if that is too much. */
export function weighLoad(active: ActiveJoint): void {
  const joint = active.axes.joint;
  const arm = active.axes.mover;
  const impulse = impulseOf(active);
  let moment = arm.armY * xOf(impulse) - arm.armX * yOf(impulse);
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES)
    moment += changetype<Row>(next).impulse * changetype<Row>(next).moverArm;
  joint.forceX = finiteOr0(xOf(impulse) / solver.h);
  joint.forceY = finiteOr0(yOf(impulse) / solver.h);
  joint.torque = finiteOr0(moment / solver.h);
  active.isBroken =
    (joint.breakForce >= 0 && lengthOf(joint.forceX, joint.forceY) > joint.breakForce) ||
    (joint.breakTorque >= 0 && abs(joint.torque) > joint.breakTorque);
  for (let next = active.firstRow; active.isBroken && next < active.endRow; next += ROW_BYTES)
    changetype<Row>(next).impulse = 0;
}

function addStiffness(node: Node, end: End, impulse: v128): void {
  if (node !== ground)
    node.stiffness += solver.h * abs(end.armX * xOf(impulse) + end.armY * yOf(impulse));
}

/**
 * A pull makes what it runs through swing quickly, as a string does, and no substep follows a swing of
 * over two radians. A body that would swing by over one is given inertia, at rest, to slow it to that
 * (Andrews and others, 2017). Returns the square of the most that any would, in radians a substep.
 */
export function steadySwings(island: Island): f64 {
  let swing: f64 = 0;
  for (let member = island.firstJoint; member; member = member.next) {
    const active = changetype<ActiveJoint>(member);
    const impulse = impulseOf(active);
    addStiffness(active.mover, active.axes.mover, impulse);
    addStiffness(active.base, active.axes.base, impulse);
    if (active.axes.joint.kind !== JointKind.distance) continue;
    const rigidity: f64 = active.axes.isRigid || active.axes.joint.range ? 1 : active.rigidity;
    const across = responseOf(changetype<Row>(active.firstRow), 0, 0);
    swing = max(swing, rigidity * stiffnessAcross(active) * across);
  }
  for (let node = island.firstNode; node; node = node.next) {
    const own = node.stiffness * swingOf(node);
    swing = max(swing, own);
    if (!(own > 1)) continue;
    const share = 1 / (1 + node.inverseInertia * node.stiffness * (1 - 1 / own));
    node.heldSpin -= (1 - share) * node.spin;
    node.spin *= share;
    node.inverseInertia *= share;
    island.isFactored = false;
  }
  return swing;
}

/**
 * Asks for the substeps that keep a mechanism's energy. One that touches anything loses energy anyway.
 * A pull that is gone after one substep was an impact, which sets nothing swinging.
 */
export function noteSwing(island: Island, swing: f64): void {
  if (island.isTouched) return;
  noteLoad(min(swing, island.lastSwing) / (JOINT_SWING * JOINT_SWING));
  island.lastSwing = swing;
  for (let node = island.firstNode; node; node = node.next) {
    // The share of its turning that swings mass round a pivot. A wheel has none.
    const share = 1 - 1 / (1 + node.body.inverseInertia * node.pivotInertia);
    const turn = (node.spin * solver.h) / JOINT_TURN;
    noteLoad(share * turn * turn);
  }
}

/** How far a joint gives under its load, over what it may. A gap that no load explains is a teleport's. */
function strainOf(active: ActiveJoint): f64 {
  const axes = active.axes;
  const joint = axes.joint;
  const base = joint.base;
  let gap: f64 = 0;
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    if ((row.x || row.y) && (row.axis !== axes.free || axes.isRigid))
      gap = max(gap, abs(row.axis.error));
  }
  if (joint.kind === JointKind.distance && joint.range)
    gap = max(axes.position - joint.rangeMax, joint.rangeMin - axes.position);
  const give =
    (lengthOf(joint.forceX, joint.forceY) * solver.h * active.softness) / jointBiasRate();
  return (
    min(gap, give) /
    (JOINT_STRAIN * (base ? min(base.extent, joint.mover.extent) : joint.mover.extent))
  );
}

/**
 * A link knows only the mass of the body that it is tied to. So under a load that a joint hands on, it
 * gives as a soft joint would. This is that give, over what it may be.
 */
function linkStrainOf(node: Node, force: f64): f64 {
  if (node === ground || !node.body.linkedRiders) return 0;
  const rate = (2 * Math.PI * JOINT_FREQUENCY) / solver.h;
  return (force * node.inverseMass) / (rate * rate * JOINT_STRAIN * node.body.extent);
}

function reportBreak(active: ActiveJoint): void {
  const joint = active.axes.joint;
  const mover = active.axes.mover;
  const event = report(EventType.broken);
  event.source = joint.id;
  event.body = joint.a;
  event.otherBody = joint.b ? joint.b : -1;
  event.x = mover.x + mover.armX;
  event.y = mover.y + mover.armY;
  joint.gone = 1;
  joints.goneCount++;
}

/** Call after the last substep. */
export function endJoint(active: ActiveJoint): void {
  const joint = active.axes.joint;
  let isBehind = false;
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    store<f64>(forceOf(joint, row), finiteOr0(row.impulse / solver.h));
    if (joint.edited && excessOf(row, active) > 0) isBehind = true;
  }
  joint.edited = i32(isBehind);
  if (active.isBroken) reportBreak(active);
  else if (joint.kind !== JointKind.grab && joint.maxForce < 0) noteLoad(strainOf(active));
  if (joint.base) {
    const force = lengthOf(joint.forceX, joint.forceY);
    noteLoad(max(linkStrainOf(active.mover, force), linkStrainOf(active.base, force)));
  }
  if (joint.motor && joint.motor_speed) joint.mover.calm = 0;
}
