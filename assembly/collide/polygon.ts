// Whether a point is in the solid of a polygon, and the shortest way out.
import { distanceTo } from './distance';
import { PIECE_BYTES, Piece, PieceKind } from './pieces';
import { listNear } from './tree';

/** Counts the faces that a line upward crosses. `list` is free room for the search. */
export function isBuried(solid: Piece, root: usize, list: usize, x: f64, y: f64): bool {
  let buried = solid.kind === PieceKind.surround;
  if (!(x > solid.ax && x < solid.bx && y > solid.ay && y < solid.by)) return buried;
  for (const end = listNear(root, list, x, y, 0, solid.by - y, 0); list < end; list += 4) {
    const face = load<Piece>(list);
    if (
      face.collider !== solid.collider ||
      face.ax > x === face.bx > x ||
      face.kind !== PieceKind.face
    )
      continue;
    if ((y - face.ay) * face.tx < (x - face.ax) * face.ty === face.ax < face.bx) buried = !buried;
  }
  return buried;
}

export function nearestFace(solid: Piece, x: f64, y: f64): Piece {
  let nearest = solid;
  let least: f64 = Infinity;
  for (let edge = solid.collider.firstEdge; edge <= solid.collider.lastEdge; edge += PIECE_BYTES) {
    const face = changetype<Piece>(edge);
    const distance = distanceTo(face, x, y);
    if (distance >= least) continue;
    least = distance;
    nearest = face;
  }
  return nearest;
}
