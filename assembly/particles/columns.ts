/**
 * One array for each field of a particle, or 0 for an attribute that the group lacks.
 * They are listed from widest to narrowest, which is how `widthOf` knows their sizes.
 */
@record
@unmanaged
export class Columns {
  // Real
  x: usize;
  y: usize;
  vx: usize;
  vy: usize;
  prevX: usize;
  prevY: usize;
  radii: usize;
  masses: usize;
  angle: usize;
  spin: usize;
  /** The compression of its most loaded contact with a solid, times the root of that one's stiffness. */
  compression: usize;
  /** The share of its overlap with solids that is not compression: see contacts/measure.ts. */
  excess: usize;
  /** How far it has given way under load: see carry.ts in contacts/ and in fluid/. */
  creep: usize;
  /** Of a fluid: the excess density that its pressure answers. */
  squeeze: usize;
  /** Of a fluid: the xx and xy parts of the stress that cancels its shear: see fluid/shear.ts. */
  stressXX: usize;
  stressXY: usize;
  /** Of a group that can sleep: where it has been staying. */
  anchorX: usize;
  anchorY: usize;
  // 32 bits
  /** The low bits of the tick that the particle does not live to see or, with no lifetime, of the first that it saw. */
  deathTick: usize;
  /** An f32: ticks from birth to death, or infinity. */
  lifeTicks: usize;
  color: usize;
  tag: usize;
  /** Of a group that can sleep: a hash that shows an edit. See sleep/stamp.ts. */
  stamp: usize;
  // 16 bits
  /** The mark of the emitter that it came from, or 0. */
  origin: usize;
  /** 1 if it overlapped another as the last tick ended. Kept only while contacts are reported. */
  touching: usize;
  /** The count of substeps that its `compression`, `creep` and shear are for, or 0 if it has none. */
  stiffness: usize;
  /** Of a group that can sleep: a `Calm`. */
  calm: usize;

  /** The first of the user's fields, and the bytes from one to the next. See fields.ts. */
  fields: usize;
  fieldStride: usize;
}

export const COLUMNS_END: usize = offsetof<Columns>('fields');

/** The bytes that a particle takes in the column at this offset of the record. */
export function widthOf(offset: usize): usize {
  if (offset < offsetof<Columns>('deathTick')) return sizeof<Real>();
  return offset < offsetof<Columns>('origin') ? 4 : 2;
}

export function columnAt(columns: Columns, offset: usize): usize {
  return load<usize>(changetype<usize>(columns) + offset);
}

export function setColumn(columns: Columns, offset: usize, array: usize): void {
  store<usize>(changetype<usize>(columns) + offset, array);
}
