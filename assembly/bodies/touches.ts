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
import { listObstacles, meetingsOf, separationFrom } from './obstacle';
import { bodyOf, PART_BYTES, Part } from './part';
import { refreshShapes } from './shapes';
import { openWorkspace } from './side';
import { CONTACT_SLOP } from './tolerances';

export enum TouchKind {
  /** With a body, and only that one asks for events. */
  asked,
  body,
  collider,
  sensor,
}

@record
@unmanaged
export class Touch {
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

export const touches = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
const fresh = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
const hit = changetype<Event>(memory.data(offsetof<Event>(), 8));
const discarded = changetype<Touch>(memory.data(offsetof<Touch>(), 8));

export function layOutBodyTouches(capacity: i32): void {
  touches.capacity = fresh.capacity = capacity;
  reservePool<Touch>(touches);
  reservePool<Touch>(fresh);
}

function touchAt(pool: Pool, index: i32): Touch {
  return entryAt<Touch>(pool, index);
}

/** The new table's row for a pair, which is added in its place if need be. Bodies come in order. */
function touchOf(body: f64, other: f64, kind: TouchKind): Touch {
  let row = fresh.count;
  for (
    ;
    row && touchAt(fresh, row - 1).body === body && touchAt(fresh, row - 1).other >= other;
    row--
  ) {
    if (touchAt(fresh, row - 1).other === other) return touchAt(fresh, row - 1);
  }
  if (fresh.count === fresh.capacity) {
    bodies.overflow += 1;
    return discarded;
  }
  const touch = touchAt(fresh, row);
  const address = changetype<usize>(touch);
  memory.copy(
    address + offsetof<Touch>(),
    address,
    <usize>(fresh.count++ - row) * offsetof<Touch>(),
  );
  memory.fill(address, 0, offsetof<Touch>());
  touch.body = body;
  touch.other = other;
  touch.kind = kind;
  return touch;
}

/** One coordinate of the place of a pair's point from its body's centre, given the normal's and the tangent's. */
export function pointOf(pair: Pair, arm: f64, normal: f64, tangent: f64): f64 {
  return arm * tangent - pair.tangentArmB * normal;
}

function addPair(pair: Pair): void {
  const body = bodyOf(pair.own);
  const isAsked = !pair.frame && bodyOf(changetype<Part>(pair.shape)).contactEvents !== 0;
  if (!body.contactEvents && !isAsked) return;
  const touch = touchOf(
    pair.body,
    pair.other,
    pair.frame ? TouchKind.collider : body.contactEvents ? TouchKind.body : TouchKind.asked,
  );
  // From v² = u² + 2as, across the gap that was left as the tick began.
  const approach = max<f64>(0, pair.approach);
  const gap = max<f64>(0, min(pair.separation1, pair.separation2));
  const speed =
    pair.totalImpulse > 0 ? sqrt(max(0, approach * approach + 2 * pair.press * gap)) : 0;
  touch.impulse += pair.totalImpulse;
  if (touch.size && speed <= touch.speed) return;
  const isFlat = abs(pair.separation1 - pair.separation2) < CONTACT_SLOP * pair.size;
  const arm = isFlat
    ? (pair.arm1B + pair.arm2B) / 2
    : pair.separation1 < pair.separation2
      ? pair.arm1B
      : pair.arm2B;
  touch.x = pair.centerX + pointOf(pair, arm, pair.nx, pair.ny);
  touch.y = pair.centerY + pointOf(pair, arm, pair.ny, -pair.nx);
  touch.nx = pair.nx;
  touch.ny = pair.ny;
  touch.speed = speed;
  touch.size = pair.size;
}

function sense(body: Body, collider: Collider): void {
  const touch = touchOf(body.id, collider.id, TouchKind.sensor);
  touch.x = body.positionX;
  touch.y = body.positionY;
}

function senseOverlaps(body: Body, part: Part): void {
  const space = openWorkspace();
  for (let f = 0; f < frames.count; f++) {
    const end = listObstacles(part, frameAt(f), 1, 0, true);
    for (let entry = openList(); entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      for (let point = 0; point < meetingsOf(part, piece); point++) {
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

function listTouches(): void {
  if (frames.hasSensor) refreshShapes();
  fresh.count = 0;
  for (let row = 0, p = 0, old = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    for (; old < touches.count && touchAt(touches, old).body <= body.id; old++) {
      const touch = touchAt(touches, old);
      if (body.asleep && touch.body === body.id && touch.kind !== TouchKind.sensor)
        touchOf(touch.body, touch.other, touch.kind);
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

function describe(event: Event, touch: Touch, isOver: bool): void {
  const isAsked = touch.kind === TouchKind.asked;
  event.body = isAsked ? touch.other : touch.body;
  event.source = touch.kind >= TouchKind.collider ? touch.other : -1;
  event.otherBody = touch.kind >= TouchKind.collider ? -1 : isAsked ? touch.body : touch.other;
  if (isOver) return;
  event.x = touch.x;
  event.y = touch.y;
  event.normalX = isAsked ? -touch.nx : touch.nx;
  event.normalY = isAsked ? -touch.ny : touch.ny;
  event.speed = touch.speed;
  event.impulse = touch.impulse;
}

function reportEnd(touch: Touch): void {
  describe(report(touch.kind === TouchKind.sensor ? EventType.leave : EventType.end), touch, true);
}

function comesFirst(a: Touch, b: Touch): bool {
  return a.body !== b.body ? a.body < b.body : a.other < b.other;
}

/** Call as a tick ends, before any body falls asleep. `onHit` hears of each hit first. */
export function reportTouches(anyAsks: bool, onHit: (event: Event) => void): void {
  if (!anyAsks && !frames.hasSensor && !touches.count) return;
  listTouches();
  let old = 0;
  for (let row = 0; row < fresh.count; row++) {
    const touch = touchAt(fresh, row);
    const isSensor = touch.kind === TouchKind.sensor;
    while (old < touches.count && comesFirst(touchAt(touches, old), touch))
      reportEnd(touchAt(touches, old++));
    const before = touchAt(touches, old);
    const isListed = old < touches.count && !comesFirst(touch, before);
    const lasts = isListed && (before.kind === TouchKind.sensor) === isSensor;
    if (isListed) old++;
    if (isListed && !lasts) reportEnd(before);
    const least =
      RESTING_TICKS * world.dt * gravityStrength() + (0.1 * CONTACT_SLOP * touch.size) / world.dt;
    touch.wasHit = i32(touch.speed > least);
    const isHit = touch.wasHit && !(lasts && before.wasHit);
    if (isHit) {
      describe(hit, touch, false);
      onHit(hit);
    }
    if (!lasts) describe(report(isSensor ? EventType.sense : EventType.begin), touch, false);
    if (isHit) describe(report(EventType.hit), touch, false);
  }
  while (old < touches.count) reportEnd(touchAt(touches, old++));
  touches.count = fresh.count;
  memory.copy(touches.base, fresh.base, <usize>fresh.count * offsetof<Touch>());
}
