// Rigid bodies as state. A particle holds its body's row, and its place in the body's own frame.
import { MAX_GROUPS } from '../constants';
import { LANES, read, write } from '../math/lanes';
import { Entry, entryAt, Pool, reservePool } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Group, groupAt } from '../particles/group';

/** The host reads the fields from `positionX` to `inertia` as an array, in this order. */
@record
@unmanaged
export class Body extends Entry {
  /** The centre of mass. The angle is never wrapped, so it can be interpolated at any spin. */
  @state() positionX: f64;
  @state() positionY: f64;
  @state() angle: f64;
  @state() prevX: f64;
  @state() prevY: f64;
  @state() prevAngle: f64;
  @state() velocityX: f64;
  @state() velocityY: f64;
  @state() spin: f64;
  /** The motion that its particles were last given. Whatever else they have is an impulse. */
  @state() placedX: f64;
  @state() placedY: f64;
  @state() placedSpin: f64;
  /** What acts during the next tick. */
  @state() forceX: f64;
  @state() forceY: f64;
  @state() torque: f64;
  @state(5e-324, Infinity) mass: f64;
  @state(0, Infinity) inertia: f64;
  @state(0, MAX_GROUPS - 1) group: i32;
  /** How many particles it was made with. Once it has lost one, none is taken to be walled in. */
  @state() built: i32;
  /** The radius that it rolls on, while it is the whole circle that it was made as. Otherwise 0. */
  @state(0, Infinity) rim: f64;

  /** Its particles: how many, and the addresses of their first `Members` and of one past the last. */
  @internal count: i32;
  @internal first: usize;
  @internal end: usize;
  /** Whether a collider has moved one of them in this substep, and whether any is pinned. */
  @internal touched: bool;
  @internal pinned: bool;
  /** The first `Hold` of those that colliders and pins had on it in the last substep, or 0. */
  @internal holds: usize;
  /** The sum, over its particles' neighbours, of its inverse mass for a push at that point. */
  @internal load: f64;
  @internal cos: f64;
  @internal sin: f64;
  /** 0 for a body that is one point, and so cannot turn. */
  @internal inverseInertia: f64;
}

/** A vector of a body's particles. A spare lane repeats the one before it, with no mass. */
@unmanaged
export class Members {
  /** An i32 for each lane: its place in the solver's arrays. */
  indices: v128;
  mass: v128;
  localX: v128;
  localY: v128;
}

@unmanaged
class Bodies extends Pool {
  members: usize;
  /** For each particle of the solver, a `Mover` and two `Hold`s: one its own, one for any blow. */
  holds: usize;
  movers: usize;
  /** Neighbours of which the first is in a body, as two i32, and how many i32 that makes. */
  pairs: usize;
  pairsEnd: i32;
  /** For each particle of the solver, a Real: the inverse mass that its contacts are sized for. */
  yielding: usize;
}

export const bodies = changetype<Bodies>(memory.data(offsetof<Bodies>(), 8));

export function bodyAt(row: i32): Body {
  return entryAt<Body>(bodies, row);
}

export function layOutBodies(): void {
  let slots: f64 = 0;
  for (let g = 0; g < world.groupCount; g++) {
    bodies.capacity += groupAt(g).bodies;
    if (groupAt(g).bodies) slots += groupAt(g).capacity;
  }
  reservePool<Body>(bodies);
  bodies.members = reserve(slots / LANES + bodies.capacity, offsetof<Members>());
}

/** Calls `visit` for each particle of any body, in order of group and slot. */
export function forEachMember(visit: (body: Body, group: Group, slot: i32) => void): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let slot = 0; group.bodies && slot < group.capacity; slot++) {
      const row = read<i32>(group.body, slot);
      if (row >= 0) visit(bodyAt(row), group, slot);
    }
  }
}

export function countMembers(): void {
  for (let row = 0; row < bodies.count; row++) bodyAt(row).count = 0;
  forEachMember((body: Body): void => {
    body.count++;
  });
}

/** Removes the bodies that have no particle left, and keeps the order of the rest. */
export function closeUpBodies(): void {
  const count = bodies.count;
  if (!count) return;
  countMembers();
  bodies.count = 0;
  for (let row = 0; row < count; row++) {
    const body = bodyAt(row);
    body.count = body.count ? bodies.count++ : -1;
  }
  if (bodies.count === count) return;
  forEachMember((body: Body, group: Group, slot: i32): void => {
    write<i32>(group.body, slot, body.count);
  });
  for (let row = 0; row < count; row++) {
    const body = bodyAt(row);
    if (body.count < 0) continue;
    memory.copy(changetype<usize>(bodyAt(body.count)), changetype<usize>(body), offsetof<Body>());
  }
}

export function countBodies(group: i32): i32 {
  let count = 0;
  for (let row = 0; row < bodies.count; row++) count += i32(bodyAt(row).group === group);
  return count;
}
