// Where a disc that moves along a line first meets one piece, in the piece's frame.
//
// A disc is never thinner than twice the tolerance, which is several roundings of its position, so
// its centre stays on its own side of a piece with no thickness. Within the tolerance of a surface
// it is touching, and a path that gets no deeper than that is no hit.
import { Cast, Hit, OneWay, Overlap } from './cast';
import { Response } from './collider';
import { across, along, directionFrom, distanceTo, xOf, yOf } from './distance';
import { isOneWayTo, isPassing, stopsAt } from './one-way';
import { countEdges, Piece, PieceKind, precedes } from './pieces';
import { isBuried, nearestFace } from './polygon';
import { POSITION_ERROR, SWEEP_ERROR, VELOCITY_SENSITIVITY } from './tolerances';

/** Makes this the hit if it comes before the one in hand. Returns whether it did. */
function keepEarliest(
  hit: Hit,
  cast: Cast,
  piece: Piece,
  order: f64,
  normal: v128,
  gap: f64,
  tolerance: f64,
): bool {
  const isTied = order === hit.order && hit.frame === cast.frame;
  if (!(isTied ? precedes(piece, hit.piece) : order < hit.order)) return false;
  const fraction = max(order, 0);
  const x = cast.x + cast.dx * fraction;
  const y = cast.y + cast.dy * fraction;
  if (isOneWayTo(cast, piece) && !stopsAt(piece, x, y, xOf(normal), yOf(normal), tolerance))
    return false;
  hit.order = order;
  hit.piece = piece;
  hit.frame = cast.frame;
  hit.x = x;
  hit.y = y;
  hit.nx = xOf(normal);
  hit.ny = yOf(normal);
  hit.gap = gap;
  hit.followsCurve = false;
  return true;
}

/** For a disc that starts against a surface or in it. Returns whether that is a hit. */
function touch(hit: Hit, cast: Cast, piece: Piece, normal: v128, gap: f64, tolerance: f64): bool {
  if (isOneWayTo(cast, piece) && isPassing(cast, gap, tolerance)) return false;
  const overlap = cast.overlap;
  const outward = cast.dx * xOf(normal) + cast.dy * yOf(normal);
  const counts = overlap >= Overlap.counts || piece.collider.response === Response.kill;
  let isHit = counts && gap < (overlap === Overlap.countsIfDeep ? -3 : -1) * tolerance;
  if ((overlap === Overlap.holds || overlap === Overlap.countsIfDeep) && gap < -tolerance) {
    gap = 0;
    if (outward < -cast.error) isHit = true;
  }
  const drift = cast.driftX * xOf(normal) + cast.driftY * yOf(normal);
  if (gap + outward < -tolerance || drift < -tolerance / VELOCITY_SENSITIVITY) isHit = true;
  if (!isHit) {
    if (abs(outward) <= tolerance) cast.sliding = max(cast.sliding, tolerance);
    return false;
  }
  // One that is leaving on the solid side has come through.
  if (isOneWayTo(cast, piece) && outward > 0) return false;
  // A gap that rounding may have made is left alone, so that a disc at rest keeps its very bits.
  const kept = gap < -tolerance / 2 ? gap : 0;
  keepEarliest(hit, cast, piece, min(gap + outward, 0), normal, kept, tolerance);
  return true;
}

/**
 * The fraction of a line at which it enters a rod of this radius, or infinity. It must start outside.
 * Leaves the normal there in `cast.entryNormal`.
 */
function enterRod(cast: Cast, piece: Piece, radius: f64, x: f64, y: f64, dx: f64, dy: f64): f64 {
  let distance = along(piece, x, y);
  const offset = across(piece, x, y);
  if (abs(offset) > radius) {
    const side = copysign<f64>(1, offset);
    const fraction = (abs(offset) - radius) / (side * (dx * piece.ty - dy * piece.tx));
    if (!(fraction >= 0 && fraction <= 1)) return Infinity;
    distance += fraction * (dx * piece.tx + dy * piece.ty);
    cast.entryNormal = f64x2(-side * piece.ty, side * piece.tx);
    if (distance >= 0 && distance <= piece.length) return fraction;
  }
  x -= distance > 0 ? piece.bx : piece.ax;
  y -= distance > 0 ? piece.by : piece.ay;
  // Measured from the closest approach, which keeps its precision when the radius is tiny.
  const length = sqrt(dx * dx + dy * dy);
  const ahead = -(x * dx + y * dy) / length;
  const aside = (y * dx - x * dy) / length;
  const depth = sqrt(radius * radius - aside * aside);
  if (!(ahead > 0 && ahead - depth <= length)) return Infinity;
  const nx = -(depth * dx + aside * dy) / (length * radius);
  cast.entryNormal = f64x2(nx, (aside * dx - depth * dy) / (length * radius));
  return max(0, ahead - depth) / length;
}

