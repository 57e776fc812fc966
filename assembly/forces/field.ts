// The sums are in f64 whatever the world's precision, as the grid is. A vector holds either one number
// of two particles, or both numbers of one node.
import { AY, Batch, REACH } from '../batch';
import { at, IS_F32 } from '../math/lanes';
import { dataOf } from '../memory/pool';
import { Force } from './force';

/** The vector `fraction` of the way from `a` to `b`. */
function blend(a: v128, b: v128, fraction: v128): v128 {
  return f64x2.add(a, f64x2.mul(f64x2.sub(b, a), fraction));
}

function loadTwo(array: usize, i: i32): v128 {
  const address = at<Real>(array, i);
  return IS_F32 ? f64x2.promote_low_f32x4(v128.load64_zero(address)) : v128.load(address);
}

function addTwo(array: usize, i: i32, values: v128): void {
  const address = at<Real>(array, i);
  if (IS_F32) {
    const sums = f32x4.add(v128.load64_zero(address), f32x4.demote_f64x2_zero(values));
    v128.store64_lane(address, sums, 0);
  } else v128.store(address, f64x2.add(v128.load(address), values));
}

/** The vector at a place in the cell whose lowest node is at `below`. */
function sample(below: usize, rowBytes: usize, across: v128, up: v128): v128 {
  const above = below + rowBytes;
  const low = blend(v128.load(below), v128.load(below, 16), across);
  return blend(low, blend(v128.load(above), v128.load(above, 16), across), up);
}

function both(pair: v128, second: bool): v128 {
  return second ? v128.shuffle<f64>(pair, pair, 1, 1) : v128.shuffle<f64>(pair, pair, 0, 0);
}

/** Interpolates a grid of accelerations whose outer nodes lie on the box's edges. It is 0 outside. */
export function applyField(batch: Batch, force: Force): void {
  const columns = force.columns;
  const rows = (force.dataLength >> 1) / max(columns, 1);
  if (columns < 2 || rows < 2) return;
  const lastColumn = f64x2.splat(columns - 1);
  const lastRow = f64x2.splat(rows - 1);
  const left = f64x2.splat(force.positionX - force.sizeX / 2);
  const bottom = f64x2.splat(force.positionY - force.sizeY / 2);
  const perX = f64x2.splat(<f64>(columns - 1) / force.sizeX);
  const perY = f64x2.splat(<f64>(rows - 1) / force.sizeY);
  const cellColumns = f64x2.splat(columns - 2);
  const cellRows = f64x2.splat(rows - 2);
  const strength = f64x2.splat(force.strength);
  const width = f64x2.splat(columns);
  const none = f64x2.splat(0);
  const grid = dataOf(force);
  const rowBytes = (<usize>columns) << 4;
  const xs = batch.x;
  const ys = batch.y;
  const sums = batch.ax;
  const count = batch.count;
  let i = 0;
  do {
    let u = f64x2.mul(f64x2.sub(loadTwo(xs, i), left), perX);
    let v = f64x2.mul(f64x2.sub(loadTwo(ys, i), bottom), perY);
    const inside = v128.and(
      v128.and(f64x2.le(none, f64x2.pmin(u, v)), f64x2.le(u, lastColumn)),
      f64x2.le(v, lastRow),
    );
    u = v128.and(u, inside);
    v = v128.and(v, inside);
    const column = f64x2.pmin(f64x2.trunc(u), cellColumns);
    const row = f64x2.pmin(f64x2.trunc(v), cellRows);
    // Adding 2⁴⁸ leaves sixteen times a whole number in the low bits.
    const offsets = f64x2.add(f64x2.add(f64x2.mul(row, width), column), f64x2.splat(281474976710656));
    const across = f64x2.sub(u, column);
    const up = f64x2.sub(v, row);
    const firstCell = grid + i32x4.extract_lane(offsets, 0);
    const secondCell = grid + i32x4.extract_lane(offsets, 2);
    const first = inline.always(sample(firstCell, rowBytes, both(across, false), both(up, false)));
    const second = inline.always(sample(secondCell, rowBytes, both(across, true), both(up, true)));
    const scale = v128.and(f64x2.mul(strength, loadTwo(sums + REACH, i)), inside);
    inline.always(addTwo(sums, i, f64x2.mul(v128.shuffle<f64>(first, second, 0, 2), scale)));
    inline.always(addTwo(sums + AY, i, f64x2.mul(v128.shuffle<f64>(first, second, 1, 3), scale)));
    i += 2;
  } while (i < count);
}
