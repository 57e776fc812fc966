// Where tiles abut, the faces between them are inside the ground, and a contact that leans on one is
// a ghost: it would catch a body that slides or lands across the seam. It is made again with a face that is open.
import { Collider } from '../collide/collider';
import { across, along, xOf, yOf } from '../collide/distance';
import { PIECE_BYTES, Piece, PieceKind } from '../collide/pieces';
import { Sweep } from '../collide/sweep';
import { Body } from './body';
import { collideWithFace } from './manifold';
import { setSlab } from './obstacle';
import { bodyOf, Part } from './part';
import { rotate, unrotate } from './rotation';
import { collideSides, openWorkspace, placeSide, Workspace } from './side';
import {
  beside,
  continuationOf,
  coverOf,
  exitFrom,
  faceToward,
  heightOver,
  isTile,
  seenFrom,
  toTile,
} from './tiles';
import { CONTACT_SLOP, GHOST_SINE, SEAM_SINE } from './tolerances';

/** A vector of the world, in the frame of the workspace's tile as that was last placed. */
function onTile(space: Workspace, x: f64, y: f64): v128 {
  return unrotate(f64x2(space.first.placedCos, space.first.placedSin), x, y);
}

function normalOf(space: Workspace): v128 {
  return onTile(space, space.nx, space.ny);
}

/** A point of the body's frame, in the tile's. */
function pointOf(space: Workspace, x: f64, y: f64): v128 {
  const tile = space.first;
  const own = space.second;
  const arm = rotate(f64x2(own.placedCos, own.placedSin), x, y);
  const offset = onTile(
    space,
    own.originX - tile.originX + xOf(arm),
    own.originY - tile.originY + yOf(arm),
  );
  return f64x2.add(f64x2(tile.anchorX, tile.anchorY), offset);
}

/** The body's move in the tick, as the tile sees it. */
function moveOf(space: Workspace): v128 {
  return onTile(
    space,
    space.second.moveX - space.first.moveX,
    space.second.moveY - space.first.moveY,
  );
}

function shareAlong(face: Piece, vector: v128): f64 {
  return xOf(vector) * face.tx + yOf(vector) * face.ty;
}

/** The sine by which the normal leans over a face, from the nearer of those beside it. */
function leanOver(face: Piece, space: Workspace): f64 {
  const normal = normalOf(space);
  return min(shareAlong(beside(face, false), normal), -shareAlong(beside(face, true), normal));
}

function hiddenFaceUnder(body: Body, tile: Collider, space: Workspace): Piece | null {
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    if (leanOver(face, space) > GHOST_SINE && coverOf(body, face)) return face;
  }
  return null;
}

/** Makes the workspace's obstacle the line of a face, from `start` to `end` along it, and `depth` deep. */
function openFace(
  space: Workspace,
  body: Body,
  face: Piece,
  start: f64,
  end: f64,
  depth: f64,
): void {
  const move = moveOf(space);
  const range = body.extent + abs(xOf(move)) + abs(yOf(move)) + space.first.swing;
  setSlab(space.first, face.ax, face.ay, face.tx, face.ty, start, end, depth, range);
}

/** Makes the manifold that of a polygon or a capsule with such a stretch of a face. */
function clipToFace(space: Workspace, body: Body, face: Piece, start: f64, end: f64): void {
  const first = space.first;
  const second = space.second;
  openFace(space, body, face, start, end, 0);
  placeSide(first, first.time);
  const x = first.originX - second.originX;
  collideWithFace(space, first, second, x, first.originY - second.originY);
}

/** Whether a sweep that has hit a tile began buried in tiles, and is on its way out of them. */
export function isSurfacing(body: Body, sweep: Sweep): bool {
  const tile = sweep.hit.piece.collider;
  if (!isTile(tile)) return false;
  const start = toTile(tile, f64x2(sweep.x, sweep.y), false);
  const x = xOf(start);
  const y = yOf(start);
  const end = toTile(tile, f64x2(sweep.toX, sweep.toY), true);
  // A face of no length or direction is hidden by whatever tile it lies in.
  const probe = openWorkspace().probe;
  probe.ax = probe.bx = x;
  probe.ay = probe.by = y;
  probe.tx = probe.ty = probe.length = 0;
  probe.collider = tile;
  const isInside = heightOver(tile, x, y) < CONTACT_SLOP * body.leastPartSize;
  const around = isInside ? tile : coverOf(body, probe);
  const exit = around ? exitFrom(body, around, tile, x, y) : null;
  if (!exit) return false;
  const seen = seenFrom(tile, exit);
  return across(seen, xOf(end), yOf(end)) > across(seen, x, y);
}

