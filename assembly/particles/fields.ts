// The user's own numbers for each particle. The world numbers its fields in order of name, and a
// group has an array of Real for each that it declares, in the same order.
import { Columns } from './columns';
import { Group } from './group';

/** A group's fields are a bit for each in an i32. */
export const MAX_FIELDS: i32 = 32;

/** The array of the world's field with this number, or 0 if the group lacks it. */
export function fieldOf(group: Group, columns: Columns, field: i32): usize {
  if (!((group.fieldBits >> field) & 1)) return 0;
  return columns.fields + <usize>popcnt(group.fieldBits & ((1 << field) - 1)) * columns.fieldStride;
}
