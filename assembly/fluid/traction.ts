// What passes between a tile and its boundaries in a pass: viscous drag, so that thick fluid does not slip;
// friction, by Coulomb's law on the pressure's impulse; and the sum of all three for what can be moved.

import { xOf, yOf } from '../collide/distance';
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
  magnitude,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  root,
  splat,
  sumOfLanes,
  times,
  unless,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { shift } from '../moves';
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
import { fluid, neighbours, ofFluid, tileAt } from './fluid';
import { FIRST_ROW_DENSITY } from './kernel';
import { kickByImpulse, passDuration, unlessNaN } from './kick';
import { hollowOf, inverseInertiaOf, inverseMassOf, rimOf, sealedAreaOf } from './owner';
import { CAUGHT_RANGE, PROPPING_RANGE, STEP_VISCOSITY, STRIKE_RANGE } from './tolerances';

/**
 * Moves the lanes that are caught between a solid or a body and another boundary a radius along that,
 * away from its centre of mass, and leaves no speed. Returns them. They are inside it, as from a spawn, or are
 * the last of a film, too far apart to push each other out.
 */
function freeCaught(seen: Measure, boundary: Boundary, i: i32, vx: v128, vy: v128): v128 {
  const radius = get(ofFluid(solver.radius), i);
  const range = 2 * (boundary.isPropped ? PROPPING_RANGE : CAUGHT_RANGE);
  const close = and(seen.lanes, less(seen.distance, times(radius, splat(range))));
  if (!any(close)) return close;
  const otherX = minus(get(fluid.wallX, i), seen.slopeX);
  const otherY = minus(get(fluid.wallY, i), seen.slopeY);
  const other = root(dot(otherX, otherY, otherX, otherY));
  const lanes = and(
    close,
    less(dot(otherX, otherY, seen.nx, seen.ny), times(other, splat(-Math.SQRT1_2))),
  );
  if (!any(lanes)) return lanes;
  const x = plus(seen.x, splat(boundary.armX));
  const y = plus(seen.y, splat(boundary.armY));
  // One that is sliding in fast goes on through, or these moves could hold it there with its speed.
  const slide = times(minus(times(vx, otherY), times(vy, otherX)), splat(2 * world.dt));
  const isFast = less(times(radius, other), magnitude(slide));
  const side = and(choose(isFast, slide, minus(times(x, otherY), times(y, otherX))), splat(-0.0));
  const scale = or(over(radius, other), side);
  const moves = and(lanes, less(magnitude(scale), splat(Infinity)));
  // After any other pass, the next would take the move for a squeeze, and throw the fluid.
  if (!fluid.pushes) return moves;
  shift(
    neighbours.first + i,
    and(moves, times(scale, otherY)),
    and(moves, negate(times(scale, otherX))),
  );
  return moves;
}

/** The lanes that are inside a sealed body: the wall beside them faces the middle of its hollows. */
function facesHollow(seen: Measure, boundary: Boundary): v128 {
  const hollow = hollowOf(boundary);
  const x = minus(splat(xOf(hollow)), seen.x);
  const y = minus(splat(yOf(hollow)), seen.y);
  return less(negate(seen.distance), dot(x, y, seen.nx, seen.ny));
}

/**
 * The share of its slip that viscosity takes from each lane in a pass. The first row of particles lies half a
 * spacing from a wall, so Newton's stress, μ · slip / distance, takes 2 ν Δt / spacing² of it.
 */
function gripOf(seen: Measure, i: i32, radius: v128): v128 {
  const diffusion = least(
    splat(fluid.diffusionSteps * STEP_VISCOSITY),
    over(times(get(fluid.viscosity, i), splat(passDuration() / 4)), times(radius, radius)),
  );
  const half = times(diffusion, over(most(zero(), seen.density), splat(FIRST_ROW_DENSITY)));
  // The slip is taken midway through its fall.
  return over(plus(half, half), plus(splat(1), half));
}

/** The mass that a drag meets. All round the rim drag at once, so each may move only its share of the owner. */
function reducedMassOf(seen: Measure, boundary: Boundary, i: i32, radius: v128): v128 {
  const x = plus(seen.x, splat(boundary.armX));
  const y = plus(seen.y, splat(boundary.armY));
  const turning = times(dot(x, y, x, y), splat(inverseInertiaOf(boundary)));
  // Fluid that is squeezed, as it is round something very light, has more particles in that row.
  const crowding = plus(splat(1), most(zero(), get(fluid.excess, i)));
  const sharers = over(times(crowding, splat(rimOf(boundary) / 2)), radius);
  const owner = times(plus(splat(inverseMassOf(boundary)), turning), sharers);
  return over(splat(1), plus(get(ofFluid(solver.inverseMass), i), owner));
}

