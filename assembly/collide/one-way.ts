// A one-way collider stops a disc only where its surface faces the solid side, and only if the disc
// comes from outside. Both can be seen from where the disc is, so nothing is remembered.
import { Cast, OneWay } from './cast';
import { isOneWay, Shape } from './collider';
import { beyond, distanceTo } from './distance';
import { PIECE_BYTES, Piece } from './pieces';
import { ONE_WAY_COSINE, ONE_WAY_SLOP } from './tolerances';

export function isOneWayTo(cast: Cast, piece: Piece): bool {
  return cast.oneWay !== OneWay.solid && isOneWay(piece.collider);
}

/** Whether a disc with this gap is already on its way through. */
export function isPassing(cast: Cast, gap: f64, tolerance: f64): bool {
  return gap < -3 * tolerance - ONE_WAY_SLOP * cast.radius;
}

/** Whether (x, y) is off an end of an edge, but nearer to the next edge. The joint is then no obstacle. */
function isAtGhostVertex(edge: Piece, x: f64, y: f64, tolerance: f64): bool {
  const collider = edge.collider;
  const past = beyond(edge, x, y);
  if (!past || collider.firstEdge === collider.lastEdge) return false;
  let next = changetype<usize>(edge) + (past > 0 ? PIECE_BYTES : -PIECE_BYTES);
  if (next < collider.firstEdge || next > collider.lastEdge) {
    if (collider.shape === Shape.chain && !collider.closed) return false;
    next = past > 0 ? collider.firstEdge : collider.lastEdge;
  }
  return distanceTo(changetype<Piece>(next), x, y) < distanceTo(edge, x, y) - tolerance;
}

/** Whether a one-way piece stops a disc that meets it at (x, y), with this normal. */
export function stopsAt(piece: Piece, x: f64, y: f64, nx: f64, ny: f64, tolerance: f64): bool {
  const facing = nx * piece.collider.solidSideX + ny * piece.collider.solidSideY;
  return facing > ONE_WAY_COSINE && !isAtGhostVertex(piece, x, y, tolerance);
}
