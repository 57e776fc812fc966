// Tells game code and sub-emitters what a particle met. Batches that need this run in order.

import { Batch, groupIndexOf, slotIn } from '../batch';
import { HAS_SOLVER } from '../constants';
import { EventType, reportParticle, setContact } from '../events';
import { read } from '../math/lanes';
import { Group, groupAt } from '../particles/group';
import { A_COLLIDER, noteTouch } from '../solid-touches';
import { addCollisionTrigger, triggers } from '../triggers';
import { OneWay, Overlap } from './cast';
import { Response } from './collider';
import { xOf, yOf } from './distance';
import { frames } from './frames';
import { pointVelocityX, pointVelocityY, toWorldX, toWorldY } from './pose';
import { beginMarking, findFirstHit, hitCenterAt, mark, markAllHits, Sweep } from './sweep';

/** Reports the sweep's hit, which happened at a fraction of the tick. */
function report(batch: Batch, i: i32, sweep: Sweep, type: EventType, time: f64, speed: f64): void {
  const hit = sweep.hit;
  const pose = sweep.pose;
  const center = hitCenterAt(sweep, time);
  const nx = toWorldX(pose, hit.nx, hit.ny);
  const ny = toWorldY(pose, hit.nx, hit.ny);
  const group = groupAt(groupIndexOf(batch, i));
  const id = hit.piece.collider.id;
  const x = xOf(center) - nx * sweep.radius;
  const y = yOf(center) - ny * sweep.radius;
  if (type === EventType.contact) {
    if (triggers.collisions & sweep.groups) {
      // Children are born as the tick ends, by when a moving collider has passed the point of impact.
      const birthplace = hitCenterAt(sweep, 1);
      const vx = read<Real>(batch.vx, i);
      const vy = read<Real>(batch.vy, i);
      addCollisionTrigger(
        group,
        slotIn(batch, i),
        vx,
        vy,
        xOf(birthplace),
        yOf(birthplace),
        nx,
        ny,
        speed,
      );
    }
    if (HAS_SOLVER) noteTouch(group, slotIn(batch, i), A_COLLIDER, id, x, y, nx, ny, speed);
    if (!group.contactEvents) return;
  } else {
    const vx = sweep.vx - pointVelocityX(pose, hit.frame, hit.x, hit.y);
    const vy = sweep.vy - pointVelocityY(pose, hit.frame, hit.x, hit.y);
    speed = max(0, -(vx * nx + vy * ny));
  }
  const event = reportParticle(type, group, slotIn(batch, i));
  event.source = id;
  setContact(event, x, y, nx, ny, speed);
}

export function reportImpact(batch: Batch, i: i32, sweep: Sweep, speed: f64): void {
  report(batch, i, sweep, EventType.contact, sweep.start, speed);
}

/** Reports each sensor that the sweep enters, in the order that it does. */
export function reportSensors(batch: Batch, i: i32, sweep: Sweep): void {
  const toX = sweep.toX;
  const toY = sweep.toY;
  const end = sweep.end;
  const responses = sweep.responses;
  const overlap = sweep.overlap;
  const pressTime = sweep.pressTime;
  beginMarking(sweep);
  sweep.responses = 1 << Response.sense;
  sweep.overlap = Overlap.counts;
  sweep.pressTime = 0;
  // Those that the particle is already in are marked first, and so passed over.
  sweep.toX = sweep.x;
  sweep.toY = sweep.y;
  sweep.end = sweep.start;
  sweep.oneWay = OneWay.solid;
  markAllHits(sweep);
  sweep.toX = toX;
  sweep.toY = toY;
  sweep.end = end;
  sweep.oneWay = OneWay.fromItsSide;
  while (findFirstHit(sweep)) {
    mark(sweep, sweep.hit.piece.collider);
    const time = sweep.start + (end - sweep.start) * max(0, sweep.hit.order);
    report(batch, i, sweep, EventType.sense, time, 0);
  }
  sweep.mark = 0;
  sweep.responses = responses;
  sweep.overlap = overlap;
  sweep.pressTime = pressTime;
}

/** Whether the group's collisions go on a list, so that its chunks must run in order. */
export function reportsCollisions(group: Group): bool {
  return (
    (group.contactEvents |
      group.touchEvents |
      ((triggers.collisions | frames.sensed) & (1 << group.index))) !==
    0
  );
}
