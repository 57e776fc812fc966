// The third beat, for links: one Gauss-Seidel pass over them in each substep.
//
//   prepare.ts   once a tick: brings the vectors of constraints.ts up to date, by way of graph.ts
//   solve.ts     in each substep: changes velocities only, and `moveLinked` then redoes the move
//   stretch.ts   once a tick: reports the load that sets the next tick's count of substeps
//   creep.ts     keeps a change of that count from adding energy
//   misfit.ts    does the same for a jump, as out of an overlap, and projection.ts undoes the jump's stretch

import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { TILE } from '../constants';
import { EventType, reportParticle, setOtherParticle } from '../events';
import { bitsOf, get, LANES, minus, plus, put, read, splat, times } from '../math/lanes';
import { world } from '../memory/world';
import { groupAt, tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import {
  BATCHES,
  batchEnds,
  chunksFor,
  constraints,
  detailsOf,
  LinkDetails,
  OVERFLOW,
  vectorAt,
  vectorsFor,
} from './constraints';
import { Link, linkAt } from './link';
import { inflateBlob } from './pressure';
import { projectLinks } from './projection';
import { solveChunk } from './solve';
import { cutLink } from './table';

/** Along one axis, sets `to` to where a substep at the tile's velocities takes it from `from`. */
function drift(tile: i32, from: usize, velocities: usize, to: usize): void {
  const h = splat(solver.h);
  const end = min((tile + 1) * TILE, solver.count);
  let i = tile * TILE;
  do {
    put(to, i, plus(get(from, i), times(get(velocities, i), h)));
    i += LANES;
  } while (i < end);
}

/** The reverse, in place. A particle that only its velocity has moved gets back to `from` exactly. */
function rewind(tile: i32, from: usize, velocities: usize, positions: usize): void {
  const h = splat(solver.h);
  for (let i = tile * TILE, end = min(i + TILE, solver.count); i < end; i += LANES) {
    const straight = plus(get(from, i), times(get(velocities, i), h));
    put(positions, i, plus(get(from, i), minus(get(positions, i), straight)));
  }
}

function rewindTile(chunk: i32): void {
  rewind(constraints.firstTile + chunk, solver.fromX, solver.vx, solver.x);
  rewind(constraints.firstTile + chunk, solver.fromY, solver.vy, solver.y);
}

export function solveLinks(): void {
  if (!constraints.vectorCount) return;
  // Contacts bend and shift paths, so the start of the straight one is found from its end.
  if (constraints.startX === solver.x)
    forEachChunk(tilesFor(solver.count) - constraints.firstTile, rewindTile);
  if (constraints.projects) projectLinks();
  forEachChunk(constraints.blobCount, inflateBlob);
  constraints.end = 0;
  for (let batch = 0; constraints.end < constraints.vectorCount && batch < BATCHES; batch++) {
    constraints.first = constraints.end;
    constraints.end = vectorsFor(read<i32>(batchEnds, batch));
    const chunks = chunksFor(constraints.end - constraints.first);
    if (batch < OVERFLOW) forEachChunk(chunks, solveChunk);
    else forEachChunkInOrder(chunks, solveChunk);
  }
}

/** Moves a tile's particles at the velocities that links have left them. Call after each `solveLinks`. */
export function moveLinked(tile: i32): void {
  if (!constraints.vectorCount || tile < constraints.firstTile) return;
  drift(tile, constraints.startX, solver.vx, solver.x);
  drift(tile, constraints.startY, solver.vy, solver.y);
}

/** Call once a tick, after the scatter. */
export function reportTears(): void {
  let torn = false;
  for (let v = 0; v < constraints.vectorCount; v++) {
    if (vectorAt(v).rigid) continue;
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
