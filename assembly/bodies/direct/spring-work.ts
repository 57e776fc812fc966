// A body that is taken back, or lifted out of a collider, moves with no change of speed. If that stretches
// a spring, it stores energy that nothing has paid for. So its island pays, with the energy of its motion.
// A path is swept as a straight line, so the pose may be one that a whirling island could never reach. If it
// cannot pay, it goes back to the pose in which it began the tick.
import { xOf, yOf } from '../../collide/distance';
import { entryAt } from '../../memory/pool';
import { solver } from '../../solver-arrays';
import { Body } from '../body';
import { takeBack } from '../continuous';
import { End, setAxes, setEnd, speedAlong } from '../joint-axes';
import { UNPAID_WORK } from '../tolerances';
import { ActiveJoint, springRowOf } from './joint-rows';
import { explicitStiffnessOf, stiffnessOf } from './springs';
import { Island, islands, Row } from './system';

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

/** The work done on a joint's spring since its axes were last set. */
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

function kineticEnergyOf(island: Island, drift: v128): f64 {
  let energy: f64 = 0;
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    const x = body.velocityX - xOf(drift);
    const y = body.velocityY - yOf(drift);
    energy += 0.5 * (body.mass * (x * x + y * y) + body.inertia * body.spin * body.spin);
  }
  return energy;
}

/** Brings each island's `springWork` up to date, and takes back any that cannot pay it. Returns whether there was one. */
export function takeBackOverstretched(): bool {
  let any = false;
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    for (let member = island.firstJoint; island.hasSpring && member; member = member.next)
      island.springWork += workOn(changetype<ActiveJoint>(member));
    if (island.isTakenBack || !(island.springWork > UNPAID_WORK * island.energy)) continue;
    if (!(island.springWork > kineticEnergyOf(island, driftOf(island)))) continue;
    for (let node = island.firstNode; node; node = node.next) {
      takeBack(node.body, 0);
      node.body.isTakenBack = true;
    }
    any = island.isTakenBack = true;
  }
  return any;
}

/** Call once no body will be moved again in this tick. */
export function paySpringWork(): void {
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (!(island.springWork > 0)) continue;
    const drift = driftOf(island);
    const energy = kineticEnergyOf(island, drift);
    const share = island.springWork < energy ? sqrt(1 - island.springWork / energy) : 0;
    for (let node = island.firstNode; node; node = node.next) {
      const body = node.body;
      body.velocityX = xOf(drift) + share * (body.velocityX - xOf(drift));
      body.velocityY = yOf(drift) + share * (body.velocityY - yOf(drift));
      body.spin *= share;
    }
  }
}
