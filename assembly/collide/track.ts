// A track is a run of edges, end to end, that is all there is near a particle and that never turns
// back. The particle is then always over just one of them, and need only follow which.
import { taint } from '../batch';
import {
  and,
  any,
  choose,
  dot,
  less,
  magnitude,
  minus,
  most,
  negate,
  or,
  plus,
  root,
  shareBits,
  splat,
  times,
  unless,
  wholeNumbers,
} from '../math/lanes';
import {
  asIntMask,
  backPairs,
  firsts,
  frontPairs,
  QUAD_BYTES,
  quadPart,
  seconds,
} from '../math/rows';
import { locate, spot, surveyCells } from './cells';
import { Frame } from './frame';
import { PIECE_BYTES, Piece, pieces } from './pieces';

/** A track in each lane. */
@unmanaged
export class Track {
  /** The address of the edge that the particle is over. */
  edges: v128;
  /** A mask of the lanes that have a track, and of those that have other pieces near. */
  follows: v128;
  crowded: v128;
  /** The direction in which it never turns back. */
  tx: v128;
  ty: v128;
  restitution: v128;
  friction: v128;
}

/** The four values of the quad at this offset from each lane's address. */
export namespace quad {
  export let a = i32x4(0, 0, 0, 0);
  export let b = i32x4(0, 0, 0, 0);
  export let c = i32x4(0, 0, 0, 0);
  export let d = i32x4(0, 0, 0, 0);
}

export function gatherQuads(addresses: usize, offset: usize): void {
  const a = quadPart(addresses, 0, offset);
  const b = quadPart(addresses, 1, offset);
  const c = quadPart(addresses, 2, offset);
  const d = quadPart(addresses, 3, offset);
  quad.a = firsts(frontPairs(a, b), frontPairs(c, d));
  quad.b = seconds(frontPairs(a, b), frontPairs(c, d));
  quad.c = firsts(backPairs(a, b), backPairs(c, d));
  quad.d = seconds(backPairs(a, b), backPairs(c, d));
}

/** Moves the lanes of one mask to the next edge, and those of another to the one before. */
export function shiftTrack(track: Track, onward: v128, back: v128): void {
  const steps = i32x4.sub(asIntMask(back), asIntMask(onward));
  track.edges = i32x4.add(track.edges, i32x4.mul(steps, i32x4.splat(PIECE_BYTES)));
}

/** Finds the tracks of particles at (x, y) that stay within `reach` of it. */
export function findTrack(
  track: Track,
  frame: Frame,
  lanes: v128,
  x: v128,
  y: v128,
  reach: v128,
  isPoint: v128,
  groups: v128,
): void {
  const edges = changetype<usize>(track);
  const gapX = minus(magnitude(minus(x, frame.middleX)), frame.halfWidth);
  const gapY = minus(magnitude(minus(y, frame.middleY)), frame.halfHeight);
  locate(frame, edges, x, y);
  gatherQuads(edges, QUAD_BYTES);
  if (any(and(lanes, taint(plus(plus(quad.a, quad.b), plus(quad.c, quad.d)))))) {
    surveyCells(frame, edges);
    gatherQuads(edges, QUAD_BYTES);
  }
  const offX = minus(minus(x, frame.firstX), times(spot.column, frame.cellSize));
  const offY = minus(minus(y, frame.firstY), times(spot.row, frame.cellSize));
  const range = plus(reach, root(dot(offX, offY, offX, offY)));
  const isNear = unless(or(less(range, quad.b), less(reach, most(gapX, gapY))), lanes);
  const follows = and(isNear, less(range, choose(isPoint, quad.c, quad.d)));
  track.follows = follows;
  track.crowded = unless(follows, isNear);
  const indices = wholeNumbers(and(quad.a, follows));
  track.edges = i32x4.add(
    i32x4.splat(<i32>pieces.base),
    i32x4.mul(indices, i32x4.splat(PIECE_BYTES)),
  );
  if (!any(follows)) return;

  gatherQuads(edges, offsetof<Piece>('restitution'));
  track.restitution = choose(shareBits(quad.c, groups), quad.a, splat(2));
  track.friction = quad.b;
  gatherQuads(edges, offsetof<Piece>('nx'));
  const tx = quad.b;
  const ty = negate(quad.a);
  track.tx = tx;
  track.ty = ty;
  const along = dot(x, y, tx, ty);
  while (true) {
    inline.always(gatherQuads(edges, offsetof<Piece>('startX')));
    const back = and(follows, less(along, dot(quad.a, quad.b, tx, ty)));
    const onward = unless(back, and(follows, less(dot(quad.c, quad.d, tx, ty), along)));
    if (!any(or(back, onward))) break;
    shiftTrack(track, onward, back);
  }
}
