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

/** What `rebound` reads and changes, with a contact in each lane. */
@unmanaged
export class Impact {
  /** The velocity away from the wall, and along it. */
  outward: v128;
  slip: v128;
  /** What is left of the step's move from the point of contact, likewise. */
  rise: v128;
  slide: v128;
  /** How far the particle is from the surface there: negative in an overlap, and usually 0. */
  gap: v128;
  /** The acceleration into the wall. */
  press: v128;
  /** The approach that is too slow to bounce, or to be reported. */
  restSpeed: v128;
  restitution: v128;
  friction: v128;
  /** A slide this short is rounding, if the velocity sticks. */
  blur: v128;
  /** The step in seconds, and how long before its end the particle truly had its velocity. */
  step: v128;
  lag: v128;
  /** The speed of approach at the moment of contact, and a mask of those that bounced. */
  speed: v128;
  bounced: v128;
}

/** A bounce is over once the forces would stop its rise within this many ticks. */
export const SETTLING_TICKS: f64 = 1.5;

function clamp(value: v128, limit: v128): v128 {
  return most(negate(limit), least(limit, value));
}

/**
 * The step's line is a chord of a parabola. The bounce is worked out on that parabola, so that its
 * height is e² of the fall at any `dt`, and an elastic one keeps its energy.
 */
export function rebound(impact: Impact): void {
  const outward = impact.outward;
  const rise = impact.rise;
  const press = impact.press;
  const depth = most(zero(), negate(plus(rise, most(zero(), impact.gap))));
  const twice = plus(depth, depth);
  const head = times(press, impact.lag);
  const late = most(zero(), minus(head, outward));
  const speed = and(
    root(most(zero(), minus(times(late, late), times(press, twice)))),
    less(zero(), late),
  );
  const leaving = times(speed, impact.restitution);
  const bounced = less(impact.restSpeed, leaving);
  const since = least(impact.step, over(twice, plus(late, speed)));
  const slowed = minus(leaving, times(press, since));
  const height = times(times(plus(leaving, slowed), since), splat(0.5));
  const newOutward = most(outward, and(most(zero(), plus(slowed, head)), bounced));
  const lift = and(most(zero(), height), bounced);

  const grip = times(impact.friction, minus(newOutward, outward));
  const sticks = and(atMost(magnitude(impact.slip), grip), less(zero(), grip));
  const hold = plus(times(impact.friction, plus(depth, lift)), and(impact.blur, sticks));
  impact.slip = minus(impact.slip, clamp(impact.slip, grip));
  impact.slide = minus(impact.slide, clamp(impact.slide, hold));
  impact.outward = newOutward;
  impact.rise = most(rise, minus(lift, impact.gap));
  impact.speed = speed;
  impact.bounced = bounced;
}
