// Solids and bodies take what the fluid gave their boundaries. This runs on one thread, in the order
// of the tiles, so the sums do not depend on how many threads there are.
import { TILE } from '../constants';
import { LANES } from '../math/lanes';
import { tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import { BOUNDARY_BYTES, Boundary, lanesOf, nextVector, Owner } from './boundary';
import { fluid, neighbours, tileAt } from './fluid';
import { pushParticle, strike } from './impact';

function takeImpulse(boundary: Boundary, first: i32): void {
  if (boundary.owner !== Owner.solid) return;
  const j = <i32>boundary.source;
  pushParticle(j, boundary.impulseX, boundary.impulseY, boundary.moment, solver.h);
}

function takeImpacts(boundary: Boundary, first: i32): void {
  if (boundary.owner !== Owner.solid || !boundary.isStruck) return;
  for (let k = nextVector(boundary, 0); k < TILE; k = nextVector(boundary, k + LANES)) {
    for (let lanes = lanesOf(boundary, k); lanes; lanes &= lanes - 1)
      strike(neighbours.first + first + k + ctz(lanes), <i32>boundary.source);
  }
}

function forEachBoundary(visit: (boundary: Boundary, first: i32) => void): void {
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++) {
    const own = tileAt(tile);
    for (let next = own.firstBoundary; next < own.endBoundary; next += BOUNDARY_BYTES)
      visit(changetype<Boundary>(next), tile * TILE);
  }
}

/** Whether the fluid is near any solid or body. */
export function isAnyMovable(): bool {
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++) {
    // Those come after a tile's colliders.
    const own = tileAt(tile);
    const last = changetype<Boundary>(own.endBoundary - BOUNDARY_BYTES);
    if (own.endBoundary > own.firstBoundary && last.owner !== Owner.collider) return true;
  }
  return false;
}

export function react(): void {
  if (!fluid.buoys) return;
  forEachBoundary(takeImpulse);
  forEachBoundary(takeImpacts);
}
