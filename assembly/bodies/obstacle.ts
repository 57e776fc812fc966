// Colliders as bodies meet them: which pieces are near a part, and each of those as a hull.

import { isOneWay, Response, Shape } from '../collide/collider';
import { across, directionFrom, distanceTo, xOf, yOf } from '../collide/distance';
import { Frame } from '../collide/frame';
import { PIECE_BYTES, Piece, PieceKind, sortPieces } from '../collide/pieces';
import { isBuried, nearestFace } from '../collide/polygon';
import { Pose, poseAt, toLocalX, toLocalY } from '../collide/pose';
import { listNear, openList } from '../collide/tree';
import { lengthOf } from '../math/length';
import { turnedX, turnedY } from './body';
import { meetsCollider } from './filter';
import { strideFor, writeHull } from './hull';
import { bodyOf, boxesOverlap, Part } from './part';
import { rotate, unrotate } from './rotation';
import { collideSides, openSide, openWorkspace, Side, Workspace } from './side';
import { EXIT_BISECTIONS, GHOST_SINE } from './tolerances';

export function isMoving(frame: Frame): bool {
  return frame.moveX !== 0 || frame.moveY !== 0 || frame.turn !== 0;
}

/** A solid box is met whole, through its filling. Other polygons are met edge by edge. */
function isWholeBox(piece: Piece): bool {
  return piece.collider.shape === Shape.box && !piece.collider.container;
}

/**
 * Whether a piece may hold any point within `reach` of (x, y). A face does not, if the part's `middle` is behind
 * it. `scratch` is room for a list of pieces.
 */
function isNear(
  piece: Piece,
  frame: Frame,
  x: f64,
  y: f64,
  reach: f64,
  middle: v128,
  scratch: usize,
): bool {
  const kind = piece.kind;
  if (kind === PieceKind.plane) return across(piece, x, y) <= reach;
  if (kind === PieceKind.hollow) return distanceTo(piece, x, y) + reach >= piece.radius;
  if (kind === PieceKind.face && (isWholeBox(piece) || across(piece, xOf(middle), yOf(middle)) < 0))
    return false;
  if (kind <= PieceKind.face) return distanceTo(piece, x, y) - piece.radius <= reach;
  if (isWholeBox(piece)) return true;
  return (
    !isOneWay(piece.collider) && isBuried(piece, frame.root, scratch, xOf(middle), yOf(middle))
  );
}

/**
 * Lists at `openList`, in order, the pieces of a frame that a part may touch within `span` ticks of
 * `time`: those of sensors, or those of the rest. Returns the list's end.
 */
export function listObstacles(
  part: Part,
  frame: Frame,
  time: f64,
  span: f64,
  isSensing: bool,
): usize {
  const body = bodyOf(part);
  const list = openList();
  const move = f64x2.mul(part.move, f64x2.splat(span));
  // The part's box has half of the margin, and the piece needs the other half.
  const half = f64x2.mul(f64x2.sub(part.high, part.low), f64x2.splat(0.5));
  const padded = f64x2.add(half, f64x2.splat(body.margin));
  let center = f64x2.add(part.low, half);
  let middle = f64x2(
    body.positionX + turnedX(body, part.centerX, part.centerY),
    body.positionY + turnedY(body, part.centerX, part.centerY),
  );
  const travel = lengthOf(xOf(move), yOf(move));
  let radius = lengthOf(xOf(padded), yOf(padded));
  const low = f64x2.add(f64x2.sub(center, padded), f64x2.pmin(move, f64x2.splat(0)));
  const high = f64x2.add(f64x2.add(center, padded), f64x2.pmax(move, f64x2.splat(0)));
  if (frame.collider) {
    const gap = max(abs(xOf(center) - frame.centerX), abs(yOf(center) - frame.centerY));
    if (frame.first === frame.bounded && gap > frame.range + radius + travel) return list;
    const pose = openWorkspace().pose;
    poseAt(pose, frame, time);
    center = toLocal(pose, center);
    middle = toLocal(pose, middle);
    radius += travel + span * lengthOf(frame.moveX, frame.moveY);
    radius += span * min(2, abs(frame.turn)) * (lengthOf(xOf(center), yOf(center)) + radius);
  }
  const x = xOf(center);
  const y = yOf(center);
  const line = frame.collider ? f64x2.splat(0) : move;
  let end = frame.root ? listNear(frame.root, list, x, y, xOf(line), yOf(line), radius) : list;
  for (let entry = frame.first; entry < frame.bounded; entry += 4, end += 4) {
    store<usize>(end, load<usize>(entry));
  }
  let kept = list;
  for (let entry = list; entry < end; entry += 4) {
    const piece = load<Piece>(entry);
    if ((piece.collider.response === Response.sense) !== isSensing) continue;
    if (!frame.collider && piece.kind <= PieceKind.filling && !overlapsPiece(piece, low, high))
      continue;
    if (!meetsCollider(body, piece.collider)) continue;
    if (!isNear(piece, frame, x, y, frame.collider ? radius : radius + travel, middle, end))
      continue;
    store<Piece>(kept, piece);
    kept += 4;
  }
  sortPieces(list, kept);
  return kept;
}

