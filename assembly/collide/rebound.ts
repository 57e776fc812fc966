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
  or,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';

/** What `bounce` and then `rub` leave, with a contact in each lane. */
export namespace after {
  export let outward = i32x4(0, 0, 0, 0);
  export let rise = i32x4(0, 0, 0, 0);
  /** The speed of approach at the moment of contact, and a mask of those that bounced. */
  export let speed = i32x4(0, 0, 0, 0);
  export let bounced = i32x4(0, 0, 0, 0);
  /** How much the wall has changed the move, not counting the way out of an overlap. */
  export let shove = i32x4(0, 0, 0, 0);
  /** What friction takes from the velocity along the wall, and from the move. */
  export let braking = i32x4(0, 0, 0, 0);
  export let shortfall = i32x4(0, 0, 0, 0);
}

/** A bounce is over once the forces would stop its rise within this many ticks. */
export const SETTLING_TICKS: f64 = 1.5;

/**
 * The step's line is a chord of a parabola. The bounce is worked out on that parabola, so that its
 * height is e² of the fall at any `dt`, and an elastic one keeps its energy.
 *
 * @param outward The velocity away from the wall.
 * @param rise What is left of the move, from the point of contact.
 * @param overlap How far that point is into the wall, which is usually 0.
 * @param press The acceleration into the wall.
 * @param restSpeed The rebound that is too slow to count.
 * @param lag How long before the end of the step the particle truly had its velocity.
 */
export function bounce(
  outward: v128,
  rise: v128,
  overlap: v128,
  press: v128,
  restSpeed: v128,
  restitution: v128,
  step: v128,
  lag: v128,
): void {
  const depth = most(minus(zero(), rise), zero());
  const twice = plus(depth, depth);
  const head = times(press, lag);
  const late = most(minus(head, outward), zero());
  const squared = minus(times(late, late), times(press, twice));
  const speed = and(root(most(squared, zero())), less(zero(), late));
  const leaving = times(speed, restitution);
  const bounced = less(restSpeed, leaving);
  const since = least(step, over(twice, plus(late, speed)));
  const slowed = minus(leaving, times(press, since));
  const lift = and(most(zero(), times(times(plus(leaving, slowed), since), splat(0.5))), bounced);
  after.outward = most(outward, and(most(zero(), plus(slowed, head)), bounced));
  after.rise = most(rise, plus(lift, overlap));
  after.shove = plus(depth, lift);
  after.speed = speed;
  after.bounced = bounced;
}

/**
 * Friction for the last `bounce`, on the velocity and on what is left of the move along the wall.
 * If the velocity sticks, a move as short as `blur` is taken for rounding.
 */
export function rub(outward: v128, slip: v128, slide: v128, friction: v128, blur: v128): void {
  const grip = times(friction, minus(after.outward, outward));
  const sticks = and(atMost(magnitude(slip), grip), less(zero(), grip));
  const hold = plus(times(friction, after.shove), and(blur, sticks));
  after.braking = most(negate(grip), least(grip, slip));
  after.shortfall = most(negate(hold), least(hold, slide));
}

/** Whether a path hits a flat surface, by the rule of `meet`. `urge` is outward, like `endGap`. */
export function hitsFlat(gap: v128, endGap: v128, urge: v128, tolerance: v128): v128 {
  const limit = minus(zero(), tolerance);
  return or(less(endGap, limit), and(atMost(gap, tolerance), less(urge, limit)));
}

/** The overlap to undo. One that rounding may have made is left, so that rest keeps its very bits. */
export function overlapOf(gap: v128, tolerance: v128): v128 {
  const overlap = minus(zero(), gap);
  return and(overlap, less(tolerance, plus(overlap, overlap)));
}
