// One of two shapes in steady motion through a tick, and the time at which they meet.
import { xOf, yOf } from '../collide/distance';
import { PIECE_BYTES, Piece } from '../collide/pieces';
import { Pose } from '../collide/pose';
import { world } from '../memory/world';
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { Hull, MAX_HULL_BYTES, turnHull } from './hull';
import { collideHulls, Manifold } from './manifold';
import { bodyOf, Part } from './part';
import { rotate, rotationBy } from './rotation';
import { MAX_SWEEP_STEPS } from './tolerances';

/** As a hull it is as `placeSide` last left it. */
@unmanaged
export class Side extends Hull {
  /** Its hull's columns in its own frame, about the anchor. */
  local: usize;
  anchorX: f64;
  anchorY: f64;
  /** The pose of that frame as the tick begins, and its change in the tick. */
  x: f64;
  y: f64;
  cos: f64;
  sin: f64;
  moveX: f64;
  moveY: f64;
  turn: f64;
  /** How far the turn may take any point that matters. */
  swing: f64;
  /** The fraction of the tick at which `placeSide` has put it, where the anchor is then, and its rotation. */
  time: f64;
  originX: f64;
  originY: f64;
  placedCos: f64;
  placedSin: f64;

  /** Room for `local`, and after it for the turned columns. */
  get room(): usize {
    return changetype<usize>(this) + offsetof<Side>();
  }
}

const SIDE_BYTES: usize = ((offsetof<Side>() + 15) & ~15) + 2 * MAX_HULL_BYTES;
const POSE: usize = (offsetof<Manifold>() + 15) & ~15;
const CORNERS: usize = POSE + offsetof<Pose>();
const FACES: usize = CORNERS + 64;
const FIRST: usize = FACES + 2 * <usize>PIECE_BYTES;

/** What a thread needs for one pair of shapes. */
@unmanaged
export class Workspace extends Manifold {
  get pose(): Pose {
    return partOf<Pose, Workspace>(this, POSE);
  }

  /** Room for four points. */
  get corners(): usize {
    return changetype<usize>(this) + CORNERS;
  }

  /** Room for a face as another collider sees it, and for a point as a face. */
  get seen(): Piece {
    return partOf<Piece, Workspace>(this, FACES);
  }

  get probe(): Piece {
    return partOf<Piece, Workspace>(this, FACES + <usize>PIECE_BYTES);
  }

  get first(): Side {
    return partOf<Side, Workspace>(this, FIRST);
  }

  get second(): Side {
    return partOf<Side, Workspace>(this, FIRST + SIDE_BYTES);
  }
}

const workspaces = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutSides(): void {
  reservePerThread(workspaces, FIRST + 2 * SIDE_BYTES);
}

export function openWorkspace(): Workspace {
  return ofThisThread<Workspace>(workspaces);
}

export function openSide(side: Side, part: Part): void {
  const body = bodyOf(part);
  side.radius = part.radius;
  side.stride = part.stride;
  side.count = part.count;
  side.local = part.local;
  side.anchorX = side.anchorY = 0;
  side.x = body.positionX;
  side.y = body.positionY;
  side.cos = body.cos;
  side.sin = body.sin;
  side.moveX = xOf(part.move);
  side.moveY = yOf(part.move);
  side.turn = body.spin * world.dt;
  side.swing = abs(side.turn) * part.reach;
}

/** The same, for the path that the solver has given its body. Call before the body is posed again. */
export function openSideOnPath(side: Side, part: Part): void {
  const body = bodyOf(part);
  openSide(side, part);
  side.x = body.prevX;
  side.y = body.prevY;
  side.moveX = body.positionX - body.prevX;
  side.moveY = body.positionY - body.prevY;
  side.turn = body.angle - body.prevAngle;
  side.swing = abs(side.turn) * part.reach;
}

/** Puts a side where it is at a fraction of the tick. */
export function placeSide(side: Side, time: f64): void {
  let rotation = f64x2(side.cos, side.sin);
  if (side.turn * time) rotation = rotate(rotationBy(side.turn * time), side.cos, side.sin);
  const arm = rotate(rotation, side.anchorX, side.anchorY);
  side.time = time;
  side.placedCos = xOf(rotation);
  side.placedSin = yOf(rotation);
  side.originX = side.x + side.moveX * time + xOf(arm);
  side.originY = side.y + side.moveY * time + yOf(arm);
  side.points = side.room + MAX_HULL_BYTES;
  turnHull(side.points, side.local, side.stride, xOf(rotation), yOf(rotation));
}

/** `collideHulls` for the workspace's sides at a fraction of the tick. */
export function collideSides(space: Workspace, time: f64, limit: f64, size: f64): f64 {
  const first = space.first;
  const second = space.second;
  placeSide(first, time);
  placeSide(second, time);
  return collideHulls(
    space,
    first,
    second,
    first.originX - second.originX,
    first.originY - second.originY,
    limit,
    size,
  );
}

/**
 * Conservative advancement (Mirtich, 1996): the sides cannot meet before their gap along the normal
 * has closed. Returns the first time at which they are within `margin` of overlapping by `depth`,
 * with their manifold, or −1.
 */
export function sweepSides(space: Workspace, depth: f64, margin: f64, size: f64): f64 {
  const first = space.first;
  const second = space.second;
  let time: f64 = 0;
  for (let steps = 1; ; steps++) {
    const isLast = steps === MAX_SWEEP_STEPS;
    const separation = depth + collideSides(space, time, isLast ? Infinity : margin, size);
    if (separation <= margin || isLast) break;
    const closing =
      (first.moveX - second.moveX) * space.nx +
      (first.moveY - second.moveY) * space.ny +
      first.swing +
      second.swing;
    if (!(separation - closing * (1 - time) <= margin)) return -1;
    time = min(1, time + separation / closing);
  }
  return time;
}
