// Questions about the colliders as they stand between ticks. Each is a sweep in which no time passes.
import { Body } from '../bodies/body';
import { meetAs } from '../bodies/filter';
import { OneWay, Overlap } from '../collide/cast';
import { Response } from '../collide/collider';
import { refreshFrames } from '../collide/edits';
import { frameAt, frames } from '../collide/frames';
import { poseFrames } from '../collide/kinematics';
import { Piece, PieceKind } from '../collide/pieces';
import { poseAt, toLocalX, toLocalY, toWorldX, toWorldY } from '../collide/pose';
import {
  admits,
  beginMarking,
  findFirstHit,
  isBlocked,
  mark,
  markAllHits,
  openSweep,
  Sweep,
} from '../collide/sweep';
import { listNear, openList } from '../collide/tree';
import { lengthOf } from '../math/length';
import { query } from './query';

function sweepOfQuery(groups: i32, responses: i32, overlap: Overlap): Sweep {
  refreshFrames();
  poseFrames();
  const sweep = openSweep(query.radius, groups, responses, overlap);
  if (query.asker) meetAs(sweep, changetype<Body>(<usize>query.asker));
  sweep.x = query.x;
  sweep.y = query.y;
  sweep.toX = query.toX;
  sweep.toY = query.toY;
  sweep.start = sweep.end = 1;
  return sweep;
}

/** How far to each side of a surface a ray that runs along it is tried, in that surface's tolerances. */
const SIDESTEP: f64 = 16;

/** Casts the query's ray moved to its left by this share of its length, and returns the order of its hit. */
function castBeside(sweep: Sweep, share: f64): f64 {
  const x = share * (query.y - query.toY);
  const y = share * (query.toX - query.x);
  isBlocked(sweep, f64x2(query.x + x, query.y + y), 1, f64x2(query.toX + x, query.toY + y), 1);
  return sweep.hit.order;
}

/** Returns whether the query's ray hits a collider that one of these groups meets. */
export function castRay(groups: i32): bool {
  const sweep = sweepOfQuery(groups, ~(1 << Response.sense), Overlap.countsIfDeep);
  const hit = sweep.hit;
  sweep.cast.sliding = 0;
  findFirstHit(sweep);
  // A ray along a surface is stopped once both of its sides are: never on top of tiles, and at once between two.
  const length = sweep.cast.sliding ? lengthOf(query.toX - query.x, query.toY - query.y) : 0;
  if (!query.radius && length > SIDESTEP * sweep.cast.sliding && hit.order > 0) {
    const share = (SIDESTEP * sweep.cast.sliding) / length;
    if (castBeside(sweep, share) > castBeside(sweep, -share)) castBeside(sweep, share);
  }
  if (hit.order === Infinity) return false;
  poseAt(sweep.pose, hit.frame, 1);
  query.id = hit.piece.collider.id;
  query.fraction = max(0, hit.order);
  query.normalX = toWorldX(sweep.pose, hit.nx, hit.ny);
  query.normalY = toWorldY(sweep.pose, hit.nx, hit.ny);
  return true;
}

/** Marks the colliders that have a point inside the query's box. */
function markEnclosed(sweep: Sweep): void {
  const pose = sweep.pose;
  const halfWidth = (query.toX - query.x) / 2;
  const halfHeight = (query.toY - query.y) / 2;
  for (let f = 0; f < frames.count; f++) {
    const frame = frameAt(f);
    if (!frame.root) continue;
    poseAt(pose, frame, 1);
    const x = query.x + halfWidth - pose.x;
    const y = query.y + halfHeight - pose.y;
    let entry = openList();
    const end = listNear(
      frame.root,
      entry,
      toLocalX(pose, x, y),
      toLocalY(pose, x, y),
      0,
      0,
      halfWidth + halfHeight,
    );
    for (; entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      const isInside =
        abs(toWorldX(pose, piece.ax, piece.ay) - x) <= halfWidth &&
        abs(toWorldY(pose, piece.ax, piece.ay) - y) <= halfHeight;
      if (isInside && piece.kind <= PieceKind.face && admits(sweep, piece.collider))
        mark(sweep, piece.collider);
    }
  }
}

/** Marks the colliders that overlap the query's circle, or its box. */
export function markOverlaps(groups: i32): void {
  const sweep = sweepOfQuery(groups, -1, Overlap.counts);
  sweep.oneWay = OneWay.solid;
  beginMarking(sweep);
  const isBox = query.x < query.toX || query.y < query.toY;
  if (isBox) markEnclosed(sweep);
  for (let side = isBox ? 0 : 3; side < 4; side++) {
    sweep.toX = side & 2 ? query.x : query.toX;
    sweep.toY = (side + 1) & 2 ? query.toY : query.y;
    markAllHits(sweep);
    sweep.x = sweep.toX;
    sweep.y = sweep.toY;
  }
  query.mark = sweep.mark;
  query.first = <f64>sweep.firstMarked;
  query.last = <f64>sweep.lastMarked;
}
