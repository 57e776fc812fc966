import { BodyLayout, PoolLayout, PushLayout } from '../generated/layout.ts';
import { offsetOf } from '../wasm/record.ts';
import type { EntryRecord } from './pool.ts';
import type { Ring } from './ring.ts';

/** Which body each particle of a group belongs to, and where in it. */
export class Members {
  /** By slot: the body's row, or −1. Lower numbers mark clusters of linked particles that pass through themselves. */
  readonly of: Int32Array;
  /** For the renderer: x, y, angle and their previous values, every `stride` numbers. */
  readonly poses: Float64Array;
  readonly stride = BodyLayout.size / 8;
  /** The argument of the core's `pushBody`. */
  readonly push: Float64Array;
  readonly ring: Ring;

  /** @internal */
  constructor(ring: Ring) {
    const { engine, record, capacity } = ring;
    this.ring = ring;
    const { buffer, core } = engine;
    const pool = engine.record(PoolLayout, core.bodies.value);
    this.push = new Float64Array(buffer, core.push.value, PushLayout.size / 8);
    this.of = new Int32Array(buffer, record.body, capacity);
    const poses = pool.base + offsetOf(BodyLayout, 'positionX');
    this.poses = new Float64Array(buffer, poses, record.bodies && pool.capacity * this.stride);
  }

  /** Puts a body's particles where its pose says, with no path from where they were. */
  place({ at }: EntryRecord, slots: number[]): void {
    const { core } = this.ring.engine;
    core.placeBody(at);
    for (const slot of slots) core.placeParticle(at, slot);
  }

  slotsOf(body: number): number[] {
    const slots = [];
    for (let slot = this.of.indexOf(body); slot >= 0; slot = this.of.indexOf(body, slot + 1)) {
      slots.push(slot);
    }
    return slots;
  }
}
