// How the fluid's forces reach the solver's velocities.
import { TILE } from '../constants';
import { and, get, LANES, lanesBefore, plus, put, splat, times } from '../math/lanes';
import { kickTile, shift } from '../moves';
import { solver } from '../solver-arrays';
import { endOf, fluid, neighbours, ofFluid } from './fluid';

/** A particle that has just been lost is still on its neighbours' lists, and must not harm them. */
export function unlessNaN(value: v128): v128 {
  return and(value, v128.eq<Real>(value, value));
}

/** Kicks a tile by two arrays of forces, each a mass times its move in a pass. */
export function kickByForces(tile: i32, xs: usize, ys: usize): void {
  const first = tile * TILE;
  const count = endOf(tile) - first;
  const inverseMass = ofFluid(solver.inverseMass);
  const share = splat(fluid.share);
  let k = 0;
  do {
    const give = times(get(inverseMass, first + k), share);
    put(xs, k, unlessNaN(times(get(xs, k), give)));
    put(ys, k, unlessNaN(times(get(ys, k), give)));
    k += LANES;
  } while (k < count);
  // The last vector may end among particles that are not fluid.
  k -= LANES;
  put(xs, k, and(get(xs, k), lanesBefore(k, count)));
  put(ys, k, and(get(ys, k), lanesBefore(k, count)));
  kickTile(neighbours.first + first, count, xs, ys);
}

/** Gives some lanes of the vector at `i` an impulse. */
export function kickByImpulse(i: i32, lanes: v128, x: v128, y: v128): void {
  const k = neighbours.first + i;
  const dx = and(lanes, times(x, get(solver.inverseMass, k)));
  const dy = and(lanes, times(y, get(solver.inverseMass, k)));
  put(solver.vx, k, plus(get(solver.vx, k), dx));
  put(solver.vy, k, plus(get(solver.vy, k), dy));
  shift(k, times(dx, splat(solver.h)), times(dy, splat(solver.h)));
}
