// The third beat, for links: one pass of XPBD in each substep.
import { Batch } from '../batch';
import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { EventType, reportParticle, setOtherParticle } from '../events';
import { at, plus, read, splat, times, zero } from '../math/lanes';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { solver } from '../solver/solver';
import { linkAt } from './link';
import { BATCHES, batchEnds, CROWDED, chunksFor, plan, vectorsFor } from './plan';
import { inflateBlob } from './pressure';
import { pullChunk } from './pull';
import { unsettle } from './ties';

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

function applyAxis(moves: usize, positions: usize, velocities: usize, count: i32): void {
  const rate = splat(1 / solver.h);
  const none = zero();
  const end = at<Real>(0, count);
  let offset: usize = 0;
  do {
    const move = v128.load(moves + offset);
    v128.store(moves + offset, none);
    v128.store(positions + offset, plus(v128.load(positions + offset), move));
    v128.store(velocities + offset, plus(v128.load(velocities + offset), times(move, rate)));
    offset += 16;
  } while (offset < end);
}

/** Gives a tile's particles the moves that links have summed for them. */
export function applyLinkMoves(batch: Batch, first: i32): void {
  if (!plan.vectorCount) return;
  applyAxis(at<Real>(plan.moveX, first), batch.x, batch.vx, batch.count);
  applyAxis(at<Real>(plan.moveY, first), batch.y, batch.vy, batch.count);
}

/** Call once a tick, after the scatter. */
export function reportTears(): void {
  if (!plan.torn) return;
  plan.torn = false;
  unsettle();
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let row = 0; row < group.linkCount; row++) {
      const link = linkAt(group, row);
      if (!link.cut) continue;
      const event = reportParticle(EventType.tear, group, link.a);
      setOtherParticle(event, groupAt(link.group), link.b);
      event.source = link.id;
    }
  }
}
