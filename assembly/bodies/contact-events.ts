// The events of bodies. A table holds the pairs that touch, as far as any event needs them: those with
// a sensor, and those with a body that asks. Each tick makes it anew, and reports the differences.
import { Overlap } from '../collide/cast';
import { Collider, Response } from '../collide/collider';
import { frameAt, frames } from '../collide/frames';
import { Piece } from '../collide/pieces';
import { beginMarking, findFirstHit, mark } from '../collide/sweep';
import { openList } from '../collide/tree';
import { MAX_COUNT, RESTING_TICKS } from '../constants';
import { Event, EventType, report } from '../events';
import { entryAt, Pool, reservePool } from '../memory/pool';
import { gravityStrength, world } from '../memory/world';
import { Body, bodies, bodyAt } from './body';
import { Pair, pairAt, pairs } from './contact';
import { isFast, sweepCore } from './continuous';
import { listObstacles, manifoldCountOf, separationFrom } from './obstacle';
import { bodyOf, PART_BYTES, Part } from './part';
import { refreshShapes } from './shapes';
import { openWorkspace } from './side';
import { CONTACT_SLOP } from './tolerances';

export enum TouchingKind {
  /** With a body, and only that one asks for events. */
  asked,
  body,
  collider,
  sensor,
}

@record
@unmanaged
export class TouchingPair {
  /** The table is in order of these ids. Of two bodies, `body` has the lower. */
  @state(0, MAX_COUNT) body: f64;
  @state(0, MAX_COUNT) other: f64;
  @state(0, 3) kind: i32;
  /** Whether the last tick reported a hit, which may not be over. */
  @state(0, 1) wasHit: i32;

  // What this tick's events say. The normal points at `body`.
  @internal x: f64;
  @internal y: f64;
  @internal nx: f64;
  @internal ny: f64;
  @internal speed: f64;
  @internal impulse: f64;
  @internal size: f64;
}

export const touchingPairs = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
const fresh = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
const hit = changetype<Event>(memory.data(offsetof<Event>(), 8));
const discarded = changetype<TouchingPair>(memory.data(offsetof<TouchingPair>(), 8));

export function layOutContactEvents(capacity: i32): void {
  touchingPairs.capacity = fresh.capacity = capacity;
  reservePool<TouchingPair>(touchingPairs);
  reservePool<TouchingPair>(fresh);
}

function touchingAt(pool: Pool, index: i32): TouchingPair {
  return entryAt<TouchingPair>(pool, index);
}

/** The new table's row for a pair, which is added in its place if need be. Bodies come in order. */
function touchingOf(body: f64, other: f64, kind: TouchingKind): TouchingPair {
  let row = fresh.count;
  for (
    ;
    row && touchingAt(fresh, row - 1).body === body && touchingAt(fresh, row - 1).other >= other;
    row--
  ) {
    if (touchingAt(fresh, row - 1).other === other) return touchingAt(fresh, row - 1);
  }
  if (fresh.count === fresh.capacity) {
    bodies.overflow += 1;
    return discarded;
  }
  const touching = touchingAt(fresh, row);
  const address = changetype<usize>(touching);
  memory.copy(
    address + offsetof<TouchingPair>(),
    address,
    <usize>(fresh.count++ - row) * offsetof<TouchingPair>(),
  );
  memory.fill(address, 0, offsetof<TouchingPair>());
  touching.body = body;
  touching.other = other;
  touching.kind = kind;
  return touching;
}

/** One coordinate of the place of a pair's point from its body's centre, given the normal's and the tangent's. */
export function pointOf(pair: Pair, arm: f64, normal: f64, tangent: f64): f64 {
  return arm * tangent - pair.tangentArmB * normal;
}

function addPair(pair: Pair): void {
  const body = bodyOf(pair.own);
  const isAsked = !pair.frame && bodyOf(changetype<Part>(pair.shape)).contactEvents !== 0;
  if (!body.contactEvents && !isAsked) return;
  const touching = touchingOf(
    pair.body,
    pair.other,
    pair.frame
      ? TouchingKind.collider
      : body.contactEvents
        ? TouchingKind.body
        : TouchingKind.asked,
  );
  // From v² = u² + 2as, across the gap that was left as the tick began.
  const approach = max<f64>(0, pair.approach);
  const gap = max<f64>(0, min(pair.separation1, pair.separation2));
  const speed =
    pair.totalImpulse > 0 ? sqrt(max(0, approach * approach + 2 * pair.press * gap)) : 0;
  touching.impulse += pair.totalImpulse;
  if (touching.size && speed <= touching.speed) return;
  const isFlat = abs(pair.separation1 - pair.separation2) < CONTACT_SLOP * pair.size;
  const arm = isFlat
    ? (pair.arm1B + pair.arm2B) / 2
    : pair.separation1 < pair.separation2
      ? pair.arm1B
      : pair.arm2B;
  touching.x = pair.centerX + pointOf(pair, arm, pair.nx, pair.ny);
  touching.y = pair.centerY + pointOf(pair, arm, pair.ny, -pair.nx);
  touching.nx = pair.nx;
  touching.ny = pair.ny;
  touching.speed = speed;
  touching.size = pair.size;
}

