import { Batch, loseTainted, taint } from '../batch';
import { any, get, LANES, minus, plus, put, splat, times, zero } from '../math/lanes';

/** Turns each particle by its spin. Angles stay within half a turn of 0, and so keep their precision. */
export function rotate(batch: Batch, angles: usize, spins: usize): void {
  const steps = batch.steps;
  const count = batch.count;
  let sum = zero();
  let i = 0;
  do {
    const angle = plus(get(angles, i), times(get(spins, i), get(steps, i)));
    const turns = v128.nearest<Real>(times(angle, splat(0.5 / Math.PI)));
    const wrapped = minus(angle, times(turns, splat(2 * Math.PI)));
    put(angles, i, wrapped);
    sum = plus(sum, wrapped);
    i += LANES;
  } while (i < count);
  if (!any(taint(sum))) return;
  for (i = 0; i < count; i += LANES) loseTainted(batch, i, taint(get(angles, i)));
}
