// Forces, integration and the test against the floor, in a single pass over a ring's columns.
import { keptBy, kicked } from '../integrate/euler';
import { and, at, atMost, IS_F32, LANES, plus, splat, times, zero } from '../math/lanes';
import { world } from '../memory/world';
import { Group } from '../particles/group';
import { floor } from './floor';

/** Steps a vector along one axis, and returns its new positions. The columns are `gap` bytes apart. */
function step(position: usize, gap: usize, offset: usize, dt: v128, kick: v128, keep: v128): v128 {
  const velocity = position + gap;
  const speed = kicked(v128.load(velocity + offset), kick, keep);
  const from = v128.load(position + offset);
  const to = plus(from, times(speed, dt));
  v128.store(position + offset, to);
  v128.store(velocity + offset, speed);
  v128.store(velocity + gap + offset, from);
  return to;
}

/** Two masks in one, with lanes of half the width. */
function narrow(a: v128, b: v128): v128 {
  return i16x8.narrow_i32x4_s(a, b);
}

/**
 * Takes a semi-implicit Euler step for whole tiles of slots, dead ones too, and sets a bit in `marks`
 * for each live particle that ends on the floor or past it. Returns a sum that is finite if every
 * position is.
 *
 * No address here depends on the data, and one stride finds every column, which leaves the loop
 * enough registers. Without these it runs at half the speed.
 */
export function fly(group: Group, first: i32, count: i32, marks: usize): v128 {
  const dt = splat(world.dt);
  const kickX = times(splat(world.gravityX), dt);
  const kickY = times(splat(world.gravityY), dt);
  const keep = keptBy(splat(group.drag), dt);
  const up = splat(floor.up);
  const level = splat(floor.level);
  const stride = group.y - group.x;
  const gap = stride + stride;
  const start = at<Real>(group.x, first);
  const alive = group.alive + first;
  let sum = zero();
  let i = 0;
  do {
    const x = at<Real>(start, i);
    const y = x + stride;
    let front = plus(
      inline.always(step(x, gap, 0, dt, kickX, keep)),
      inline.always(step(x, gap, 16, dt, kickX, keep)),
    );
    let back = plus(
      inline.always(step(x, gap, 32, dt, kickX, keep)),
      inline.always(step(x, gap, 48, dt, kickX, keep)),
    );
    sum = plus(sum, plus(front, back));
    const a = inline.always(step(y, gap, 0, dt, kickY, keep));
    const b = inline.always(step(y, gap, 16, dt, kickY, keep));
    front = narrow(atMost(times(a, up), level), atMost(times(b, up), level));
    const c = inline.always(step(y, gap, 32, dt, kickY, keep));
    const d = inline.always(step(y, gap, 48, dt, kickY, keep));
    back = narrow(atMost(times(c, up), level), atMost(times(d, up), level));
    sum = plus(sum, plus(plus(a, b), plus(c, d)));
    const words = IS_F32 ? front : narrow(front, back);
    const hits = and(i8x16.narrow_i16x8_s(words, back), v128.load(alive + i));
    store<u16>(marks + (i >> 3), i8x16.bitmask(i16x8.shl(hits, 7)));
    i += 4 * LANES;
  } while (i < count);
  return sum;
}
