/** The arguments and the result of a query, passed through memory so that no number is boxed. */
@record
@unmanaged
export class Query {
  /** The ends of a ray, or the least and greatest corners of a box. */
  x: f64;
  y: f64;
  toX: f64;
  toY: f64;
  /** How far beyond the box counts too. */
  radius: f64;
  /** An impulse for each particle that overlaps: a fixed part, and one away from (x, y). */
  impulseX: f64;
  impulseY: f64;
  radialImpulse: f64;
  /** The address of a body whose filter applies, or 0. */
  asker: f64;
  /** Of the collider, body or particle that a ray hits. */
  id: f64;
  fraction: f64;
  normalX: f64;
  normalY: f64;
  /** The colliders that overlap have this mark, and lie from one address to another. */
  mark: f64;
  first: f64;
  last: f64;
}

export const query = changetype<Query>(memory.data(offsetof<Query>(), 8));
