// Tiles, and which of their faces other tiles hide. A mobile tile has its faces in a frame of its own,
// so a face is carried into another tile's frame before the two are compared.
import { Collider, isOneWay, Response } from '../collide/collider';
import { across, xOf, yOf } from '../collide/distance';
import { frameAt, frames } from '../collide/frames';
import { countEdges, PIECE_BYTES, Piece, PieceKind } from '../collide/pieces';
import { listNear, openInnerList } from '../collide/tree';
import { Body } from './body';
import { meetsCollider } from './filter';
import { rotate, rotationBy, unrotate } from './rotation';
import { openWorkspace } from './side';
import { CONTACT_SLOP, GHOST_SINE } from './tolerances';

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
export function beside(face: Piece, isForward: bool): Piece {
  const tile = face.collider;
  const at = changetype<usize>(face);
  if (isForward) return changetype<Piece>(at < tile.lastEdge ? at + PIECE_BYTES : tile.firstEdge);
  return changetype<Piece>(at > tile.firstEdge ? at - PIECE_BYTES : tile.lastEdge);
}

/** The face of a tile that looks along a unit vector, if it has one. */
export function faceToward(tile: Collider, normal: v128): Piece | null {
  const nx = xOf(normal);
  const ny = yOf(normal);
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    if (ny * face.tx > nx * face.ty && abs(nx * face.tx + ny * face.ty) <= GHOST_SINE) return face;
  }
  return null;
}

/** The turn of a collider's frame, as the tick begins or as it ends. */
function angleOf(tile: Collider, isEnd: bool): f64 {
  return !tile.mobile ? 0 : isEnd ? tile.turned : tile.prevTurned;
}

function originOf(tile: Collider, isEnd: bool): v128 {
  if (!tile.mobile) return f64x2.splat(0);
  return isEnd ? f64x2(tile.x, tile.y) : f64x2(tile.prevX, tile.prevY);
}

function toWorld(tile: Collider, x: f64, y: f64, isEnd: bool): v128 {
  return f64x2.add(originOf(tile, isEnd), rotate(rotationBy(angleOf(tile, isEnd)), x, y));
}

export function toTile(tile: Collider, point: v128, isEnd: bool): v128 {
  const offset = f64x2.sub(point, originOf(tile, isEnd));
  return unrotate(rotationBy(angleOf(tile, isEnd)), xOf(offset), yOf(offset));
}

/** The line of a face in a tile's frame. It lasts until the next call. */
export function seenFrom(tile: Collider, face: Piece, isEnd: bool = false): Piece {
  const own = face.collider;
  if (!(tile.mobile | own.mobile)) return face;
  const seen = openWorkspace().seen;
  const start = toTile(tile, toWorld(own, face.ax, face.ay, isEnd), isEnd);
  const tangent = rotate(rotationBy(angleOf(own, isEnd) - angleOf(tile, isEnd)), face.tx, face.ty);
  seen.ax = xOf(start);
  seen.ay = yOf(start);
  seen.tx = xOf(tangent);
  seen.ty = yOf(tangent);
  seen.bx = seen.ax + face.length * seen.tx;
  seen.by = seen.ay + face.length * seen.ty;
  return seen;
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

/** Of a tile and the best so far, the one that stops the body and hides a face all through the tick. The oldest wins, whatever the tree's order. */
function betterCover(
  body: Body,
  face: Piece,
  tile: Collider,
  best: Collider | null,
): Collider | null {
  if (tile === face.collider || (best && best.id < tile.id) || !isSolidTile(body, tile))
    return best;
  const slop = CONTACT_SLOP * body.size;
  if (!covers(tile, seenFrom(tile, face), slop)) return best;
  return covers(tile, seenFrom(tile, face, true), slop) ? tile : best;
}

/** The tile that hides the whole of a face, if any does. */
export function coverOf(body: Body, face: Piece): Collider | null {
  const slop = CONTACT_SLOP * body.size;
  const start = toWorld(face.collider, face.ax, face.ay, false);
  const root = frameAt(0).root;
  const end = root ? listNear(root, openInnerList(), xOf(start), yOf(start), 0, 0, slop) : 0;
  let cover: Collider | null = null;
  for (let entry = openInnerList(); entry < end; entry += 4) {
    const piece = load<Piece>(entry);
    if (piece.kind === PieceKind.filling) cover = betterCover(body, face, piece.collider, cover);
  }
  for (let f = 1; f < frames.count; f++) {
    const frame = frameAt(f);
    if (max(abs(xOf(start) - frame.centerX), abs(yOf(start) - frame.centerY)) <= frame.range + slop)
      cover = betterCover(body, face, changetype<Collider>(frame.collider), cover);
  }
  return cover;
}

/** The face of a tile that looks the same way as another's does, if it has one. */
function faceLike(tile: Collider | null, face: Piece): Piece | null {
  if (!tile) return null;
  const seen = seenFrom(tile, face);
  return faceToward(tile, f64x2(-seen.ty, seen.tx));
}

/** The face of the next tile that carries this one on in a straight line, forward or back. */
export function continuationOf(body: Body, face: Piece, isForward: bool): Piece | null {
  const next = faceLike(coverOf(body, beside(face, isForward)), face);
  if (!next) return null;
  const seen = seenFrom(face.collider, next);
  return abs(across(face, seen.ax, seen.ay)) <= CONTACT_SLOP * body.size ? next : null;
}

/**
 * The nearest open face that a point in a tile reaches, straight out through one of its own and the tiles
 * behind that. The point is in the frame of the tile `frame`.
 */
export function exitFrom(
  body: Body,
  tile: Collider,
  frame: Collider,
  x: f64,
  y: f64,
): Piece | null {
  let exit: Piece | null = null;
  let least: f64 = Infinity;
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES) {
    let face: Piece | null = changetype<Piece>(next);
    for (let passed: f64 = -Infinity; face; ) {
      const depth = -across(seenFrom(frame, face), x, y);
      if (!(depth > passed && depth < least)) break;
      passed = depth;
      const cover = coverOf(body, face);
      if (!cover) {
        least = depth;
        exit = face;
      }
      face = faceLike(cover, face);
    }
  }
  return exit;
}

/** How far a point is outside a tile, by the face that it is furthest in front of. */
export function heightOver(tile: Collider, x: f64, y: f64): f64 {
  let height: f64 = -Infinity;
  for (let next = tile.firstEdge; next <= tile.lastEdge; next += PIECE_BYTES)
    height = max(height, across(changetype<Piece>(next), x, y));
  return height;
}
