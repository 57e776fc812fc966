// Semi-implicit Euler for a steady batch. It gives the bits of euler.ts, an axis and a block at a time.
import { Batch, loseNonFinite, taint } from '../batch';
import { TILE, TILE_BYTES } from '../constants';
import { BLOCK, loadVector, storeVector } from '../math/blocks';
import { and, any, flushTiny, LANES, liveLanes, plus, splat, times, zero } from '../math/lanes';
import { keptBy, kicked } from './euler';

/** Steps one vector of a block along one axis, and returns its positions. */
function stepVector(position: usize, velocity: usize, from: usize, acceleration: usize, live: v128, vector: i32, dt: v128, keep: v128): v128 {
  const old = inline.always(loadVector(position, vector));
  const kick = times(inline.always(loadVector(acceleration, vector)), dt);
  const free = flushTiny(kicked(inline.always(loadVector(velocity, vector)), kick, keep));
  const speed = and(free, live);
  const moved = plus(old, times(speed, dt));
  inline.always(storeVector(from, vector, old));
  inline.always(storeVector(velocity, vector, speed));
  inline.always(storeVector(position, vector, moved));
  return moved;
}

/** Returns a sum that is finite if every position is. `isFull` is a constant wherever this is inlined. */
function stepAxis(batch: Batch, x: usize, v: usize, from: usize, a: usize, isFull: bool): v128 {
  const all = i32x4.splat(-1);
  const dt = splat(batch.step);
  const keep = keptBy(splat(batch.uniformDrag), dt);
  const end = x + TILE_BYTES;
  let alive = batch.alive;
  let sum = zero();
  do {
    const first = inline.always(stepVector(x, v, from, a, isFull ? all : inline.always(liveLanes(alive, 0)), 0, dt, keep));
    const second = inline.always(stepVector(x, v, from, a, isFull ? all : inline.always(liveLanes(alive, LANES)), 1, dt, keep));
    const third = inline.always(stepVector(x, v, from, a, isFull ? all : inline.always(liveLanes(alive, 2 * LANES)), 2, dt, keep));
    const fourth = inline.always(stepVector(x, v, from, a, isFull ? all : inline.always(liveLanes(alive, 3 * LANES)), 3, dt, keep));
    sum = plus(sum, plus(plus(first, second), plus(third, fourth)));
    x += BLOCK;
    v += BLOCK;
    from += BLOCK;
    a += BLOCK;
    alive += 4 * LANES;
  } while (x < end);
  return sum;
}

function isFull(alive: usize): bool {
  let others = zero();
  for (let i = 0; i < TILE; i += 16) others = v128.or(others, v128.xor(v128.load(alive + i), i8x16.splat(1)));
  return !any(others);
}

function step(batch: Batch, x: usize, v: usize, from: usize, a: usize, isFull: bool): v128 {
  return isFull ? inline.always(stepAxis(batch, x, v, from, a, true)) : inline.always(stepAxis(batch, x, v, from, a, false));
}

export function integrateSteady(batch: Batch): void {
  const full = isFull(batch.alive);
  const xs = step(batch, batch.x, batch.vx, batch.fromX, batch.ax, full);
  const ys = step(batch, batch.y, batch.vy, batch.fromY, batch.ay, full);
  if (any(taint(plus(xs, ys)))) loseNonFinite(batch);
}