function toLocal(pose: Pose, point: v128): v128 {
  const x = xOf(point) - pose.x;
  const y = yOf(point) - pose.y;
  return f64x2(toLocalX(pose, x, y), toLocalY(pose, x, y));
}

function overlapsPiece(piece: Piece, low: v128, high: v128): bool {
  const a = f64x2(piece.ax, piece.ay);
  const b = f64x2(piece.bx, piece.by);
  const radius = f64x2.splat(piece.radius);
  return boxesOverlap(
    low,
    high,
    f64x2.sub(f64x2.pmin(a, b), radius),
    f64x2.add(f64x2.pmax(a, b), radius),
  );
}

/**
 * Makes a side the solid that lies to the right of a line through (x, y): from `start` to `end` along
 * its tangent (tx, ty), and `depth` deep. It is cut off well beyond `range` of the body, so that its numbers stay small.
 */
export function setSlab(
  side: Side,
  x: f64,
  y: f64,
  tx: f64,
  ty: f64,
  start: f64,
  end: f64,
  depth: f64,
  range: f64,
): void {
  x -= side.anchorX;
  y -= side.anchorY;
  const along = -(x * tx + y * ty);
  const height = x * ty - y * tx;
  range = 2 * (range + abs(height));
  const low = max(start, min(along, end) - range) - along;
  const high = min(end, max(along, start) + range) - along;
  const bottom = max(-depth, min(height, 0) - range) - height;
  const corners = openWorkspace().corners;
  const tangent = f64x2(tx, ty);
  v128.store(corners, rotate(tangent, high, -height));
  v128.store(corners, rotate(tangent, low, -height), 16);
  v128.store(corners, rotate(tangent, low, bottom), 32);
  v128.store(corners, rotate(tangent, high, bottom), 48);
  side.count = depth > 0 ? 4 : end > start ? 2 : 1;
  writeHull(side.local, corners, side.count);
}

/** The tangent to a hollow's wall where one of the part's points would meet it, or else nearest to that point. */
function setTangent(side: Side, own: Side, piece: Piece, part: Part, point: i32, range: f64): void {
  const rotation = f64x2(side.cos, side.sin);
  const arm = unrotate(rotation, part.pointX(point), part.pointY(point));
  const move = unrotate(rotation, own.moveX - side.moveX, own.moveY - side.moveY);
  let x = side.anchorX + xOf(arm);
  let y = side.anchorY + yOf(arm);
  const inner = piece.radius - part.radius;
  if (distanceTo(piece, x + xOf(move), y + yOf(move)) > inner && distanceTo(piece, x, y) < inner) {
    for (let k = 0, step: f64 = 0.5; k < EXIT_BISECTIONS; k++, step /= 2) {
      if (distanceTo(piece, x + step * xOf(move), y + step * yOf(move)) > inner) continue;
      x += step * xOf(move);
      y += step * yOf(move);
    }
  }
  const distance = distanceTo(piece, x, y);
  const outward = directionFrom(piece, x, y, distance);
  x += xOf(outward) * (piece.radius - distance);
  y += yOf(outward) * (piece.radius - distance);
  setSlab(side, x, y, -yOf(outward), xOf(outward), -Infinity, Infinity, Infinity, range);
}

/**
 * Makes `side` a piece, as it is at a fraction of the tick. `own` is the part's side. A hollow is
 * met once for each `point` of the part.
 */
