import { Batch } from '../batch';
import {
  and,
  any,
  dot,
  get,
  LANES,
  least,
  less,
  liveLanes,
  minus,
  most,
  negate,
  plus,
  put,
  shareBits,
  splat,
  times,
  zero,
} from '../math/lanes';
import { Collider } from './collider';

export function collideWithPlane(batch: Batch, plane: Collider): void {
  const length = Math.sqrt(plane.bX * plane.bX + plane.bY * plane.bY);
  const nx = splat(plane.bX / length);
  const ny = splat(plane.bY / length);
  const offset = splat((plane.aX * plane.bX + plane.aY * plane.bY) / length);
  const xs = batch.x;
  const ys = batch.y;
  const radius = batch.radius;
  for (let i = 0, count = batch.count; i < count; i += LANES) {
    const x = get(xs, i);
    const y = get(ys, i);
    const depth = minus(plus(offset, get(radius, i)), dot(x, y, nx, ny));
    if (!any(less(zero(), depth))) continue;
    const meets = shareBits(get(batch.groupBits, i), i32x4.splat(plane.group));
    const hit = and(less(zero(), depth), and(meets, liveLanes(batch.alive, i)));
    const restitution =
      plane.restitution < 0 ? get(batch.restitution, i) : splat(plane.restitution);
    const friction = plane.friction < 0 ? get(batch.friction, i) : splat(plane.friction);
    const vx = get(batch.vx, i);
    const vy = get(batch.vy, i);
    const kick = times(most(zero(), negate(dot(vx, vy, nx, ny))), plus(splat(1), restitution));
    const grip = times(friction, kick);
    const brake = most(negate(grip), least(grip, dot(vx, vy, negate(ny), nx)));
    const slip = times(brake, get(batch.steps, i));
    put(xs, i, plus(x, and(hit, dot(depth, slip, nx, ny))));
    put(ys, i, plus(y, and(hit, dot(depth, slip, ny, negate(nx)))));
    put(batch.vx, i, plus(vx, and(hit, dot(kick, brake, nx, ny))));
    put(batch.vy, i, plus(vy, and(hit, dot(kick, brake, ny, negate(nx)))));
  }
}