function sense(body: Body, collider: Collider): void {
  const touching = touchingOf(body.id, collider.id, TouchingKind.sensor);
  touching.x = body.positionX;
  touching.y = body.positionY;
}

function senseOverlaps(body: Body, part: Part): void {
  const space = openWorkspace();
  for (let f = 0; f < frames.count; f++) {
    const end = listObstacles(part, frameAt(f), 1, 0, true);
    for (let entry = openList(); entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      for (let point = 0; point < manifoldCountOf(part, piece); point++) {
        if (separationFrom(space, part, frameAt(f), piece, point) < 0) sense(body, piece.collider);
      }
    }
  }
}

/** A sensor that a body has gone right through is touched for one tick. */
function senseCrossings(body: Body, part: Part): void {
  const sweep = sweepCore(body, part, 1 << Response.sense, Overlap.counts);
  beginMarking(sweep);
  while (findFirstHit(sweep)) {
    mark(sweep, sweep.hit.piece.collider);
    if (sweep.hit.order > 0) sense(body, sweep.hit.piece.collider);
  }
}

function listTouchingPairs(): void {
  if (frames.hasSensor) refreshShapes();
  fresh.count = 0;
  for (let row = 0, p = 0, old = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    for (; old < touchingPairs.count && touchingAt(touchingPairs, old).body <= body.id; old++) {
      const touching = touchingAt(touchingPairs, old);
      if (body.asleep && touching.body === body.id && touching.kind !== TouchingKind.sensor)
        touchingOf(touching.body, touching.other, touching.kind);
    }
    for (; p < pairs.count && pairAt(p).body === body.id; p++) {
      if (pairAt(p).count && pairAt(p).touching) addPair(pairAt(p));
    }
    for (let next = body.firstPart; frames.hasSensor && next < body.endPart; next += PART_BYTES) {
      senseOverlaps(body, changetype<Part>(next));
      if (isFast(body) || frames.count > 1) senseCrossings(body, changetype<Part>(next));
    }
  }
}

function describe(event: Event, touching: TouchingPair, isOver: bool): void {
  const isAsked = touching.kind === TouchingKind.asked;
  event.body = isAsked ? touching.other : touching.body;
  event.source = touching.kind >= TouchingKind.collider ? touching.other : -1;
  event.otherBody =
    touching.kind >= TouchingKind.collider ? -1 : isAsked ? touching.body : touching.other;
  if (isOver) return;
  event.x = touching.x;
  event.y = touching.y;
  event.normalX = isAsked ? -touching.nx : touching.nx;
  event.normalY = isAsked ? -touching.ny : touching.ny;
  event.speed = touching.speed;
  event.impulse = touching.impulse;
}

function reportEnd(touching: TouchingPair): void {
  describe(
    report(touching.kind === TouchingKind.sensor ? EventType.leave : EventType.end),
    touching,
    true,
  );
}

function comesFirst(a: TouchingPair, b: TouchingPair): bool {
  return a.body !== b.body ? a.body < b.body : a.other < b.other;
}

/** Call as a tick ends, before any body falls asleep. `onHit` hears of each hit first. */
export function reportContactEvents(anyAsks: bool, onHit: (event: Event) => void): void {
  if (!anyAsks && !frames.hasSensor && !touchingPairs.count) return;
  listTouchingPairs();
  let old = 0;
  for (let row = 0; row < fresh.count; row++) {
    const touching = touchingAt(fresh, row);
    const isSensor = touching.kind === TouchingKind.sensor;
    while (old < touchingPairs.count && comesFirst(touchingAt(touchingPairs, old), touching))
      reportEnd(touchingAt(touchingPairs, old++));
    const before = touchingAt(touchingPairs, old);
    const isListed = old < touchingPairs.count && !comesFirst(touching, before);
    const lasts = isListed && (before.kind === TouchingKind.sensor) === isSensor;
    if (isListed) old++;
    if (isListed && !lasts) reportEnd(before);
    const least =
      RESTING_TICKS * world.dt * gravityStrength() +
      (0.1 * CONTACT_SLOP * touching.size) / world.dt;
    touching.wasHit = i32(touching.speed > least);
    const isHit = touching.wasHit && !(lasts && before.wasHit);
    if (isHit) {
      describe(hit, touching, false);
      onHit(hit);
    }
    if (!lasts) describe(report(isSensor ? EventType.sense : EventType.begin), touching, false);
    if (isHit) describe(report(EventType.hit), touching, false);
  }
  while (old < touchingPairs.count) reportEnd(touchingAt(touchingPairs, old++));
  touchingPairs.count = fresh.count;
  memory.copy(touchingPairs.base, fresh.base, <usize>fresh.count * offsetof<TouchingPair>());
}
