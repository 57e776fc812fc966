// Contacts as state, and the pairs from which each tick makes them anew. Both are in the order of
// their keys, so one pass matches them, and nothing depends on how the broad phase found them.
import { Frame } from '../collide/frame';
import { MAX_COUNT } from '../constants';
import { entryAt, Pool, reservePool } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { Part } from './part';

/** What a body touches. */
export enum OtherKind {
  body,
  stillCollider,
  mobileCollider,
}

/** No two contacts of a colour share a body. One more takes the rest, which are solved in order. */
export const COLOURS: i32 = 24;

@record
@unmanaged
export class BodyContact {
  /** The key is `body`, `part`, `kind`, `other`, `otherPart`. Of two bodies, `body` has the lower id. */
  @state(0, MAX_COUNT) body: f64;
  @state(0, MAX_COUNT) other: f64;
  @state(0, Infinity) part: i32;
  /** A part of the other body, or a piece of the collider. */
  @state(0, Infinity) otherPart: i32;
  @state(0, 2) kind: i32;
  @state() feature: i32;
  @state(0, COLOURS) colour: i32;
  @state(0, 1) touching: i32;
  /** For warm starting: along the normal at each point, and along the tangent. */
  @state(0, 1e300) force1: f64;
  @state(0, 1e300) force2: f64;
  @state(-1e300, 1e300) tangentForce: f64;
}

/** Two shapes that may touch in this tick. The solver calls the other shape A, and the body's own B. */
@unmanaged
export class Pair extends BodyContact {
  /** Where the body's centre of mass is as they meet. */
  centerX: f64;
  centerY: f64;
  // Five quads, as a `Constraint` has them. An arm is the moment of a unit push about a centre of mass.
  nx: Real;
  ny: Real;
  tangentArmA: Real;
  tangentArmB: Real;
  arm1A: Real;
  arm1B: Real;
  arm2A: Real;
  arm2B: Real;
  separation1: Real;
  separation2: Real;
  friction: Real;
  surfaceSpeed: Real;
  /** Until they are prepared, these three are forces. */
  impulse1: Real;
  impulse2: Real;
  tangentImpulse: Real;
  size: Real;
  restitution: Real;
  kick: Real;
  /** Gravity's part in closing the gap. */
  press: Real;
  /** Its speed of approach as the tick begins. */
  approach: Real;
  /** Once it is solved: the whole tick's impulse, its overlap, and in sizes how much of that is from load. */
  totalImpulse: Real;
  depth: Real;
  strain: Real;
  /** For whirls.ts: along the normal, from a collider to the centre of mass, as the tick begins. */
  clearance: Real;

  own: Part;
  /** The address of a `Part` or, with a frame, of a `Piece`. */
  shape: usize;
  frame: Frame | null;
  /** Scratch: the next in a list. */
  next: usize;
  /** How many points the narrow phase found. */
  count: i32;
  /** Whether it was a contact in the last tick too. */
  isOld: bool;
}

export const bodyContacts = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

@unmanaged
class Pairs extends Pool {
  /** Room for the next table of contacts. */
  next: usize;
  /** How many have their manifolds. */
  collided: i32;
}

export const pairs = changetype<Pairs>(memory.data(offsetof<Pairs>(), 8));

export function layOutBodyContacts(): void {
  reservePool<BodyContact>(bodyContacts);
  pairs.capacity = bodyContacts.capacity;
  reservePool<Pair>(pairs);
  pairs.next = reserve(pairs.capacity, offsetof<BodyContact>());
}

export function pairAt(index: i32): Pair {
  return entryAt<Pair>(pairs, index);
}

export function contactAt(index: i32): BodyContact {
  return entryAt<BodyContact>(bodyContacts, index);
}

export function copyContact(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}
