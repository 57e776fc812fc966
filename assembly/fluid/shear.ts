// Where a particle's neighbours are not spread evenly round it, its pressure acts more along one line
// than across it. That shear stress lets a lattice bear a load, which a liquid must not: it would damp
// slow waves, and hold up a body or a denser fluid. So a stress of the other sign cancels most of it.
// This is the correction of the kernel's gradient by Bonet and Lok ("Variational and Momentum
// Preservation Aspects of Smooth Particle Hydrodynamic Formulations", 1999), to first order:
//
//   moment   Mᵢ = −Σⱼ r ⊗ ∇W − Σ_b r ⊗ ∇Ψ, with r from the neighbour or the boundary    density.ts
//   stress   Sᵢ → −Pᵢ (2 Mᵢ / tr Mᵢ − I)
//   force    mᵢ aᵢ = −Σⱼ (Sᵢ + Sⱼ) ∇W
//
// S is found once a tick. It is state, which goes a part of the way to that value and spreads to the
// neighbours. Followed at once, it would feed the lattice's own vibrations, which are faster than a tick.
import { TILE } from '../constants';
import {
  dot,
  get,
  LANES,
  magnitude,
  minus,
  most,
  over,
  plus,
  put,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { endOf, fluid, looseLanesAt, neighbours, SLOPE_BYTES, slopesAt } from './fluid';
import { SLOPE_UNIT } from './kernel';
import { unlessNaN } from './kick';
import { ownPairs, putPairs, rowPairs } from './pairs';
import { columnOf, Sum } from './sums';
import {
  BENT_DENSITY,
  REST_SLOPES,
  SHEAR_CANCELLED,
  SHEAR_PASSES,
  SHEAR_RATE,
  SHEAR_SPREAD,
  SUPPORT,
} from './tolerances';

/** Moves each stress toward its value. Call once the tick's first pass has its moments and pressures. */
export function followShear(tile: i32): void {
  const first = tile * TILE;
  // Deeper water has more passes, faster vibrations and slower waves.
  const rate = SHEAR_RATE * min(1, (SHEAR_PASSES * fluid.step) / world.dt);
  const kept = splat(1 - rate);
  const scale = splat(-rate * SHEAR_CANCELLED);
  const stretches = columnOf(Sum.stretch);
  const skews = columnOf(Sum.skew);
  const traces = columnOf(Sum.trace);
  const bends = columnOf(Sum.bend);
  for (let i = first, end = endOf(tile); i < end; i += LANES) {
    const k = i - first;
    // A few drops have no lattice to correct, and a stress that outlasted their impact would drive them.
    const isLoose = looseLanesAt(i, magnitude(get(columnOf(Sum.rise), k)));
    // At rest the trace is 2.
    const trace = most(splat(1 / SLOPE_UNIT), get(traces, k));
    const flatness = most(zero(), minus(splat(1), times(get(bends, k), splat(1 / BENT_DENSITY))));
    // Cohesion puts a surface under pressure. The shear of that pressure is surface tension, and to
    // cancel it would drive the surface round for ever.
    const borne = fluid.cohesive ? times(get(columnOf(Sum.pull), k), get(fluid.reach, i)) : zero();
    const pressure = most(zero(), minus(get(fluid.pressure, i), borne));
    const load = over(times(times(pressure, scale), flatness), trace);
    putPairs(
      fluid.stresses,
      i,
      unless(isLoose, unlessNaN(dot(get(fluid.stressXX, i), get(stretches, k), kept, load))),
      unless(isLoose, unlessNaN(dot(get(fluid.stressXY, i), get(skews, k), kept, load))),
    );
  }
}

/** Sums the force of the stresses, which then acts in every pass of the tick, and spreads them. */
export function sumShear(tile: i32): void {
  const stresses = fluid.stresses;
  const end = endOf(tile);
  let i = tile * TILE;
  let indices = indicesAt(neighbours, firstRowOf(neighbours, i));
  let slopes = slopesAt(firstRowOf(neighbours, i));
  do {
    const nearHere = ownPairs(stresses, i, 0);
    const farHere = ownPairs(stresses, i, 1);
    let x = zero();
    let y = zero();
    let weights = zero();
    let sumXX = zero();
    let sumXY = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const near = plus(nearHere, rowPairs(stresses, indices, 0));
      const far = plus(farHere, rowPairs(stresses, indices, 1));
      const xx = firsts(near, far);
      const xy = seconds(near, far);
      const slopeX = v128.load(slopes);
      const slopeY = v128.load(slopes, 16);
      const weight = dot(slopeX, slopeY, slopeX, slopeY);
      x = plus(x, dot(xx, xy, slopeX, slopeY));
      y = plus(y, minus(times(xy, slopeX), times(xx, slopeY)));
      weights = plus(weights, weight);
      sumXX = plus(sumXX, times(weight, xx));
      sumXY = plus(sumXY, times(weight, xy));
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    put(fluid.shearX, i, x);
    put(fluid.shearY, i, y);
    // Sᵢ + Σⱼ w (Sⱼ − Sᵢ), from the sum of w (Sᵢ + Sⱼ).
    const perSpacing = over(splat(SUPPORT / (2 * SLOPE_UNIT)), get(fluid.reach, i));
    const share = over(
      splat(SHEAR_SPREAD),
      most(weights, times(times(perSpacing, perSpacing), splat(REST_SLOPES))),
    );
    const own = minus(splat(1), times(plus(weights, weights), share));
    put(fluid.stressXX, i, unlessNaN(dot(firsts(nearHere, farHere), sumXX, own, share)));
    put(fluid.stressXY, i, unlessNaN(dot(seconds(nearHere, farHere), sumXY, own, share)));
    i += LANES;
  } while (i < end);
}
