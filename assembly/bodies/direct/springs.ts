// The law of a joint's spring. As much of its stiffness as the substep resolves is explicit, which keeps
// its energy. The rest is implicit, which damps it. One that is stiffer still turns into a lock by degrees,
// in every stage, so a compliance that tends to 0 gives the rigid joint.
import { solver } from '../../solver-arrays';
import { Joint } from '../joint';
import { SPRING_SWING } from '../tolerances';
import { fix, ground, Island, Node, Row, responseOf, setSpring, swingOf } from './system';

/** Any stiffer spring is a lock already, and its products would overflow. */
const MOST_STIFFNESS: f64 = 1e200;

export function stiffnessOf(joint: Joint): f64 {
  return joint.compliance > 0 ? min(1 / joint.compliance, MOST_STIFFNESS) : 0;
}

/** The response that sets how quickly a spring can swing, if all its bodies' springs pull together. */
function greatestResponseOf(row: Row): f64 {
  const springs = max(row.mover.springs, row.base.springs);
  return springs * responseOf(row, swingOf(row.mover), swingOf(row.base));
}

/** The part of a spring's stiffness that a substep of `h` seconds resolves. */
export function explicitStiffnessOf(row: Row, joint: Joint, h: f64): f64 {
  return min(stiffnessOf(joint), (SPRING_SWING * SPRING_SWING) / (h * h * greatestResponseOf(row)));
}

/** The impulse with which the rest resists each unit of speed. */
function implicitResistanceOf(row: Row, joint: Joint): f64 {
  const h = solver.h;
  return h * h * (stiffnessOf(joint) - explicitStiffnessOf(row, joint, h));
}

/** Whether a damper stops its bodies too quickly for the substep to resolve. */
export function hasStiffDamper(row: Row, joint: Joint): bool {
  return solver.h * joint.damping * greatestResponseOf(row) > SPRING_SWING * SPRING_SWING;
}

/** The response of one end of a row, if all the island moved with it. */
function leastResponseOf(row: Row, node: Node, island: Island): f64 {
  if (node === ground) return 0;
  if (row.x || row.y) return 1 / island.mass;
  if (!node.inverseInertia) return 0;
  const x = node.body.positionX - island.centerX;
  const y = node.body.positionY - island.centerY;
  return 1 / (island.inertia + node.pivotInertia + island.mass * (x * x + y * y));
}

/**
 * How far a spring is a lock, from 0 to 1. It goes by the slowest swing that the spring may have: between
 * light bodies it is too stiff for the substep, and may yet swing a heavy load slowly.
 */
export function rigidityOf(row: Row, joint: Joint, island: Island): f64 {
  const response = leastResponseOf(row, row.mover, island) + leastResponseOf(row, row.base, island);
  const ratio = implicitResistanceOf(row, joint) * response;
  return 1 - 1 / (1 + ratio * ratio);
}

/** `biasRate` is that at which a lock closes its error. The damper is always implicit. */
export function prepareSpring(row: Row, joint: Joint, rigidity: f64, biasRate: f64): void {
  const h = solver.h;
  const resistance = implicitResistanceOf(row, joint);
  if (resistance > 0) row.mover.hasStiffSpring = true;
  setSpring(
    row,
    -h * stiffnessOf(joint) * (row.axis.error - row.allowance),
    h * joint.damping + resistance * (1 - rigidity + rigidity / (biasRate * h)),
  );
  row.bias = rigidity * row.target;
  row.target -= row.bias;
}

/** As far as it is a lock, a spring gives up the speed that closed its error, and holds in an impact. */
export function relaxSpring(row: Row, joint: Joint, rigidity: f64): void {
  const resistance = rigidity ? rigidity * implicitResistanceOf(row, joint) : 0;
  if (resistance > 0) setSpring(row, 0, resistance);
  else fix(row, row.impulse);
}
