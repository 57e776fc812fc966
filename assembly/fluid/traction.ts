// What passes between a tile and its boundaries in a pass: friction, by Coulomb's law on the pressure's
// impulse, and the sum of both impulses for each boundary that can be moved.
import { TILE } from '../constants';
import { coulomb } from '../material';
import {
  and,
  any,
  bitsOf,
  choose,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  splat,
  sumOfLanes,
  times,
  zero,
} from '../math/lanes';
import { gravityStrength, world } from '../memory/world';
import { solver } from '../solver-arrays';
import {
  addLanes,
  BOUNDARY_BYTES,
  Boundary,
  clearLanes,
  lanesOf,
  Measure,
  measure,
  nearSet,
  nextVector,
  Owner,
  openMeasure,
  struckSet,
} from './boundary';
import { fluid, ofFluid, tileAt } from './fluid';
import { kickByImpulse, unlessNaN } from './kick';
import { DRAIN_CAMBER, DRAIN_GRIP, FILM_SHARE, STRIKE_RANGE } from './tolerances';

/** The impulse along the tangent of a boundary that drains. Fluid that is not under it has that of `friction`. */
function drawOutward(
  seen: Measure,
  boundary: Boundary,
  slip: v128,
  normal: v128,
  friction: v128,
): v128 {
  const downX = splat(world.gravityX / gravityStrength());
  const downY = splat(world.gravityY / gravityStrength());
  const x = plus(seen.x, splat(boundary.armX));
  const y = plus(seen.y, splat(boundary.armY));
  // The way out is uphill or, under a level face, away from the owner's centre.
  const uphill = minus(times(seen.nx, downY), times(seen.ny, downX));
  const outward = minus(times(x, downY), times(y, downX));
  const side = and(
    plus(uphill, times(outward, splat(DRAIN_CAMBER / boundary.spacing))),
    splat(-0.0),
  );
  const under = dot(seen.nx, seen.ny, downX, downY);
  const lack = minus(under, over(v128.xor(slip, side), splat(boundary.drain)));
  const drawn = times(times(normal, splat(DRAIN_GRIP)), least(under, most(zero(), lack)));
  return choose(less(zero(), under), v128.xor(drawn, side), friction);
}

/** The lanes that lie on top of a boundary, or squarely under it with another boundary under them. */
function sunkLanes(seen: Measure, i: i32): v128 {
  const gravityX = splat(world.gravityX);
  const gravityY = splat(world.gravityY);
  const under = dot(seen.nx, seen.ny, gravityX, gravityY);
  const half = splat(gravityStrength() / 2);
  const otherX = minus(get(fluid.wallX, i), seen.slopeX);
  const isPropped = less(
    dot(otherX, minus(get(fluid.wallY, i), seen.slopeY), gravityX, gravityY),
    times(dot(seen.slopeX, seen.slopeY, gravityX, gravityY), splat(-FILM_SHARE)),
  );
  return and(seen.lanes, or(less(under, negate(half)), and(less(half, under), isPropped)));
}

function pressOn(boundary: Boundary, first: i32): void {
  const seen = openMeasure();
  const toImpulse = splat(fluid.share / solver.h);
  let sumX = zero();
  let sumY = zero();
  let moment = zero();
  let sunk = zero();
  clearLanes(struckSet(boundary));
  for (
    let k = nextVector(nearSet(boundary), 0);
    k < TILE;
    k = nextVector(nearSet(boundary), k + LANES)
  ) {
    const i = first + k;
    const isInRange = inline.always(measure(seen, boundary, i));
    const vx = minus(get(ofFluid(solver.vx), i), boundary.velocityX(seen.y));
    const vy = minus(get(ofFluid(solver.vy), i), boundary.velocityY(seen.x));
    const radius = get(ofFluid(solver.radius), i);
    const closing = times(dot(vx, vy, seen.nx, seen.ny), splat(fluid.step));
    const isStruck = less(
      plus(seen.distance, least(zero(), closing)),
      times(radius, splat(STRIKE_RANGE)),
    );
    addLanes(struckSet(boundary), k, lanesOf(nearSet(boundary), k) & bitsOf(isStruck));
    if (!isInRange) continue;
    sunk = or(sunk, inline.always(sunkLanes(seen, i)));
    const pressure = times(get(fluid.pressure, i), toImpulse);
    let x = and(seen.lanes, times(pressure, seen.slopeX));
    let y = and(seen.lanes, times(pressure, seen.slopeY));
    const friction = and(
      seen.lanes,
      boundary.friction < 0 ? get(ofFluid(solver.friction), i) : splat(boundary.friction),
    );
    if (any(friction) || boundary.drain) {
      // Along the tangent (ny, −nx).
      const inverseMass = get(ofFluid(solver.inverseMass), i);
      const slip = minus(times(vx, seen.ny), times(vy, seen.nx));
      const yielding = plus(inverseMass, over(splat(2 * boundary.yielding), radius));
      const needed = over(minus(splat(boundary.surfaceSpeed), slip), yielding);
      const normal = most(zero(), dot(x, y, seen.nx, seen.ny));
      let along = coulomb(unlessNaN(needed), friction, normal);
      if (boundary.drain) along = drawOutward(seen, boundary, slip, normal, along);
      const alongX = and(seen.lanes, times(along, seen.ny));
      const alongY = and(seen.lanes, times(along, seen.nx));
      kickByImpulse(i, seen.lanes, alongX, negate(alongY));
      x = plus(x, alongX);
      y = minus(y, alongY);
    }
    sumX = minus(sumX, x);
    sumY = minus(sumY, y);
    moment = plus(moment, and(seen.lanes, minus(times(seen.y, x), times(seen.x, y))));
  }
  boundary.impulseX = sumOfLanes(sumX);
  boundary.impulseY = sumOfLanes(sumY);
  boundary.isSunk = any(sunk);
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
