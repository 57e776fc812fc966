import { Batch } from '../batch';
import { get, LANES, minus, over, splat, times } from '../math/lanes';
import { accelerate, Force } from './force';

/** F = −k (x − anchor) */
export function applySpring(batch: Batch, force: Force): void {
  const anchorX = splat(force.positionX);
  const anchorY = splat(force.positionY);
  const stiffness = splat(force.stiffness);
  const xs = batch.x;
  const ys = batch.y;
  const masses = batch.mass;
  const sums = batch.ax;
  const count = batch.count;
  let i = 0;
  do {
    const rate = over(stiffness, get(masses, i));
    const ax = times(rate, minus(anchorX, get(xs, i)));
    const ay = times(rate, minus(anchorY, get(ys, i)));
    inline.always(accelerate(sums, i, ax, ay));
    i += LANES;
  } while (i < count);
}
