// What ties a particle to others: links, a pin, a body. A death or a cut only leaves a note, and
// `settle` closes up the lists before anything reads them. When that happens changes no result.

import { closeUpBodies } from '../bodies/body';
import { HAS_SOLVER, TILE } from '../constants';
import { read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Group, groupAt, tilesFor } from '../particles/group';
import { appendLink, closeUpLinks, layOutLinks } from './link';
import { notes } from './notes';

export function layOutTies(group: Group): void {
  const slots = tilesFor(group.capacity) * TILE;
  group.died = reserve(slots, 1);
  group.pinned = reserve(slots, 1);
  group.gliding = reserve(slots, 1);
  group.pinX = reserve(slots, sizeof<Real>());
  group.pinY = reserve(slots, sizeof<Real>());
  if (!(group.links | group.bodies)) return;
  layOutLinks(group);
  group.member = reserve(slots, 1);
  group.inner = reserve(slots, 1);
  group.body = reserve(slots, 4);
  group.localX = reserve(slots, sizeof<Real>());
  group.localY = reserve(slots, sizeof<Real>());
}

/** Frees a dying particle of a solved group. */
export function untie(group: Group, slot: i32): void {
  write<bool>(group.died, slot, true);
  write<bool>(group.pinned, slot, false);
  notes.unsettled = true;
  if (!group.member) return;
  write<bool>(group.member, slot, false);
  write<i32>(group.body, slot, -1);
}

export function settle(): void {
  if (HAS_SOLVER && notes.unsettled) closeUp();
}

function closeUp(): void {
  for (let g = 0; g < world.groupCount; g++) closeUpLinks(groupAt(g));
  closeUpBodies();
  forgetDeaths();
}

function forgetDeaths(): void {
  notes.unsettled = false;
  for (let g = 0; g < world.groupCount; g++) {
    if (groupAt(g).died) memory.fill(groupAt(g).died, 0, groupAt(g).capacity);
  }
}

/** Derives the views from the state, after a restore. */
export function rebuildTies(): void {
  forgetDeaths();
  notes.planned = false;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (!group.member) continue;
    const count = group.linkCount;
    for (group.linkCount = 0; group.linkCount < count; ) appendLink(group);
    for (let slot = 0; slot < group.capacity; slot++) {
      if (!read<bool>(group.member, slot)) write<i32>(group.body, slot, -1);
    }
  }
}
