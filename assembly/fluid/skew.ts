// Where a particle's neighbours are not spread evenly round it, its pressure acts more along one
// line than across it. That is a shear stress, of up to about 1 % of the pressure, and in deep water
// it is enough to hold a crate still. On the shore, a stress of the other sign cancels most of it.
import {
  and,
  dot,
  fromInts,
  get,
  LANES,
  lanesBefore,
  less,
  minus,
  most,
  over,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { fluid, neighbours, slopesAt } from './fluid';
import { ownPairs, putPairs, rowPairs } from './pairs';

/** The share that is cancelled. The rest keeps the particles in order, or they would never be still. */
const CANCELLED: f64 = 0.8;
/** The lack at a straight edge. Neighbours are uneven there because some are missing. */
const EDGE: f64 = 0.2;

/** Once a tick, for the vector at `i`: the stress to add for each unit of pressure. */
export function measureSkew(i: i32, lack: v128): void {
  let xx = splat(1e-6);
  let yy = xx;
  let xy = zero();
  let r = firstRowOf(neighbours, i);
  const last = r + rowCountOf(neighbours, i);
  do {
    const indices = indicesAt(neighbours, r);
    const near = minus(ownPairs(fluid.places, i, 0), rowPairs(fluid.places, indices, 0));
    const far = minus(ownPairs(fluid.places, i, 1), rowPairs(fluid.places, indices, 1));
    const slopeY = v128.load(slopesAt(r), 16);
    xx = plus(xx, times(firsts(near, far), v128.load(slopesAt(r))));
    yy = plus(yy, times(seconds(near, far), slopeY));
    xy = plus(xy, times(firsts(near, far), slopeY));
  } while (++r < last);
  const share = most(zero(), minus(splat(CANCELLED), times(lack, splat(CANCELLED / EDGE))));
  const scale = over(share, plus(xx, yy));
  put(fluid.skewAlong, i, times(minus(yy, xx), scale));
  put(fluid.skewAcross, i, times(times(xy, splat(-2)), scale));
}

/** In each pass, for the vector at `i`, once its pressure is known. */
export function putStress(i: i32): void {
  const pressure = get(fluid.pressure, i);
  putPairs(
    fluid.stresses,
    i,
    times(pressure, get(fluid.skewAlong, i)),
    times(pressure, get(fluid.skewAcross, i)),
  );
}

/** Adds the forces of those stresses to a run's. They are equal and opposite, within the shore. */
export function addStresses(first: i32, end: i32, xs: usize, ys: usize): void {
  const stresses = fluid.stresses;
  const shoreEnd = splat(<f64>solver.touchCount);
  for (let i = first; i < end; i += LANES) {
    const isShore = lanesBefore(i, end);
    let x = get(xs, i - first);
    let y = get(ys, i - first);
    let r = firstRowOf(neighbours, i);
    const last = r + rowCountOf(neighbours, i);
    do {
      const indices = indicesAt(neighbours, r);
      const near = plus(ownPairs(stresses, i, 0), rowPairs(stresses, indices, 0));
      const far = plus(ownPairs(stresses, i, 1), rowPairs(stresses, indices, 1));
      const acts = and(isShore, less(fromInts(v128.load(indices)), shoreEnd));
      const along = and(acts, firsts(near, far));
      const across = and(acts, seconds(near, far));
      const slopeX = v128.load(slopesAt(r));
      const slopeY = v128.load(slopesAt(r), 16);
      x = plus(x, dot(along, across, slopeX, slopeY));
      y = plus(y, minus(times(across, slopeX), times(along, slopeY)));
    } while (++r < last);
    put(xs, i - first, x);
    put(ys, i - first, y);
  }
}
