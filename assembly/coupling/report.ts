// What game code and sub-emitters hear of particles that hit bodies, and of the hits of bodies of particles.

import { Body, findBody, rowOf } from '../bodies/body';
import { isMember } from '../bodies/shapes';
import { Event, EventType, reportParticle, setContact, setOtherParticle } from '../events';
import { read } from '../math/lanes';
import { Group, groupAt } from '../particles/group';
import { A_BODY, noteTouch } from '../solid-touches';
import { addCollisionTrigger, triggers } from '../triggers';

export function reportsHits(group: Group): bool {
  return (
    (group.contactEvents | group.touchEvents | (triggers.collisions & (1 << group.index))) !== 0
  );
}

/** A particle whose centre is at (x, y) has hit a body, and has the velocity (vx, vy). */
export function reportParticleHit(
  group: Group,
  slot: i32,
  body: f64,
  x: f64,
  y: f64,
  vx: f64,
  vy: f64,
  nx: f64,
  ny: f64,
  radius: f64,
  speed: f64,
): void {
  if (triggers.collisions & (1 << group.index))
    addCollisionTrigger(group, slot, vx, vy, x, y, nx, ny, speed);
  noteTouch(group, slot, A_BODY, body, x - nx * radius, y - ny * radius, nx, ny, speed);
  if (!group.contactEvents) return;
  const event = reportParticle(EventType.contact, group, slot);
  event.otherBody = body;
  setContact(event, x - nx * radius, y - ny * radius, nx, ny, speed);
  const struck = nearestMember(body, event.x, event.y);
  if (struck >= 0) setOtherParticle(event, groupOfBody(body), struck);
}

function groupOfBody(id: f64): Group {
  return groupAt(changetype<Body>(findBody(id)).group);
}

/** The slot of a body's particle that is nearest to a point, or −1 if it has none. */
function nearestMember(id: f64, x: f64, y: f64): i32 {
  const body = findBody(id);
  if (!body || body.group < 0) return -1;
  const group = groupAt(body.group);
  let nearest = -1;
  let least = Infinity;
  for (let slot = body.firstSlot, row = rowOf(body); slot < body.endSlot; slot++) {
    const dx = read<Real>(group.x, slot) - x;
    const dy = read<Real>(group.y, slot) - y;
    if (!(isMember(group, slot, row) && dx * dx + dy * dy < least)) continue;
    least = dx * dx + dy * dy;
    nearest = slot;
  }
  return nearest;
}

/** A hit on a body of particles is also a `contact` of the particle that is nearest to it. */
export function reportMemberHit(hit: Event): void {
  const slot = nearestMember(hit.body, hit.x, hit.y);
  if (slot < 0) return;
  const group = groupOfBody(hit.body);
  const event = reportParticle(EventType.contact, group, slot);
  const first = offsetof<Event>('source');
  memory.copy(
    changetype<usize>(event) + first,
    changetype<usize>(hit) + first,
    offsetof<Event>() - first,
  );
  const other = nearestMember(hit.otherBody, hit.x, hit.y);
  if (other >= 0) setOtherParticle(event, groupOfBody(hit.otherBody), other);
}
