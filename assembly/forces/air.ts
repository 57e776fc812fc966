import { AY, Batch, DRAG } from '../batch';
import { dot, get, LANES, minus, plus, root, splat, times } from '../math/lanes';
import { addTo, Force, ForceKind, reaching } from './force';

/**
 * a = (linear + quadratic · |u|) · u, where u is the air's velocity less the particle's. Drag is
 * wind that stands still. The part in v joins the implicit drag, so no value is unstable.
 */
export function applyAir(batch: Batch, force: Force): void {
  const isWind = force.kind === ForceKind.wind;
  const windX = splat(isWind ? force.velocityX : 0);
  const windY = splat(isWind ? force.velocityY : 0);
  const linear = splat(force.linear);
  const quadratic = splat(force.quadratic);
  const isLinear = force.quadratic === 0;
  const vxs = batch.vx;
  const vys = batch.vy;
  const sums = batch.ax;
  const count = batch.count;
  let i = 0;
  do {
    let grip = linear;
    if (!isLinear) {
      const ux = minus(windX, get(vxs, i));
      const uy = minus(windY, get(vys, i));
      grip = plus(grip, times(quadratic, root(dot(ux, uy, ux, uy))));
    }
    grip = inline.always(reaching(sums, i, grip));
    inline.always(addTo(sums, i, times(grip, windX)));
    inline.always(addTo(sums + AY, i, times(grip, windY)));
    inline.always(addTo(sums + DRAG, i, grip));
    i += LANES;
  } while (i < count);
}
