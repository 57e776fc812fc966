// The broad phase between the solver's particles and the bodies, once a tick. The particles are in
// cell order, so a few vectors at a time search the tree, and a candidate is a vector and a part.

import { Body, bodies } from '../bodies/body';
import { wakeBody } from '../bodies/islands';
import { motionOf } from '../bodies/motion';
import { bodyOf, boxesOverlap, Part } from '../bodies/part';
import { listParts, openPartList } from '../bodies/tree';
import { xOf, yOf } from '../collide/distance';
import { RESTING_TICKS } from '../constants';
import { isImage } from '../images';
import { LaneBounds, openBounds } from '../lane-bounds';
import { mix } from '../material';
import {
  and,
  any,
  atMost,
  bitsOf,
  dot,
  fromBits,
  get,
  LANES,
  lanesBefore,
  less,
  magnitude,
  minus,
  most,
  mostLane,
  plus,
  read,
  shareBits,
  splat,
  times,
  zero,
} from '../math/lanes';
import { sortAddresses } from '../math/sort';
import { entryAt, Pool, reservePool } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { gravityStrength, world } from '../memory/world';
import { Fate } from '../particles/fate';
import { tilesFor } from '../particles/group';
import { groupOf, reserveForSolver, solver } from '../solver-arrays';
import { isLinked, isRestless } from './riders';
import { measureSurface, Surface } from './surface';
import {
  FLUID_REACH,
  LINK_FILTER_DEPTH,
  SKIN,
  STILL_SPEED,
  STRIKER_MASS,
  TRAVEL_ALLOWANCE,
} from './tolerances';

/** The particles that search the tree together. */
const PACKET: i32 = 16;

@unmanaged
export class Candidate {
  part: Part;
  /** The vector's first particle, and a bit for each lane that counts. */
  first: i32;
  lanes: i32;
  /** The share of their radii that is hard. */
  core: Real;
}

@unmanaged
class Candidates extends Pool {
  /** How many found no room. */
  dropped: f64;
  /** How many last the tick. The fluid adds its own after those, anew in each of its passes. */
  lasting: i32;
  /** For each particle, as Reals: its velocity when it last searched. */
  searchedVx: usize;
  searchedVy: usize;
  /** For each tile, while struck bodies search: the corners of the box round its paths, as f64x2. */
  tileBoxes: usize;
}

export const candidates = changetype<Candidates>(memory.data(offsetof<Candidates>(), 8));
/** Only the tick's own thread uses it. */
export const surface = changetype<Surface>(memory.data(offsetof<Surface>(), 16));

export function layOutCandidates(): void {
  // A candidate is a whole vector, and in a large world most vectors are far from any body.
  const most = bodies.directCapacity;
  const near = min<f64>(2 * solver.capacity, solver.capacity / LANES + 256 * <f64>most);
  candidates.capacity = solver.capacity ? <i32>near + 16 * most : 0;
  reservePool<Candidate>(candidates);
  candidates.searchedVx = reserveForSolver(sizeof<Real>());
  candidates.searchedVy = reserveForSolver(sizeof<Real>());
  candidates.tileBoxes = reserve(tilesFor(solver.capacity), 32);
}

export function candidateAt(index: i32): Candidate {
  return entryAt<Candidate>(candidates, index);
}

/** How far from a particle's path a surface may be, and still be met. */
export function reachAt(i: i32): v128 {
  return plus(
    times(get(solver.radius, i), splat(1 + SKIN)),
    splat(gravityStrength() * world.dt * world.dt),
  );
}

/** Leaves out of `lanes` the particles that are lost, the images, and linked ones inside a body that has links. */
function dropLanes(body: Body, i: i32, lanes: i32): i32 {
  const deep = body.linkedRiders
    ? bitsOf(less(surface.distance, times(get(solver.radius, i), splat(LINK_FILTER_DEPTH))))
    : 0;
  for (let bits = lanes; bits; bits &= bits - 1) {
    const k = i + ctz(bits);
    const isFiltered = (deep >> ctz(bits)) & 1 && isLinked(groupOf(k), read<i32>(solver.slots, k));
    if (isFiltered || isImage(k) || read<u8>(solver.alive, k) > <u8>Fate.live)
      lanes ^= 1 << ctz(bits);
  }
  return lanes;
}

export function addCandidate(part: Part, first: i32, lanes: i32, core: f64): void {
  if (candidates.count === candidates.capacity) {
    candidates.dropped += 1;
    return;
  }
  const candidate = candidateAt(candidates.count++);
  candidate.part = part;
  candidate.first = first;
  candidate.lanes = lanes;
  candidate.core = <Real>core;
}

/** `closing` is how far the lanes come toward the body in a tick. A jointed one is solved directly anyway, so any will do. */
function noteStrikers(body: Body, i: i32, lanes: i32, closing: v128): void {
  const restitution = mix(get(solver.restitution, i), splat(body.restitution));
  let bounces = and(fromBits(lanes), less(zero(), restitution));
  if (!any(bounces)) return;
  const restMove = splat(RESTING_TICKS * gravityStrength() * world.dt * world.dt);
  if (!body.firstJoint) bounces = and(bounces, less(restMove, times(closing, restitution)));
  const mass = mostLane(and(bounces, get(solver.mass, i)));
  if (mass >= STRIKER_MASS * body.mass) body.strikerMass = max(body.strikerMass, mass);
}

/** Of a body that is awake, as the substep in hand began. */
export function centerOf(body: Body): v128 {
  return f64x2(body.positionX + motionOf(body).dx, body.positionY + motionOf(body).dy);
}

