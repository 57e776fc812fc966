import { Batch } from '../batch';
import { get, LANES, minus, over, splat, times } from '../math/lanes';
import { accelerate, Force } from './force';

/** F = −k (x − anchor) */
export function applySpring(batch: Batch, force: Force): void {
  const anchorX = splat(force.positionX);
  const anchorY = splat(force.positionY);
  const stiffness = splat(force.stiffness);
  for (let i = 0; i < batch.count; i += LANES) {
    const rate = over(stiffness, get(batch.mass, i));
    const ax = times(rate, minus(anchorX, get(batch.x, i)));
    const ay = times(rate, minus(anchorY, get(batch.y, i)));
    inline.always(accelerate(batch, i, ax, ay));
  }
}
