// What the host calls for bodies and joints. Each tests `HAS_SOLVER`, so the small core has none of it.

import { Body, bodies, bodyAt } from './bodies/body';
import {
  applyPush,
  applyVelocity,
  readJoint,
  refreshBody,
  refreshJoint,
  startBody,
  startJoint,
} from './bodies/edits';
import { wakeAllBodies, wakeBody } from './bodies/islands';
import { Joint } from './bodies/joint';
import {
  addMassData,
  beginMassData,
  centerMassData,
  massData,
  weighOutlines,
} from './bodies/outline';
import { releaseRider, removeBody, removeJoint } from './bodies/removal';
import { refreshParts } from './bodies/shapes';
import { HAS_SOLVER } from './constants';
import { addRider, attachRider, startMembers, teleportBody } from './coupling/members';
import { settleRiders } from './links/attachments';
import { renewLinks } from './links/misfit';
import { read } from './math/lanes';
import { wake } from './particles/calm';
import { Group } from './particles/group';
import {
  castAtBodies,
  listContactPoints,
  listOverlappingBodies,
  listTouching,
} from './queries/bodies';
import { noteBody } from './sleep/bodies';
import { groupsThatSleep } from './sleep/edits';

export { jointReading, push } from './bodies/edits';

/** Sets `massData` to that of the outlines between two addresses, at a density of 1. */
export function weighShapes(first: usize, end: usize): void {
  if (HAS_SOLVER) weighOutlines(first, end);
}

/** Sets `massData` to that of points, each of mass 1. Add the first with `isFirst`, and then end. */
export function weighPoint(x: f64, y: f64, isFirst: bool): void {
  if (!HAS_SOLVER) return;
  if (isFirst) beginMassData(x, y);
  addMassData(x, y, 1, 0);
}

export function endWeighing(): void {
  if (HAS_SOLVER) centerMassData();
}

export function addMember(group: Group, slot: i32, row: i32, x: f64, y: f64): void {
  if (HAS_SOLVER) addRider(group, slot, row, x, y, false);
}

/** Starts a body whose record is written, and whose centre of mass is that of `massData`. */
export function addBody(body: Body): void {
  if (!HAS_SOLVER) return;
  if (body.group < 0) startBody(body, massData.x, massData.y);
  else startMembers(body, massData.x, massData.y);
}

/** Call before a body's record is changed. It wakes the body, and what rests on it. */
export function openBody(body: Body): void {
  if (!HAS_SOLVER) return;
  wakeBody(body);
  if (!groupsThatSleep()) return;
  refreshParts();
  noteBody(body);
}

/** Call after. */
export function closeBody(body: Body, isTeleport: bool): void {
  if (!HAS_SOLVER) return;
  refreshBody(body);
  if (isTeleport) teleportBody(body);
}

export function dropBody(body: Body): void {
  if (!HAS_SOLVER) return;
  openBody(body);
  removeBody(body);
}

export function pushBody(body: Body, isForce: bool, isOffCenter: bool): bool {
  return HAS_SOLVER && applyPush(body, isForce, isOffCenter);
}

export function setVelocity(body: Body, hasSpin: bool): void {
  if (HAS_SOLVER) applyVelocity(body, hasSpin);
}

export function wakeBodies(): void {
  if (HAS_SOLVER) wakeAllBodies();
}

export function closeUpBodies(): void {
  settleRiders();
}

export function attach(group: Group, slot: i32, body: Body): void {
  if (!HAS_SOLVER) return;
  wake(group, slot);
  attachRider(group, slot, body);
  renewLinks(group, slot);
}

export function detach(group: Group, slot: i32): void {
  if (!HAS_SOLVER) return;
  wake(group, slot);
  wakeBody(bodyAt(read<i32>(group.body, slot)));
  releaseRider(group, slot);
  renewLinks(group, slot);
}

export function addJoint(joint: Joint): void {
  if (HAS_SOLVER) startJoint(joint);
}

/** Call after a joint's settings are changed. */
export function changeJoint(joint: Joint): void {
  if (HAS_SOLVER) refreshJoint(joint);
}

export function dropJoint(joint: Joint): void {
  if (HAS_SOLVER) removeJoint(joint);
}

export function measureJoint(joint: Joint): void {
  if (HAS_SOLVER) readJoint(joint);
}

export function castAtBody(groups: i32): bool {
  return HAS_SOLVER && bodies.count > 0 && castAtBodies(groups);
}

export function listBodies(groups: i32): i32 {
  return HAS_SOLVER && bodies.count ? listOverlappingBodies(groups) : 0;
}

export function listContacts(body: Body): i32 {
  return HAS_SOLVER ? listTouching(body) : 0;
}

export function listPoints(): i32 {
  return HAS_SOLVER && bodies.count ? listContactPoints() : 0;
}
