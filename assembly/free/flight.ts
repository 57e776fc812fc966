// Forces, integration and the test against the floor, in a single pass over a ring's columns.
import { keptBy, kicked } from '../integrate/euler';
import { at, LANES, plus, splat, times, zero } from '../math/lanes';
import { world } from '../memory/world';
import { Group } from '../particles/group';
import { floor } from './floor';
import { mark } from './marks';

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
    const front = plus(
      inline.always(step(x, gap, 0, dt, kickX, keep)),
      inline.always(step(x, gap, 16, dt, kickX, keep)),
    );
    const back = plus(
      inline.always(step(x, gap, 32, dt, kickX, keep)),
      inline.always(step(x, gap, 48, dt, kickX, keep)),
    );
    sum = plus(sum, plus(front, back));
    const a = inline.always(step(y, gap, 0, dt, kickY, keep));
    const b = inline.always(step(y, gap, 16, dt, kickY, keep));
    const c = inline.always(step(y, gap, 32, dt, kickY, keep));
    const d = inline.always(step(y, gap, 48, dt, kickY, keep));
    sum = plus(sum, plus(plus(a, b), plus(c, d)));
    inline.always(mark(marks, alive, i, a, b, c, d, up, level));
    i += 4 * LANES;
  } while (i < count);
  return sum;
}
