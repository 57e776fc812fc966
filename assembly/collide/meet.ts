// Where a disc that moves along a line first meets one piece, in the piece's frame.
//
// A disc is never thinner than twice the tolerance, which is several roundings of its position, so
// its centre stays on its own side of a piece with no thickness. Within the tolerance of a surface
// it is touching, and a path that gets no deeper than that is no hit.
import { Response } from './collider';
import { distanceTo, offset, Piece, PieceKind } from './pieces';
import { isBuried, nearestFace } from './polygon';
import { FINE, URGENCY } from './tolerance';

/** What a sweep makes of a piece that the disc already overlaps. */
export enum Overlap {
  /** A hit, unless the disc ends clear of it. */
  clears,
  /** A hit only if the disc goes deeper. */
  holds,
  /** Always a hit. */
  counts,
  /** The same, unless the disc has no radius and is only on the surface. */
  countsIfDeep,
}

export namespace line {
  export let x: f64 = 0;
  export let y: f64 = 0;
  export let dx: f64 = 0;
  export let dy: f64 = 0;
  /** Where the disc's velocity alone would take it. A touch that this deepens is a hit. */
  export let urgeX: f64 = 0;
  export let urgeY: f64 = 0;
  export let radius: f64 = 0;
  export let overlap: Overlap = Overlap.clears;
  /** How far rounding may shift the disc along each axis. */
  export let blurX: f64 = 0;
  export let blurY: f64 = 0;
  /** The same for the sweep's own arithmetic. */
  export let error: f64 = 0;
}

export namespace hit {
  /** The least comes first: the fraction of the line or, for a touch, minus the depth it would reach. */
  export let order: f64 = 0;
  export let piece: Piece = changetype<Piece>(0);
  /** The disc's centre, the normal, and the gap along it, which is negative in an overlap. */
  export let x: f64 = 0;
  export let y: f64 = 0;
  export let nx: f64 = 0;
  export let ny: f64 = 0;
  export let gap: f64 = 0;
  /** Whether the disc is following a hollow's curve, which is no impact. */
  export let glides: bool = false;
}

let tolerance: f64 = 0;

function offer(piece: Piece, order: f64, nx: f64, ny: f64, gap: f64): bool {
  if (!(order < hit.order)) return false;
  const fraction = max(order, 0);
  hit.order = order;
  hit.piece = piece;
  hit.x = line.x + line.dx * fraction;
  hit.y = line.y + line.dy * fraction;
  hit.nx = nx;
  hit.ny = ny;
  hit.gap = gap;
  hit.glides = false;
  return true;
}

/** For a disc that starts against a surface or in it. Returns whether that is a hit. */
function touch(piece: Piece, nx: f64, ny: f64, gap: f64): bool {
  const outward = line.dx * nx + line.dy * ny;
  const counts = line.overlap >= Overlap.counts || piece.collider.response === Response.kill;
  let isHit = counts && gap < (line.overlap === Overlap.countsIfDeep ? -3 : -1) * tolerance;
  if (
    (line.overlap === Overlap.holds || line.overlap === Overlap.countsIfDeep) &&
    gap < -tolerance
  ) {
    gap = 0;
    if (outward < -line.error) isHit = true;
  }
  if (gap + outward < -tolerance || line.urgeX * nx + line.urgeY * ny < -tolerance / URGENCY)
    isHit = true;
  // A gap that rounding may have made is left alone, so that a disc at rest keeps its very bits.
  if (isHit) offer(piece, min(gap + outward, 0), nx, ny, gap < -tolerance / 2 ? gap : 0);
  return isHit;
}

/**
 * The fraction of a line at which it enters a rod of this radius, or infinity. It must start outside.
 * Leaves the normal in `offset`.
 */
function enter(piece: Piece, radius: f64, x: f64, y: f64, dx: f64, dy: f64): f64 {
  const tx = piece.tx;
  const ty = piece.ty;
  let along = (x - piece.ax) * tx + (y - piece.ay) * ty;
  const across = (y - piece.ay) * tx - (x - piece.ax) * ty;
  if (abs(across) > radius) {
    const side = copysign<f64>(1, across);
    const fraction = (abs(across) - radius) / (side * (dx * ty - dy * tx));
    if (!(fraction >= 0 && fraction <= 1)) return Infinity;
    along += fraction * (dx * tx + dy * ty);
    offset.x = -side * ty;
    offset.y = side * tx;
    if (along >= 0 && along <= piece.length) return fraction;
  }
  x -= along > 0 ? piece.bx : piece.ax;
  y -= along > 0 ? piece.by : piece.ay;
  // Measured from the closest approach, which keeps its precision when the radius is tiny.
  const length = sqrt(dx * dx + dy * dy);
  const ahead = -(x * dx + y * dy) / length;
  const aside = (y * dx - x * dy) / length;
  const depth = sqrt(radius * radius - aside * aside);
  if (!(ahead > 0 && ahead - depth <= length)) return Infinity;
  offset.x = -(depth * dx + aside * dy) / (length * radius);
  offset.y = (aside * dx - depth * dy) / (length * radius);
  return max(0, ahead - depth) / length;
}

