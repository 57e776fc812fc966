// Every shape is cut into pieces of a few kinds, and the rest of the beat knows only those.
import { at, read } from '../math/lanes';
import { cos, sin } from '../math/trig';
import { dataOf, entryAt, Pool } from '../memory/pool';
import { Collider, Response, Shape } from './collider';

export enum PieceKind {
  /** Solid within `radius` of the line from a to b: a circle, a capsule or a segment. */
  rod,
  /** An edge of a polygon, with the solid on its right. It is not met from behind. */
  face,
  /** The inside of a polygon, which a and b bound. Its faces come just after it. */
  filling,
  // The rest have no bounds.
  /** The outside of a polygon. */
  surround,
  /** Solid on the right of the line through a. */
  plane,
  /** The outside of a rod. */
  hollow,
}

@unmanaged
export class Piece {
  ax: f64;
  ay: f64;
  bx: f64;
  by: f64;
  /** The unit vector from a to b. */
  tx: f64;
  ty: f64;
  length: f64;
  radius: f64;
  /** Two quads for `glance`: the line, with −0 if it has two sides, and a and b again. */
  nx: Real;
  ny: Real;
  offset: Real;
  twoSided: Real;
  startX: Real;
  startY: Real;
  endX: Real;
  endY: Real;
  kind: i32;
  collider: Collider;
  /** A third. −1 leaves it to the group, and a restitution of 2 stands for any response but a bounce. */
  restitution: Real;
  friction: Real;
  /** The collider's group bits, across a whole lane. */
  groups: Real;
}

export const PIECE_BYTES: i32 = (<i32>offsetof<Piece>() + 7) & ~7;

export const pieces = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

/** Takes a point of the definition to its frame: the world, or a mobile collider's own. */
namespace placing {
  export let x: f64 = 0;
  export let y: f64 = 0;
  export let cos: f64 = 0;
  export let sin: f64 = 0;
}

/** Points a piece that is in place along a vector of the definition, and returns its length. */
function aim(piece: Piece, dx: f64, dy: f64): f64 {
  // Scaled first, so that the squares neither overflow nor vanish.
  const scale = max(abs(dx), abs(dy));
  const x = scale > 0 ? dx / scale : 1;
  const y = scale > 0 ? dy / scale : 0;
  const norm = sqrt(x * x + y * y);
  piece.tx = (x * placing.cos - y * placing.sin) / norm;
  piece.ty = (x * placing.sin + y * placing.cos) / norm;
  piece.nx = <Real>-piece.ty;
  piece.ny = <Real>piece.tx;
  piece.offset = <Real>(piece.ay * piece.tx - piece.ax * piece.ty);
  return norm * scale;
}

function add(collider: Collider, kind: PieceKind, ax: f64, ay: f64, bx: f64, by: f64): Piece {
  const piece = entryAt<Piece>(pieces, pieces.count++);
  piece.collider = collider;
  piece.kind = kind;
  piece.restitution = <Real>(collider.response === Response.bounce ? collider.restitution : 2);
  piece.friction = <Real>collider.friction;
  v128.store_lane<Real>(
    changetype<usize>(piece),
    i32x4.splat(collider.group),
    0,
    offsetof<Piece>('groups'),
  );
  piece.radius =
    collider.shape === Shape.circle || collider.shape === Shape.capsule ? collider.radius : 0;
  piece.twoSided = kind === PieceKind.rod ? -0.0 : 0;
  // Neighbours get the very same bits for the point that they share.
  for (let end: usize = 0; end < 32; end += 16) {
    const x = (end ? bx : ax) - collider.originX;
    const y = (end ? by : ay) - collider.originY;
    store<f64>(changetype<usize>(piece) + end, placing.x + x * placing.cos - y * placing.sin);
    store<f64>(changetype<usize>(piece) + end, placing.y + x * placing.sin + y * placing.cos, 8);
  }
  for (let k = 0; k < 4; k++) {
    const copy = at<Real>(changetype<usize>(piece), k);
    store<Real>(copy, <Real>read<f64>(changetype<usize>(piece), k), offsetof<Piece>('startX'));
  }
  piece.length = aim(piece, bx - ax, by - ay);
  return piece;
}

