// The third beat, for links: one pass of XPBD in each substep.

import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { TILE } from '../constants';
import { EventType, reportParticle, setOtherParticle } from '../events';
import { at, bitsOf, plus, read, splat, times, zero } from '../math/lanes';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { Link, linkAt } from './link';
import {
  BATCHES,
  batchEnds,
  CROWDED,
  chunksFor,
  detailsOf,
  LinkDetails,
  plan,
  vectorAt,
  vectorsFor,
} from './plan';
import { inflateBlob } from './pressure';
import { pullChunk } from './pull';
import { cutLink } from './table';

export function solveLinks(): void {
  if (!plan.vectorCount) return;
  forEachChunk(plan.blobCount, inflateBlob);
  plan.end = 0;
  for (let batch = 0; plan.end < plan.vectorCount && batch < BATCHES; batch++) {
    plan.first = plan.end;
    plan.end = vectorsFor(read<i32>(batchEnds, batch));
    if (batch < CROWDED) forEachChunk(chunksFor(plan.end - plan.first), pullChunk);
    else forEachChunkInOrder(chunksFor(plan.end - plan.first), pullChunk);
  }
}

function applyAxis(moves: usize, positions: usize, velocities: usize, tile: i32): void {
  const rate = splat(1 / solver.h);
  const none = zero();
  const end = at<Real>(0, min((tile + 1) * TILE, solver.count));
  let offset = at<Real>(0, tile * TILE);
  do {
    const move = v128.load(moves + offset);
    v128.store(moves + offset, none);
    v128.store(positions + offset, plus(v128.load(positions + offset), move));
    v128.store(velocities + offset, plus(v128.load(velocities + offset), times(move, rate)));
    offset += 16;
  } while (offset < end);
}

/** Gives a tile's particles the moves that links have summed for them. */
export function applyLinkMoves(tile: i32): void {
  if (!plan.vectorCount) return;
  applyAxis(plan.moveX, solver.x, solver.vx, tile);
  applyAxis(plan.moveY, solver.y, solver.vy, tile);
}

/** Call once a tick, after the scatter. */
export function reportTears(): void {
  let torn = false;
  for (let v = 0; v < plan.vectorCount; v++) {
    if (!vectorAt(v).limited) continue;
    const details = detailsOf(vectorAt(v));
    const addresses = changetype<usize>(details) + offsetof<LinkDetails>('link');
    for (let bits = bitsOf(details.torn); bits; bits &= bits - 1, torn = true) {
      read<Link>(addresses, ctz(bits)).torn = true;
    }
  }
  if (!torn) return;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let row = 0; row < group.linkCount; row++) {
      const link = linkAt(group, row);
      if (!link.torn) continue;
      const event = reportParticle(EventType.tear, group, link.a);
      setOtherParticle(event, groupAt(link.group), link.b);
      event.source = link.id;
      cutLink(group, row);
    }
  }
}
