// Restitution and Coulomb friction, along a contact's normal and its tangent, relative to the wall.
import {
  and,
  atMost,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';

/** What `rebound` leaves, with a contact in each lane. */
export namespace after {
  export let outward = i32x4(0, 0, 0, 0);
  export let slip = i32x4(0, 0, 0, 0);
  export let rise = i32x4(0, 0, 0, 0);
  export let slide = i32x4(0, 0, 0, 0);
  /** The speed of approach at the moment of contact, and a mask of those that bounced. */
  export let speed = i32x4(0, 0, 0, 0);
  export let bounced = i32x4(0, 0, 0, 0);
}

/** A bounce is over once the forces would stop its rise within this many ticks. */
export const SETTLING_TICKS: f64 = 1.5;

function clamp(value: v128, limit: v128): v128 {
  return most(negate(limit), least(limit, value));
}

/**
 * The step's line is a chord of a parabola. The bounce is worked out on that parabola, so that its
 * height is e² of the fall at any `dt`, and an elastic one keeps its energy.
 *
 * @param outward The velocity away from the wall, and `slip` that along it.
 * @param rise What is left of the move from the point of contact, and `slide` likewise.
 * @param gap How far that point is from the surface: negative in an overlap, and usually 0.
 * @param press The acceleration into the wall.
 * @param restSpeed The rebound that is too slow to count.
 * @param blur A slide this short is rounding, if the velocity sticks.
 * @param lag How long before the end of the step the particle truly had its velocity.
 */
export function rebound(
  outward: v128,
  slip: v128,
  rise: v128,
  slide: v128,
  gap: v128,
  press: v128,
  restSpeed: v128,
  restitution: v128,
  friction: v128,
  blur: v128,
  step: v128,
  lag: v128,
): void {
  const depth = most(zero(), negate(plus(rise, most(zero(), gap))));
  const twice = plus(depth, depth);
  const head = times(press, lag);
  const late = most(zero(), minus(head, outward));
  const squared = minus(times(late, late), times(press, twice));
  const speed = and(root(most(zero(), squared)), less(zero(), late));
  const leaving = times(speed, restitution);
  const bounced = less(restSpeed, leaving);
  const since = least(step, over(twice, plus(late, speed)));
  const slowed = minus(leaving, times(press, since));
  const lift = and(most(zero(), times(times(plus(leaving, slowed), since), splat(0.5))), bounced);
  const newOutward = most(outward, and(most(zero(), plus(slowed, head)), bounced));

  const grip = times(friction, minus(newOutward, outward));
  const sticks = and(atMost(magnitude(slip), grip), less(zero(), grip));
  const hold = plus(times(friction, plus(depth, lift)), and(blur, sticks));
  after.slip = minus(slip, clamp(slip, grip));
  after.slide = minus(slide, clamp(slide, hold));
  after.outward = newOutward;
  after.rise = most(rise, minus(lift, gap));
  after.speed = speed;
  after.bounced = bounced;
}
