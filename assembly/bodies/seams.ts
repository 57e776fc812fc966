// Where still tiles abut, the faces between them are inside the ground, and a contact that leans on one is
// a ghost: it would catch a body that slides or lands across the seam. It is made again with a face that is open.
import { Collider, isOneWay, Response } from '../collide/collider';
import { across, along, xOf, yOf } from '../collide/distance';
import { frameAt } from '../collide/frames';
import { countEdges, PIECE_BYTES, Piece, PieceKind } from '../collide/pieces';
import { Sweep } from '../collide/sweep';
import { listNear, openList } from '../collide/tree';
import { Body } from './body';
import { meetsCollider } from './filter';
import { collideWithFace, Manifold } from './manifold';
import { setSlab } from './obstacle';
import { bodyOf, Part } from './part';
import { rotate, rotationBy } from './rotation';
import { collideSides, placeSide, Workspace } from './side';
import { CONTACT_SLOP, GHOST_SINE, SEAM_SINE } from './tolerances';

/** A solid box, or a polygon of three or four corners. */
export function isTile(collider: Collider): bool {
  return (
    changetype<Piece>(collider.firstPiece).kind === PieceKind.filling && countEdges(collider) <= 4
  );
}

function isSolidTile(body: Body, collider: Collider): bool {
  const stops = collider.response === Response.bounce && !isOneWay(collider);
  return stops && isTile(collider) && meetsCollider(body, collider);
}

/** The next face round a tile, forward or back. */
function beside(face: Piece, isForward: bool): Piece {
  const tile = face.collider;
  const at = changetype<usize>(face);
  if (isForward) return changetype<Piece>(at < tile.lastEdge ? at + PIECE_BYTES : tile.firstEdge);
  return changetype<Piece>(at > tile.firstEdge ? at - PIECE_BYTES : tile.lastEdge);
}

/** The face of a tile that looks along a unit vector, if it has one. */
function faceToward(tile: Collider, nx: f64, ny: f64): Piece | null {
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    if (ny * face.tx > nx * face.ty && abs(nx * face.tx + ny * face.ty) <= GHOST_SINE) return face;
  }
  return null;
}

/** Whether a face lies in a tile or against it, but for the slop. */
function covers(tile: Collider, face: Piece, slop: f64): bool {
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const edge = changetype<Piece>(next);
    // One that faces the same way is flush with it, and hides nothing.
    const limit = edge.tx * face.tx + edge.ty * face.ty > 1 - GHOST_SINE ? -slop : slop;
    if (max(across(edge, face.ax, face.ay), across(edge, face.bx, face.by)) > limit) return false;
  }
  return true;
}

/** The tile that stops the body and hides the whole of a face. Of several it is the oldest, whatever the tree's order. */
function coverOf(body: Body, face: Piece): Collider | null {
  const slop = CONTACT_SLOP * body.size;
  const end = listNear(frameAt(0).root, openList(), face.ax, face.ay, 0, 0, slop);
  let cover: Collider | null = null;
  for (let entry = openList(); entry < end; entry += 4) {
    const piece = load<Piece>(entry);
    const other = piece.collider;
    if (piece.kind !== PieceKind.filling || other === face.collider) continue;
    if (cover && cover.id < other.id) continue;
    if (isSolidTile(body, other) && covers(other, face, slop)) cover = other;
  }
  return cover;
}

/** The face of the next tile that carries this one on in a straight line, forward or back. */
function continuationOf(body: Body, face: Piece, isForward: bool): Piece | null {
  const cover = coverOf(body, beside(face, isForward));
  const next = cover ? faceToward(cover, -face.ty, face.tx) : null;
  return next && abs(across(face, next.ax, next.ay)) <= CONTACT_SLOP * body.size ? next : null;
}

/** The sine by which a normal leans over a face, from the nearer of those beside it. */
function leanOver(face: Piece, manifold: Manifold): f64 {
  const before = beside(face, false);
  const after = beside(face, true);
  return min(
    manifold.nx * before.tx + manifold.ny * before.ty,
    -(manifold.nx * after.tx + manifold.ny * after.ty),
  );
}

function hiddenFaceUnder(body: Body, tile: Collider, manifold: Manifold): Piece | null {
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    if (leanOver(face, manifold) > GHOST_SINE && coverOf(body, face)) return face;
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
  const range = body.extent + abs(space.second.moveX) + abs(space.second.moveY);
  setSlab(space.first, face.ax, face.ay, face.tx, face.ty, start, end, depth, range);
}

/** Makes the manifold that of a polygon or a capsule with such a stretch of a face. */
function clipToFace(space: Workspace, body: Body, face: Piece, start: f64, end: f64): void {
  const first = space.first;
  const second = space.second;
  openFace(space, body, face, start, end, 0);
  placeSide(first, 0);
  const x = first.originX - second.originX;
  collideWithFace(space, first, second, x, first.originY - second.originY);
}

