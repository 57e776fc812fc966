// The rows of a joint: one for each lock, and for its spring, its motor and each limit.
import { lengthOf } from '../../math/length';
import { Pool } from '../../memory/pool';
import { world } from '../../memory/world';
import { solver } from '../../solver-arrays';
import { Joint, JointKind } from '../joint';
import {
  Axis,
  End,
  JOINT_AXES_BYTES,
  JointAxes,
  setAxes,
  setEnd,
  setWorldEnd,
} from '../joint-axes';
import { motionOf } from '../motion';
import { biasRateOf, massScaleOf } from '../softness';
import {
  GRAB_ACCELERATION,
  GRAB_DAMPING_RATIO,
  GRAB_FREQUENCY,
  JOINT_DAMPING_RATIO,
  JOINT_FREQUENCY,
  JOINT_GIVE,
  PUSH_OUT_SPEED,
} from '../tolerances';
import { hasStiffDamper, prepareSpring, relaxSpring } from './springs';
import {
  appendRow,
  fix,
  ground,
  Island,
  Member,
  Node,
  none,
  ROW_BYTES,
  Role,
  Row,
  residualOf,
  responseOf,
  setSpring,
  swingOf,
} from './system';

/** A joint whose bodies are awake. Its axes follow it in memory. */
@unmanaged
export class ActiveJoint extends Member {
  /** The softness of its first row, in the last pass that solved it. */
  softness: f64;
  /** How far its spring is a lock: see `rigidityOf`. */
  rigidity: f32;
  isBroken: bool;

  get axes(): JointAxes {
    return changetype<JointAxes>(changetype<usize>(this) + AXES);
  }
}

const AXES: usize = (offsetof<ActiveJoint>() + 7) & ~7;
export const ACTIVE_JOINT_BYTES: usize = AXES + JOINT_AXES_BYTES;
export const ROWS_PER_JOINT: i32 = 6;

export const activeJoints = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function activeJointAt(index: i32): ActiveJoint {
  return changetype<ActiveJoint>(activeJoints.base + <usize>index * ACTIVE_JOINT_BYTES);
}

/** The address of the force that a row is warm started with. */
export function forceOf(joint: Joint, row: Row): usize {
  return changetype<usize>(joint) + offsetof<Joint>('lockForce1') + 8 * <usize>row.role;
}

/** Gives a row the impulse that it is warm started with as a tick begins. */
export function loadImpulse(row: Row, joint: Joint): void {
  row.impulse = load<f64>(forceOf(joint, row)) * solver.h;
}

function addRow(active: ActiveJoint, role: Role, axis: Axis): void {
  const row = appendRow(active, role);
  const axes = active.axes;
  row.axis = axis;
  row.isPassive = !(role === Role.motor || axes.isPin || axes.joint.edited || isForce(row, axes));
  loadImpulse(row, axes.joint);
}

/** A pivot lets a body turn only by swinging its own mass, or the other body's anchor, round. */
function addPivot(node: Node, arm: f64, other: Node, otherArm: f64): void {
  if (node === ground) return;
  const response =
    node.inverseMass + other.inverseMass + otherArm * otherArm * other.inverseInertia;
  node.pivotInertia = max(node.pivotInertia, (arm * arm) / response);
}

export function addJointRows(active: ActiveJoint): void {
  const axes = active.axes;
  const joint = axes.joint;
  const kind = joint.kind;
  const hasSpring = !axes.isRigid && (joint.compliance > 0 || joint.damping > 0);
  addRow(active, Role.lock1, axes.lock1);
  if (kind !== JointKind.distance && kind !== JointKind.wheel)
    addRow(active, Role.lock2, axes.lock2);
  if (axes.isRigid || hasSpring) addRow(active, Role.spring, axes.free);
  if (joint.motor) addRow(active, Role.motor, axes.driven);
  if (joint.range) {
    addRow(active, Role.lower, axes.free);
    addRow(active, Role.upper, axes.free);
  }
  active.mover.springs += i32(hasSpring);
  if (joint.base) active.base.springs += i32(hasSpring);
  if (kind !== JointKind.hinge && kind !== JointKind.weld) return;
  const moverArm = lengthOf(joint.moverX, joint.moverY);
  const baseArm = joint.base ? lengthOf(joint.baseX, joint.baseY) : 0;
  addPivot(active.mover, moverArm, active.base, baseArm);
  addPivot(active.base, baseArm, active.mover, moverArm);
}

