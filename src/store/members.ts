import type { BodyShape } from '../definitions/body-shape.ts';
import type { Reals } from './reals.ts';
import type { EntryRecord } from './registry.ts';
import type { Ring } from './ring.ts';

/** Which body each particle of a group rides on, and where. */
export class Members {
  /** By slot: the body's row, or −1. Lower numbers mark clusters of linked particles that pass through themselves. */
  readonly of: Int32Array;
  /** By slot: 1 for a rider that is no part of its body. */
  readonly attached: Uint8Array;
  /** For the renderer: x, y, angle and their previous values, every `stride` numbers. */
  readonly poses: Float64Array;
  readonly stride: number;
  readonly ring: Ring;

  /** @internal */
  constructor(ring: Ring, poses: Float64Array, stride: number) {
    const { engine, record, capacity } = ring;
    this.ring = ring;
    this.of = new Int32Array(engine.buffer, record.body, capacity);
    this.attached = new Uint8Array(engine.buffer, record.attached, capacity);
    this.poses = record.bodies ? poses : poses.subarray(0, 0);
    this.stride = stride;
  }

  /** The slots of the particles that the body in a row is made of. */
  slotsOf({ firstSlot, endSlot }: EntryRecord, row: number): number[] {
    const slots = [];
    for (let slot = firstSlot; slot < endSlot; slot++) {
      if (this.of[slot] === row && !this.attached[slot]) slots.push(slot);
    }
    return slots;
  }

  /** Those particles as circles in the body's frame. */
  discsOf(body: EntryRecord, row: number): BodyShape[] {
    const { engine, record, capacity } = this.ring;
    const [x, y, radii] = [record.localX, record.localY, record.radii].map(
      (address): Reals => new engine.Real(engine.buffer, address, capacity),
    );
    return this.slotsOf(body, row).map((slot) => ({
      shape: 'circle',
      center: [x[slot], y[slot]],
      radius: record.radii ? radii[slot] : record.radius,
    }));
  }
}
