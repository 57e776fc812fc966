// What passes between a tile and its boundaries in a pass: friction, by Coulomb's law on the pressure's
// impulse, and the sum of both impulses for each boundary that can be moved.
import { TILE } from '../constants';
import { coulomb } from '../material';
import {
  and,
  any,
  dot,
  bitsOf,
  get,
  LANES,
  least,
  less,
  negate,
  minus,
  most,
  over,
  plus,
  splat,
  sumOfLanes,
  times,
  zero,
} from '../math/lanes';
import { kick } from '../moves';
import { solver } from '../solver-arrays';
import {
  BOUNDARY_BYTES, nearSet, struckSet, addLanes, clearLanes,
  Boundary,
  lanesOf,
  measure,
  nextVector,
  Owner,
  openMeasure,
} from './boundary';
import { fluid, neighbours, ofFluid, tileAt } from './fluid';
import { unlessNaN } from './kick';
import { STRIKE_RANGE } from './tolerances';

function pressOn(boundary: Boundary, first: i32): void {
  const seen = openMeasure();
  const toImpulse = splat(fluid.share / solver.h);
  let sumX = zero();
  let sumY = zero();
  let moment = zero();
  clearLanes(struckSet(boundary));
  for (let k = nextVector(nearSet(boundary), 0); k < TILE; k = nextVector(nearSet(boundary), k + LANES)) {
    const i = first + k;
    const isInRange = inline.always(measure(seen, boundary, i));
    const vx = minus(get(ofFluid(solver.vx), i), boundary.velocityX(seen.y));
    const vy = minus(get(ofFluid(solver.vy), i), boundary.velocityY(seen.x));
    const radius = get(ofFluid(solver.radius), i);
    const closing = times(dot(vx, vy, seen.nx, seen.ny), splat(fluid.step));
    const isStruck = less(plus(seen.distance, least(zero(), closing)), times(radius, splat(STRIKE_RANGE)));
    addLanes(struckSet(boundary), k, lanesOf(nearSet(boundary), k) & bitsOf(isStruck));
    if (!isInRange) continue;
    const pressure = times(get(fluid.pressure, i), toImpulse);
    let x = and(seen.lanes, times(pressure, seen.slopeX));
    let y = and(seen.lanes, times(pressure, seen.slopeY));
    const friction = and(seen.lanes, boundary.friction < 0 ? get(ofFluid(solver.friction), i) : splat(boundary.friction));
    if (any(friction)) {
      // Along the tangent (ny, −nx).
      const inverseMass = get(ofFluid(solver.inverseMass), i);
      const slip = minus(times(vx, seen.ny), times(vy, seen.nx));
      const yielding = plus(inverseMass, over(splat(2 * boundary.yielding), radius));
      const needed = over(minus(splat(boundary.surfaceSpeed), slip), yielding);
      const normal = most(zero(), dot(x, y, seen.nx, seen.ny));
      const along = coulomb(unlessNaN(needed), friction, normal);
      const alongX = and(seen.lanes, times(along, seen.ny));
      const alongY = and(seen.lanes, times(along, seen.nx));
      const give = and(seen.lanes, times(inverseMass, splat(solver.h)));
      kick(neighbours.first + i, times(alongX, give), times(alongY, negate(give)), splat(1 / solver.h));
      x = plus(x, alongX);
      y = minus(y, alongY);
    }
    sumX = minus(sumX, x);
    sumY = minus(sumY, y);
    moment = plus(moment, and(seen.lanes, minus(times(seen.y, x), times(seen.x, y))));
  }
  boundary.impulseX = sumOfLanes(sumX);
  boundary.impulseY = sumOfLanes(sumY);
  boundary.moment = sumOfLanes(moment);
}

/** Call once the tile has been kicked by its pressures. */
export function pressOnBoundaries(tile: i32): void {
  const own = tileAt(tile);
  for (let next = own.firstBoundary; next < own.endBoundary; next += BOUNDARY_BYTES) {
    const boundary = changetype<Boundary>(next);
    const isSmooth = boundary.friction < 0 ? !fluid.hasFriction : !boundary.friction;
    if (boundary.owner !== Owner.collider || !isSmooth) pressOn(boundary, tile * TILE);
  }
}
