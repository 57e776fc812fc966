import type { ColumnValues, StoredTable } from './format.ts';
import { loadHostValues } from './host-rows.ts';
import type { Column, Table } from './table.ts';

/** Below this many rows, a loop is quicker than setting up a bulk copy. */
const BULK_ROWS = 64;

/** Returns a function that copies an admitted table into memory. */
export function createLoader(buffer: ArrayBufferLike): (table: Table, stored: StoredTable) => void {
  const arrays = {
    u8: new Uint8Array(buffer),
    u16: new Uint16Array(buffer),
    i32: new Int32Array(buffer),
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
  const { u8, u16, i32, u32, f32, f64 } = arrays;

  function loadColumn(
    { type, address, stride }: Column,
    runs: Int32Array,
    values: ColumnValues,
  ): void {
    const target = arrays[type];
    const size = target.BYTES_PER_ELEMENT;
    const step = stride / size;
    const rowStep = values.length > 1 ? 1 : 0;
    for (let i = 0, row = 0; i < runs.length; i += 2) {
      const length = runs[i + 1];
      let at = address / size + runs[i] * step;
      if (step === 1 && length >= BULK_ROWS) {
        if (rowStep) target.set(values.subarray(row, row + length), at);
        else target.fill(values[0], at, at + length);
        row += length * rowStep;
        continue;
      }
      // A store for each type, since one that met all six would be many times slower.
      for (let k = 0; k < length; k++, at += step, row += rowStep) {
        if (type === 'f32') f32[at] = values[row];
        else if (type === 'f64') f64[at] = values[row];
        else if (type === 'i32') i32[at] = values[row];
        else if (type === 'u32') u32[at] = values[row];
        else if (type === 'u16') u16[at] = values[row];
        else u8[at] = values[row];
      }
    }
  }

  return ({ alive, count, capacity, columns, host }, { rows, runs, columns: stored }) => {
    if (count !== undefined) i32[count / 4] = rows;
    if (alive !== undefined) {
      u8.fill(0, alive, alive + capacity);
      for (let i = 0; i < runs.length; i += 2) {
        u8.fill(1, alive + runs[i], alive + runs[i] + runs[i + 1]);
      }
    }
    if (rows === 0) return;
    for (const column of columns) {
      const values = stored.get(column.name) as ColumnValues;
      if (host) loadHostValues(host.view, column, rows, values);
      else loadColumn(column, runs, values);
    }
  };
}
