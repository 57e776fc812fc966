// Questions about the colliders as they stand between ticks. Each is a sweep in which no time passes.
import { Response } from '../collide/collider';
import { frameAt, frames, poseFrames, refreshFrames } from '../collide/frames';
import { hit, line, Overlap } from '../collide/meet';
import { Piece, PieceKind } from '../collide/pieces';
import { pose, poseAt, turnedX, turnedY, unturnedX, unturnedY } from '../collide/pose';
import { mark, marked, path, sweep } from '../collide/sweep';
import { listNear, openList } from '../collide/tree';
import { query } from './query';

function begin(groups: i32, responses: i32, overlap: Overlap): void {
  refreshFrames();
  poseFrames();
  path.x = query.x;
  path.y = query.y;
  path.toX = query.toX;
  path.toY = query.toY;
  path.start = path.end = 1;
  path.pressTime = 0;
  path.rounds = false;
  path.groups = groups;
  path.responses = responses;
  line.radius = query.radius;
  line.overlap = overlap;
}

/** Returns whether the query's ray hits a collider that one of these groups meets. */
export function castRay(groups: i32): bool {
  begin(groups, ~(1 << Response.sense), Overlap.countsIfDeep);
  if (!sweep(frames.count, null, false)) return false;
  poseAt(path.frame, 1);
  query.id = hit.piece.collider.id;
  query.fraction = max(0, hit.order);
  query.normalX = turnedX(hit.nx, hit.ny);
  query.normalY = turnedY(hit.nx, hit.ny);
  return true;
}

/** Marks the colliders that have a point inside the query's box. */
function markEnclosed(): void {
  const halfWidth = (query.toX - query.x) / 2;
  const halfHeight = (query.toY - query.y) / 2;
  for (let f = 0; f < frames.count; f++) {
    const frame = frameAt(f);
    if (!frame.root) continue;
    poseAt(frame, 1);
    const x = query.x + halfWidth - pose.x;
    const y = query.y + halfHeight - pose.y;
    let entry = openList();
    const end = listNear(
      frame.root,
      entry,
      unturnedX(x, y),
      unturnedY(x, y),
      0,
      0,
      halfWidth + halfHeight,
    );
    for (; entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      const isInside =
        abs(turnedX(piece.ax, piece.ay) - x) <= halfWidth &&
        abs(turnedY(piece.ax, piece.ay) - y) <= halfHeight;
      if (isInside && piece.kind <= PieceKind.face && piece.collider.group & path.groups)
        mark(piece.collider);
    }
  }
}

/** Marks the colliders that overlap the query's circle, or its box. */
export function markOverlaps(groups: i32): void {
  begin(groups, -1, Overlap.counts);
  path.mark += 1;
  marked.first = -1;
  marked.last = 0;
  const isBox = query.x < query.toX || query.y < query.toY;
  if (isBox) markEnclosed();
  for (let side = isBox ? 0 : 3; side < 4; side++) {
    path.toX = side & 2 ? query.x : query.toX;
    path.toY = (side + 1) & 2 ? query.toY : query.y;
    sweep(frames.count, null, true);
    path.x = path.toX;
    path.y = path.toY;
  }
  query.mark = path.mark;
  query.first = <f64>marked.first;
  query.last = <f64>marked.last;
  path.mark += 1;
}
