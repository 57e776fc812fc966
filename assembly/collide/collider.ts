import { Entry, Pool } from '../memory/pool';

/** Snapshots hold these numbers, so a new shape goes last. */
export enum Shape {
  plane,
  circle,
  segment,
  capsule,
  box,
  polygon,
  chain,
}

export enum Response {
  bounce,
  kill,
  sense,
}

/** What `moveTo` has asked of the next tick. */
export enum KinematicTarget {
  none,
  position,
  pose,
}

/** The fields of every shape. A point p of the definition lies at (x, y) + turned(p − origin). */
@record
@unmanaged
export class Collider extends Entry {
  @state(0, 6) shape: i32;
  /** A bit for each group that meets it. */
  @state() group: i32;
  /** Bodies that meet this layer meet it. */
  @state(0, 31) layer: i32;
  @state(0, 2) response: i32;
  @state(0, 1) container: i32;
  @state(0, 1) closed: i32;
  /** Whether it has ever moved. Those that have not share one index. */
  @state(0, 1) mobile: i32;
  @state(0, 2) kinematicTarget: i32;
  /** Whether the definition names its pivot, which is then the origin. */
  @state(0, 1) pivot: i32;
  /** −1 leaves the choice to the group. */
  @state(-1, 1) restitution: f64;
  @state(-1, Infinity) friction: f64;
  /** A plane's point, the centre of a circle or box, or the start of a segment or capsule. */
  @state() aX: f64;
  @state() aY: f64;
  /** A plane's normal, a box's size, or the end of a segment or capsule. */
  @state() bX: f64;
  @state() bY: f64;
  @state(0, 1e300) radius: f64;
  @state() originX: f64;
  @state() originY: f64;
  /** The definition's angle. The pose's is `turned`. */
  @state() angle: f64;
  @state() velocityX: f64;
  @state() velocityY: f64;
  @state() spin: f64;
  /** The side from which it is solid, in the definition's coordinates, or zero for every side. */
  @state() oneWayX: f64;
  @state() oneWayY: f64;
  /** The speed of its surface along (ny, −nx), where n is the normal. */
  @state() surfaceSpeed: f64;
  @state(0, Infinity) kick: f64;

  @state() x: f64;
  @state() y: f64;
  @state() turned: f64;
  @state() prevX: f64;
  @state() prevY: f64;
  @state() prevTurned: f64;
  @state() toX: f64;
  @state() toY: f64;
  @state() toTurned: f64;
  /** How the last tick's move differed from the one before, and how its final rate exceeded its mean: see kinematics.ts. */
  @state(-1e300, 1e300) changeX: f64;
  @state(-1e300, 1e300) changeY: f64;
  @state(-1e300, 1e300) changeTurn: f64;
  @state(-1e300, 1e300) endExcessX: f64;
  @state(-1e300, 1e300) endExcessY: f64;
  @state(-1e300, 1e300) endExcessTurn: f64;
  /** Whether it has squeezed a particle in this tick: see crush.ts. */
  @state(0, 1) crushes: i32;

  /** Set in the row of one that has been removed, until the host closes the rows up. */
  gone: i32;
  /** The number of the last search that met it. */
  mark: f64;
  /** How this tick's first rate exceeds its mean. */
  @internal startExcessX: f64;
  @internal startExcessY: f64;
  @internal startExcessTurn: f64;
  /** `oneWay` as a unit vector in its frame. */
  @internal solidSideX: f64;
  @internal solidSideY: f64;
  /** The addresses of the first and last of its pieces that have a surface. */
  @internal firstEdge: usize;
  @internal lastEdge: usize;

  // What edits.ts has made of it.
  /** Its id as it was indexed, or 0. A restore may put another collider in the row. */
  @internal indexedId: f64;
  @internal digest: u64;
  /** The address of its pieces, and how many there is room for. */
  @internal firstPiece: usize;
  @internal pieceRoom: i32;
  /** A mobile collider's own tree, or 0. */
  @internal root: usize;
  @internal loosePlace: i32;
  @internal talliedGroups: i32;
  @internal isTalliedSensor: bool;
  @internal isInStillTree: bool;
  @internal isLoose: bool;
}

export function isOneWay(collider: Collider): bool {
  return collider.oneWayX !== 0 || collider.oneWayY !== 0;
}

export const colliders = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
