// Joints that are far from satisfied, as after a teleport, or that no pose can satisfy. A bias would close
// such an error at a great speed, along rows that turn meanwhile, and leave some of that speed behind. So
// the bodies are moved instead, with their velocities as they are, to the nearest pose of least squared
// error (Levenberg, 1944; Marquardt, 1963). What is left there is each row's allowance for the tick.
import { xOf, yOf } from '../../collide/distance';
import { clampTo } from '../../math/clamp';
import { lengthOf } from '../../math/length';
import { world } from '../../memory/world';
import { solver } from '../../solver-arrays';
import { measureSeparations, Pass } from '../contact-solver';
import { JointKind } from '../joint';
import { End } from '../joint-axes';
import { motionOf } from '../motion';
import {
  DAMPING_FACTOR,
  JOINT_GIVE,
  JOINT_SLOP,
  JOINT_STRAIN,
  LEAST_PROGRESS,
  LINEAR_MOVE,
  LINEAR_REMAINDER,
  MAX_PROJECTED_TURN,
  MAX_PROJECTION_STEPS,
  PROJECTED_CONTACT_STIFFNESS,
} from '../tolerances';
import { DirectContact, prepareContactProjection } from './contact-rows';
import {
  ActiveJoint,
  errorOf,
  impulseOf,
  isForce,
  jointBiasRate,
  loadImpulse,
  prepareJointRows,
  softnessOf,
  stiffnessAcross,
  turnRows,
} from './joint-rows';
import { solveDirectly } from './rounds';
import { ground, Island, Node, ROW_BYTES, Role, Row, responseOf, scaleSoftness } from './system';

function isSpring(row: Row, active: ActiveJoint): bool {
  return row.role === Role.spring && !active.axes.isRigid;
}

/** Whether a row holds its bodies to a position. A pin sees to its own, with a force that has a limit. */
function holdsPosition(row: Row, active: ActiveJoint): bool {
  if (row.role === Role.motor || active.axes.isPin || active.isBroken) return false;
  if (!(softnessOf(row) > 0)) return false;
  if (!isSpring(row, active)) return !isForce(row, active.axes);
  return active.rigidity > 0 || active.axes.joint.misfit !== 0;
}

/** The softness that a row has by its spring, which resists as it would over a tick, so that no step winds a stiff one up. */
function springSoftnessOf(row: Row, active: ActiveJoint): f64 {
  if (!isSpring(row, active)) return 0;
  const joint = active.axes.joint;
  const softness = max(0, joint.compliance) / (world.dt * world.dt);
  // A misfit must go however soft the spring is, but no lock gives way to it.
  return joint.misfit ? min(softness, softnessOf(row) / JOINT_GIVE) : softness;
}

/** A row's error if that is one to close, and otherwise 0. */
function violationOf(row: Row, active: ActiveJoint): f64 {
  if (!holdsPosition(row, active)) return 0;
  const error = errorOf(row, active.axes);
  return row.role === Role.lower ? min(0, error) : row.role === Role.upper ? max(0, error) : error;
}

/** Sums `term` over the rows of an island's joints. */
function sumRows(island: Island, term: (row: Row, active: ActiveJoint) => f64): f64 {
  let sum: f64 = 0;
  for (let member = island.firstJoint; member; member = member.next) {
    for (let next = member.firstRow; next < member.endRow; next += ROW_BYTES)
      sum += term(changetype<Row>(next), changetype<ActiveJoint>(member));
  }
  return sum;
}

/** How far a row is out, as a distance, if that is more than the slop. */
export function excessOf(row: Row, active: ActiveJoint): f64 {
  const distance = abs(violationOf(row, active)) * row.reach;
  return distance > JOINT_SLOP * active.axes.joint.mover.extent ? distance : 0;
}

/** Each row counts by its stiffness. */
function weighedSquareOf(error: f64, row: Row, active: ActiveJoint): f64 {
  return error ? (error * error) / (softnessOf(row) + springSoftnessOf(row, active)) : 0;
}

function squaredErrorOf(row: Row, active: ActiveJoint): f64 {
  return weighedSquareOf(violationOf(row, active), row, active);
}

