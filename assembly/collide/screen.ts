// Finds the few particles of a batch that may touch something, a vector at a time.
import { Batch } from '../batch';
import { TILE } from '../constants';
import {
  any,
  atMost,
  bitsOf,
  dot,
  get,
  LANES,
  least,
  leastLane,
  less,
  liveLanes,
  magnitude,
  minus,
  most,
  mostLane,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { locate, surveyCells } from './cells';
import { Frame } from './frame';
import { frameAt, frames } from './frames';
import { Piece, PieceKind } from './pieces';
import { pose, poseAt } from './pose';
import { nears, path } from './sweep';
import { COARSE } from './tolerance';
import { gatherQuads, quad } from './track';

const COLUMN: usize = TILE * sizeof<Real>();

// A thread's room: a byte of flags for each vector, four addresses, a list of vectors, and paths in a mobile frame.
export const FLAG_BYTES: usize = TILE / LANES;
const ADDRESSES: usize = FLAG_BYTES;
const NEAR: usize = ADDRESSES + 16;
const PATHS: usize = NEAR + 2 * FLAG_BYTES + 16;
export const SCREEN_BYTES: usize = PATHS + 5 * COLUMN;

/** The batch's paths, in the frame that is being screened. */
namespace paths {
  export let fromX: usize = 0;
  export let fromY: usize = 0;
  export let x: usize = 0;
  export let y: usize = 0;
  export let radius: usize = 0;
  export let count: i32 = 0;
  export let flags: usize = 0;
}

function flag(flags: usize, i: i32, bits: i32): void {
  const byte = flags + <usize>(i >> ctz(LANES));
  store<u8>(byte, <u8>(load<u8>(byte) | bits));
}

function transform(frame: Frame, time: f64, xs: usize, ys: usize, to: usize): void {
  poseAt(frame, time);
  const originX = splat(pose.x);
  const originY = splat(pose.y);
  const cos = splat(pose.cos);
  const sin = splat(pose.sin);
  let i = 0;
  do {
    const x = minus(get(xs, i), originX);
    const y = minus(get(ys, i), originY);
    put(to, i, dot(x, y, cos, sin));
    put(to + COLUMN, i, minus(times(y, cos), times(x, sin)));
    i += LANES;
  } while (i < paths.count);
}

/** Takes the paths into a mobile frame, and widens them by as much as they may stray from a line. */
function enterFrame(batch: Batch, frame: Frame): void {
  const span = batch.step / world.dt;
  const local = paths.flags + PATHS;
  transform(frame, batch.end - span, batch.fromX, batch.fromY, local);
  transform(frame, batch.end, batch.x, batch.y, local + 2 * COLUMN);
  paths.fromX = local;
  paths.fromY = local + COLUMN;
  paths.x = local + 2 * COLUMN;
  paths.y = local + 3 * COLUMN;
  paths.radius = local + 4 * COLUMN;
  const turn = abs(frame.turn) * span;
  // The newborn start late, when the frame has already gone some of its way.
  const travel = splat(
    (abs(frame.moveX) + abs(frame.moveY) + abs(frame.turn) * frame.extent) / world.dt,
  );
  const bend = splat(min(turn, 2) / 2);
  const slack = splat(
    4 * COARSE * (abs(frame.x) + abs(frame.y)) + (min(turn * turn, 16) / 8) * frame.extent,
  );
  const step = splat(batch.step);
  let i = 0;
  do {
    const dx = magnitude(minus(get(local + 2 * COLUMN, i), get(local, i)));
    const dy = magnitude(minus(get(local + 3 * COLUMN, i), get(local + COLUMN, i)));
    const stray = dot(plus(dx, dy), minus(step, get(batch.steps, i)), bend, travel);
    put(local + 4 * COLUMN, i, plus(plus(get(batch.radius, i), slack), stray));
    i += LANES;
  } while (i < paths.count);
}

// What a plane or a hollow leaves free is convex, so only where a path ends matters.

function screenPlane(piece: Piece, margin: f64): void {
  const nx = splat(-piece.ty);
  const ny = splat(piece.tx);
  const offset = piece.ay * piece.tx - piece.ax * piece.ty;
  const limit = splat(offset + margin + 4 * COARSE * abs(offset));
  const xs = paths.x;
  const ys = paths.y;
  const radii = paths.radius;
  const flags = paths.flags;
  const count = paths.count;
  let i = 0;
  do {
    flag(flags, i, bitsOf(atMost(dot(get(xs, i), get(ys, i), nx, ny), plus(limit, get(radii, i)))));
    i += LANES;
  } while (i < count);
}

function screenHollow(piece: Piece, margin: f64): void {
  const ax = splat(piece.ax);
  const ay = splat(piece.ay);
  const tx = splat(piece.tx);
  const ty = splat(piece.ty);
  const length = splat(piece.length);
  const size = abs(piece.ax) + abs(piece.ay) + piece.length + piece.radius;
  const limit = splat(piece.radius - margin - 8 * COARSE * size);
  let i = 0;
  do {
    const x = minus(get(paths.x, i), ax);
    const y = minus(get(paths.y, i), ay);
    const along = least(length, most(zero(), dot(x, y, tx, ty)));
    const dx = minus(x, times(tx, along));
    const dy = minus(y, times(ty, along));
    const room = most(zero(), minus(limit, get(paths.radius, i)));
    flag(paths.flags, i, bitsOf(atMost(times(room, room), dot(dx, dy, dx, dy))));
    i += LANES;
  } while (i < paths.count);
}

function screenCells(frame: Frame, margin: f64): void {
  const margins = splat(margin);
  const addresses = paths.flags + ADDRESSES;
  const xs = paths.x;
  const ys = paths.y;
  const fromXs = paths.fromX;
  const fromYs = paths.fromY;
  const radii = paths.radius;
  const count = paths.count;
  // First, with no branch, a list of the vectors that come within the frame's box.
  const left = minus(minus(frame.middleX, frame.halfWidth), margins);
  const right = plus(plus(frame.middleX, frame.halfWidth), margins);
  const bottom = minus(minus(frame.middleY, frame.halfHeight), margins);
  const top = plus(plus(frame.middleY, frame.halfHeight), margins);
  const list = paths.flags + NEAR;
  let end = list;
  let i = 0;
  do {
    const x = get(xs, i);
    const y = get(ys, i);
    const fromX = get(fromXs, i);
    const fromY = get(fromYs, i);
    const gapX = most(minus(least(x, fromX), right), minus(left, most(x, fromX)));
    const gapY = most(minus(least(y, fromY), top), minus(bottom, most(y, fromY)));
    const near = bitsOf(atMost(most(gapX, gapY), get(radii, i)));
    store<u16>(end, <u16>(i | (near << 8)));
    end += (<usize>((near + 15) >> 4)) << 1;
    i += LANES;
  } while (i < count);
  if (end === list) return;

  let entry = list;
  let surveyed: usize = 0;
  do {
    i = load<u8>(entry);
    const x = get(fromXs, i);
    const y = get(fromYs, i);
    inline.always(locate(frame, addresses, x, y));
    inline.always(gatherQuads(addresses, 0));
    const dx = minus(get(xs, i), x);
    const dy = minus(get(ys, i), y);
    const radius = plus(get(radii, i), margins);
    const dip = least(dot(dx, dy, quad.a, quad.b), zero());
    const height = minus(plus(dot(x, y, quad.a, quad.b), dip), quad.c);
    const room = minus(quad.d, plus(magnitude(dx), magnitude(dy)));
    const isFree = less(radius, least(height, room));
    const sum = plus(height, room);
    if (any(v128.ne<Real>(sum, sum)) && surveyed !== entry) {
      surveyCells(frame, addresses);
      surveyed = entry;
    } else {
      flag(paths.flags, i, load<u8>(entry, 1) & ~bitsOf(isFree));
      entry += 2;
    }
  } while (entry < end);
}

/** Makes `path` the diagonal of a box round all the paths. */
function boundPaths(alive: usize): void {
  let left = splat(Infinity);
  let bottom = left;
  let right = splat(-Infinity);
  let top = right;
  let i = 0;
  do {
    const x = get(paths.x, i);
    const y = get(paths.y, i);
    const dx = magnitude(minus(x, get(paths.fromX, i)));
    const dy = magnitude(minus(y, get(paths.fromY, i)));
    // What dead slots hold is not state. They become NaN, which `least` and `most` pass over.
    const dead = v128.not(liveLanes(alive, i));
    const reach = v128.or(plus(get(paths.radius, i), most(dx, dy)), dead);
    left = least(left, minus(x, reach));
    bottom = least(bottom, minus(y, reach));
    right = most(right, plus(x, reach));
    top = most(top, plus(y, reach));
    i += LANES;
  } while (i < paths.count);
  path.x = leastLane(left);
  path.y = leastLane(bottom);
  path.toX = mostLane(right);
  path.toY = mostLane(top);
}

/** Sets a bit in `flags` for each particle that may touch a piece, or with `edgesOnly` cross one. */
export function screen(batch: Batch, flags: usize, edgesOnly: bool): void {
  for (let k: usize = 0; k < FLAG_BYTES; k += 16) v128.store(flags + k, zero());
  paths.flags = flags;
  paths.count = batch.count;
  paths.fromX = batch.fromX;
  paths.fromY = batch.fromY;
  paths.x = batch.x;
  paths.y = batch.y;
  paths.radius = batch.radius;
  // A particle at rest must be found even when rounding swallows its fall.
  const margin = ((abs(world.gravityX) + abs(world.gravityY)) * batch.step * batch.step) / 16;
  let isBounded = false;
  for (let f = 0; f < frames.count; f++) {
    const frame = frameAt(f);
    if (!(frame.groups & batch.groups)) continue;
    if (f) {
      if (!isBounded) boundPaths(batch.alive);
      isBounded = true;
      if (frame.first === frame.bounded && !nears(frame, margin)) continue;
      enterFrame(batch, frame);
    }
    if (frame.root) screenCells(frame, margin);
    for (let entry = frame.first; entry < frame.bounded && !edgesOnly; entry += 4) {
      const piece = load<Piece>(entry);
      if (!(piece.collider.group & batch.groups)) continue;
      if (piece.kind === PieceKind.plane) screenPlane(piece, margin);
      else if (piece.kind === PieceKind.hollow) screenHollow(piece, margin);
    }
  }
}
