import { Batch } from '../batch';
import {
  and,
  dot,
  get,
  LANES,
  less,
  minus,
  negate,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { accelerate, Force, ForceKind } from './force';

/**
 * An attractor gives strength · r / (r² + softening²)^1.5 toward its centre, and a vortex gives
 * strength · r / (r² + softening²) anticlockwise round it. Both are 0 at the centre.
 */
export function applyCentral(batch: Batch, force: Force): void {
  const centerX = splat(force.positionX);
  const centerY = splat(force.positionY);
  const strength = splat(force.strength);
  const softening = splat(force.softening * force.softening);
  const swirls = force.kind === ForceKind.vortex;
  const xs = batch.x;
  const ys = batch.y;
  const sums = batch.ax;
  const count = batch.count;
  let i = 0;
  do {
    const rx = minus(centerX, get(xs, i));
    const ry = minus(centerY, get(ys, i));
    let falloff = plus(dot(rx, ry, rx, ry), softening);
    if (!swirls) falloff = times(falloff, root(falloff));
    const scale = and(over(strength, falloff), less(zero(), falloff));
    const inX = times(scale, rx);
    const inY = times(scale, ry);
    inline.always(accelerate(sums, i, swirls ? inY : inX, swirls ? negate(inX) : inY));
    i += LANES;
  } while (i < count);
}