function castAtRod(hit: Hit, cast: Cast, piece: Piece, radius: f64, tolerance: f64): void {
  const dx = cast.dx;
  const dy = cast.dy;
  const offset = across(piece, cast.x, cast.y);
  if (offset < 0 && piece.kind === PieceKind.face) return;
  const core = radius - tolerance;
  if (abs(offset) <= radius + tolerance) {
    const distance = distanceTo(piece, cast.x, cast.y);
    if (distance <= radius + tolerance) {
      let normal = directionFrom(piece, cast.x, cast.y, distance);
      // A disc that is put on a segment, as nearly as a Real can, belongs to the side that it is heading for.
      if (piece.kind === PieceKind.rod && 4 * distance <= tolerance) {
        const isOnLine = 4 * distance <= POSITION_ERROR * (abs(cast.x) + abs(cast.y));
        const heading = (dx + cast.driftX) * xOf(normal) + (dy + cast.driftY) * yOf(normal);
        if (isOnLine && heading < 0) normal = f64x2.neg(normal);
      }
      // The end of the next edge along is no obstacle to a disc that slides past it.
      const aside = distance * (xOf(normal) * dy - yOf(normal) * dx);
      const passes = distance > abs(offset) && aside * aside > core * core * (dx * dx + dy * dy);
      if (!passes) {
        touch(hit, cast, piece, normal, distance - radius, tolerance);
        return;
      }
    }
  }
  const fraction = enterRod(cast, piece, core, cast.x, cast.y, dx, dy);
  if (fraction > 1) return;
  const normal = cast.entryNormal;
  const closing = -(dx * xOf(normal) + dy * yOf(normal));
  const early = fraction - tolerance / closing;
  const gap = early > 0 ? 0 : fraction * closing - tolerance;
  keepEarliest(hit, cast, piece, max(early, 0), normal, gap, tolerance);
}

function castAtHollow(hit: Hit, cast: Cast, piece: Piece, radius: f64, tolerance: f64): void {
  const dx = cast.dx;
  const dy = cast.dy;
  const distance = distanceTo(piece, cast.x, cast.y);
  const gap = radius - distance;
  const isOutside = isOneWayTo(cast, piece) && isPassing(cast, gap, tolerance);
  let follows = false;
  if (gap <= tolerance && !isOutside) {
    const outward = directionFrom(piece, cast.x, cast.y, distance);
    if (touch(hit, cast, piece, f64x2.neg(outward), gap, tolerance)) return;
    follows = gap - dx * xOf(outward) - dy * yOf(outward) <= 2 * tolerance;
  }
  const endX = cast.x + dx;
  const endY = cast.y + dy;
  const endDistance = distanceTo(piece, endX, endY);
  const endGap = radius - endDistance;
  if (endGap >= (cast.overlap === Overlap.holds ? min(gap, 0) : 0) - tolerance) return;
  // The way out of a rod is the way into it, backward.
  const back = follows ? Infinity : enterRod(cast, piece, radius, endX, endY, -dx, -dy);
  if (back <= 1) {
    keepEarliest(hit, cast, piece, 1 - back, f64x2.neg(cast.entryNormal), 0, tolerance);
  } else if (!isOutside) {
    const normal = f64x2.neg(directionFrom(piece, endX, endY, endDistance));
    const startGap = endGap - dx * xOf(normal) - dy * yOf(normal);
    if (keepEarliest(hit, cast, piece, 0, normal, startGap, tolerance)) hit.followsCurve = true;
  }
}

function castAtPlane(hit: Hit, cast: Cast, piece: Piece, radius: f64, tolerance: f64): void {
  const nx = -piece.ty;
  const ny = piece.tx;
  const gap = (cast.x - piece.ax) * nx + (cast.y - piece.ay) * ny - radius;
  const closing = -(cast.dx * nx + cast.dy * ny);
  if (gap <= tolerance) touch(hit, cast, piece, f64x2(nx, ny), gap, tolerance);
  else if (closing > gap + tolerance)
    keepEarliest(hit, cast, piece, gap / closing, f64x2(nx, ny), 0, tolerance);
}

/** A disc whose centre starts in the solid of a polygon touches its nearest face. */
function castAtSolid(
  hit: Hit,
  cast: Cast,
  solid: Piece,
  radius: f64,
  tolerance: f64,
  list: usize,
): void {
  if (isOneWayTo(cast, solid) || !isBuried(solid, cast.frame.root, list, cast.x, cast.y)) return;
  const face = nearestFace(solid, cast.x, cast.y);
  const depth = distanceTo(face, cast.x, cast.y);
  const normal =
    depth > tolerance
      ? f64x2.neg(directionFrom(face, cast.x, cast.y, depth))
      : f64x2(-face.ty, face.tx);
  touch(hit, cast, solid, normal, -depth - radius, tolerance);
}

/** Updates `hit` if the cast meets this piece sooner. `list` is free room for a search of the frame. */
export function timeOfImpact(hit: Hit, cast: Cast, piece: Piece, list: usize): void {
  if (cast.oneWay === OneWay.absent && isOneWayTo(cast, piece)) return;
  const kind = piece.kind;
  const isSolid = kind === PieceKind.filling || kind === PieceKind.surround;
  // The inside of a polygon has no length, and is allowed an error for each face.
  const length = isSolid ? <f64>countEdges(piece.collider) : piece.length;
  const size = abs(piece.ax) + abs(piece.ay) + length + piece.radius;
  const rounding =
    kind === PieceKind.plane
      ? abs(piece.ty) * cast.roundingX + abs(piece.tx) * cast.roundingY
      : cast.roundingX + cast.roundingY;
  const tolerance = cast.error + SWEEP_ERROR * size + rounding;
  const radius = max(cast.radius, 2 * tolerance);
  if (kind <= PieceKind.face) castAtRod(hit, cast, piece, piece.radius + radius, tolerance);
  else if (kind === PieceKind.plane) castAtPlane(hit, cast, piece, radius, tolerance);
  else if (kind === PieceKind.hollow)
    castAtHollow(hit, cast, piece, max(piece.radius - radius, 2 * tolerance), tolerance);
  else castAtSolid(hit, cast, piece, radius, tolerance, list);
}
