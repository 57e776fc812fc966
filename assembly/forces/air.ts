import { Batch } from '../batch';
import { dot, get, LANES, minus, plus, put, root, splat, times } from '../math/lanes';
import { Force, ForceKind, reaching } from './force';

/**
 * a = (linear + quadratic · |u|) · u, where u is the air's velocity less the particle's. Drag is
 * wind that stands still. The part in v joins the implicit drag, so no value is unstable.
 */
export function applyAir(batch: Batch, force: Force): void {
  const blows = force.kind === ForceKind.wind;
  const windX = splat(blows ? force.velocityX : 0);
  const windY = splat(blows ? force.velocityY : 0);
  const linear = splat(force.linear);
  const quadratic = splat(force.quadratic);
  const isLinear = force.quadratic === 0;
  for (let i = 0; i < batch.count; i += LANES) {
    let grip = linear;
    if (!isLinear) {
      const ux = minus(windX, get(batch.vx, i));
      const uy = minus(windY, get(batch.vy, i));
      grip = plus(grip, times(quadratic, root(dot(ux, uy, ux, uy))));
    }
    grip = inline.always(reaching(batch, i, grip));
    put(batch.ax, i, plus(get(batch.ax, i), times(grip, windX)));
    put(batch.ay, i, plus(get(batch.ay, i), times(grip, windY)));
    put(batch.drag, i, plus(get(batch.drag, i), grip));
  }
}