/** The part of an error that a row's load does not explain. Of a spring's, only as much as it is a lock. */
export function unexplainedOf(error: f64, row: Row, active: ActiveJoint): f64 {
  const joint = active.axes.joint;
  const most = JOINT_STRAIN * (row.x || row.y ? joint.mover.extent : 1);
  const give = max(-most, min((-softnessOf(row) * row.impulse) / jointBiasRate(), most));
  if (!isSpring(row, active)) return error - clampTo(give, error);
  const stretch = (-joint.compliance * row.impulse) / solver.h;
  return active.rigidity * (error - clampTo(give + stretch, error));
}

/** Sets aside all of a row's error that is not to be closed. */
function allowGive(row: Row, active: ActiveJoint): f64 {
  if (!holdsPosition(row, active)) return 0;
  const error = violationOf(row, active) - (isSpring(row, active) ? active.axes.joint.misfit : 0);
  row.allowance = error - unexplainedOf(error, row, active);
  return excessOf(row, active);
}

/** The squared error that the rows would be left with, if they did not turn. */
function predictedErrorOf(row: Row, active: ActiveJoint): f64 {
  if (!holdsPosition(row, active)) return 0;
  return weighedSquareOf(row.softness * row.impulse * solver.h, row, active);
}

function measureResponses(island: Island): void {
  for (let next = island.firstRow; next < island.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    row.response = responseOf(row, row.mover.inverseInertia, row.base.inverseInertia);
  }
  island.isFactored = false;
}

function stiffen(node: Node, end: End, impulse: v128): void {
  const moment = lengthOf(end.armX, end.armY) * lengthOf(xOf(impulse), yOf(impulse));
  if (node !== ground) node.stiffness += solver.h * moment;
}

/**
 * The pull that the last solve found resists the turning of what it runs through. That is the second
 * derivative which the rows lack, taken at its greatest so that a step falls short rather than overshoots.
 */
function prepareJoint(active: ActiveJoint, damping: f64): void {
  const axes = active.axes;
  const across = axes.joint.kind === JointKind.distance ? stiffnessAcross(active) : 0;
  stiffen(active.mover, axes.mover, impulseOf(active));
  stiffen(active.base, axes.base, impulseOf(active));
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES)
    changetype<Row>(next).impulse = 0;
  prepareJointRows(active, true, true);
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    if (row.role === Role.motor) row.low = row.high = 0;
    if (axes.isPin) row.target = 0;
    row.bias = -violationOf(row, active) / solver.h;
    row.softness = damping * softnessOf(row);
    const extra =
      row.role === Role.lock1 && across > 0 ? 1 / across : springSoftnessOf(row, active);
    if (!(extra > 0)) continue;
    row.softness += holdsPosition(row, active) ? damping * extra : extra;
    row.low = -Infinity;
    row.high = Infinity;
  }
}

/** Finds a step, as the nodes' velocities for one substep, with the joints `damping` times softer than they are. */
function solveStep(island: Island, damping: f64): void {
  for (let node = island.firstNode; node; node = node.next)
    node.vx = node.vy = node.spin = node.stiffness = 0;
  for (let member = island.firstJoint; member; member = member.next)
    prepareJoint(changetype<ActiveJoint>(member), damping);
  for (let member = island.firstContact; member; member = member.next)
    prepareContactProjection(changetype<DirectContact>(member));
  for (let node = island.firstNode; node; node = node.next)
    node.inverseInertia /= 1 + node.inverseInertia * node.stiffness;
  measureResponses(island);
  solveDirectly(island, Pass.impact, false);
  for (let node = island.firstNode; node; node = node.next)
    node.inverseInertia = node.body.inverseInertia;
}

/** Puts the bodies where the steps so far, and a share of the last one found, take them. */
function tryStep(island: Island, share: f64): void {
  for (let node = island.firstNode; node; node = node.next) {
    const motion = motionOf(node.body);
    motion.dx = <Real>(node.shiftX + share * solver.h * node.vx);
    motion.dy = <Real>(node.shiftY + share * solver.h * node.vy);
    motion.turn = <Real>(node.shiftTurn + share * solver.h * node.spin);
  }
  turnRows(island, 0);
}

