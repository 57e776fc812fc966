// The integrators that are a sequence of kicks and drifts.
import { Batch, loseNonFinite } from '../batch';
import { applyForces } from '../forces/index';
import {
  and,
  flushTiny,
  get,
  LANES,
  liveLanes,
  over,
  plus,
  put,
  splat,
  times,
} from '../math/lanes';

/**
 * Accelerates for a share of the step. Drag decays the velocity by 1 / (1 + z + z²/2): second
 * order, and stable at any value.
 */
function kick(batch: Batch, share: f64): void {
  const one = splat(1);
  const half = splat(0.5);
  for (let i = 0; i < batch.count; i += LANES) {
    const live = liveLanes(batch.alive, i);
    const h = times(get(batch.steps, i), splat(share));
    const z = times(get(batch.drag, i), h);
    const growth = plus(one, times(z, half));
    const keep = over(one, plus(one, times(z, growth)));
    const reach = times(h, times(growth, keep));
    const vx = plus(times(get(batch.vx, i), keep), times(get(batch.ax, i), reach));
    const vy = plus(times(get(batch.vy, i), keep), times(get(batch.ay, i), reach));
    put(batch.vx, i, and(flushTiny(vx), live));
    put(batch.vy, i, and(flushTiny(vy), live));
  }
}

function drift(batch: Batch): void {
  for (let i = 0; i < batch.count; i += LANES) {
    const x = get(batch.x, i);
    const y = get(batch.y, i);
    const dt = get(batch.steps, i);
    put(batch.fromX, i, x);
    put(batch.fromY, i, y);
    put(batch.x, i, plus(x, times(get(batch.vx, i), dt)));
    put(batch.y, i, plus(y, times(get(batch.vy, i), dt)));
  }
}

/** Velocity Verlet, which is second order. */
export function integrateVerlet(batch: Batch): void {
  kick(batch, 0.5);
  drift(batch);
  batch.drifted = true;
  applyForces(batch);
  kick(batch, 0.5);
  loseNonFinite(batch);
}

/** Explicit Euler moves with the old velocity, and so feeds energy into anything that oscillates. */
export function integrateExplicit(batch: Batch): void {
  drift(batch);
  kick(batch, 1);
  loseNonFinite(batch);
}
