// What assembly/state/columns.ts and load.ts do, for a counted table that the core cannot address.
// Its columns are those of a `@record`, so i32, u32 or f64, and none holds NaN.
import type { BodyStream } from './body-stream.ts';
import type { ColumnValues } from './format.ts';
import type { Column } from './table.ts';

/** How many values a column takes to store: one a row, one if all agree, none if on its default. */
export function hostValueCount(view: DataView, column: Column, rows: number): number {
  const { type, address, stride, range } = column;
  const last = type === 'f64' ? 4 : 0;
  for (let at = address + stride; at < address + rows * stride; at += stride) {
    if (view.getInt32(at) !== view.getInt32(address)) return rows;
    if (view.getInt32(at + last) !== view.getInt32(address + last)) return rows;
  }
  const absent = range?.[2] ?? 0;
  if (type === 'f64') return Object.is(view.getFloat64(address, true), absent) ? 0 : 1;
  return view.getInt32(address, true) === (absent | 0) ? 0 : 1;
}

export function putHostValues(
  stream: BodyStream,
  view: DataView,
  { type, address, stride }: Column,
  count: number,
): void {
  for (let at = address; at < address + count * stride; at += stride) {
    stream.put(view.getInt32(at, true));
    if (type === 'f64') stream.put(view.getInt32(at + 4, true));
  }
}

export function loadHostValues(
  view: DataView,
  { type, address, stride }: Column,
  rows: number,
  values: ColumnValues,
): void {
  for (let row = 0; row < rows; row++) {
    const value = values[values.length > 1 ? row : 0];
    if (type === 'f64') view.setFloat64(address + row * stride, value, true);
    else view.setInt32(address + row * stride, value, true);
  }
}
