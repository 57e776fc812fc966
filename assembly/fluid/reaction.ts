// Solids and bodies take what the fluid gave their boundaries. This runs on one thread, in the order
// of the tiles, so the sums do not depend on how many threads there are.
import { motionOf, pushMotion } from '../bodies/motion';
import { bodyOf, Part } from '../bodies/part';
import { TILE } from '../constants';
import { addCandidate, candidates } from '../coupling/candidates';
import { LANES } from '../math/lanes';
import { tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import { BOUNDARY_BYTES, Boundary, lanesOf, nextVector, Owner, struckSet } from './boundary';
import { addSupport, chooseDrain, clearSupport } from './drain';
import { fluid, neighbours, tileAt } from './fluid';
import { pushParticle, strike } from './impact';
import { HARD_CORE } from './tolerances';

function takeImpulse(boundary: Boundary, _first: i32): void {
  addSupport(boundary);
  const x = boundary.impulseX;
  const y = boundary.impulseY;
  if (boundary.owner === Owner.solid) {
    pushParticle(<i32>boundary.source, x, y, boundary.moment, solver.h);
    return;
  }
  const body = bodyOf(changetype<Part>(boundary.source));
  if (body.asleep) return;
  // Fluid never sleeps, and nor does what it touches.
  body.calm = 0;
  body.isHeld = true;
  pushMotion(motionOf(body), x, y, boundary.moment + boundary.armX * y - boundary.armY * x);
}

/** Pressure holds water off, but a lone drop has none. Its hard core meets a body as a solid would. */
function takeImpacts(boundary: Boundary, first: i32): void {
  chooseDrain(boundary);
  const struck = struckSet(boundary);
  for (let k = nextVector(struck, 0); k < TILE; k = nextVector(struck, k + LANES)) {
    const i = neighbours.first + first + k;
    let lanes = lanesOf(struck, k);
    if (boundary.owner === Owner.body)
      addCandidate(changetype<Part>(boundary.source), i, lanes, HARD_CORE);
    else for (; lanes; lanes &= lanes - 1) strike(i + ctz(lanes), <i32>boundary.source);
  }
}

function forEachMovable(visit: (boundary: Boundary, first: i32) => void): void {
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++) {
    const own = tileAt(tile);
    for (let next = own.firstBoundary; next < own.endBoundary; next += BOUNDARY_BYTES)
      if (changetype<Boundary>(next).owner !== Owner.collider)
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
  candidates.count = candidates.lasting;
  if (!fluid.buoys) return;
  forEachMovable((boundary: Boundary, _first: i32): void => clearSupport(boundary));
  forEachMovable(takeImpulse);
  forEachMovable(takeImpacts);
}
