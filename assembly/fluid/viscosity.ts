// Viscosity: each pair resists closing and parting, along the line between the two (Monaghan, 2005).
// That is diffusion of velocity. Thick fluid takes several explicit steps of it in a pass, and thin fluid one a tick.
//
// A pair counts by |∇W|, which gives nearly one viscosity whether the particles lie in squares, in triangles
// or in sliding rows. What all fluid has needs no such accuracy, and |∇W|² spares it a root and a division.
import { TILE } from '../constants';
import {
  dot,
  get,
  LANES,
  least,
  minus,
  most,
  over,
  plus,
  put,
  root,
  splat,
  TINY,
  times,
  zero,
} from '../math/lanes';
import { firsts, gatherRow, seconds } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { Group } from '../particles/group';
import { solver } from '../solver-arrays';
import { endOf, fluid, neighbours, ofFluid, SLOPE_BYTES, slopesAt } from './fluid';
import { SLOPE_UNIT } from './kernel';
import { kickByForces } from './kick';
import { ownPairs, putPairs, rowPairs } from './pairs';
import { columnOf, Sum } from './sums';
import {
  DIFFUSION_DENSITY,
  DIFFUSION_PASSES,
  JAM_DIFFUSION,
  LEAST_VISCOSITY,
  MOST_DIFFUSION_STEPS,
  REST_DENSITY,
  STEP_VISCOSITY,
  VISCOSITY_PER_SLOPE,
  VISCOSITY_PER_SQUARED_SLOPE,
} from './tolerances';

/** How many diffusion steps a pass needs for a group's viscosity. */
export function diffusionStepsFor(group: Group): i32 {
  const viscosity = (group.viscosity * fluid.step) / (4 * group.radius * group.radius);
  const most = Math.max(
    MOST_DIFFUSION_STEPS,
    (MOST_DIFFUSION_STEPS * DIFFUSION_PASSES * fluid.step) / world.dt,
  );
  return <i32>Math.ceil(Math.min(most, viscosity / STEP_VISCOSITY));
}

/** Turns the viscosities of the vector at `i`, whose spacing squared is `area`, into the weights of a step. */
export function viscousWeightAt(i: i32, area: v128): v128 {
  const interval = fluid.diffusionSteps ? fluid.step / <f64>fluid.diffusionSteps : world.dt;
  const wanted = most(
    splat((LEAST_VISCOSITY * interval) / world.dt),
    over(times(get(fluid.viscosity, i), splat(interval)), area),
  );
  const scale = fluid.diffusionSteps
    ? times(root(area), splat(SLOPE_UNIT / VISCOSITY_PER_SLOPE))
    : times(area, splat((SLOPE_UNIT * SLOPE_UNIT) / VISCOSITY_PER_SQUARED_SLOPE));
  return times(times(least(splat(STEP_VISCOSITY), wanted), scale), get(ofFluid(solver.mass), i));
}

/** `isUniform` is a constant where this is inlined. */
function sumViscousForces(tile: i32, isUniform: bool): void {
  const first = tile * TILE;
  const end = endOf(tile);
  const xs = columnOf(Sum.forceX);
  const ys = columnOf(Sum.forceY);
  const densities = columnOf(Sum.density);
  const rises = columnOf(Sum.rise);
  const moves = fluid.moves;
  const strength = splat(solver.substep && !fluid.diffusionSteps ? JAM_DIFFUSION : 1);
  const isViscous = fluid.diffusionSteps > 0;
  const viscousWeights = fluid.viscousWeight;
  let indices = indicesAt(neighbours, firstRowOf(neighbours, first));
  let slopes = slopesAt(firstRowOf(neighbours, first));
  let i = first;
  do {
    const nearMove = ownPairs(moves, i, 0);
    const farMove = ownPairs(moves, i, 1);
    const viscousWeight = get(viscousWeights, i);
    let rise = zero();
    let forceX = zero();
    let forceY = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const near = minus(rowPairs(moves, indices, 0), nearMove);
      const far = minus(rowPairs(moves, indices, 1), farMove);
      const slopeX = v128.load(slopes);
      const slopeY = v128.load(slopes, 16);
      const closing = dot(slopeX, slopeY, firsts(near, far), seconds(near, far));
      const lesser = isUniform
        ? viscousWeight
        : least(viscousWeight, gatherRow(viscousWeights, indices));
      let force = times(closing, lesser);
      if (isViscous)
        force = over(force, most(splat(TINY), root(dot(slopeX, slopeY, slopeX, slopeY))));
      rise = plus(rise, closing);
      forceX = plus(forceX, times(force, slopeX));
      forceY = plus(forceY, times(force, slopeY));
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    // Among too many neighbours a whole step would overshoot.
    const share = least(splat(1), over(splat(DIFFUSION_DENSITY), get(densities, i - first)));
    forceX = times(forceX, times(share, strength));
    forceY = times(forceY, times(share, strength));
    put(rises, i - first, times(rise, splat(SLOPE_UNIT)));
    put(xs, i - first, forceX);
    put(ys, i - first, forceY);
    if (fluid.diffusionSteps > 1) {
      const give = get(ofFluid(solver.inverseMass), i);
      const x = plus(firsts(nearMove, farMove), times(forceX, give));
      putPairs(fluid.diffused, i, x, plus(seconds(nearMove, farMove), times(forceY, give)));
    }
    i += LANES;
  } while (i < end);
}

function sumUniform(tile: i32): void {
  inline.always(sumViscousForces(tile, true));
}

function sumVarying(tile: i32): void {
  inline.always(sumViscousForces(tile, false));
}

/** Call with the tile's densities in their column. Also sums the rise of each. */
export function diffuseTile(tile: i32): void {
  const sum = fluid.hasUniformViscosity ? sumUniform : sumVarying;
  sum(tile);
  kickByForces(tile, columnOf(Sum.forceX), columnOf(Sum.forceY));
}

/** The diffusion steps of a pass after its first. */
export function diffuseAgain(tile: i32): void {
  for (let first = tile * TILE, i = first, end = endOf(tile); i < end; i += LANES)
    put(columnOf(Sum.density), i - first, plus(get(fluid.excess, i), splat(REST_DENSITY)));
  diffuseTile(tile);
}