/** The row of a joint's spring or damper, or none. */
export function springRowOf(active: ActiveJoint): Row {
  for (let next = active.firstRow; !active.axes.isRigid && next < active.endRow; next += ROW_BYTES)
    if (changetype<Row>(next).role === Role.spring) return changetype<Row>(next);
  return none<Row>();
}

function setMovingEnd(end: End, node: Node, anchorX: f64, anchorY: f64): void {
  const motion = motionOf(node.body);
  setEnd(end, node.body, anchorX, anchorY, motion.dx, motion.dy, motion.turn);
}

function turnJointRows(active: ActiveJoint, substeps: i32): void {
  const axes = active.axes;
  const joint = axes.joint;
  setMovingEnd(axes.mover, active.mover, joint.moverX, joint.moverY);
  if (joint.base) setMovingEnd(axes.base, active.base, joint.baseX, joint.baseY);
  else setWorldEnd(axes, solver.h * substeps);
  setAxes(axes);
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    const axis = row.axis;
    row.x = axis.x;
    row.y = axis.y;
    row.moverArm = axis.moverArm;
    row.baseArm = axis.baseArm;
    row.reach = axis.x || axis.y ? 1 : joint.mover.extent;
  }
}

/** Turns the joints' rows to where the bodies are after so many substeps. They serve the start of the next too. */
export function turnRows(island: Island, substeps: i32): void {
  for (let member = island.firstJoint; member; member = member.next) {
    turnJointRows(changetype<ActiveJoint>(member), substeps);
    island.isFactored = false;
  }
}

/** The impulse that a joint last gave its mover. */
export function impulseOf(active: ActiveJoint): v128 {
  let sum = f64x2.splat(0);
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    sum = f64x2.add(sum, f64x2(row.x * row.impulse, row.y * row.impulse));
  }
  return sum;
}

/** A distance joint's pull over its length, times h²: its stiffness across itself. */
export function stiffnessAcross(active: ActiveJoint): f64 {
  let pull: f64 = 0;
  for (let next = active.firstRow + ROW_BYTES; next < active.endRow; next += ROW_BYTES)
    pull += changetype<Row>(next).impulse;
  const length = active.axes.position;
  return length > 0 ? (abs(pull) * solver.h) / length : 0;
}

/** The greatest impulse of a motor in a substep. A joint has only one of the two limits. */
function motorLimitOf(joint: Joint): f64 {
  return solver.h * (joint.motor_maxTorque + joint.motor_maxForce);
}

/** Whether a damper is too stiff for the substep to resolve, or a motor is within its limit. */
export function actsAsLock(row: Row, joint: Joint): bool {
  if (row.role === Role.motor) return abs(row.impulse) < motorLimitOf(joint);
  return row.role === Role.spring && hasStiffDamper(row, joint);
}

/** A grab is a spring of a set frequency, whatever it holds. */
function prepareGrab(row: Row): void {
  const frequency = GRAB_FREQUENCY / world.substeps;
  row.target = -biasRateOf(frequency, GRAB_DAMPING_RATIO) * row.axis.error;
  row.softness = row.mover.inverseMass * (1 / massScaleOf(frequency, GRAB_DAMPING_RATIO) - 1);
}

/** How far a lock is from where it holds, or a limit from its end of the range, less its allowance. */
export function errorOf(row: Row, axes: JointAxes): f64 {
  if (row.role < Role.lower) return row.axis.error - row.allowance;
  const end = row.role === Role.lower ? axes.joint.rangeMin : axes.joint.rangeMax;
  return axes.position - end - row.allowance;
}

/** `side` is 1 for the lower limit and −1 for the upper. Short of it, the row may only close the gap. */
function prepareLimit(row: Row, side: f64, beyond: f64, biasRate: f64): void {
  if (side * beyond > 0) row.target = -beyond / solver.h;
  else row.bias = -beyond * biasRate;
  if (side > 0) row.low = 0;
  else row.high = 0;
}

function prepareLock(row: Row, axes: JointAxes, biasRate: f64): void {
  row.target = row.x * axes.worldVx + row.y * axes.worldVy + row.baseArm * axes.worldSpin;
  row.bias = -(axes.isPin && biasRate ? 1 / solver.h : biasRate) * errorOf(row, axes);
  if (row.role !== Role.spring || axes.joint.maxForce < 0) return;
  row.high = axes.joint.maxForce * solver.h * axes.joint.mover.extent;
  row.low = -row.high;
}

