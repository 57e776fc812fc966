// Finds the few particles of a batch that may touch something, a vector at a time.
import { Batch } from '../batch';
import { TILE } from '../constants';
import {
  and,
  any,
  at,
  atMost,
  bitsOf,
  dot,
  get,
  IS_F32,
  LANES,
  least,
  less,
  magnitude,
  minus,
  most,
  or,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { backPairs, firsts, frontPairs, QUAD_BYTES, quadPart, seconds } from '../neighbours/gather';
import { survey } from './cells';
import { Frame, frameAt, frames } from './frames';
import { Kind, Piece } from './pieces';
import { isBuried } from './polygon';
import { pose, poseAt } from './pose';
import { COARSE } from './tolerance';
import { openList } from './tree';

const COLUMN: usize = TILE * sizeof<Real>();

// A thread's room: a byte of flags for each vector, four addresses, and paths in a mobile frame.
export const FLAG_BYTES: usize = TILE / LANES;
const ADDRESSES: usize = FLAG_BYTES;
const PATHS: usize = ADDRESSES + 16;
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

function flag(flags: usize, i: i32, mask: v128): void {
  const byte = flags + <usize>(i >> ctz(LANES));
  store<u8>(byte, <u8>(load<u8>(byte) | bitsOf(mask)));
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
    flag(flags, i, atMost(dot(get(xs, i), get(ys, i), nx, ny), plus(limit, get(radii, i))));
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
    flag(paths.flags, i, atMost(times(room, room), dot(dx, dy, dx, dy)));
    i += LANES;
  } while (i < paths.count);
}

/** Surveys each cell that a vector has come to for the first time. Returns whether there was one. */
function surveyCells(frame: Frame, addresses: usize): void {
  for (let lane = 0; lane < LANES; lane++) {
    const cell = load<usize>(at<usize>(addresses, lane));
    let sum: Real = 0;
    for (let k = 0; k < 4; k++) sum += load<Real>(at<Real>(cell, k));
    if (sum === sum) continue;
    const index = <i32>((cell - frame.cells) / QUAD_BYTES);
    const x = frame.left + (<f64>(index % frame.columns) + 0.5) * frame.cellSize;
    const y = frame.bottom + (<f64>(index / frame.columns) + 0.5) * frame.cellSize;
    let isOutside = false;
    for (let entry = frame.first; entry < frame.bounded; entry += 4) {
      const piece = load<Piece>(entry);
      if (piece.kind === Kind.surround && isBuried(piece, frame.root, openList(), x, y))
        isOutside = true;
    }
    survey(frame, cell, x, y, isOutside);
  }
}

function screenCells(frame: Frame, margin: f64): void {
  const half = splat(0.5);
  const size = splat(frame.cellSize);
  const scale = splat(1 / frame.cellSize);
  const firstX = splat(frame.left + frame.cellSize / 2);
  const firstY = splat(frame.bottom + frame.cellSize / 2);
  const lastColumn = splat(frame.columns - 1);
  const lastRow = splat(frame.rows - 1);
  const columns = splat(frame.columns);
  const cells = i32x4.splat(<i32>frame.cells);
  const slack = frame.surrounds ? Infinity : margin + 4 * COARSE * frame.extent;
  const middleX = splat((frame.left + frame.right) / 2);
  const middleY = splat((frame.bottom + frame.top) / 2);
  const halfWidth = splat((frame.right - frame.left) / 2 + slack);
  const halfHeight = splat((frame.top - frame.bottom) / 2 + slack);
  const margins = splat(margin);
  const addresses = paths.flags + ADDRESSES;
  let surveyed = -1;
  let i = 0;
  do {
    const halfX = times(minus(get(paths.x, i), get(paths.fromX, i)), half);
    const halfY = times(minus(get(paths.y, i), get(paths.fromY, i)), half);
    let x = minus(get(paths.x, i), halfX);
    let y = minus(get(paths.y, i), halfY);
    let radius = get(paths.radius, i);
    const isNear = and(
      atMost(minus(magnitude(minus(x, middleX)), magnitude(halfX)), plus(halfWidth, radius)),
      atMost(minus(magnitude(minus(y, middleY)), magnitude(halfY)), plus(halfHeight, radius)),
    );
    i += LANES;
    if (!any(isNear)) continue;
    x = minus(x, firstX);
    y = minus(y, firstY);
    const column = v128.nearest<Real>(least(lastColumn, most(zero(), times(x, scale))));
    const row = v128.nearest<Real>(least(lastRow, most(zero(), times(y, scale))));
    v128.store(
      addresses,
      i32x4.add(
        cells,
        i32x4.shl(wholeNumbers(plus(times(row, columns), column)), <i32>ctz(QUAD_BYTES)),
      ),
    );
    x = minus(x, times(column, size));
    y = minus(y, times(row, size));
    const a = quadPart(addresses, 0);
    const b = quadPart(addresses, 1);
    const c = quadPart(addresses, 2);
    const d = quadPart(addresses, 3);
    const nx = firsts(frontPairs(a, b), frontPairs(c, d));
    const ny = seconds(frontPairs(a, b), frontPairs(c, d));
    radius = plus(radius, margins);
    const height = minus(
      minus(dot(x, y, nx, ny), magnitude(dot(halfX, halfY, nx, ny))),
      firsts(backPairs(a, b), backPairs(c, d)),
    );
    const room = minus(seconds(backPairs(a, b), backPairs(c, d)), radius);
    const farX = plus(magnitude(x), magnitude(halfX));
    const farY = plus(magnitude(y), magnitude(halfY));
    const isFree = and(
      less(radius, height),
      less(dot(farX, farY, farX, farY), times(room, magnitude(room))),
    );
    // A cell that is not yet surveyed is NaN.
    const unknown = or(v128.ne<Real>(height, height), v128.ne<Real>(room, room));
    if (any(and(unknown, isNear)) && surveyed !== i) {
      surveyCells(frame, addresses);
      surveyed = i;
      i -= LANES;
    } else flag(paths.flags, i - LANES, v128.andnot(isNear, isFree));
  } while (i < paths.count);
}

/** Lanes that hold whole numbers under 2^23, as i32. */
function wholeNumbers(value: v128): v128 {
  if (!IS_F32) return i32x4.trunc_sat_f64x2_s_zero(value);
  return and(plus(value, splat(8388608)), i32x4.splat(0x7fffff));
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
  for (let f = 0; f < frames.count; f++) {
    const frame = frameAt(f);
    if (!(frame.groups & batch.groups)) continue;
    if (f) enterFrame(batch, frame);
    if (frame.root) screenCells(frame, margin);
    for (let entry = frame.first; entry < frame.bounded && !edgesOnly; entry += 4) {
      const piece = load<Piece>(entry);
      if (!(piece.collider.group & batch.groups)) continue;
      if (piece.kind === Kind.plane) screenPlane(piece, margin);
      else if (piece.kind === Kind.hollow) screenHollow(piece, margin);
    }
  }
}