/** `isLate` is for a search after the tick has begun, when the two are no longer where they started. */
export function testVector(part: Part, i: i32, end: i32, isLate: bool): void {
  const body = bodyOf(part);
  const xs = isLate ? solver.fromX : solver.x;
  const ys = isLate ? solver.fromY : solver.y;
  const hasMoved = isLate && !body.asleep;
  const center = hasMoved ? centerOf(body) : f64x2(body.positionX, body.positionY);
  const move = hasMoved ? f64x2(body.searchedVx * world.dt, body.searchedVy * world.dt) : part.move;
  const swing = hasMoved ? min(abs(body.searchedSpin) * world.dt, 2) * part.reach : part.swing;
  const x = minus(get(xs, i), splat(xOf(center)));
  const y = minus(get(ys, i), splat(yOf(center)));
  const cos = <Real>(hasMoved ? body.turnedCos : body.cos);
  const sin = <Real>(hasMoved ? body.turnedSin : body.sin);
  inline.always(measureSurface(surface, part, cos, sin, x, y));
  const moveX = minus(times(get(solver.vx, i), splat(world.dt)), splat(xOf(move)));
  const moveY = minus(times(get(solver.vy, i), splat(world.dt)), splat(yOf(move)));
  // A convex shape lies behind its tangent, so only the approach to that counts, with some for a swerve.
  const closing = most(zero(), minus(zero(), dot(moveX, moveY, surface.nx, surface.ny)));
  const swerve = times(plus(magnitude(moveX), magnitude(moveY)), splat((TRAVEL_ALLOWANCE - 1) / 2));
  const reach = plus(plus(reachAt(i), splat(swing)), plus(closing, swerve));
  const meets = and(
    shareBits(get(solver.groupBits, i), i32x4.splat(body.particleGroups)),
    lanesBefore(i, end),
  );
  const near = bitsOf(and(atMost(surface.distance, reach), meets));
  const lanes = near ? dropLanes(body, i, near) : 0;
  if (!lanes) return;
  addCandidate(part, i, lanes, 1);
  noteStrikers(body, i, lanes, plus(closing, splat(swing)));
}

/** The box within which some particles may meet a surface in a tick, with their reaches times `scale`. */
export function boundPaths(first: i32, end: i32, scale: f64, isLate: bool): LaneBounds {
  const time = splat(TRAVEL_ALLOWANCE * world.dt);
  const xs = isLate ? solver.fromX : solver.x;
  const ys = isLate ? solver.fromY : solver.y;
  const bounds = openBounds();
  for (let i = first; i < end; i += LANES) {
    const reach = times(reachAt(i), splat(scale));
    const reachX = plus(reach, times(magnitude(get(solver.vx, i)), time));
    const reachY = plus(reach, times(magnitude(get(solver.vy, i)), time));
    bounds.includeAround(lanesBefore(i, end), get(xs, i), get(ys, i), reachX, reachY);
  }
  return bounds;
}

/** Fluid finds its own bodies, but they must be awake by then. So a packet of that only wakes them. */
export function searchPacket(first: i32, end: i32, isFluid: bool, isLate: bool = false): void {
  const bounds = boundPaths(first, end, isFluid ? FLUID_REACH : 1, isLate);
  const low = bounds.low;
  const high = bounds.high;
  const last = listParts(low, high);
  sortAddresses(openPartList(), last);
  for (let entry = openPartList(); entry < last; entry += 4) {
    const part = load<Part>(entry);
    const partLow = f64x2.add(part.low, f64x2.pmin(part.move, f64x2.splat(0)));
    const partHigh = f64x2.add(part.high, f64x2.pmax(part.move, f64x2.splat(0)));
    if (
      !(bodyOf(part).particleGroups & solver.groups && boxesOverlap(low, high, partLow, partHigh))
    )
      continue;
    if (isFluid) wakeBody(bodyOf(part));
    else for (let i = first; i < end; i += LANES) testVector(part, i, end, isLate);
  }
}

/** A body may sleep only once the particles round it are calm too. */
function wakeAmongRestless(candidate: Candidate): void {
  const body = bodyOf(candidate.part);
  for (let bits = candidate.lanes; bits && (body.calm || body.asleep); bits &= bits - 1) {
    const i = candidate.first + ctz(bits);
    const speed = abs(read<Real>(solver.vx, i)) + abs(read<Real>(solver.vy, i));
    const isStill = groupOf(i).calm && speed <= STILL_SPEED * read<Real>(solver.radius, i);
    if (!isStill && isRestless(groupOf(i), read<i32>(solver.slots, i))) wakeBody(body);
  }
}

function searchRange(first: i32, end: i32, isFluid: bool): void {
  for (; bodies.count && first < end; first += PACKET)
    searchPacket(first, min(first + PACKET, end), isFluid);
}

/** Call after the gather. */
export function findCandidates(): void {
  candidates.count = 0;
  candidates.dropped = 0;
  searchRange(0, solver.solidCount, false);
  searchRange(solver.contactCount, solver.firstRider, false);
  candidates.lasting = candidates.count;
  if (bodies.count) {
    memory.copy(candidates.searchedVx, solver.vx, <usize>solver.count * sizeof<Real>());
    memory.copy(candidates.searchedVy, solver.vy, <usize>solver.count * sizeof<Real>());
  }
  if (bodies.awakeCount < bodies.count) searchRange(solver.solidCount, solver.contactCount, true);
  for (let k = 0; bodies.sleeps && k < candidates.count; k++) wakeAmongRestless(candidateAt(k));
}