function keepStep(island: Island): void {
  for (let node = island.firstNode; node; node = node.next) {
    node.shiftX = motionOf(node.body).dx;
    node.shiftY = motionOf(node.body).dy;
    node.shiftTurn = motionOf(node.body).turn;
  }
}

/** Whether the step moves no body by more than so many of its extents, nor turns it by too much. */
function isWithin(island: Island, extents: f64): bool {
  for (let node = island.firstNode; node; node = node.next) {
    if (!(abs(node.spin) * solver.h <= MAX_PROJECTED_TURN)) return false;
    if (!((lengthOf(node.vx, node.vy) * solver.h) / extents <= node.body.extent)) return false;
  }
  return true;
}

/** How far a row is out if its joint has just been edited, as a winch's length is. */
function editedExcessOf(row: Row, active: ActiveJoint): f64 {
  return active.axes.joint.edited ? excessOf(row, active) : 0;
}

/** Returns false, and moves nothing, if the bias can follow an edit. That keeps angular momentum, as a winch must. */
function minimiseError(island: Island): bool {
  let error = sumRows(island, squaredErrorOf);
  let damping: f64 = 1;
  keepStep(island);
  const isWound = !island.hasSpring && sumRows(island, editedExcessOf) > 0;
  for (let next = island.firstRow; next < island.endJointRows; next += ROW_BYTES)
    changetype<Row>(next).impulse = 0;
  for (let steps = 0; steps < MAX_PROJECTION_STEPS; steps++) {
    const goal = (1 - LEAST_PROGRESS) * error;
    solveStep(island, damping);
    if (!(sumRows(island, predictedErrorOf) < goal)) break;
    let reached = Infinity;
    if (isWithin(island, Infinity)) {
      tryStep(island, 1);
      reached = sumRows(island, squaredErrorOf);
    }
    if (!steps && isWound && reached < LINEAR_REMAINDER * error && isWithin(island, LINEAR_MOVE)) {
      tryStep(island, 0);
      return false;
    }
    if (reached < goal) {
      keepStep(island);
      if (!sumRows(island, excessOf)) break;
      error = reached;
      damping = max(1, damping / DAMPING_FACTOR);
    } else {
      tryStep(island, 0);
      damping *= DAMPING_FACTOR;
    }
  }
  return true;
}

/** `excess` is how far its rows are out in all, which is the scale for the rounds' tolerance. */
function project(island: Island, excess: f64): bool {
  const speed = island.speed;
  island.speed = excess / solver.h;
  scaleSoftness(island, island.endJointRows, 1 / PROJECTED_CONTACT_STIFFNESS);
  const hasMoved = minimiseError(island);
  scaleSoftness(island, island.endJointRows, PROJECTED_CONTACT_STIFFNESS);
  island.speed = speed;
  measureResponses(island);
  for (let member = island.firstContact; member; member = member.next)
    measureSeparations(changetype<DirectContact>(member).constraint);
  return hasMoved;
}

/** How much of the error that the projection has left is set aside for the tick. */
function allowanceOf(row: Row, active: ActiveJoint): f64 {
  const error = violationOf(row, active);
  if (!isSpring(row, active)) return error;
  const misfit = clampTo(error, active.axes.joint.misfit);
  return misfit + active.rigidity * (error - misfit);
}

/** Call with the rows turned, and with no allowances. */
export function projectJoints(island: Island): void {
  if (!island.isDirect || !sumRows(island, excessOf)) return;
  const excess = sumRows(island, allowGive);
  const isProjected = excess > 0 && project(island, excess);
  for (let member = island.firstJoint; member; member = member.next) {
    const active = changetype<ActiveJoint>(member);
    for (let next = member.firstRow; next < member.endRow; next += ROW_BYTES) {
      const row = changetype<Row>(next);
      row.allowance = isProjected ? allowanceOf(row, active) : 0;
      loadImpulse(row, active.axes.joint);
    }
  }
}
