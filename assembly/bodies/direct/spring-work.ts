// A body that is taken back, or lifted out of a collider, moves with no change of speed. If that stretches
// a spring, it stores energy that nothing has paid for. So its island pays, with the energy of its motion.
import { solver } from '../../solver-arrays';
import { Body } from '../body';
import { End, setAxes, setEnd, speedAlong } from '../joint-axes';
import { ActiveJoint, springRowOf } from './joint-rows';
import { explicitStiffnessOf, stiffnessOf } from './springs';
import { Island, Row } from './system';

/** The energy that a spring can give back. The velocities are half a substep older than the pose. */
function energyOf(active: ActiveJoint, row: Row): f64 {
  const joint = active.axes.joint;
  const stretch = row.axis.error * (1 - active.rigidity);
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

/** The work done on a joint's spring since the last substep. */
function workOn(active: ActiveJoint): f64 {
  const row = springRowOf(active);
  if (!row || active.isBroken) return 0;
  const axes = active.axes;
  const joint = axes.joint;
  const hasMoved = follow(axes.mover, joint.mover, joint.moverX, joint.moverY);
  if (!(follow(axes.base, joint.base, joint.baseX, joint.baseY) || hasMoved)) return 0;
  const before = energyOf(active, row);
  setAxes(axes);
  return energyOf(active, row) - before;
}

/** Takes so much energy, or all that there is, from an island's motion relative to (vx, vy). */
function slowDown(island: Island, vx: f64, vy: f64, work: f64): void {
  let energy: f64 = 0;
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    const x = body.velocityX - vx;
    const y = body.velocityY - vy;
    energy += 0.5 * (body.mass * (x * x + y * y) + body.inertia * body.spin * body.spin);
  }
  const share = work < energy ? sqrt(1 - work / energy) : 0;
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    body.velocityX = vx + share * (body.velocityX - vx);
    body.velocityY = vy + share * (body.velocityY - vy);
    body.spin *= share;
  }
}

/** Call once the bodies have their last poses of the tick. An island that is not joined to the world keeps its momentum. */
export function paySpringWork(island: Island): void {
  let work: f64 = 0;
  let isFree = true;
  for (let member = island.firstJoint; member; member = member.next) {
    const active = changetype<ActiveJoint>(member);
    work += workOn(active);
    if (!active.axes.joint.base) isFree = false;
  }
  if (!(work > 0)) return;
  let vx: f64 = 0;
  let vy: f64 = 0;
  for (let node = island.firstNode; isFree && node; node = node.next) {
    vx += (node.body.mass / island.mass) * node.body.velocityX;
    vy += (node.body.mass / island.mass) * node.body.velocityY;
  }
  slowDown(island, vx, vy, work);
}
