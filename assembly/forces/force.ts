import { Batch } from '../batch';
import { and, get, plus, put, shareBits } from '../math/lanes';
import { Entry, Pool } from '../memory/pool';

/** Snapshots hold these numbers, so a new kind goes last. */
export enum ForceKind {
  spring,
  attractor,
}

/** The fields of every kind of force. Each kind reads its own. */
@record
@unmanaged
export class Force extends Entry {
  @state(0, 1) kind: i32;
  /** A bit for each group that it acts on. */
  @state() group: i32;
  @state(0, 1) allowUnstable: i32;
  @state() anchorX: f64;
  @state() anchorY: f64;
  @state() stiffness: f64;
  @state() positionX: f64;
  @state() positionY: f64;
  @state() strength: f64;
  @state() softening: f64;
}

export const forces = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

/** Adds an acceleration to those of the vector at `i` that the force acts on. */
export function accelerate(batch: Batch, force: Force, i: i32, ax: v128, ay: v128): void {
  const reached = shareBits(get(batch.groupBits, i), i32x4.splat(force.group));
  put(batch.ax, i, plus(get(batch.ax, i), and(ax, reached)));
  put(batch.ay, i, plus(get(batch.ay, i), and(ay, reached)));
}
