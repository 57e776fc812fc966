// Semi-implicit Euler for a steady batch. It gives the bits of euler.ts, an axis and a block at a time.
import { Batch, loseNonFinite, taint } from '../batch';
import { TILE_BYTES } from '../constants';
import { BLOCK, loadVector, storeVector } from '../math/blocks';
import { any, flushTiny, plus, splat, times, zero } from '../math/lanes';
import { keptBy, kicked } from './euler';

/** Steps one vector of a block along one axis, and returns its positions. */
function stepVector(
  position: usize,
  velocity: usize,
  from: usize,
  acceleration: usize,
  vector: i32,
  dt: v128,
  keep: v128,
): v128 {
  const old = inline.always(loadVector(position, vector));
  const kick = times(inline.always(loadVector(acceleration, vector)), dt);
  const speed = flushTiny(kicked(inline.always(loadVector(velocity, vector)), kick, keep));
  const moved = plus(old, times(speed, dt));
  inline.always(storeVector(from, vector, old));
  inline.always(storeVector(velocity, vector, speed));
  inline.always(storeVector(position, vector, moved));
  return moved;
}

/** Returns a sum that is finite if every position is. */
function stepAxis(x: usize, v: usize, from: usize, a: usize, dt: v128, keep: v128): v128 {
  const end = x + TILE_BYTES;
  let sum = zero();
  do {
    const first = inline.always(stepVector(x, v, from, a, 0, dt, keep));
    const second = inline.always(stepVector(x, v, from, a, 1, dt, keep));
    const third = inline.always(stepVector(x, v, from, a, 2, dt, keep));
    const fourth = inline.always(stepVector(x, v, from, a, 3, dt, keep));
    sum = plus(sum, plus(plus(first, second), plus(third, fourth)));
    x += BLOCK;
    v += BLOCK;
    from += BLOCK;
    a += BLOCK;
  } while (x < end);
  return sum;
}

export function integrateSteady(batch: Batch): void {
  const dt = splat(batch.step);
  const keep = keptBy(splat(batch.uniformDrag), dt);
  const xs = stepAxis(batch.x, batch.vx, batch.fromX, batch.ax, dt, keep);
  const ys = stepAxis(batch.y, batch.vy, batch.fromY, batch.ay, dt, keep);
  if (any(taint(plus(xs, ys)))) loseNonFinite(batch);
}
