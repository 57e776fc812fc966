// A tick's contacts are those that the velocities at its start predict. A body that is struck, or stopped,
// strays from that path, and may cross a body with which it has no contact. So the path that it took is
// swept, and it goes back to where they met. Both keep their velocities, and the next tick has their impact.
import { frames } from '../collide/frames';
import { rootOf, unite } from '../math/union-find';
import { awakeAt, Body, bodies } from './body';
import { stopAtColliders, takeBack } from './continuous';
import { bodiesMeet } from './filter';
import { jointAt, joints } from './joint';
import { bodyOf, boxesOverlap, PART_BYTES, Part, sweptHigh, sweptLow } from './part';
import { boundPath } from './shapes';
import { collideSides, openSideOnPath, openWorkspace, sweepSides } from './side';
import {
  CONTACT_SLOP,
  CROSSING_DEPTH,
  MAX_STRAY_ROUNDS,
  SPECULATIVE_MARGIN,
  STOPPING_DEPTH,
  STOPPING_RATIO,
} from './tolerances';
import { listParts, openPartList, refreshTree } from './tree';

/** The share of their paths that two parts can keep. Two that began deep may go a little deeper. */
function timeOfCrossing(part: Part, other: Part): f64 {
  const space = openWorkspace();
  // A sliver may lie within the overlap at which its body rests, and does not cross by that.
  const size = max(
    min(part.size, other.size),
    CONTACT_SLOP * min(bodyOf(part).size, bodyOf(other).size),
  );
  const margin = SPECULATIVE_MARGIN * size;
  openSideOnPath(space.first, other);
  openSideOnPath(space.second, part);
  const overlap = max(0, -collideSides(space, 0, margin, size));
  const depth = max(CROSSING_DEPTH * size, overlap + 2 * STOPPING_DEPTH * size);
  const time = sweepSides(space, depth, margin, size);
  // A sweep that has run out of steps has found nothing.
  if (time < 0 || collideSides(space, time, margin, size) + depth > margin) return 1;
  return max(0, sweepSides(space, overlap + STOPPING_DEPTH * size, margin, size));
}

/** Whether a body that closes a gap by `own` should go back, rather than leave it all to the other. */
function shouldStop(own: f64, other: f64): bool {
  return STOPPING_RATIO * max(0, own) >= other;
}

/**
 * Stops whichever is running into the other, and if both are, spares one that is much the heavier. If they
 * cross even so, the next round finds it. The workspace has their sides, and the normal where they meet.
 */
function stopPair(body: Body, other: Body, time: f64): void {
  const space = openWorkspace();
  const ofBody = space.second.swing - space.second.moveX * space.nx - space.second.moveY * space.ny;
  const ofOther = space.first.swing + space.first.moveX * space.nx + space.first.moveY * space.ny;
  const stops = shouldStop(ofBody, ofOther);
  const otherStops = shouldStop(ofOther, ofBody);
  if (stops && !(otherStops && body.mass > STOPPING_RATIO * other.mass))
    body.keptPath = min(body.keptPath, time * body.pathShare);
  if (otherStops && !(stops && other.mass > STOPPING_RATIO * body.mass))
    other.keptPath = min(other.keptPath, time * other.pathShare);
}

function sweepPart(part: Part): void {
  const body = bodyOf(part);
  const low = sweptLow(part);
  const high = sweptHigh(part);
  for (let entry = openPartList(), end = listParts(low, high); entry < end; entry += 4) {
    const other = load<Part>(entry);
    const otherBody = bodyOf(other);
    if (otherBody === body || (otherBody.isStray && !otherBody.asleep && otherBody.id < body.id))
      continue;
    if (!boxesOverlap(low, high, sweptLow(other), sweptHigh(other))) continue;
    if (!bodiesMeet(body, otherBody)) continue;
    const time = timeOfCrossing(part, other);
    if (time < 1) stopPair(body, otherBody, time);
  }
}

/** Sorts the bodies into the sets that joints hold together, for `rootOf`. One that went back alone would open them. */
function uniteByJoints(): void {
  for (let k = 0; k < bodies.awakeCount; k++) awakeAt(k).parent = awakeAt(k);
  for (let row = 0; row < joints.count; row++) {
    const joint = jointAt(row);
    const base = joint.base;
    if (base && !joint.gone && !joint.mover.asleep) unite(joint.mover, base);
  }
}

/** Gives all of a set the least `keptPath` of any. */
function matchJoinedPaths(): void {
  for (let k = 0; k < bodies.awakeCount; k++) {
    const root = rootOf(awakeAt(k));
    root.keptPath = min(root.keptPath, awakeAt(k).keptPath);
  }
  for (let k = 0; k < bodies.awakeCount; k++) awakeAt(k).keptPath = rootOf(awakeAt(k)).keptPath;
}

/** Takes each body back to its `keptPath`, and with it all that must follow. */
function shortenPaths(matchLinkedPaths: () => bool): void {
  do matchJoinedPaths();
  while (matchLinkedPaths());
  for (let k = 0; k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    if (!(body.keptPath < body.pathShare)) continue;
    takeBack(body, body.keptPath / body.pathShare);
    body.pathShare = body.keptPath;
    body.isTakenBack = true;
  }
}

function sweepStrays(): void {
  for (let k = 0; k < bodies.awakeCount; k++) if (awakeAt(k).isStray) boundPath(awakeAt(k));
  refreshTree();
  for (let k = 0; k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    for (let next = body.firstPart; body.isStray && next < body.endPart; next += PART_BYTES)
      sweepPart(changetype<Part>(next));
  }
  for (let k = 0; k < bodies.awakeCount; k++) awakeAt(k).isStray = false;
  bodies.anyStray = false;
}

/** Call before any body is posed again. No body moves until all are swept, so the tree's order decides nothing. */
export function stopStrays(matchLinkedPaths: () => bool): void {
  uniteByJoints();
  for (let k = 0; k < bodies.awakeCount; k++) awakeAt(k).keptPath = awakeAt(k).pathShare;
  shortenPaths(matchLinkedPaths);
  for (let round = 0; bodies.anyStray && round < MAX_STRAY_ROUNDS; round++) {
    sweepStrays();
    shortenPaths(matchLinkedPaths);
  }
  // The shorter path has its own chords, and a mobile collider must not leave a body behind it.
  for (let k = 0; frames.colliderCount && k < bodies.awakeCount; k++)
    if (awakeAt(k).isTakenBack) stopAtColliders(awakeAt(k));
}
