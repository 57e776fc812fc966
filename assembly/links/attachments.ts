// What attaches a particle to others: links, a pin, a body. A death ends them at once, and leaves only
// rows to close up. When that happens changes no result.

import { Body, bodies } from '../bodies/body';
import { forEachRider, loseRider, releaseRider, settleBodies } from '../bodies/removal';
import { HAS_SOLVER, TILE } from '../constants';
import { read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Group, groupAt, tilesFor } from '../particles/group';
import { renewLinks } from './misfit';
import { closeUpLinks, cutLinksOf, layOutLinks, rebuildLinks } from './table';

export function layOutAttachments(group: Group): void {
  const slots = tilesFor(group.capacity) * TILE;
  group.pinned = reserve(slots, 1);
  group.hasTarget = reserve(slots, 1);
  group.pinX = reserve(slots, sizeof<Real>());
  group.pinY = reserve(slots, sizeof<Real>());
  layOutLinks(group);
  if (!(group.links | group.bodies)) return;
  group.member = reserve(slots, 1);
  group.attached = reserve(slots, 1);
  group.body = reserve(slots, 4);
  group.localX = reserve(slots, sizeof<Real>());
  group.localY = reserve(slots, sizeof<Real>());
}

/** Frees a dying particle of a solved group. */
export function detachParticle(group: Group, slot: i32): void {
  write<bool>(group.pinned, slot, false);
  cutLinksOf(group, slot);
  if (!(HAS_SOLVER && group.member)) return;
  if (read<i32>(group.body, slot) >= 0) loseRider(group, slot);
  releaseRider(group, slot);
}

function renewIfFreed(body: Body, group: Group, slot: i32): void {
  if (body.gone) renewLinks(group, slot);
}

/** Closes up the tables of the bodies, which frees the riders of those that have gone. */
export function settleRiders(): void {
  if (!HAS_SOLVER) return;
  if (bodies.goneCount) forEachRider(renewIfFreed);
  settleBodies();
}

/** Closes up every table, as a tick, a hash or a snapshot needs. */
export function settle(): void {
  closeUpLinks();
  settleRiders();
}

/** Derives all that follows from the state, after a restore. */
export function rebuildAttachments(): void {
  rebuildLinks();
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let slot = 0; group.member && slot < group.capacity; slot++) {
      if (!read<bool>(group.member, slot)) write<i32>(group.body, slot, -1);
    }
  }
}
