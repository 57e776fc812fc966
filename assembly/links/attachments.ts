// What attaches a particle to others: links, a pin, a body. A death ends them at once, and leaves only
// rows to close up. When that happens changes no result.

import { bodies, bodyAt, closeUpBodies, countMembers } from '../bodies/body';
import { TILE } from '../constants';
import { read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Group, groupAt, tilesFor } from '../particles/group';
import { closeUpLinks, cutLinksOf, layOutLinks, rebuildLinks } from './table';

/** A bool: whether a body may have lost its last particle. */
const emptied = memory.data(1);

export function layOutAttachments(group: Group): void {
  const slots = tilesFor(group.capacity) * TILE;
  group.pinned = reserve(slots, 1);
  group.gliding = reserve(slots, 1);
  group.pinX = reserve(slots, sizeof<Real>());
  group.pinY = reserve(slots, sizeof<Real>());
  layOutLinks(group);
  if (!(group.links | group.bodies)) return;
  group.member = reserve(slots, 1);
  group.inner = reserve(slots, 1);
  group.body = reserve(slots, 4);
  group.localX = reserve(slots, sizeof<Real>());
  group.localY = reserve(slots, sizeof<Real>());
}

/** Frees a dying particle of a solved group. */
export function detachParticle(group: Group, slot: i32): void {
  write<bool>(group.pinned, slot, false);
  cutLinksOf(group, slot);
  if (!group.member) return;
  // A body that has not been counted yet has a count of 0.
  const row = read<i32>(group.body, slot);
  if (row >= 0 && --bodyAt(row).count <= 0) store<bool>(emptied, true);
  write<bool>(group.member, slot, false);
  write<i32>(group.body, slot, -1);
}

/** Removes the bodies that have no particle left. */
export function settleBodies(): void {
  if (!load<bool>(emptied)) return;
  store<bool>(emptied, false);
  closeUpBodies();
  countMembers();
}

/** Closes up every table, as a tick, a hash or a snapshot needs. */
export function settle(): void {
  closeUpLinks();
  settleBodies();
}

/** Derives all that follows from the state, after a restore. */
export function rebuildAttachments(): void {
  rebuildLinks();
  for (let row = 0; row < bodies.count; row++) bodyAt(row).count = 0;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let slot = 0; group.member && slot < group.capacity; slot++) {
      if (!read<bool>(group.member, slot)) write<i32>(group.body, slot, -1);
    }
  }
}
