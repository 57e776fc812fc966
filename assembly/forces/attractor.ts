import { Batch } from '../batch';
import {
  and,
  dot,
  get,
  LANES,
  less,
  minus,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { accelerate, Force } from './force';

/** a = strength · r / (r² + softening²)^1.5, and 0 at the centre. */
export function applyAttractor(batch: Batch, force: Force): void {
  const centerX = splat(force.positionX);
  const centerY = splat(force.positionY);
  const strength = splat(force.strength);
  const softening = splat(force.softening * force.softening);
  for (let i = 0; i < batch.count; i += LANES) {
    const rx = minus(centerX, get(batch.x, i));
    const ry = minus(centerY, get(batch.y, i));
    const square = plus(dot(rx, ry, rx, ry), softening);
    const cube = times(square, root(square));
    const scale = and(over(strength, cube), less(zero(), cube));
    inline.always(accelerate(batch, force, i, times(scale, rx), times(scale, ry)));
  }
}
