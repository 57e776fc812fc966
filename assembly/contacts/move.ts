// The two ways in which contacts move particles. Neither is differenced into a velocity later.
import { get, plus, put, splat, times } from '../math/lanes';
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
  put(solver.predictedX, i, plus(get(solver.predictedX, i), dx));
  put(solver.predictedY, i, plus(get(solver.predictedY, i), dy));
}
