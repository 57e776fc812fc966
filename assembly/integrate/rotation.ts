import { Batch, loseTainted, taint } from '../batch';
import { get, LANES, minus, plus, put, splat, times } from '../math/lanes';

/** Turns each particle by its spin. Angles stay within half a turn of 0, and so keep their precision. */
export function rotate(batch: Batch, angles: usize, spins: usize): void {
  for (let i = 0; i < batch.count; i += LANES) {
    const angle = plus(get(angles, i), times(get(spins, i), get(batch.steps, i)));
    const turns = v128.nearest<Real>(times(angle, splat(0.5 / Math.PI)));
    const wrapped = minus(angle, times(turns, splat(2 * Math.PI)));
    put(angles, i, wrapped);
    loseTainted(batch, i, taint(wrapped));
  }
}
