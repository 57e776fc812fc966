// A plain kick, Δv = h·a, is wrong in two ways for a force that depends on the velocity: one that turns
// it adds speed, and one that brakes hard overshoots and rings. So the kick is linearly implicit, as in
// Rosenbrock's methods: N·Δv = h·a. With h times the Jacobian of a split as −Z + A, Z symmetric,
//
//   N = max(1 + w·Z / 2, Z) − A / 2,   w = min(1, |A| / |Z|)
//
// For a force that turns, that is the trapezoidal rule, and for a magnetic one Boris's rotation, which
// keeps the speed. One that only brakes gets the plain kick, but never past the speed where it would vanish.
import { AY, Batch, JACOBIAN } from '../batch';
import {
  and,
  any,
  choose,
  dot,
  get,
  LANES,
  least,
  less,
  magnitude,
  minus,
  most,
  or,
  over,
  plus,
  put,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { groupAt, Integrator } from '../particles/group';

/** An entry of h times the Jacobian is held within this, so that its square is finite. */
const STIFFEST: f64 = 1e15;

function entryOf(jacobian: usize, entry: usize, i: i32, h: v128): v128 {
  const value = times(get(jacobian + entry * AY, i), h);
  return most(splat(-STIFFEST), least(splat(STIFFEST), value));
}

/** The eigenvalue of N's symmetric part, for one of Z. */
function resistance(z: v128, halfWeight: v128): v128 {
  return most(z, plus(splat(1), times(halfWeight, z)));
}

/** Replaces the accelerations by those whose plain kick is the implicit one. Call after all the forces. */
export function stabilise(batch: Batch): void {
  if (!batch.lags && groupAt(batch.group).integrator === Integrator.explicit) return;
  // Verlet kicks twice, for half of the step.
  const share = splat(batch.lags ? 1 : 0.5);
  const one = splat(1);
  const half = splat(0.5);
  const sums = batch.ax;
  const jacobian = sums + JACOBIAN;
  const drags = batch.steady ? batch.baseDrag : batch.drag;
  for (let i = 0, count = batch.count; i < count; i += LANES) {
    const h = times(get(batch.steps, i), share);
    const xx = inline.always(entryOf(jacobian, 0, i, h));
    const xy = inline.always(entryOf(jacobian, 1, i, h));
    const yx = inline.always(entryOf(jacobian, 2, i, h));
    const yy = inline.always(entryOf(jacobian, 3, i, h));
    // A is (0, turn; −turn, 0). Z is mean + (stretch, shear; shear, −stretch), with eigenvalues mean ± spread.
    const turn = times(half, minus(xy, yx));
    const mean = times(splat(-0.5), plus(xx, yy));
    const stretch = times(half, minus(yy, xx));
    const shear = times(splat(-0.5), plus(xy, yx));
    const spread = root(dot(stretch, shear, stretch, shear));
    const needsIt = or(less(zero(), magnitude(turn)), less(one, plus(mean, spread)));
    if (!any(needsIt)) continue;

    const weight = least(one, over(magnitude(turn), plus(magnitude(mean), spread)));
    const high = resistance(plus(mean, spread), times(half, weight));
    const low = resistance(minus(mean, spread), times(half, weight));
    const slope = and(less(zero(), spread), over(minus(high, low), plus(spread, spread)));
    // The integrator's own drag is implicit already, and joins N.
    const drag = get(drags, i);
    const slowing = times(drag, h);
    const middle = plus(slowing, times(half, plus(high, low)));
    const halfTurn = times(half, turn);
    const determinant = dot(plus(slowing, high), halfTurn, plus(slowing, low), halfTurn);
    const scale = over(plus(one, slowing), determinant);
    const lostX = times(drag, get(batch.vx, i));
    const lostY = times(drag, get(batch.vy, i));
    const netX = times(scale, minus(get(sums, i), lostX));
    const netY = times(scale, minus(get(sums + AY, i), lostY));
    const along = times(slope, stretch);
    const across = times(slope, shear);
    const ax = dot(minus(middle, along), minus(halfTurn, across), netX, netY);
    const ay = minus(times(plus(middle, along), netY), times(plus(halfTurn, across), netX));
    put(sums, i, choose(needsIt, plus(lostX, ax), get(sums, i)));
    put(sums + AY, i, choose(needsIt, plus(lostY, ay), get(sums + AY, i)));
  }
}

/**
 * Colliders take an acceleration for a steady one that does work along the path. A force that turns does
 * none, whichever way a bounce sends the particle, so this takes it out. Call after the last kick.
 */
export function removeTurning(batch: Batch): void {
  const lag = splat(batch.lags ? 0.5 : 0.25);
  const half = splat(0.5);
  const jacobian = batch.ax + JACOBIAN;
  for (let i = 0; i < batch.count; i += LANES) {
    const turn = minus(entryOf(jacobian, 1, i, half), entryOf(jacobian, 2, i, half));
    const ax = get(batch.ax, i);
    const ay = get(batch.ay, i);
    const time = times(get(batch.steps, i), lag);
    put(batch.ax, i, minus(ax, times(turn, minus(get(batch.vy, i), times(ay, time)))));
    put(batch.ay, i, plus(ay, times(turn, minus(get(batch.vx, i), times(ax, time)))));
  }
}