function meetRod(piece: Piece, radius: f64): void {
  const dx = line.dx;
  const dy = line.dy;
  const across = (line.y - piece.ay) * piece.tx - (line.x - piece.ax) * piece.ty;
  if (across < 0 && piece.kind === PieceKind.face) return;
  const core = radius - tolerance;
  if (abs(across) <= radius + tolerance) {
    const distance = distanceTo(piece, line.x, line.y);
    if (distance <= radius + tolerance) {
      // A disc exactly on a segment belongs to the side that it is heading for.
      const side: f64 = !distance && !piece.kind && dx * offset.x + dy * offset.y < 0 ? -1 : 1;
      const nx = side * offset.x;
      const ny = side * offset.y;
      // The end of the next edge along is no obstacle to a disc that slides past it.
      const aside = distance * (nx * dy - ny * dx);
      const passes = distance > abs(across) && aside * aside > core * core * (dx * dx + dy * dy);
      if (!passes) {
        touch(piece, nx, ny, distance - radius);
        return;
      }
    }
  }
  const fraction = enter(piece, core, line.x, line.y, dx, dy);
  if (fraction > 1) return;
  const closing = -(dx * offset.x + dy * offset.y);
  const early = fraction - tolerance / closing;
  offer(piece, max(early, 0), offset.x, offset.y, early > 0 ? 0 : fraction * closing - tolerance);
}

function meetHollow(piece: Piece, radius: f64): void {
  const dx = line.dx;
  const dy = line.dy;
  const gap = radius - distanceTo(piece, line.x, line.y);
  const follows = gap <= tolerance && gap - dx * offset.x - dy * offset.y <= 2 * tolerance;
  if (gap <= tolerance && touch(piece, -offset.x, -offset.y, gap)) return;
  const endGap = radius - distanceTo(piece, line.x + dx, line.y + dy);
  if (endGap >= (line.overlap === Overlap.holds ? min(gap, 0) : 0) - tolerance) return;
  const nx = -offset.x;
  const ny = -offset.y;
  // The way out of a rod is the way into it, backward.
  const back = follows ? Infinity : enter(piece, radius, line.x + dx, line.y + dy, -dx, -dy);
  if (back <= 1) offer(piece, 1 - back, -offset.x, -offset.y, 0);
  else if (offer(piece, 0, nx, ny, endGap - dx * nx - dy * ny)) hit.glides = true;
}

/** Updates `hit` if `line` meets this piece sooner. `list` is free room for a search of `root`. */
export function meet(piece: Piece, root: usize, list: usize): void {
  const kind = piece.kind;
  const nx = -piece.ty;
  const ny = piece.tx;
  tolerance = line.error + FINE * (abs(piece.ax) + abs(piece.ay) + piece.length + piece.radius);
  tolerance +=
    kind === PieceKind.plane
      ? abs(nx) * line.blurX + abs(ny) * line.blurY
      : line.blurX + line.blurY;
  const radius = max(line.radius, 2 * tolerance);
  if (kind <= PieceKind.face) meetRod(piece, piece.radius + radius);
  else if (kind === PieceKind.plane) {
    const gap = (line.x - piece.ax) * nx + (line.y - piece.ay) * ny - radius;
    const closing = -(line.dx * nx + line.dy * ny);
    if (gap <= tolerance) touch(piece, nx, ny, gap);
    else if (closing > gap + tolerance) offer(piece, gap / closing, nx, ny, 0);
  } else if (kind === PieceKind.hollow)
    meetHollow(piece, max(piece.radius - radius, 2 * tolerance));
  else if (isBuried(piece, root, list, line.x, line.y)) {
    const face = nearestFace(piece, line.x, line.y);
    const depth = distanceTo(face, line.x, line.y);
    const isDeep = depth > tolerance;
    touch(piece, isDeep ? -offset.x : -face.ty, isDeep ? -offset.y : face.tx, -depth - radius);
  }
}
