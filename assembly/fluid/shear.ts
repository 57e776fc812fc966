// Where a particle's neighbours are not spread evenly round it, its pressure acts more along one line
// than across it. That is a shear stress, of about a thousandth of the pressure, and in deep water it
// can hold a body or a denser fluid still. A stress of the other sign cancels most of it: the
// correction of the kernel's gradient by Bonet and Lok (1999), in a form that keeps momentum.
import { TILE } from '../constants';
import {
  dot,
  get,
  LANES,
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
import { firsts, seconds } from '../math/rows';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { endOf, fluid, neighbours, SLOPE_BYTES, slopesAt } from './fluid';
import { SLOPE_UNIT } from './kernel';
import { unlessNaN } from './kick';
import { ownPairs, putPairs, rowPairs } from './pairs';
import { EDGE_LACK, EDGE_TILT, SHEAR_CANCELLED, SUPPORT } from './tolerances';

/**
 * Finds each particle's stress for a unit of pressure, as its xx and xy parts. Call once a tick, with
 * its sum of W. It fades out at walls and at the surface, where neighbours are rightly uneven.
 */
export function measureShear(tile: i32, sums: usize): void {
  const first = tile * TILE;
  const places = fluid.places;
  const one = splat(1);
  let indices = indicesAt(neighbours, firstRowOf(neighbours, first));
  let slopes = slopesAt(firstRowOf(neighbours, first));
  for (let i = first, end = endOf(tile); i < end; i += LANES) {
    const nearHere = ownPairs(places, i, 0);
    const farHere = ownPairs(places, i, 1);
    let xx = splat(TINY);
    let yy = xx;
    let xy = zero();
    let x = zero();
    let y = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const near = minus(nearHere, rowPairs(places, indices, 0));
      const far = minus(farHere, rowPairs(places, indices, 1));
      const slopeX = v128.load(slopes);
      const slopeY = v128.load(slopes, 16);
      xx = plus(xx, times(firsts(near, far), slopeX));
      yy = plus(yy, times(seconds(near, far), slopeY));
      xy = plus(xy, times(firsts(near, far), slopeY));
      x = plus(x, slopeX);
      y = plus(y, slopeY);
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    const tilt = times(root(dot(x, y, x, y)), get(fluid.reach, i));
    const lack = most(zero(), minus(one, get(sums, i - first)));
    const edge = dot(
      tilt,
      lack,
      splat((2 * SLOPE_UNIT) / (SUPPORT * EDGE_TILT)),
      splat(1 / EDGE_LACK),
    );
    const scale = over(times(most(zero(), minus(one, edge)), splat(SHEAR_CANCELLED)), plus(xx, yy));
    const across = times(times(xy, splat(-2)), scale);
    putPairs(fluid.stresses, i, unlessNaN(times(minus(yy, xx), scale)), unlessNaN(across));
  }
}

/** Multiplies those by the pressures of the tick's first pass. */
export function loadShear(tile: i32): void {
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const near = ownPairs(fluid.stresses, i, 0);
    const far = ownPairs(fluid.stresses, i, 1);
    const pressure = get(fluid.pressure, i);
    putPairs(
      fluid.stresses,
      i,
      times(firsts(near, far), pressure),
      times(seconds(near, far), pressure),
    );
  }
}

/** Sums the force of the stresses on each particle, which then acts in every pass of the tick. */
export function sumShear(tile: i32): void {
  const stresses = fluid.stresses;
  let indices = indicesAt(neighbours, firstRowOf(neighbours, tile * TILE));
  let slopes = slopesAt(firstRowOf(neighbours, tile * TILE));
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const nearHere = ownPairs(stresses, i, 0);
    const farHere = ownPairs(stresses, i, 1);
    let x = zero();
    let y = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const near = plus(nearHere, rowPairs(stresses, indices, 0));
      const far = plus(farHere, rowPairs(stresses, indices, 1));
      const along = firsts(near, far);
      const across = seconds(near, far);
      const slopeX = v128.load(slopes);
      const slopeY = v128.load(slopes, 16);
      x = plus(x, dot(along, across, slopeX, slopeY));
      y = plus(y, minus(times(across, slopeX), times(along, slopeY)));
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    put(fluid.shearX, i, x);
    put(fluid.shearY, i, y);
  }
}

export function addShear(tile: i32, xs: usize, ys: usize): void {
  for (let first = tile * TILE, i = first, end = endOf(tile); i < end; i += LANES) {
    put(xs, i - first, plus(get(xs, i - first), get(fluid.shearX, i)));
    put(ys, i - first, plus(get(ys, i - first), get(fluid.shearY, i)));
  }
}
