// Tells game code and sub-emitters what a particle met. Batches that need this run in order.

import { Batch, groupIndexOf, slotIn } from '../batch';
import { EventType, reportParticle } from '../events';
import { Group, groupAt } from '../particles/group';
import { addCollisionTrigger, triggers } from '../triggers';
import { Response } from './collider';
import { frames } from './frames';
import { hit, line, Overlap } from './meet';
import { carriedX, carriedY, pose, poseAt, turnedX, turnedY } from './pose';
import { path, sweep } from './sweep';

/** Reports `hit`, which happened at a fraction of the tick. */
function report(batch: Batch, i: i32, type: EventType, time: f64, speed: f64): void {
  poseAt(path.frame, time);
  const nx = turnedX(hit.nx, hit.ny);
  const ny = turnedY(hit.nx, hit.ny);
  const x = pose.x + turnedX(hit.x, hit.y);
  const y = pose.y + turnedY(hit.x, hit.y);
  const group = groupAt(groupIndexOf(batch, i));
  if (type === EventType.contact) {
    if (triggers.collisions & path.groups) {
      // Children are born as the tick ends, by when a moving collider has passed the point of impact.
      poseAt(path.frame, 1);
      const endX = pose.x + turnedX(hit.x, hit.y);
      addCollisionTrigger(batch, i, endX, pose.y + turnedY(hit.x, hit.y), nx, ny, speed);
    }
    if (!group.contactEvents) return;
  } else {
    const vx = path.vx - carriedX(path.frame, hit.x, hit.y);
    const vy = path.vy - carriedY(path.frame, hit.x, hit.y);
    speed = max(0, -(vx * nx + vy * ny));
  }
  const event = reportParticle(type, group, slotIn(batch, i));
  event.source = hit.piece.collider.id;
  event.x = x - nx * line.radius;
  event.y = y - ny * line.radius;
  event.normalX = nx;
  event.normalY = ny;
  event.speed = speed;
}

export function reportImpact(batch: Batch, i: i32, speed: f64): void {
  report(batch, i, EventType.contact, path.start, speed);
}

/** Reports each sensor that `path` enters, in the order that it does. */
export function reportSensors(batch: Batch, i: i32): void {
  const toX = path.toX;
  const toY = path.toY;
  const end = path.end;
  path.mark += 1;
  path.responses = 1 << Response.sense;
  path.pressTime = 0;
  line.overlap = Overlap.counts;
  // Those that the particle is already in are marked first, and so passed over.
  path.toX = path.x;
  path.toY = path.y;
  path.end = path.start;
  sweep(frames.count, null, true);
  path.toX = toX;
  path.toY = toY;
  path.end = end;
  while (sweep(frames.count, null, false)) {
    hit.piece.collider.mark = path.mark;
    report(batch, i, EventType.sense, path.start + (end - path.start) * max(0, hit.order), 0);
  }
  path.mark += 1;
}

/** Whether the group's collisions go on a list, so that its chunks must run in order. */
export function reportsCollisions(group: Group): bool {
  return (group.contactEvents | ((triggers.collisions | frames.sensed) & (1 << group.index))) !== 0;
}
