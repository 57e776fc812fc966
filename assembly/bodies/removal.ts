// Removing a body or a joint only marks it. One pass closes up the rows of all that have gone.
import { read, write } from '../math/lanes';
import { strideOf } from '../memory/pool';
import { world } from '../memory/world';
import { Group, groupAt } from '../particles/group';
import { Body, bodies, bodyAt } from './body';
import { wakeBody } from './islands';
import { Joint, jointAt, joints, linkJoints, nextJoint } from './joint';
import { outlines } from './outline';
import { PART_BYTES, Part, parts } from './part';
import { showPose } from './poses';
import { dropParts } from './shapes';

export function wakeJoint(joint: Joint): void {
  wakeBody(joint.mover);
  if (joint.base) wakeBody(changetype<Body>(joint.base));
}

export function removeJoint(joint: Joint): void {
  if (joint.gone) return;
  wakeJoint(joint);
  joint.gone = 1;
  joints.goneCount++;
}

/** Its joints go with it. The particles that it is made of are the caller's to kill. */
export function removeBody(body: Body): void {
  if (body.gone) return;
  wakeBody(body);
  for (let next = body.firstJoint; next; next = nextJoint(next, body))
    removeJoint(changetype<Joint>(next));
  dropParts(body);
  body.gone = 1;
  bodies.goneCount++;
  bodies.goneData += body.dataLength;
  if (body.group >= 0) groupAt(body.group).bodyCount--;
}

/** Call before a particle that rides on a body dies. What is left of the body is the discs of the rest. */
export function loseRider(group: Group, slot: i32): void {
  const body = bodyAt(read<i32>(group.body, slot));
  if (body.gone) return;
  wakeBody(body);
  if (read<bool>(group.attached, slot)) return;
  if (!--body.memberCount) removeBody(body);
  else if (!body.dataLength) parts.changed = 1;
}

/** Calls `visit` for each particle that rides on a body, in order of group and slot. */
export function forEachRider(visit: (body: Body, group: Group, slot: i32) => void): void {
  for (let g = 0; bodies.hasRiders && g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let first = 0; group.member && first < group.capacity; first += 8) {
      for (let bits = load<u64>(group.member + first); bits; bits &= bits - 1) {
        const slot = first + (<i32>ctz(bits) >> 3);
        const row = read<i32>(group.body, slot);
        if (row >= 0) visit(bodyAt(row), group, slot);
      }
    }
  }
}

export function releaseRider(group: Group, slot: i32): void {
  write<bool>(group.member, slot, false);
  write<bool>(group.attached, slot, false);
  write<i32>(group.body, slot, -1);
}

/** Packs the outlines of the bodies that are left. */
export function closeUpOutlines(): void {
  outlines.count = bodies.goneData = 0;
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    if (body.gone) body.dataLength = 0;
    const start = body.dataLength ? outlines.count : 0;
    if (start !== body.dataStart)
      memory.copy(
        outlines.base + 8 * <usize>start,
        outlines.base + 8 * <usize>body.dataStart,
        8 * <usize>body.dataLength,
      );
    body.dataStart = start;
    outlines.count += body.dataLength;
  }
}

function closeUpBodies(): void {
  const count = bodies.count;
  closeUpOutlines();
  bodies.count = bodies.goneCount = 0;
  for (let row = 0; row < count; row++) if (!bodyAt(row).gone) bodyAt(row).link = bodies.count++;
  forEachRider((body: Body, group: Group, slot: i32): void => {
    if (body.gone) releaseRider(group, slot);
    else write<i32>(group.body, slot, <i32>body.link);
  });
  for (let row = 0; row < count; row++) {
    if (bodyAt(row).gone || <i32>bodyAt(row).link === row) continue;
    const body = bodyAt(<i32>bodyAt(row).link);
    memory.copy(changetype<usize>(body), changetype<usize>(bodyAt(row)), strideOf<Body>());
    showPose(body);
    for (let next = body.firstPart; !parts.changed && next < body.endPart; next += PART_BYTES)
      changetype<Part>(next).body = body;
  }
}

function closeUpJoints(): void {
  const count = joints.count;
  joints.count = joints.goneCount = 0;
  for (let row = 0; row < count; row++) {
    if (jointAt(row).gone) continue;
    const to = changetype<usize>(jointAt(joints.count++));
    if (joints.count <= row) memory.copy(to, changetype<usize>(jointAt(row)), strideOf<Joint>());
  }
}

/** Closes up both tables, as a tick, a hash or a snapshot needs. */
export function settleBodies(): void {
  if (!(bodies.goneCount | joints.goneCount)) return;
  if (bodies.goneCount) closeUpBodies();
  closeUpJoints();
  linkJoints();
}
