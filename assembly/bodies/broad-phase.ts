// Lists the pairs of shapes that may touch in this tick. Each part keeps a list of its neighbours in
// the tree, which lasts until one of them outgrows its box. A test of the state alone then decides.

import { Frame } from '../collide/frame';
import { frameAt, frames } from '../collide/frames';
import { Piece } from '../collide/pieces';
import { openList } from '../collide/tree';
import { sortAddresses } from '../math/sort';
import { Body, bodies, bodyAt } from './body';
import {
  BodyContact,
  bodyContacts,
  COLOURS,
  contactAt,
  copyContact,
  OtherKind,
  Pair,
  pairAt,
  pairs,
} from './contact';
import { bodiesMeet } from './filter';
import { collideEarly } from './narrow-phase';
import { isMoving, listObstacles, manifoldCountOf, pieceNumber } from './obstacle';
import { bodyOf, boxesOverlap, MAX_PART_NEIGHBOURS, PART_BYTES, Part, partAt, parts } from './part';
import { listParts, openPartList, refreshTree, tree } from './tree';

/** Pairs of bodies leave this many places for each later body, so that a crush drops none through a floor. */
const KEPT_FOR_COLLIDERS: i32 = 3;

@unmanaged
class Search {
  /** The next of the last tick's contacts, and their end. */
  old: usize;
  end: usize;
  /** How many pairs there is room for, beside the contacts of sleepers. */
  room: i32;
  anyMoving: bool;
}

const search = changetype<Search>(memory.data(offsetof<Search>(), 8));

function neighboursOf(part: Part): usize {
  return changetype<usize>(part) + offsetof<Part>('neighbours');
}

/** Of the parts that the tree has listed, keeps those of later bodies, in order. Returns the new end. */
function keepLater(part: Part, end: usize): usize {
  const first = bodyOf(part).endPart;
  let kept = openPartList();
  for (let entry = kept; entry < end; entry += 4) {
    const other = load<usize>(entry);
    store<usize>(kept, other);
    kept += (<usize>(other >= first)) << 2;
  }
  sortAddresses(openPartList(), kept);
  return kept;
}

function addNeighbour(part: Part, other: usize): void {
  if (part.neighbourCount < 0) return;
  const list = neighboursOf(part);
  let hole = list + 4 * <usize>part.neighbourCount;
  for (let entry = list; entry < hole; entry += 4) if (load<usize>(entry) === other) return;
  if (part.neighbourCount === MAX_PART_NEIGHBOURS) {
    part.neighbourCount = -1;
    return;
  }
  part.neighbourCount++;
  for (; hole > list && load<usize>(hole - 4) > other; hole -= 4)
    store<usize>(hole, load<usize>(hole - 4));
  store<usize>(hole, other);
}

/** Keeps the list that `keepLater` has left, if it fits. */
function setNeighbours(part: Part, end: usize): void {
  const list = openPartList();
  const count = <i32>(end - list) >> 2;
  part.neighbourCount = count > MAX_PART_NEIGHBOURS ? -1 : count;
  for (let k: usize = 0; k < <usize>MAX_PART_NEIGHBOURS * 4; k += 16) {
    v128.store(neighboursOf(part) + k, v128.load(list + k));
  }
}

function refreshNeighbours(): void {
  refreshTree();
  // From the last to the first, so that a part which is yet to search is known by its flag.
  for (let p = parts.count - 1; tree.anyMoved && p >= 0; p--) {
    const part = partAt(p);
    if (!part.hasMoved || !part.body) continue;
    part.hasMoved = false;
    const end = listParts(part.fatLow, part.fatHigh);
    for (let entry = openPartList(), first = bodyOf(part).firstPart; entry < end; entry += 4) {
      const other = load<Part>(entry);
      if (load<usize>(entry) < first && !other.hasMoved)
        addNeighbour(other, changetype<usize>(part));
    }
    setNeighbours(part, keepLater(part, end));
  }
  tree.anyMoved = false;
}

function comesBefore(
  old: BodyContact,
  part: i32,
  kind: OtherKind,
  other: f64,
  otherPart: i32,
): bool {
  if (old.part !== part) return old.part < part;
  if (old.kind !== kind) return old.kind < kind;
  return old.other !== other ? old.other < other : old.otherPart < otherPart;
}

