// The two ways in which contacts move particles.
import { at, get, plus, put, splat, times } from '../math/lanes';
import { solver } from '../solver/solver';

/** Gives particles of the vector at `i` the velocity to move this much more in the substep. */
export function kick(i: i32, dx: v128, dy: v128): void {
  const rate = splat(1 / solver.h);
  put(solver.vx, i, plus(get(solver.vx, i), times(dx, rate)));
  put(solver.vy, i, plus(get(solver.vy, i), times(dy, rate)));
}

/** Moves them, and leaves their velocity alone. */
export function shift(i: i32, dx: v128, dy: v128): void {
  put(solver.x, i, plus(get(solver.x, i), dx));
  put(solver.y, i, plus(get(solver.y, i), dy));
}

/** Adds `scale` times each of `count` values to those of an array. */
function addScaled(to: usize, from: usize, count: i32, scale: f64): void {
  const factor = splat(scale);
  const end = at<Real>(from, count);
  do {
    v128.store(to, plus(v128.load(to), times(v128.load(from), factor)));
    to += 16;
    from += 16;
  } while (from < end);
}

/** Kicks and shifts `count` particles from `first` on, by the moves in two arrays. */
export function kickTile(first: i32, count: i32, dx: usize, dy: usize): void {
  addScaled(at<Real>(solver.vx, first), dx, count, 1 / solver.h);
  addScaled(at<Real>(solver.vy, first), dy, count, 1 / solver.h);
  addScaled(at<Real>(solver.x, first), dx, count, 1);
  addScaled(at<Real>(solver.y, first), dy, count, 1);
}
