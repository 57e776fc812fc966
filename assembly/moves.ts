// The two ways in which contacts and pressure move the solver's particles.
import { at, get, LANES, plus, put, splat, times } from './math/lanes';
import { solver } from './solver-arrays';

/** Moves the particles of the vector at `i`, and leaves their velocity alone. */
export function shift(i: i32, dx: v128, dy: v128): void {
  put(solver.x, i, plus(get(solver.x, i), dx));
  put(solver.y, i, plus(get(solver.y, i), dy));
}

/** Gives `count` particles from `first` on the velocity to make these further moves in the substep. */
export function kickTile(first: i32, count: i32, dx: usize, dy: usize): void {
  const rate = splat(1 / solver.h);
  const x = at<Real>(solver.x, first);
  const y = at<Real>(solver.y, first);
  const vx = at<Real>(solver.vx, first);
  const vy = at<Real>(solver.vy, first);
  let i = 0;
  do {
    const moveX = get(dx, i);
    const moveY = get(dy, i);
    put(vx, i, plus(get(vx, i), times(moveX, rate)));
    put(vy, i, plus(get(vy, i), times(moveY, rate)));
    put(x, i, plus(get(x, i), moveX));
    put(y, i, plus(get(y, i), moveY));
    i += LANES;
  } while (i < count);
}
