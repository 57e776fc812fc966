// The input and the result of a time of impact. Both are in the frame of the pieces concerned.
import { Frame } from './frame';
import { Piece } from './pieces';

/** What a cast makes of a piece that the disc already overlaps. */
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

/** What a cast makes of a one-way collider. */
export enum OneWay {
  fromItsSide,
  solid,
  absent,
}

/** A disc that moves along a straight line. */
@unmanaged
export class Cast {
  /** Scratch: the normal, as an f64x2, where it enters the rod in hand. */
  entryNormal: v128;
  x: f64;
  y: f64;
  dx: f64;
  dy: f64;
  /** Where the disc's velocity alone would take it. A touch that this deepens is a hit. */
  driftX: f64;
  driftY: f64;
  radius: f64;
  /** How far storing the disc's position may shift it along each axis. */
  roundingX: f64;
  roundingY: f64;
  /** The same for the cast's own arithmetic. */
  error: f64;
  /** Set to the tolerance of a surface that the disc starts on and runs along. A caller that asks clears it first. */
  sliding: f64;
  overlap: Overlap;
  oneWay: OneWay;
  frame: Frame;
}

@unmanaged
export class Hit {
  /** The least comes first: the fraction of the cast or, for a touch, minus the depth it would reach. */
  order: f64;
  /** The disc's centre, the normal, and the gap along it, which is negative in an overlap. */
  x: f64;
  y: f64;
  nx: f64;
  ny: f64;
  gap: f64;
  piece: Piece;
  frame: Frame;
  /** Whether the disc is following a hollow's curve, which is no impact. */
  followsCurve: bool;
}
