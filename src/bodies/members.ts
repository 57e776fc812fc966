import type { Reals } from '../engine.ts';
import { BodyLayout, PoolLayout } from '../generated/layout.ts';
import type { Group } from '../group.ts';
import { offsetOf } from '../wasm/record.ts';

/** Which body each particle of a group belongs to, and where in it. */
export class Members {
  /** By slot: the body's row, or −1. Lower numbers mark figures that pass through themselves. */
  readonly of: Int32Array;
  /** For the renderer: x, y, angle and their previous values, every `stride` numbers. */
  readonly poses: Float64Array;
  readonly stride = BodyLayout.size / 8;
  readonly localX: Reals;
  readonly localY: Reals;
  readonly #member: Uint8Array;
  readonly #inner: Uint8Array;

  /** @internal */
  constructor({ engine, record, capacity }: Group) {
    const { buffer, core } = engine;
    const pool = engine.record(PoolLayout, core.bodies.value);
    this.of = new Int32Array(buffer, record.body, capacity);
    const poses = pool.base + offsetOf(BodyLayout, 'positionX');
    this.poses = new Float64Array(buffer, poses, record.bodies && pool.capacity * this.stride);
    this.localX = new engine.Real(buffer, record.localX, capacity);
    this.localY = new engine.Real(buffer, record.localY, capacity);
    this.#member = new Uint8Array(buffer, record.member, capacity);
    this.#inner = new Uint8Array(buffer, record.inner, capacity);
  }

  join(slot: number, body: number, x: number, y: number, inner?: boolean): void {
    this.#inner[slot] = inner ? 1 : 0;
    this.#member[slot] = 1;
    this.of[slot] = body;
    this.localX[slot] = x;
    this.localY[slot] = y;
  }

  slotsOf(body: number): number[] {
    const slots = [];
    for (let slot = this.of.indexOf(body); slot >= 0; slot = this.of.indexOf(body, slot + 1)) {
      slots.push(slot);
    }
    return slots;
  }
}
