// Forces, integration and the test against the floor, in a single pass over a ring's columns.
import { keptBy, kicked } from '../integrate/euler';
import { at, LANES, plus, splat, times, zero } from '../math/lanes';
import { world } from '../memory/world';
import { Group } from '../particles/group';
import { floor } from './floor';
import { markVectors } from './marks';

/** Steps four vectors along one axis, and returns the sum of their positions. The columns are `gap` bytes apart. */
function stepAxis(position: usize, gap: usize, dt: v128, kick: v128, keep: v128): v128 {
  const velocity = position + gap;
  const previous = velocity + gap;
  let a = v128.load(position, 0);
  const aSpeed = kicked(v128.load(velocity, 0), kick, keep);
  let b = v128.load(position, 16);
  const bSpeed = kicked(v128.load(velocity, 16), kick, keep);
  let c = v128.load(position, 32);
  const cSpeed = kicked(v128.load(velocity, 32), kick, keep);
  let d = v128.load(position, 48);
  const dSpeed = kicked(v128.load(velocity, 48), kick, keep);
  v128.store(previous, a, 0);
  v128.store(previous, b, 16);
  v128.store(previous, c, 32);
  v128.store(previous, d, 48);
  v128.store(velocity, aSpeed, 0);
  v128.store(velocity, bSpeed, 16);
  v128.store(velocity, cSpeed, 32);
  v128.store(velocity, dSpeed, 48);
  a = plus(a, times(aSpeed, dt));
  v128.store(position, a, 0);
  b = plus(b, times(bSpeed, dt));
  v128.store(position, b, 16);
  c = plus(c, times(cSpeed, dt));
  v128.store(position, c, 32);
  d = plus(d, times(dSpeed, dt));
  v128.store(position, d, 48);
  return plus(plus(a, b), plus(c, d));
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
    sum = plus(sum, inline.always(stepAxis(x, gap, dt, kickX, keep)));
    sum = plus(sum, inline.always(stepAxis(y, gap, dt, kickY, keep)));
    const a = v128.load(y, 0);
    const b = v128.load(y, 16);
    const c = v128.load(y, 32);
    const d = v128.load(y, 48);
    inline.always(markVectors(marks, alive, i, a, b, c, d, up, level));
    i += 4 * LANES;
  } while (i < count);
  return sum;
}
