// What passes between a tile and its boundaries in a pass: friction, by Coulomb's law on the pressure's
// impulse, and the sum of both impulses for each boundary that can be moved.
import { TILE } from '../constants';
import { coulomb, mix } from '../material';
import {
  and,
  any,
  dot,
  fromBits,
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
  BOUNDARY_BYTES,
  Boundary,
  lanesOf,
  measure,
  nextVector,
  Owner,
  openMeasure,
} from './boundary';
import { fluid, neighbours, ofFluid, tileAt } from './fluid';
import { unlessNaN } from './kick';
import { HARD_CORE } from './tolerances';

/** Friction is the collider's own if it has any, and otherwise mixed as between solids. */
function frictionAt(boundary: Boundary, i: i32): v128 {
  const own = get(ofFluid(solver.friction), i);
  if (boundary.owner !== Owner.collider) return mix(own, splat(boundary.friction));
  return boundary.friction < 0 ? own : splat(boundary.friction);
}

function pressOn(boundary: Boundary, first: i32): void {
  const seen = openMeasure();
  const toImpulse = splat(fluid.share / solver.h);
  let sumX = zero();
  let sumY = zero();
  let moment = zero();
  let struck = zero();
  for (let k = nextVector(boundary, 0); k < TILE; k = nextVector(boundary, k + LANES)) {
    const i = first + k;
    const isInRange = inline.always(measure(seen, boundary, i));
    const vx = minus(get(ofFluid(solver.vx), i), boundary.velocityX(seen.y));
    const vy = minus(get(ofFluid(solver.vy), i), boundary.velocityY(seen.x));
    const radius = get(ofFluid(solver.radius), i);
    const closing = times(dot(vx, vy, seen.normalX, seen.normalY), splat(fluid.step));
    const isStruck = less(plus(seen.distance, least(zero(), closing)), times(radius, splat(HARD_CORE)));
    struck = v128.or(struck, and(fromBits(lanesOf(boundary, k)), isStruck));
    if (!isInRange) continue;
    const pressure = times(get(fluid.pressure, i), toImpulse);
    let x = and(seen.lanes, times(pressure, seen.slopeX));
    let y = and(seen.lanes, times(pressure, seen.slopeY));
    const friction = and(seen.lanes, frictionAt(boundary, i));
    if (any(friction)) {
      // Along the tangent (ny, −nx).
      const inverseMass = get(ofFluid(solver.inverseMass), i);
      const slip = minus(times(vx, seen.normalY), times(vy, seen.normalX));
      const yielding = plus(inverseMass, over(splat(2 * boundary.yielding), radius));
      const needed = over(minus(splat(boundary.surfaceSpeed), slip), yielding);
      const normal = most(zero(), dot(x, y, seen.normalX, seen.normalY));
      const along = coulomb(unlessNaN(needed), friction, normal);
      const alongX = and(seen.lanes, times(along, seen.normalY));
      const alongY = and(seen.lanes, times(along, seen.normalX));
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
  boundary.isStruck = any(struck);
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
