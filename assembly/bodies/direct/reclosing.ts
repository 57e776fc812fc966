// Continuous collision takes a body back along a straight line, or lifts it out of a collider, whatever its joints
// allow. A lever that has turned far is left off its hinge, and a stiff spring wound up. So they are projected again.
import { frames } from '../../collide/frames';
import { entryAt } from '../../memory/pool';
import { bodies } from '../body';
import { stopAtColliders } from '../continuous';
import { motionOf } from '../motion';
import { turnRows } from './joint-rows';
import { projectJoints } from './projection';
import { settleIsland } from './spring-work';
import { Island, islands, loadVelocities, ROW_BYTES, Row } from './system';

/** Whether any body is not where the solver left it, and none is lost. */
function isDisplaced(island: Island): bool {
  let any = false;
  for (let node = island.firstNode; node; node = node.next) {
    const body = node.body;
    const motion = motionOf(body);
    if (body.isLost) return false;
    if (body.positionX !== body.prevX + motion.dx || body.positionY !== body.prevY + motion.dy)
      any = true;
  }
  return any;
}

/** Adds each body's move in this tick to its pose, or takes it away. The rows add it themselves. */
function addMoves(island: Island, sign: f64): void {
  for (let node = island.firstNode; node; node = node.next) {
    const motion = motionOf(node.body);
    node.body.positionX += sign * motion.dx;
    node.body.positionY += sign * motion.dy;
    node.body.angle += sign * motion.turn;
  }
}

/** Returns whether it may have moved any body. Those are swept against the colliders, and left as strays. */
export function recloseJoints(): bool {
  let any = false;
  for (let k = 0; k < islands.count; k++) {
    const island = entryAt<Island>(islands, k);
    if (!(island.firstJoint && island.isDirect && isDisplaced(island))) continue;
    settleIsland(island);
    for (let next = island.firstRow; next < island.endJointRows; next += ROW_BYTES)
      changetype<Row>(next).allowance = 0;
    addMoves(island, -1);
    turnRows(island, 0);
    projectJoints(island);
    addMoves(island, 1);
    loadVelocities(island);
    for (let node = island.firstNode; node; node = node.next) {
      any = bodies.anyFast = bodies.anyStray = node.body.isStray = true;
      if (frames.colliderCount) stopAtColliders(node.body);
    }
  }
  return any;
}
