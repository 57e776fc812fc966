import { Batch } from '../batch';
import { read, write } from '../math/lanes';
import { dataOf } from '../memory/pool';
import { Force } from './force';

/** The vector `fraction` of the way from `a` to `b`. */
function blend(a: v128, b: v128, fraction: v128): v128 {
  return f64x2.add(a, f64x2.mul(f64x2.sub(b, a), fraction));
}

/** Interpolates a grid of accelerations whose outer nodes lie on the box's edges. It is 0 outside. */
export function applyField(batch: Batch, force: Force): void {
  const columns = force.columns;
  const rows = (force.dataLength >> 1) / max(columns, 1);
  if (columns < 2 || rows < 2) return;
  const lastColumn = <f64>(columns - 1);
  const lastRow = <f64>(rows - 1);
  const left = force.positionX - force.sizeX / 2;
  const bottom = force.positionY - force.sizeY / 2;
  const perX = lastColumn / force.sizeX;
  const perY = lastRow / force.sizeY;
  const grid = dataOf(force);
  const rowBytes = (<usize>columns) << 4;
  for (let i = 0; i < batch.count; i++) {
    const u = (<f64>read<Real>(batch.x, i) - left) * perX;
    const v = (<f64>read<Real>(batch.y, i) - bottom) * perY;
    if (!(u >= 0 && u <= lastColumn && v >= 0 && v <= lastRow)) continue;
    const column = min(<i32>u, columns - 2);
    const row = min(<i32>v, rows - 2);
    const below = grid + <usize>row * rowBytes + ((<usize>column) << 4);
    const above = below + rowBytes;
    const across = f64x2.splat(u - <f64>column);
    const low = blend(v128.load(below), v128.load(below, 16), across);
    const high = blend(v128.load(above), v128.load(above, 16), across);
    const strength = f64x2.splat(force.strength * <f64>read<Real>(batch.reach, i));
    const a = f64x2.mul(blend(low, high, f64x2.splat(v - <f64>row)), strength);
    write<Real>(batch.ax, i, read<Real>(batch.ax, i) + <Real>f64x2.extract_lane(a, 0));
    write<Real>(batch.ay, i, read<Real>(batch.ay, i) + <Real>f64x2.extract_lane(a, 1));
  }
}
