import { Batch } from '../batch';
import { dot, get, LANES, least, minus, plus, put, splat, times, zero } from '../math/lanes';
import { firsts, gatherRow, seconds } from '../neighbours/gather';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { fluid, neighbours, SLOPE_BYTES, SLOPE_UNIT, slopesAt } from './fluid';
import { ownPairs, rowPairs } from './pairs';
import { accelerate } from './press';

/** Also fills `batch.drag` with what the motion of a pass adds to each density. */
export function rub(batch: Batch, first: i32, end: i32): void {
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
    i += LANES;
  } while (i < end);
  accelerate(first, end, batch.ax, batch.ay);
}
