import { PosesLayout } from '../generated/layout.ts';
import type { BodyPool } from './body-pool.ts';
import type { Reals } from './reals.ts';

/**
 * The poses of all bodies as views, a row for each in order of id. Read `count` first: rows close up
 * when a body is removed. Writing to a view moves nothing.
 */
export class Poses<R extends Reals = Reals> {
  /** The body's id. */
  readonly id: Float64Array;
  /** Its centre of mass, along x. */
  readonly x: R;
  /** The same along y. */
  readonly y: R;
  /** In radians, and never wrapped. */
  readonly angle: R;
  /** `x` a tick ago, for interpolation. */
  readonly prevX: R;
  /** `y` a tick ago. */
  readonly prevY: R;
  /** `angle` a tick ago. */
  readonly prevAngle: R;
  readonly #bodies: BodyPool;

  /** @internal */
  constructor(bodies: BodyPool) {
    const { buffer, core, Real } = bodies.engine;
    const { capacity } = bodies.totals;
    const columns = bodies.engine.record(PosesLayout, core.poses.value);
    const view = (address: number): R => new Real(buffer, address, capacity) as R;
    this.#bodies = bodies;
    this.id = new Float64Array(buffer, columns.id, capacity);
    this.x = view(columns.x);
    this.y = view(columns.y);
    this.angle = view(columns.angle);
    this.prevX = view(columns.prevX);
    this.prevY = view(columns.prevY);
    this.prevAngle = view(columns.prevAngle);
    Object.freeze(this);
  }

  /** How many rows are in use. */
  get count(): number {
    return this.#bodies.engine.settled && this.#bodies.count;
  }

  /** The row of the body with this id, or −1. */
  rowOf(id: number): number {
    return this.#bodies.engine.settled && this.#bodies.indexOf(id);
  }
}
