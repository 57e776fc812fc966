import { cos, sin } from '../../assembly/math/trig.ts';
import { BodyLayout, PoolLayout } from '../generated/layout.ts';
import { offsetOf } from '../wasm/record.ts';
import type { EntryRecord } from './pool.ts';
import type { Reals } from './reals.ts';
import type { Ring } from './ring.ts';

/** Grains in a pile come nearer than their radii allow, but not within this share of that. */
const DEEP = 0.9;

/** Which body each particle of a group belongs to, and where in it. */
export class Members {
  /** By slot: the body's row, or −1. Lower numbers mark figures that pass through themselves. */
  readonly of: Int32Array;
  /** For the renderer: x, y, angle and their previous values, every `stride` numbers. */
  readonly poses: Float64Array;
  readonly stride = BodyLayout.size / 8;
  readonly localX: Reals;
  readonly localY: Reals;
  readonly ring: Ring;
  readonly #member: Uint8Array;
  readonly #inner: Uint8Array;

  /** @internal */
  constructor(ring: Ring) {
    const { engine, record, capacity } = ring;
    this.ring = ring;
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

  /** A figure is named after one of its links. */
  joinFigure(slot: number, link: number): void {
    this.join(slot, -2 - (link % 2 ** 30), 0, 0);
  }

  /** Makes one figure of a new link's ends if it holds them deep in each other, or they would fight it. */
  fuse(group: Ring, a: number, b: number, link: number, length = 0): void {
    const { x, y, radius, baseRadius } = group;
    const { of } = this;
    const near = DEEP * (radius ? radius[a] + radius[b] : 2 * baseRadius);
    const [dx, dy] = [x[a] - x[b], y[a] - y[b]];
    if (!(length < near && dx * dx + dy * dy < near * near) || of[a] >= 0 || of[b] >= 0) return;
    const [kept, joined] = of[a] < -1 ? [a, b] : [b, a];
    if (of[kept] === -1) this.joinFigure(kept, link);
    if (of[joined] === of[kept]) return;
    const slots = of[joined] === -1 ? [joined] : this.slotsOf(of[joined]);
    for (const slot of slots) this.join(slot, of[kept], 0, 0);
  }

  /** Puts a body's particles where its pose says, with no path from where they were. */
  place(record: EntryRecord, slots: number[]): void {
    const { ring } = this;
    const { x, y } = ring;
    const [vx, vy, prevX, prevY] = (['vx', 'vy', 'prevX', 'prevY'] as const).map((name) =>
      ring.column(ring.record[name]),
    );
    const [c, s] = [cos(record.angle), sin(record.angle)];
    record.prevX = record.positionX;
    record.prevY = record.positionY;
    record.prevAngle = record.angle;
    record.placedX = record.velocityX;
    record.placedY = record.velocityY;
    record.placedSpin = record.spin;
    for (const slot of slots) {
      const armX = c * this.localX[slot] - s * this.localY[slot];
      const armY = s * this.localX[slot] + c * this.localY[slot];
      x[slot] = prevX[slot] = record.positionX + armX;
      y[slot] = prevY[slot] = record.positionY + armY;
      vx[slot] = record.velocityX - record.spin * armY;
      vy[slot] = record.velocityY + record.spin * armX;
    }
  }

  slotsOf(body: number): number[] {
    const slots = [];
    for (let slot = this.of.indexOf(body); slot >= 0; slot = this.of.indexOf(body, slot + 1)) {
      slots.push(slot);
    }
    return slots;
  }
}