/** Twice the area, and positive if the points run anticlockwise. */
function signedArea(points: usize, count: i32): f64 {
  let area: f64 = 0;
  for (let k = 4; k < 2 * count; k += 2) {
    area +=
      (read<f64>(points, k - 2) - load<f64>(points)) *
        (read<f64>(points, k + 1) - load<f64>(points, 8)) -
      (read<f64>(points, k - 1) - load<f64>(points, 8)) *
        (read<f64>(points, k) - load<f64>(points));
  }
  return area;
}

function cutOutline(collider: Collider, points: usize, count: i32): void {
  if (count < 2) return;
  const isChain = collider.shape === Shape.chain;
  // What a box contains is what four planes leave free.
  const isWalls = collider.shape === Shape.box && collider.container;
  const kind = isChain ? PieceKind.rod : isWalls ? PieceKind.plane : PieceKind.face;
  const solid = entryAt<Piece>(pieces, pieces.count);
  if (kind === PieceKind.face) {
    add(collider, collider.container ? PieceKind.surround : PieceKind.filling, 0, 0, 0, 0).length =
      count;
    solid.ax = solid.ay = Infinity;
    solid.bx = solid.by = -Infinity;
  }
  const reversed = <i32>(signedArea(points, count) > 0) !== collider.container;
  // Each edge starts where the one before it ends.
  const last = points + <usize>(count - 1) * 16;
  let b = reversed ? last : points;
  for (let k = isChain && !collider.closed ? 1 : 0; k < count; k++) {
    const a = b;
    b = reversed ? (a === points ? last : a - 16) : a === last ? points : a + 16;
    const edge = add(collider, kind, load<f64>(a), load<f64>(a, 8), load<f64>(b), load<f64>(b, 8));
    if (kind !== PieceKind.face) continue;
    solid.ax = min(solid.ax, edge.ax);
    solid.ay = min(solid.ay, edge.ay);
    solid.bx = max(solid.bx, edge.ax);
    solid.by = max(solid.by, edge.ay);
  }
}

const corners = memory.data(64, 8);

/** Appends a collider's pieces: at most five, or one more than it has points. */
export function cutIntoPieces(collider: Collider): void {
  const still = !collider.mobile;
  placing.x = still ? collider.x : 0;
  placing.y = still ? collider.y : 0;
  const turned = still && collider.turned !== 0;
  placing.cos = turned ? cos(collider.turned) : 1;
  placing.sin = turned ? sin(collider.turned) : 0;
  const shape = collider.shape;
  const x = collider.aX;
  const y = collider.aY;
  if (shape === Shape.plane) {
    aim(add(collider, PieceKind.plane, x, y, x, y), collider.bY, -collider.bX);
  } else if (shape < Shape.box) {
    const isRound = shape === Shape.circle;
    const kind = collider.container ? PieceKind.hollow : PieceKind.rod;
    add(collider, kind, x, y, isRound ? x : collider.bX, isRound ? y : collider.bY);
  } else if (shape === Shape.box) {
    for (let k: usize = 0; k < 4; k++) {
      store<f64>(corners + 16 * k, x + collider.bX * ((k + 1) & 2 ? 0.5 : -0.5));
      store<f64>(corners + 16 * k, y + collider.bY * (k & 2 ? 0.5 : -0.5), 8);
    }
    cutOutline(collider, corners, 4);
  } else cutOutline(collider, dataOf(collider), collider.dataLength >> 1);
}

/** What `distanceTo` found: from the nearest point of the line from a to b, and how far that is. */
export namespace offset {
  export let x: f64 = 0;
  export let y: f64 = 0;
}

/** The distance of a point from the line from a to b. Leaves the unit vector to it in `offset`. */
export function distanceTo(piece: Piece, x: f64, y: f64): f64 {
  const tx = piece.tx;
  const ty = piece.ty;
  const along = (x - piece.ax) * tx + (y - piece.ay) * ty;
  const across = (y - piece.ay) * tx - (x - piece.ax) * ty;
  const beyond = along < 0 ? along : along > piece.length ? along - piece.length : 0;
  const distance = beyond ? sqrt(beyond * beyond + across * across) : abs(across);
  const u = distance > 0 ? beyond / distance : 0;
  const w = distance > 0 ? across / distance : 1;
  offset.x = u * tx - w * ty;
  offset.y = u * ty + w * tx;
  return distance;
}
