import { Entry, Pool } from '../memory/pool';

/** Snapshots hold these numbers, so a new shape goes last. */
export enum Shape {
  plane,
}

@record
@unmanaged
export class Collider extends Entry {
  @state(0, 0) shape: i32;
  /** A bit for each group that meets it. */
  @state() group: i32;
  /** −1 leaves the choice to the group. */
  @state(-1, 1) restitution: f64;
  @state(-1, Infinity) friction: f64;
  @state() pointX: f64;
  @state() pointY: f64;
  @state() normalX: f64;
  @state() normalY: f64;
}

export const colliders = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