/** Replaces a manifold that leans over a hidden face. It may be left with no point. */
function replaceGhost(
  space: Workspace,
  part: Part,
  piece: Piece,
  hidden: Piece,
  isLoaded: bool,
): void {
  const body = bodyOf(part);
  const tile = piece.collider;
  const middle = pointOf(space, part.centerX, part.centerY);
  const x = xOf(middle);
  const y = yOf(middle);
  const normal = normalOf(space);
  const separation = min(space.separation1, space.separation2);
  // Of the open faces, the one that the part's middle is furthest in front of.
  let open: Piece | null = null;
  let height: f64 = 0;
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    const above = across(face, x, y);
    if (face === hidden || (piece.kind === PieceKind.face && face !== piece)) continue;
    const isFacing = separation < 0 || yOf(normal) * face.tx > xOf(normal) * face.ty;
    if (!(isFacing && above > height) || coverOf(body, face)) continue;
    open = face;
    height = above;
  }
  if (heightOver(tile, x, y) < CONTACT_SLOP * part.size) {
    const exit = exitFrom(body, tile, tile, x, y);
    if (!exit) return;
    openFace(space, body, seenFrom(tile, exit), -Infinity, Infinity, Infinity);
    collideSides(space, space.first.time, Infinity, body.size);
    return;
  }
  // Where the ground bends at the seam, as at the top of a ramp, a normal may rightly lean.
  const isShallow = separation > -CONTACT_SLOP * body.size;
  if (open && isShallow && !continuationOf(body, open, beside(open, true) === hidden)) {
    if (!isLoaded && (space.isCorner || leanOver(hidden, space) > SEAM_SINE)) space.count = 0;
  } else if (open && part.count > 1) clipToFace(space, body, open, 0, open.length);
  else space.count = 0;
}

function isSameMaterial(a: Collider, b: Collider): bool {
  return (
    a.restitution === b.restitution &&
    a.friction === b.friction &&
    a.kick === b.kick &&
    a.surfaceSpeed === b.surfaceSpeed
  );
}

/** How far along a face its line runs on over tiles of the same material, forward or back, until it is past `goal`. */
function endOfRun(body: Body, face: Piece, isForward: bool, goal: f64): f64 {
  let end = isForward ? face.length : 0;
  for (let last = face; isForward ? end < goal : end > goal; ) {
    const next = continuationOf(body, last, isForward);
    if (!next || !isSameMaterial(face.collider, next.collider)) break;
    const seen = seenFrom(face.collider, next);
    const further = along(face, seen.ax, seen.ay) + (isForward ? next.length : 0);
    if (!(isForward ? further > end : further < end)) break;
    end = further;
    last = next;
  }
  return end;
}

/**
 * Contacts bounce one at a time, so a side that lands across a seam would be struck at the seam first, and turned.
 * Each tile that it meets as soon as any other is therefore given the whole side.
 */
function spanSeams(space: Workspace, body: Body, face: Piece): void {
  const center = pointOf(space, 0, 0);
  const middle = along(face, xOf(center), yOf(center));
  const start = endOfRun(body, face, false, middle - body.extent);
  const end = endOfRun(body, face, true, middle + body.extent);
  if (start === 0 && end === face.length) return;
  const latest = min(space.separation1, space.separation2) - CONTACT_SLOP * body.size;
  clipToFace(space, body, face, start, end);
  if (min(space.separation1, space.separation2) < latest)
    clipToFace(space, body, face, 0, face.length);
}

/** Makes a part's manifold with a piece of a tile that of the ground as a whole. */
export function mendSeams(
  space: Workspace,
  part: Part,
  piece: Piece,
  isLoaded: bool,
  lastFeature: i32,
): void {
  const body = bodyOf(part);
  const tile = piece.collider;
  // A face that the part already rests on was found to be open, which saves a search.
  const rests =
    isLoaded &&
    lastFeature === space.feature &&
    min(space.separation1, space.separation2) > -CONTACT_SLOP * body.size &&
    faceToward(tile, normalOf(space)) !== null;
  // A polygon is met face by face, and the ends of a hidden one belong to those beside it.
  if (!rests && piece.kind === PieceKind.face && coverOf(body, piece)) space.count = 0;
  const hidden = space.count && !rests ? hiddenFaceUnder(body, tile, space) : null;
  if (hidden) replaceGhost(space, part, piece, hidden, isLoaded);
  const bounces = (tile.restitution < 0 ? body.restitution : tile.restitution) + tile.kick > 0;
  if (!(bounces && space.count && part.count > 1) || space.isCorner) return;
  const face = faceToward(tile, normalOf(space));
  if (face && !coverOf(body, face)) spanSeams(space, body, face);
}

/** Whether a body is heading over a seam, and so cannot miss the ground by missing this tile. */
export function headsOverSeam(space: Workspace, body: Body, tile: Collider): bool {
  const face = faceToward(tile, normalOf(space));
  if (!face || space.isCorner) return false;
  return continuationOf(body, face, shareAlong(face, moveOf(space)) > 0) !== null;
}
