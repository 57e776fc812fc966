// Forces, integration and the test against one plane, in a single pass over a ring's columns.
import { taint } from '../batch';
import { keptBy, kicked } from '../integrate/euler';
import { and, any, at, dot, IS_F32, LANES, less, plus, splat, times, zero } from '../math/lanes';
import { world } from '../memory/world';
import { Group } from '../particles/group';

/** The side of a line where x · normalX + y · normalY is less than `offset`. */
@unmanaged
export class HalfPlane {
  normalX: f64;
  normalY: f64;
  offset: f64;
}

export const behind = changetype<HalfPlane>(memory.data(offsetof<HalfPlane>(), 8));

/**
 * Steps the vector at `offset` bytes past `x`, whose other columns follow at `stride`, and returns
 * its heights along the normal.
 */
function step(
  x: usize,
  stride: usize,
  offset: usize,
  dt: v128,
  kickX: v128,
  kickY: v128,
  keep: v128,
  normalX: v128,
  normalY: v128,
): v128 {
  const y = x + stride;
  const vx = y + stride;
  const vy = vx + stride;
  const newVx = kicked(v128.load(vx + offset), kickX, keep);
  const newVy = kicked(v128.load(vy + offset), kickY, keep);
  const oldX = v128.load(x + offset);
  const oldY = v128.load(y + offset);
  const newX = plus(oldX, times(newVx, dt));
  const newY = plus(oldY, times(newVy, dt));
  v128.store(x + offset, newX);
  v128.store(y + offset, newY);
  v128.store(vx + offset, newVx);
  v128.store(vy + offset, newVy);
  v128.store(vy + stride + offset, oldX);
  v128.store(vy + stride + stride + offset, oldY);
  return dot(newX, newY, normalX, normalY);
}

/**
 * Takes a semi-implicit Euler step for whole tiles of slots, dead ones too, and sets a bit in
 * `marks` for each live particle that ends `behind`. Returns whether every position is still finite.
 *
 * No address here depends on the data, and one stride finds every column, which leaves the loop
 * enough registers. Without these it runs at half the speed.
 */
export function fly(group: Group, first: i32, count: i32, marks: usize): bool {
  const dt = splat(world.dt);
  const kickX = times(splat(world.gravityX), dt);
  const kickY = times(splat(world.gravityY), dt);
  const keep = keptBy(splat(group.drag), dt);
  const nx = splat(behind.normalX);
  const ny = splat(behind.normalY);
  const level = splat(behind.offset);
  const stride = group.y - group.x;
  const start = at<Real>(group.x, first);
  const alive = group.alive + first;
  let sum = zero();
  let i = 0;
  do {
    const x = at<Real>(start, i);
    const a = inline.always(step(x, stride, 0, dt, kickX, kickY, keep, nx, ny));
    const b = inline.always(step(x, stride, 16, dt, kickX, kickY, keep, nx, ny));
    const low = narrow(less(a, level), less(b, level));
    sum = plus(sum, plus(a, b));
    const c = inline.always(step(x, stride, 32, dt, kickX, kickY, keep, nx, ny));
    const d = inline.always(step(x, stride, 48, dt, kickX, kickY, keep, nx, ny));
    const high = narrow(less(c, level), less(d, level));
    sum = plus(sum, plus(c, d));
    const words = IS_F32 ? low : narrow(low, high);
    const hits = and(i8x16.narrow_i16x8_s(words, high), v128.load(alive + i));
    store<u16>(marks + (i >> 3), i8x16.bitmask(i16x8.shl(hits, 7)));
    i += 4 * LANES;
  } while (i < count);
  return !any(taint(sum));
}

/** Two masks in one, with lanes of half the width. */
function narrow(a: v128, b: v128): v128 {
  return i16x8.narrow_i32x4_s(a, b);
}