/** The nearest open face that a point in a tile reaches, straight out through one of its own and the tiles behind that. */
function exitFrom(body: Body, tile: Collider, x: f64, y: f64): Piece | null {
  let exit: Piece | null = null;
  let least: f64 = Infinity;
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    let face: Piece | null = changetype<Piece>(next);
    for (let passed: f64 = -Infinity; face; ) {
      const depth = -across(face, x, y);
      if (!(depth > passed && depth < least)) break;
      passed = depth;
      const cover = coverOf(body, face);
      if (!cover) {
        least = depth;
        exit = face;
      }
      face = cover ? faceToward(cover, -face.ty, face.tx) : null;
    }
  }
  return exit;
}

/** How far a point is outside a tile, by the face that it is furthest in front of. */
function heightOver(tile: Collider, x: f64, y: f64): f64 {
  let height: f64 = -Infinity;
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES)
    height = max(height, across(changetype<Piece>(next), x, y));
  return height;
}

/** Whether a sweep that has hit a still tile began buried in tiles, and is on its way out of them. */
export function isSurfacing(body: Body, sweep: Sweep): bool {
  const tile = sweep.hit.piece.collider;
  if (sweep.hit.frame.collider || !isTile(tile)) return false;
  const slop = CONTACT_SLOP * body.leastPartSize;
  const end = listNear(frameAt(0).root, openList(), sweep.x, sweep.y, 0, 0, slop);
  let around: Collider | null = null;
  for (let entry = openList(); entry < end; entry += 4) {
    const other = load<Piece>(entry).collider;
    if (!isSolidTile(body, other) || (around && around.id < other.id)) continue;
    if (heightOver(other, sweep.x, sweep.y) < slop) around = other;
  }
  const exit = around ? exitFrom(body, around, sweep.x, sweep.y) : null;
  return exit !== null && across(exit, sweep.toX, sweep.toY) > across(exit, sweep.x, sweep.y);
}

/** Replaces a manifold that leans over a hidden face. It may be left with no point. */
function replaceGhost(
  space: Workspace,
  part: Part,
  piece: Piece,
  hidden: Piece,
  time: f64,
  isLoaded: bool,
): void {
  const body = bodyOf(part);
  const tile = piece.collider;
  const own = space.second;
  const arm = rotate(rotationBy(body.angle + own.turn * time), part.centerX, part.centerY);
  const x = own.originX + xOf(arm);
  const y = own.originY + yOf(arm);
  const separation = min(space.separation1, space.separation2);
  // Of the open faces, the one that the part's middle is furthest in front of.
  let open: Piece | null = null;
  let height: f64 = 0;
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    const above = across(face, x, y);
    if (face === hidden || (piece.kind === PieceKind.face && face !== piece)) continue;
    const isFacing = separation < 0 || space.ny * face.tx > space.nx * face.ty;
    if (!(isFacing && above > height) || coverOf(body, face)) continue;
    open = face;
    height = above;
  }
  if (heightOver(tile, x, y) < CONTACT_SLOP * part.size) {
    const exit = exitFrom(body, tile, x, y);
    if (!exit) return;
    openFace(space, body, exit, -Infinity, Infinity, Infinity);
    collideSides(space, time, Infinity, body.size);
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
    const further = along(face, next.ax, next.ay) + (isForward ? next.length : 0);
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
  const middle = along(face, space.second.originX, space.second.originY);
  const start = endOfRun(body, face, false, middle - body.extent);
  const end = endOfRun(body, face, true, middle + body.extent);
  if (start === 0 && end === face.length) return;
  const latest = min(space.separation1, space.separation2) - CONTACT_SLOP * body.size;
  clipToFace(space, body, face, start, end);
  if (min(space.separation1, space.separation2) < latest)
    clipToFace(space, body, face, 0, face.length);
}

/** Makes a part's manifold with a piece of a still tile, found at `time`, that of the ground as a whole. */
export function mendSeams(
  space: Workspace,
  part: Part,
  piece: Piece,
  time: f64,
  isLoaded: bool,
): void {
  const body = bodyOf(part);
  const tile = piece.collider;
  // A polygon is met face by face, and the ends of a hidden one belong to those beside it.
  if (piece.kind === PieceKind.face && coverOf(body, piece)) space.count = 0;
  const hidden = space.count ? hiddenFaceUnder(body, tile, space) : null;
  if (hidden) replaceGhost(space, part, piece, hidden, time, isLoaded);
  const bounces = (tile.restitution < 0 ? body.restitution : tile.restitution) + tile.kick > 0;
  if (!(bounces && space.count && part.count > 1) || space.isCorner) return;
  const face = faceToward(tile, space.nx, space.ny);
  if (face && !coverOf(body, face)) spanSeams(space, body, face);
}

/** Whether a body is heading over a seam, and so cannot miss the ground by missing this tile. */
export function headsOverSeam(space: Workspace, body: Body, tile: Collider): bool {
  const face = faceToward(tile, space.nx, space.ny);
  if (!face || space.isCorner) return false;
  const run = space.second.moveX * face.tx + space.second.moveY * face.ty;
  return continuationOf(body, face, run > 0) !== null;
}
