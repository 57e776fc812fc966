// Where still tiles abut, the faces between them are inside the ground, and a contact that leans on one is
// a ghost: it would catch a body that slides or lands across the seam.
import { Collider, isOneWay, Response } from '../collide/collider';
import { across } from '../collide/distance';
import { frameAt } from '../collide/frames';
import { countEdges, PIECE_BYTES, Piece, PieceKind } from '../collide/pieces';
import { listNear, openList } from '../collide/tree';
import { Body } from './body';
import { meetsCollider } from './filter';
import { Manifold } from './manifold';
import { CONTACT_SLOP, GHOST_SINE, SEAM_SINE } from './tolerances';

/** A solid box, or a polygon of three or four corners. */
function isTile(collider: Collider): bool {
  return (
    changetype<Piece>(collider.firstPiece).kind === PieceKind.filling && countEdges(collider) <= 4
  );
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

/**
 * Whether a manifold with a still collider leans over a face that lies wholly against another tile that stops the body.
 * An overlap is never a ghost: a corner that stands on the seam has no other support.
 */
export function isAtSeam(body: Body, collider: Collider, manifold: Manifold): bool {
  const slop = CONTACT_SLOP * body.size;
  if (!isTile(collider) || min(manifold.separation1, manifold.separation2) < -slop) return false;
  const nx = manifold.nx;
  const ny = manifold.ny;
  for (let next = collider.firstEdge; next <= collider.lastEdge; next += PIECE_BYTES) {
    const face = changetype<Piece>(next);
    const before = changetype<Piece>(
      next > collider.firstEdge ? next - PIECE_BYTES : collider.lastEdge,
    );
    const after = changetype<Piece>(
      next < collider.lastEdge ? next + PIECE_BYTES : collider.firstEdge,
    );
    const lean = min(nx * before.tx + ny * before.ty, -(nx * after.tx + ny * after.ty));
    if (lean <= (manifold.isCorner ? GHOST_SINE : SEAM_SINE)) continue;
    const end = listNear(frameAt(0).root, openList(), face.ax, face.ay, 0, 0, slop);
    for (let entry = openList(); entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      const other = piece.collider;
      if (piece.kind !== PieceKind.filling || other === collider || !isTile(other)) continue;
      const stops =
        other.response === Response.bounce && !isOneWay(other) && meetsCollider(body, other);
      if (stops && covers(other, face, slop)) return true;
    }
  }
  return false;
}