/** Notes the lanes that may strike a solid or a body before the next pass, at a velocity of (vx, vy) against it. */
function noteStruck(
  seen: Measure,
  boundary: Boundary,
  i: i32,
  vx: v128,
  vy: v128,
  isInRange: bool,
): void {
  const closing = times(dot(vx, vy, seen.nx, seen.ny), splat(fluid.step));
  const isStruck = less(
    plus(seen.distance, least(zero(), closing)),
    times(get(ofFluid(solver.radius), i), splat(STRIKE_RANGE)),
  );
  const isCaught = isInRange && boundary.yielding ? freeCaught(seen, boundary, i, vx, vy) : zero();
  const k = i & (TILE - 1);
  const struck = lanesOf(nearSet(boundary), k) & bitsOf(unless(isCaught, isStruck));
  addLanes(struckSet(boundary), k, struck);
}

function pressOn(boundary: Boundary, first: i32): void {
  const seen = openMeasure();
  const toImpulse = splat(fluid.share / solver.h);
  const hasFriction = isRough(boundary);
  let sumX = zero();
  let sumY = zero();
  let moment = zero();
  let burden = zero();
  let cargo = zero();
  const isSealed = sealedAreaOf(boundary) > 0;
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
    if (boundary.owner !== Owner.collider)
      inline.always(noteStruck(seen, boundary, i, vx, vy, isInRange));
    if (!isInRange) continue;
    const pressure = times(get(fluid.pressure, i), toImpulse);
    let x = and(seen.lanes, times(pressure, seen.slopeX));
    let y = and(seen.lanes, times(pressure, seen.slopeY));
    const downward = dot(x, y, splat(world.gravityX), splat(world.gravityY));
    burden = minus(burden, least(zero(), downward));
    if (isSealed) cargo = minus(cargo, and(facesHollow(seen, boundary), downward));
    if (hasFriction || fluid.diffusionSteps) {
      const radius = get(ofFluid(solver.radius), i);
      const mass = reducedMassOf(seen, boundary, i, radius);
      // The surface runs along the tangent (ny, −nx).
      const lagX = minus(times(splat(boundary.surfaceSpeed), seen.ny), vx);
      const lagY = minus(times(splat(-boundary.surfaceSpeed), seen.nx), vy);
      const grip = least(mass, times(gripOf(seen, i, radius), get(ofFluid(solver.mass), i)));
      const needed = times(minus(times(lagX, seen.ny), times(lagY, seen.nx)), minus(mass, grip));
      const friction =
        boundary.friction < 0 ? get(ofFluid(solver.friction), i) : splat(boundary.friction);
      const along = coulomb(unlessNaN(needed), friction, most(zero(), dot(x, y, seen.nx, seen.ny)));
      const dragX = and(seen.lanes, unlessNaN(dot(lagX, seen.ny, grip, along)));
      const dragY = and(seen.lanes, unlessNaN(dot(lagY, seen.nx, grip, negate(along))));
      kickByImpulse(i, seen.lanes, dragX, dragY);
      x = plus(x, dragX);
      y = plus(y, dragY);
    }
    sumX = minus(sumX, x);
    sumY = minus(sumY, y);
    moment = plus(moment, and(seen.lanes, minus(times(seen.y, x), times(seen.x, y))));
  }
  boundary.impulseX = sumOfLanes(sumX);
  boundary.impulseY = sumOfLanes(sumY);
  boundary.burden = <Real>sumOfLanes(burden);
  boundary.cargo = <Real>sumOfLanes(cargo);
  boundary.moment = sumOfLanes(moment);
}

function isRough(boundary: Boundary): bool {
  return boundary.friction < 0 ? fluid.hasFriction : boundary.friction > 0;
}

/** Call once the tile has been kicked by its pressures. */
export function pressOnBoundaries(tile: i32): void {
  const own = tileAt(tile);
  for (let next = own.firstBoundary; next < own.endBoundary; next += BOUNDARY_BYTES) {
    const boundary = changetype<Boundary>(next);
    if (boundary.owner !== Owner.collider || fluid.diffusionSteps || isRough(boundary))
      pressOn(boundary, tile * TILE);
  }
}
