import { Batch, loseNonFinite, taint } from '../batch';
import {
  and,
  any,
  flushTiny,
  get,
  LANES,
  liveLanes,
  or,
  over,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';

/**
 * One Euler step. Drag is implicit, v' = (v + a·dt) / (1 + drag·dt), which is stable at any value
 * and has the exact terminal velocity. `uniform` is a constant wherever this is inlined.
 */
function euler(batch: Batch, uniform: bool, explicit: bool): void {
  const alive = batch.alive;
  const positionX = batch.x;
  const positionY = batch.y;
  const velocityX = batch.vx;
  const velocityY = batch.vy;
  const fromX = batch.fromX;
  const fromY = batch.fromY;
  let dt = splat(batch.step);
  let kickX = times(splat(world.gravityX), dt);
  let kickY = times(splat(world.gravityY), dt);
  let keep = over(splat(1), plus(splat(1), times(splat(batch.uniformDrag), dt)));
  let tainted = zero();
  for (let i = 0, count = batch.count; i < count; i += LANES) {
    const live = inline.always(liveLanes(alive, i));
    if (!uniform) {
      dt = get(batch.steps, i);
      kickX = times(get(batch.ax, i), dt);
      kickY = times(get(batch.ay, i), dt);
      keep = over(splat(1), plus(splat(1), and(times(get(batch.drag, i), dt), live)));
    }
    const oldX = get(positionX, i);
    const oldY = get(positionY, i);
    const oldVx = get(velocityX, i);
    const oldVy = get(velocityY, i);
    // Velocity first: moving with the new velocity keeps springs and orbits bounded.
    const vx = flushTiny(times(plus(oldVx, and(kickX, live)), keep));
    const vy = flushTiny(times(plus(oldVy, and(kickY, live)), keep));
    const x = plus(oldX, times(explicit ? oldVx : vx, dt));
    const y = plus(oldY, times(explicit ? oldVy : vy, dt));
    put(fromX, i, oldX);
    put(fromY, i, oldY);
    put(velocityX, i, vx);
    put(velocityY, i, vy);
    put(positionX, i, x);
    put(positionY, i, y);
    tainted = or(tainted, taint(plus(x, y)));
  }
  if (explicit || any(tainted)) loseNonFinite(batch);
}

export function integrateSemiImplicit(batch: Batch): void {
  if (batch.uniform) inline.always(euler(batch, true, false));
  else euler(batch, false, false);
}

/** Moves with the old velocity, and so feeds energy into anything that oscillates. */
export function integrateExplicit(batch: Batch): void {
  euler(batch, false, true);
}
