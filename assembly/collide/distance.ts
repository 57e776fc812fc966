// How a point lies from a piece's core: the line from a to b.
import { Piece } from './pieces';

/** A direction is returned as the two lanes of an f64x2. */
export function xOf(direction: v128): f64 {
  return f64x2.extract_lane(direction, 0);
}

export function yOf(direction: v128): f64 {
  return f64x2.extract_lane(direction, 1);
}

/** How far a point is to the left of the core's line. */
export function across(piece: Piece, x: f64, y: f64): f64 {
  return (y - piece.ay) * piece.tx - (x - piece.ax) * piece.ty;
}

/** How far it is along that line from a. */
export function along(piece: Piece, x: f64, y: f64): f64 {
  return (x - piece.ax) * piece.tx + (y - piece.ay) * piece.ty;
}

/** How far it is past b or, if negative, short of a. */
export function beyond(piece: Piece, x: f64, y: f64): f64 {
  const length = inline.always(along(piece, x, y));
  return length < 0 ? length : length > piece.length ? length - piece.length : 0;
}

export function distanceTo(piece: Piece, x: f64, y: f64): f64 {
  const u = inline.always(beyond(piece, x, y));
  const w = inline.always(across(piece, x, y));
  return u ? sqrt(u * u + w * w) : abs(w);
}

/** The unit vector from the core to a point at this distance from it. On the core, it is the left. */
export function directionFrom(piece: Piece, x: f64, y: f64, distance: f64): v128 {
  const u = distance > 0 ? inline.always(beyond(piece, x, y)) / distance : 0;
  const w = distance > 0 ? inline.always(across(piece, x, y)) / distance : 1;
  return f64x2(u * piece.tx - w * piece.ty, u * piece.ty + w * piece.tx);
}
