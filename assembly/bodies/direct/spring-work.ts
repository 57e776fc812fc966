// A body that is taken back, or lifted out of a collider, moves with no change of speed. If that stretches
// a spring, it stores energy that nothing has paid for. So its island pays, with the energy of its motion.
// If it cannot, as when the straight line of a sweep leads a whirling body where it could never have been, the
// stretch is the joint's `misfit`. That stores nothing, and the next tick's projection takes it up.
import { xOf, yOf } from '../../collide/distance';
import { clampTo } from '../../math/clamp';
import { entryAt } from '../../memory/pool';
import { solver } from '../../solver-arrays';
import { Body, finiteOr0 } from '../body';
import { End, setAxes, setEnd, speedAlong } from '../joint-axes';
import { JOINT_SLOP, MISFIT_RECOVERY } from '../tolerances';
import { ActiveJoint, springRowOf } from './joint-rows';
import { unexplainedOf } from './projection';
import { explicitStiffnessOf, stiffnessOf } from './springs';
import { Island, islands, Row } from './system';

/** The energy that a spring can give back. The velocities are half a substep older than the pose. */
function energyOf(active: ActiveJoint, row: Row): f64 {
  const joint = active.axes.joint;
  const stretch = (row.axis.error - row.allowance) * (1 - active.rigidity);
  const lastMove = solver.h * speedAlong(row.axis, row.mover, row.base);
  const lag = explicitStiffnessOf(row, joint, solver.h) * lastMove;
  return 0.5 * stretch * (stiffnessOf(joint) * stretch - lag);
}

/** Moves a joint's end to where its body now is, and returns whether that is elsewhere. */
function follow(end: End, body: Body | null, anchorX: f64, anchorY: f64): bool {
  if (!body || (end.x === body.positionX && end.y === body.positionY && end.angle === body.angle))
    return false;
  setEnd(end, body, anchorX, anchorY, 0, 0, 0);
  return true;
}

/** The work done on a joint's spring since the last substep. The row's `change` is then the stretch that did it. */
function workOn(active: ActiveJoint, row: Row): f64 {
  const axes = active.axes;
  const joint = axes.joint;
  row.change = 0;
  const hasMoved = follow(axes.mover, joint.mover, joint.moverX, joint.moverY);
  if (!(follow(axes.base, joint.base, joint.baseX, joint.baseY) || hasMoved)) return 0;
  const error = row.axis.error;
  const before = energyOf(active, row);
  setAxes(axes);
  const work = energyOf(active, row) - before;
  if (work > 0) row.change = row.axis.error - error;
  return work;
}

/** The velocity that an island must keep: that of its centre of mass, unless it is joined to the world. */
function driftOf(island: Island): v128 {
  let momentum = f64x2.splat(0);
  for (let member = island.firstJoint; member; member = member.next)
    if (!changetype<ActiveJoint>(member).axes.joint.base) return momentum;
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    momentum = f64x2.add(momentum, f64x2(body.mass * body.velocityX, body.mass * body.velocityY));
  }
  return f64x2.div(momentum, f64x2.splat(island.mass));
}

/** Takes so much energy from an island's motion, and returns whether it had that much. */
function pay(island: Island, work: f64): bool {
  const drift = driftOf(island);
  let energy: f64 = 0;
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    const x = body.velocityX - xOf(drift);
    const y = body.velocityY - yOf(drift);
    energy += 0.5 * (body.mass * (x * x + y * y) + body.inertia * body.spin * body.spin);
  }
  if (!(work < energy)) return false;
  const share = sqrt(1 - work / energy);
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    body.velocityX = xOf(drift) + share * (body.velocityX - xOf(drift));
    body.velocityY = yOf(drift) + share * (body.velocityY - yOf(drift));
    body.spin *= share;
  }
  return true;
}

export function settleIsland(island: Island): void {
  let work: f64 = 0;
  for (let member = island.firstJoint; member; member = member.next) {
    const active = changetype<ActiveJoint>(member);
    const row = springRowOf(active);
    if (row && !active.isBroken) work += workOn(active, row);
  }
  const isUnpaid = work > 0 && !pay(island, work);
  for (let member = island.firstJoint; member; member = member.next) {
    const active = changetype<ActiveJoint>(member);
    const joint = active.axes.joint;
    const row = springRowOf(active);
    if (!row) continue;
    const unpaid = isUnpaid ? row.change : 0;
    const blocked = (1 - MISFIT_RECOVERY) * clampTo(row.allowance, joint.misfit);
    // The error of a lock is no energy, and must not become any if the next tick's substeps resolve the spring.
    const misfit =
      unpaid + blocked + unexplainedOf(row.axis.error - row.allowance - unpaid, row, active);
    joint.misfit =
      abs(misfit) * row.reach > JOINT_SLOP * joint.mover.extent ? finiteOr0(misfit) : 0;
  }
}

/** Call once no body will be moved again in this tick. */
export function settleSpringWork(): void {
  for (let k = 0; k < islands.count; k++)
    if (entryAt<Island>(islands, k).hasSpring) settleIsland(entryAt<Island>(islands, k));
}
