// What a surface of infinite mass does to a particle, along the contact's normal and its tangent
// and relative to the surface. Each lane holds one contact, and the laws are those of material.ts.
import { coulomb, rebound, resistRolling, within } from '../material';
import {
  and,
  any,
  atMost,
  choose,
  least,
  less,
  magnitude,
  minus,
  most,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';

@unmanaged
export class Impulse {
  // From `solveNormal`.
  /** The new velocity away from the surface, and the new rest of the move. */
  normalSpeed: v128;
  normalMove: v128;
  /** How much each has changed. The second leaves out the way out of an overlap. */
  addedSpeed: v128;
  addedMove: v128;
  /** A mask of those that bounced. */
  bounced: v128;
  // From `solveFriction` and `solveRolling`.
  /** What friction takes from the velocity along the tangent, and from the move. */
  lostSpeed: v128;
  lostMove: v128;
  /** What a disc loses of its spin times its radius. */
  lostRimSpeed: v128;
}

const impulses = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutImpulse(): void {
  reservePerThread(impulses, offsetof<Impulse>());
}

export function openImpulse(): Impulse {
  return ofThisThread<Impulse>(impulses);
}

/** The speed into the surface as the step ends, had there been no surface. */
function finalApproach(normalSpeed: v128, press: v128, lag: v128): v128 {
  return most(minus(times(press, lag), normalSpeed), zero());
}

/** The speed of approach at the moment of contact, from v² = u² + 2as. See `solveNormal`. */
export function approachOf(normalSpeed: v128, normalMove: v128, press: v128, lag: v128): v128 {
  const depth = most(minus(zero(), normalMove), zero());
  const late = inline.always(finalApproach(normalSpeed, press, lag));
  const squared = minus(times(late, late), times(press, plus(depth, depth)));
  return and(root(most(squared, zero())), less(zero(), late));
}

/**
 * The step's line is a chord of a parabola. The bounce is worked out on that parabola, so that its
 * height is e² of the fall at any `dt`, and an elastic one keeps its energy.
 *
 * @param normalSpeed The velocity away from the surface.
 * @param normalMove What is left of the move, from the point of contact.
 * @param overlap How far that point is into the surface, which is usually 0.
 * @param press The acceleration into the surface.
 * @param restSpeed The rebound that is too slow to count.
 * @param lag How long before the end of the step the particle truly had its velocity.
 */
export function solveNormal(
  impulse: Impulse,
  normalSpeed: v128,
  normalMove: v128,
  overlap: v128,
  press: v128,
  restSpeed: v128,
  restitution: v128,
  step: v128,
  lag: v128,
): void {
  const depth = most(minus(zero(), normalMove), zero());
  let bounced = zero();
  let lift = zero();
  let speed = most(normalSpeed, zero());
  if (any(restitution)) {
    const approach = inline.always(approachOf(normalSpeed, normalMove, press, lag));
    const leaving = inline.always(rebound(approach, restitution, restSpeed));
    bounced = less(zero(), leaving);
    const late = inline.always(finalApproach(normalSpeed, press, lag));
    const flightTime = least(step, over(plus(depth, depth), plus(late, approach)));
    const slowed = minus(leaving, times(press, flightTime));
    const height = times(times(plus(leaving, slowed), flightTime), splat(0.5));
    lift = and(most(zero(), height), bounced);
    speed = most(normalSpeed, and(most(zero(), plus(slowed, times(press, lag))), bounced));
  }
  impulse.normalSpeed = speed;
  impulse.normalMove = most(normalMove, plus(lift, overlap));
  impulse.addedSpeed = minus(speed, normalSpeed);
  impulse.addedMove = plus(depth, lift);
  impulse.bounced = bounced;
}

/**
 * Friction on a particle that does not roll, after `solveNormal`. `slip` is its velocity along the
 * surface and `slide` the rest of its move. If the velocity sticks, so does a move as short as `rounding`.
 */
export function solveFriction(
  impulse: Impulse,
  slip: v128,
  slide: v128,
  friction: v128,
  rounding: v128,
): void {
  const load = impulse.addedSpeed;
  const grip = times(friction, load);
  const sticks = and(atMost(magnitude(slip), grip), less(zero(), grip));
  impulse.lostSpeed = inline.always(coulomb(slip, friction, load));
  impulse.lostMove = within(slide, plus(times(friction, impulse.addedMove), and(rounding, sticks)));
}

/**
 * Replaces the result of `solveFriction` in the lanes where `rolling`, which is m · r² / I, is not 0.
 * The point of contact slips at `slip` + `rimSpeed`. An impulse J for each unit of mass takes J from
 * the one and `rolling` · J from the other, and rolling resistance acts on the rim alone.
 *
 * @param rimSpeed The disc's spin, less the surface's, times its radius.
 * @param timeLeft The seconds that `slide` takes.
 */
export function solveRolling(
  impulse: Impulse,
  slip: v128,
  slide: v128,
  rimSpeed: v128,
  rolling: v128,
  friction: v128,
  resistance: v128,
  timeLeft: v128,
  rounding: v128,
): void {
  const load = impulse.addedSpeed;
  const rolls = less(zero(), rolling);
  const momentum = over(rimSpeed, rolling);
  // The torque that would bring the disc to rest, then the friction for that, then the torque again.
  const guess = resistRolling(minus(momentum, coulomb(slip, friction, load)), resistance, load);
  const slipping = minus(plus(slip, rimSpeed), times(rolling, guess));
  const lost = coulomb(over(slipping, plus(splat(1), rolling)), friction, load);
  const torque = resistRolling(minus(momentum, lost), resistance, load);
  // The move keeps pace with the new velocity, so a disc at rest does not creep.
  const excess = minus(slide, times(minus(slip, lost), timeLeft));
  const grip = times(friction, impulse.addedMove);
  const lostMove = within(excess, plus(grip, and(rounding, less(zero(), times(friction, load)))));
  impulse.lostSpeed = choose(rolls, lost, impulse.lostSpeed);
  impulse.lostMove = choose(rolls, lostMove, impulse.lostMove);
  impulse.lostRimSpeed = and(rolls, times(rolling, plus(lost, torque)));
}