/** Adds a pair, with the last tick's contact if it had one. */
function addPair(
  part: Part,
  kind: OtherKind,
  other: f64,
  otherPart: i32,
  shape: usize,
  frame: Frame | null,
): void {
  const id = bodyOf(part).id;
  const index = part.index;
  const pair = pairAt(pairs.count++);
  pair.own = part;
  pair.shape = shape;
  pair.frame = frame;
  let next = search.old;
  for (
    ;
    next < search.end && changetype<BodyContact>(next).body === id;
    next += offsetof<BodyContact>()
  ) {
    const old = changetype<BodyContact>(next);
    if (
      old.part === index &&
      old.kind === kind &&
      old.other === other &&
      old.otherPart === otherPart
    ) {
      copyContact(changetype<usize>(pair), next);
      pair.isOld = true;
      search.old = next + offsetof<BodyContact>();
      return;
    }
    if (!comesBefore(old, index, kind, other, otherPart)) break;
  }
  search.old = next;
  startContact(pair, id, index, kind, other, otherPart);
}

function startContact(
  pair: Pair,
  id: f64,
  part: i32,
  kind: OtherKind,
  other: f64,
  otherPart: i32,
): void {
  pair.isOld = false;
  pair.body = id;
  pair.part = part;
  pair.kind = kind;
  pair.other = other;
  pair.otherPart = otherPart;
  pair.feature = pair.touching = 0;
  pair.colour = COLOURS;
  pair.force1 = pair.force2 = pair.tangentForce = 0;
}

function pairWithBodies(part: Part, room: i32): void {
  const body = bodyOf(part);
  let entry = neighboursOf(part);
  let end = entry + 4 * <usize>part.neighbourCount;
  if (part.neighbourCount < 0) {
    entry = openPartList();
    end = keepLater(part, listParts(part.fatLow, part.fatHigh));
    setNeighbours(part, end);
  }
  for (; entry < end; entry += 4) {
    const other = load<Part>(entry);
    // The box that holds it all along its move, as the other sees that.
    const move = f64x2.sub(part.move, other.move);
    const low = f64x2.add(part.low, f64x2.pmin(move, f64x2.splat(0)));
    const high = f64x2.add(part.high, f64x2.pmax(move, f64x2.splat(0)));
    if (!boxesOverlap(low, high, other.low, other.high) || !other.body) continue;
    if (body.asleep & bodyOf(other).asleep || !bodiesMeet(body, bodyOf(other))) continue;
    if (pairs.count >= room) bodies.overflow += 1;
    else addPair(part, OtherKind.body, bodyOf(other).id, other.index, load<usize>(entry), null);
  }
}

function pairWithColliders(part: Part): void {
  for (let f = 0; f < frames.count; f++) {
    const frame = frameAt(f);
    if (bodyOf(part).asleep && !isMoving(frame)) continue;
    const kind = f ? OtherKind.mobileCollider : OtherKind.stillCollider;
    const end = listObstacles(part, frame, 0, 1, false);
    for (let entry = openList(); entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      for (let point = 0; point < manifoldCountOf(part, piece); point++) {
        if (pairs.count >= search.room) bodies.overflow += 1;
        else
          addPair(
            part,
            kind,
            piece.collider.id,
            pieceNumber(piece) + point,
            load<usize>(entry),
            frame,
          );
      }
    }
  }
}

/** The first contact, from this one on, whose body's id is no less than `id`. */
export function skipContacts(from: usize, id: f64): usize {
  const end = changetype<usize>(contactAt(bodyContacts.count));
  while (from < end && changetype<BodyContact>(from).body < id) from += offsetof<BodyContact>();
  return from;
}

function countSleepingContacts(): i32 {
  let bytes: usize = 0;
  for (let row = 0, next = bodyContacts.base; row < bodies.count; row++) {
    const body = bodyAt(row);
    if (!body.asleep) continue;
    const first = skipContacts(next, body.id);
    next = skipContacts(first, body.id + 1);
    bytes += next - first;
  }
  return <i32>(bytes / offsetof<BodyContact>());
}

export function anyColliderMoves(): bool {
  for (let f = 1; f < frames.count; f++) if (isMoving(frameAt(f))) return true;
  return false;
}

function pairBody(body: Body, room: i32): void {
  search.old = skipContacts(search.old, body.id);
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    pairWithBodies(changetype<Part>(next), room);
    if (!body.asleep || search.anyMoving) pairWithColliders(changetype<Part>(next));
  }
}

export function findPairs(): void {
  refreshNeighbours();
  pairs.count = pairs.collided = 0;
  bodies.overflow = 0;
  search.old = bodyContacts.base;
  search.end = changetype<usize>(contactAt(bodyContacts.count));
  search.room = pairs.capacity - countSleepingContacts();
  search.anyMoving = anyColliderMoves();
  for (let row = 0; row < bodies.count; row++) {
    const kept = min(KEPT_FOR_COLLIDERS * (bodies.count - row), search.room >> 1);
    pairBody(bodyAt(row), search.room - kept);
    collideEarly();
  }
}