export function openObstacle(
  side: Side,
  own: Side,
  part: Part,
  frame: Frame,
  piece: Piece,
  point: i32,
  time: f64,
): void {
  const pose = openWorkspace().pose;
  poseAt(pose, frame, time);
  side.x = pose.x;
  side.y = pose.y;
  side.cos = pose.cos;
  side.sin = pose.sin;
  side.moveX = frame.moveX;
  side.moveY = frame.moveY;
  side.turn = frame.turn;
  const anchor = toLocal(pose, f64x2(own.x, own.y));
  side.anchorX = xOf(anchor);
  side.anchorY = yOf(anchor);
  let range = bodyOf(part).extent + abs(own.moveX - side.moveX) + abs(own.moveY - side.moveY);
  side.swing = side.turn ? abs(side.turn) * (lengthOf(side.anchorX, side.anchorY) + range) : 0;
  range += side.swing + 2 * bodyOf(part).margin;
  side.local = side.room;
  side.stride = strideFor(4);
  side.radius = 0;
  if (piece.kind === PieceKind.hollow) {
    setTangent(side, own, piece, part, point, range);
  } else if (piece.kind <= PieceKind.face) {
    side.radius = piece.radius;
    setSlab(side, piece.ax, piece.ay, piece.tx, piece.ty, 0, piece.length, 0, range + piece.radius);
  } else if (piece.kind !== PieceKind.plane && isWholeBox(piece)) {
    const face = changetype<Piece>(piece.collider.firstEdge);
    const depth = changetype<Piece>(piece.collider.firstEdge + PIECE_BYTES).length;
    setSlab(side, face.ax, face.ay, face.tx, face.ty, 0, face.length, depth, range);
  } else {
    // A part that is buried in a polygon leaves by the nearest face.
    const middle = toLocal(
      pose,
      f64x2.add(f64x2(own.x, own.y), rotate(f64x2(own.cos, own.sin), part.centerX, part.centerY)),
    );
    const face =
      piece.kind === PieceKind.plane ? piece : nearestFace(piece, xOf(middle), yOf(middle));
    setSlab(side, face.ax, face.ay, face.tx, face.ty, -Infinity, Infinity, Infinity, range);
  }
}

/** The separation of a part from a piece as the tick ends, exact if they overlap. Leaves the normal in `space`. */
export function separationFrom(
  space: Workspace,
  part: Part,
  frame: Frame,
  piece: Piece,
  point: i32,
): f64 {
  openSide(space.second, part);
  space.second.moveX = frame.moveX;
  space.second.moveY = frame.moveY;
  openObstacle(space.first, space.second, part, frame, piece, point, 1);
  return collideSides(space, 0, 0, bodyOf(part).size);
}

/** Whether a normal from the end of an edge leans over the next edge, which is then the nearer. */
export function isGhostCorner(edge: Piece, side: Side, nx: f64, ny: f64): bool {
  const collider = edge.collider;
  if (edge.kind > PieceKind.face || collider.firstEdge === collider.lastEdge) return false;
  const normal = unrotate(f64x2(side.cos, side.sin), nx, ny);
  const lean = xOf(normal) * edge.tx + yOf(normal) * edge.ty;
  let next = changetype<usize>(edge) + (lean > 0 ? PIECE_BYTES : -PIECE_BYTES);
  if (next < collider.firstEdge || next > collider.lastEdge) {
    if (collider.shape === Shape.chain && !collider.closed) return false;
    next = lean > 0 ? collider.firstEdge : collider.lastEdge;
  }
  const over = xOf(normal) * changetype<Piece>(next).tx + yOf(normal) * changetype<Piece>(next).ty;
  return (lean > 0 ? over : -over) > GHOST_SINE;
}

/** How many manifolds a part has with a piece. A hollow is concave, so each of the part's points has its own. */
export function manifoldCountOf(part: Part, piece: Piece): i32 {
  return piece.kind === PieceKind.hollow ? part.count : 1;
}

/** A number for a piece, in rising order within its collider. */
export function pieceNumber(piece: Piece): i32 {
  return <i32>(changetype<usize>(piece) + PIECE_BYTES - piece.collider.firstEdge) / PIECE_BYTES;
}
