import { openBatch } from '../batch';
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
  splat,
  times,
  zero,
} from '../math/lanes';
import { firsts, gatherRow, seconds } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { Group } from '../particles/group';
import { solver } from '../solver-arrays';
import { fluid, KERNEL_REACH, neighbours, SLOPE_BYTES, SLOPE_UNIT, slopesAt } from './fluid';
import { ownPairs, putPairs, rowPairs } from './pairs';
import { kickByForces } from './press';

/** Thickness is how strongly a rub evens out a pair's speeds: the least in a tick, and the most. */
const THINNEST: f64 = 0.3;
const THICKEST: f64 = 0.4;
const MOST_RUBS: f64 = 8;
/** Thickness falls for a particle with more than this share of a crowd round it. */
const ROOMY: f64 = 0.45;
/** And for one that is steeper than at rest. In a packed row, a rub would overshoot and add speed. */
const STEEP: f64 = 0.018;
/** The kinematic viscosity of a thickness of 1, in squared reaches a pass. */
const VISCOSITY_PER_THICKNESS: f64 = 0.123;

/** How many rubs a pass needs for a group's viscosity. */
export function rubsFor(group: Group): i32 {
  const reach = KERNEL_REACH * group.radius;
  const thickness = (group.viscosity * fluid.step) / (VISCOSITY_PER_THICKNESS * reach * reach);
  return <i32>Math.min(MOST_RUBS, Math.ceil(thickness / THICKEST));
}

/**
 * Turns the viscosities of the vector at `i` into the force for each unit of closing.
 *
 * @param steepness Each particle's sum of the squares of its slopes, in its kernel's range.
 */
export function thicknessAt(i: i32, steepness: v128): v128 {
  const area = times(get(fluid.reach, i), get(fluid.reach, i));
  const interval = fluid.rubs ? fluid.step / <f64>fluid.rubs : world.dt;
  const wanted = most(
    splat((THINNEST * interval) / world.dt),
    over(times(get(fluid.thickness, i), splat(interval / VISCOSITY_PER_THICKNESS)), area),
  );
  const packing = most(get(neighbours.crowding, i), times(steepness, splat(ROOMY / STEEP)));
  const thickest = over(splat(THICKEST * ROOMY), most(splat(ROOMY), packing));
  const inertia = times(times(get(solver.mass, i), area), splat(4 * SLOPE_UNIT * SLOPE_UNIT));
  return times(least(thickest, wanted), inertia);
}

/** Also leaves in the batch's `drag` what the motion of a pass adds to each density. */
export function rubTile(tile: i32): void {
  const first = tile * TILE;
  const end = min(first + TILE, neighbours.count);
  const batch = openBatch(TILE);
  const moves = fluid.moves;
  const thicknesses = fluid.thickness;
  let indices = indicesAt(neighbours, firstRowOf(neighbours, first));
  let slopes = slopesAt(firstRowOf(neighbours, first));
  let i = first;
  do {
    const nearMove = ownPairs(moves, i, 0);
    const farMove = ownPairs(moves, i, 1);
    const thickness = get(thicknesses, i);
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
      const force = times(closing, least(thickness, gatherRow(thicknesses, indices)));
      rise = plus(rise, closing);
      forceX = plus(forceX, times(force, slopeX));
      forceY = plus(forceY, times(force, slopeY));
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    put(batch.drag, i - first, times(rise, splat(2 * SLOPE_UNIT)));
    put(batch.ax, i - first, forceX);
    put(batch.ay, i - first, forceY);
    const give = get(solver.inverseMass, i);
    if (fluid.rubs > 1)
      putPairs(
        fluid.rubbed,
        i,
        plus(firsts(nearMove, farMove), times(forceX, give)),
        plus(seconds(nearMove, farMove), times(forceY, give)),
      );
    i += LANES;
  } while (i < end);
  kickByForces(first, end, batch.ax, batch.ay);
}