/** A soft joint closes no faster than an overlap is pushed out, which takes nothing from the load that it bears. */
function limitBias(row: Row, joint: Joint): void {
  const speed = (PUSH_OUT_SPEED * joint.mover.extent) / (world.dt * row.reach);
  const most = speed + row.softness * abs(row.impulse);
  row.bias = max(-most, min(row.bias, most));
}

/** Whether a row acts as a force does, which relaxing does not take back. */
export function isForce(row: Row, axes: JointAxes): bool {
  const kind = axes.joint.kind;
  if (row.role === Role.spring) return !axes.isRigid;
  return kind === JointKind.grab || (kind === JointKind.distance && row.role === Role.lock1);
}

/** The softness of a joint's row that is solved directly. */
export function softnessOf(row: Row): f64 {
  const isAngle = !row.x && !row.y;
  return JOINT_GIVE * (isAngle ? swingOf(row.mover) + swingOf(row.base) : responseOf(row, 0, 0));
}

/** Sets the rows' laws for a pass. Relaxing takes away the speed that closed their errors. */
export function prepareJointRows(active: ActiveJoint, isDirect: bool, isRelaxing: bool): void {
  const axes = active.axes;
  const joint = axes.joint;
  const biasRate = isRelaxing ? 0 : jointBiasRate();
  const give =
    isDirect || isRelaxing ? 0 : 1 / massScaleOf(JOINT_FREQUENCY, JOINT_DAMPING_RATIO) - 1;
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    row.response = responseOf(row, row.mover.inverseInertia, row.base.inverseInertia);
    row.softness = softnessOf(row);
    row.rest = isRelaxing || row.role === Role.motor ? row.impulse : 0;
    row.low = -Infinity;
    row.high = Infinity;
    row.target = row.bias = row.curve = 0;
    if (active.isBroken) fix(row, 0);
    else if (row.role === Role.motor) {
      row.target = joint.motor_speed;
      row.high = motorLimitOf(joint);
      row.low = -row.high;
    } else if (!isForce(row, axes)) {
      row.softness += give * row.response;
      if (row.role >= Role.lower)
        prepareLimit(row, row.role === Role.lower ? 1 : -1, errorOf(row, axes), biasRate);
      else prepareLock(row, axes, biasRate);
      if (give && !axes.isPin) limitBias(row, joint);
    } else if (row.role === Role.spring) {
      row.softness += active.rigidity * give * row.response;
      if (isRelaxing) relaxSpring(row, joint, active.rigidity);
      else prepareSpring(row, joint, active.rigidity, biasRate);
      if (give) limitBias(row, joint);
    } else if (isRelaxing) fix(row, row.impulse);
    else if (joint.kind === JointKind.grab) prepareGrab(row);
    else setSpring(row, 0, stiffnessAcross(active) - 1 / row.response);
  }
  if (!isRelaxing)
    active.softness =
      softnessOf(changetype<Row>(active.firstRow)) +
      give * changetype<Row>(active.firstRow).response;
}

export function jointBiasRate(): f64 {
  return biasRateOf(JOINT_FREQUENCY, JOINT_DAMPING_RATIO);
}

/** Keeps the pull of a grab or a pin, which is its first two rows together, within its limit. */
export function boundPull(active: ActiveJoint, isRelaxing: bool): void {
  const joint = active.axes.joint;
  const isGrab = joint.kind === JointKind.grab;
  if (active.isBroken || (isGrab ? isRelaxing : joint.maxForce < 0)) return;
  const ample = (GRAB_ACCELERATION * joint.mover.mass * joint.mover.extent) / (world.dt * world.dt);
  const most = (joint.maxForce < 0 ? ample : joint.maxForce) * solver.h;
  const first = changetype<Row>(active.firstRow);
  const second = changetype<Row>(active.firstRow + ROW_BYTES);
  const mass = 1 / (max(first.response, second.response) + first.softness);
  const x = first.impulse + mass * residualOf(first);
  const y = second.impulse + mass * residualOf(second);
  const pull = lengthOf(x, y);
  if (pull > most) {
    fix(first, (x * most) / pull);
    fix(second, (y * most) / pull);
  } else {
    first.high = second.high = most;
    first.low = second.low = -most;
  }
}
