// Finds the candidates of a batch: the few particles that may touch something. It works a vector at a time.

import { Batch } from '../batch';
import { TILE } from '../constants';
import { LaneBounds, openBounds } from '../lane-bounds';
import {
  and,
  any,
  at,
  atMost,
  bitsOf,
  dot,
  get,
  LANES,
  least,
  less,
  liveLanes,
  magnitude,
  minus,
  most,
  negate,
  or,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { backPairs, firsts, frontPairs, quadPart, seconds } from '../math/rows';
import { world } from '../memory/world';
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { xOf, yOf } from './distance';
import { Frame } from './frame';
import { frameAt, frames } from './frames';
import { cellsAt, columnsOf, fillCells, rowsOf } from './grid';
import { Piece, PieceKind } from './pieces';
import { Pose, poseAt } from './pose';
import { POSITION_ERROR, RESTING_MARGIN } from './tolerances';

/** The result is a byte for each vector of a tile, with a bit for each lane. */
export const CANDIDATE_BYTES: usize = TILE / LANES;

/** The paths of a batch, in the frame that is being searched. */
@unmanaged
class Paths {
  fromX: usize;
  fromY: usize;
  x: usize;
  y: usize;
  radius: usize;
  count: i32;
  /** What every path is widened by. */
  margin: f64;
}

// After each thread's `Paths`: the cells of the listed vectors, scratch records, the result, a list of vectors, and five columns.
const COLUMN: usize = TILE * sizeof<Real>();
const CELLS: usize = (offsetof<Paths>() + 15) & ~15;
const POSE: usize = CELLS + 16 * CANDIDATE_BYTES;
const CANDIDATES: usize = POSE + offsetof<Pose>();
const NEAR_VECTORS: usize = CANDIDATES + CANDIDATE_BYTES;
const LOCAL_COLUMNS: usize = NEAR_VECTORS + 2 * CANDIDATE_BYTES + 16;
const workspaces = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutBroadPhase(): void {
  reservePerThread(workspaces, LOCAL_COLUMNS + 5 * COLUMN);
}

function addCandidates(paths: Paths, i: i32, lanes: i32): void {
  const byte = changetype<usize>(paths) + <usize>(i >> ctz(LANES));
  store<u8>(byte, <u8>(load<u8>(byte, CANDIDATES) | lanes), CANDIDATES);
}

function transform(
  pose: Pose,
  count: i32,
  xs: usize,
  ys: usize,
  localXs: usize,
  localYs: usize,
): void {
  const originX = splat(pose.x);
  const originY = splat(pose.y);
  const cos = splat(pose.cos);
  const sin = splat(pose.sin);
  let i = 0;
  do {
    const x = minus(get(xs, i), originX);
    const y = minus(get(ys, i), originY);
    put(localXs, i, dot(x, y, cos, sin));
    put(localYs, i, minus(times(y, cos), times(x, sin)));
    i += LANES;
  } while (i < count);
}

/** Takes the paths into a mobile frame, and widens them by as much as they may stray from a line. */
function enterFrame(paths: Paths, batch: Batch, frame: Frame): void {
  const span = batch.step / world.dt;
  const count = paths.count;
  const fromXs = changetype<usize>(paths) + LOCAL_COLUMNS;
  const fromYs = fromXs + COLUMN;
  const xs = fromXs + 2 * COLUMN;
  const ys = fromXs + 3 * COLUMN;
  const radii = fromXs + 4 * COLUMN;
  paths.fromX = fromXs;
  paths.fromY = fromYs;
  paths.x = xs;
  paths.y = ys;
  paths.radius = radii;
  const pose = partOf<Pose, Paths>(paths, POSE);
  poseAt(pose, frame, batch.end - span);
  transform(pose, count, batch.fromX, batch.fromY, fromXs, fromYs);
  poseAt(pose, frame, batch.end);
  transform(pose, count, batch.x, batch.y, xs, ys);
  const turn = abs(frame.turn) * span;
  // The newborn start late, when the frame has already gone some of its way.
  const speed = splat(
    (abs(frame.moveX) + abs(frame.moveY) + abs(frame.turn) * frame.extent) / world.dt,
  );
  const bend = splat(min(turn, 2) / 2);
  const slack = splat(
    4 * POSITION_ERROR * (abs(frame.x) + abs(frame.y)) + (min(turn * turn, 16) / 8) * frame.extent,
  );
  const step = splat(batch.step);
  let i = 0;
  do {
    const dx = magnitude(minus(get(xs, i), get(fromXs, i)));
    const dy = magnitude(minus(get(ys, i), get(fromYs, i)));
    const stray = dot(plus(dx, dy), minus(step, get(batch.steps, i)), bend, speed);
    put(radii, i, plus(plus(get(batch.radius, i), slack), stray));
    i += LANES;
  } while (i < count);
}

// What a plane or a hollow leaves free is convex, so only where a path ends matters.

/** A particle may touch a plane if its centre, along the normal, is within its radius of this. */
function limitOf(plane: Piece, margin: f64): f64 {
  const offset = plane.ay * plane.tx - plane.ax * plane.ty;
  return offset + margin + 4 * POSITION_ERROR * abs(offset);
}

function testPlane(paths: Paths, plane: Piece): void {
  const nx = splat(-plane.ty);
  const ny = splat(plane.tx);
  const limit = splat(limitOf(plane, paths.margin));
  const xs = paths.x;
  const ys = paths.y;
  const radii = paths.radius;
  const count = paths.count;
  let i = 0;
  do {
    const height = dot(get(xs, i), get(ys, i), nx, ny);
    addCandidates(paths, i, bitsOf(atMost(height, plus(limit, get(radii, i)))));
    i += LANES;
  } while (i < count);
}

/** The least, or the most, in each lane of four vectors in a row. A NaN among them is passed over. */
function leastOfFour(bound: v128, address: usize): v128 {
  const front = least(least(bound, v128.load(address)), v128.load(address, 16));
  return least(least(front, v128.load(address, 32)), v128.load(address, 48));
}

function mostOfFour(bound: v128, address: usize): v128 {
  const front = most(most(bound, v128.load(address)), v128.load(address, 16));
  return most(most(front, v128.load(address, 32)), v128.load(address, 48));
}

/** Tests up to four planes along the axes in one pass. Each limit is that of `limitOf`, or −∞. */
function testWalls(paths: Paths, left: f64, right: f64, floor: f64, ceiling: f64): void {
  const lefts = splat(left);
  const rights = splat(right);
  const floors = splat(floor);
  const ceilings = splat(ceiling);
  const far = splat(Infinity);
  const xs = paths.x;
  const ys = paths.y;
  const radii = paths.radius;
  const count = paths.count;
  const hasCeiling = ceiling > -Infinity;
  for (let first = 0; first < count; first += 4 * LANES) {
    // Most particles are far from every wall, so four vectors are first tested by their bounds.
    const widest = inline.always(mostOfFour(zero(), at<Real>(radii, first)));
    const leastX = inline.always(leastOfFour(far, at<Real>(xs, first)));
    const mostX = inline.always(mostOfFour(negate(far), at<Real>(xs, first)));
    const leastY = inline.always(leastOfFour(far, at<Real>(ys, first)));
    let isNear = or(atMost(leastX, plus(lefts, widest)), atMost(leastY, plus(floors, widest)));
    isNear = or(isNear, atMost(negate(mostX), plus(rights, widest)));
    if (hasCeiling) {
      const mostY = inline.always(mostOfFour(negate(far), at<Real>(ys, first)));
      isNear = or(isNear, atMost(negate(mostY), plus(ceilings, widest)));
    }
    if (!any(isNear)) continue;
    for (let i = first, end = min(first + 4 * LANES, count); i < end; i += LANES) {
      const x = get(xs, i);
      const y = get(ys, i);
      const radius = get(radii, i);
      const inX = or(atMost(x, plus(lefts, radius)), atMost(negate(x), plus(rights, radius)));
      const inY = or(atMost(y, plus(floors, radius)), atMost(negate(y), plus(ceilings, radius)));
      addCandidates(paths, i, bitsOf(or(inX, inY)));
    }
  }
}

function testHollow(paths: Paths, piece: Piece): void {
  const ax = splat(piece.ax);
  const ay = splat(piece.ay);
  const tx = splat(piece.tx);
  const ty = splat(piece.ty);
  const length = splat(piece.length);
  const size = abs(piece.ax) + abs(piece.ay) + piece.length + piece.radius;
  const limit = splat(piece.radius - paths.margin - 8 * POSITION_ERROR * size);
  let i = 0;
  do {
    const x = minus(get(paths.x, i), ax);
    const y = minus(get(paths.y, i), ay);
    const along = least(length, most(zero(), dot(x, y, tx, ty)));
    const dx = minus(x, times(tx, along));
    const dy = minus(y, times(ty, along));
    const room = most(zero(), minus(limit, get(paths.radius, i)));
    addCandidates(paths, i, bitsOf(atMost(times(room, room), dot(dx, dy, dx, dy))));
    i += LANES;
  } while (i < paths.count);
}

/** Tests the pieces of a frame that have no bounds. The outside of a polygon is left to the grid. */
function testUnbounded(paths: Paths, frame: Frame, groups: i32): void {
  let left: f64 = -Infinity;
  let right = left;
  let floor = left;
  let ceiling = left;
  for (let entry = frame.first; entry < frame.bounded; entry += 4) {
    const piece = load<Piece>(entry);
    if (!(piece.collider.group & groups)) continue;
    if (piece.kind === PieceKind.hollow) testHollow(paths, piece);
    if (piece.kind !== PieceKind.plane) continue;
    const limit = limitOf(piece, paths.margin);
    if (piece.tx === 0 && piece.ty === -1) left = max(left, limit);
    else if (piece.tx === 0 && piece.ty === 1) right = max(right, limit);
    else if (piece.ty === 0 && piece.tx === 1) floor = max(floor, limit);
    else if (piece.ty === 0 && piece.tx === -1) ceiling = max(ceiling, limit);
    else testPlane(paths, piece);
  }
  if (max(max(left, right), max(floor, ceiling)) > -Infinity)
    testWalls(paths, left, right, floor, ceiling);
}

/** Lists the vectors that come within a frame's box, as a byte for the index and one for the lanes. Returns the end. */
function listVectorsInBounds(paths: Paths, frame: Frame, list: usize): usize {
  const margin = splat(paths.margin);
  const left = minus(minus(frame.middleX, frame.halfWidth), margin);
  const right = plus(plus(frame.middleX, frame.halfWidth), margin);
  const bottom = minus(minus(frame.middleY, frame.halfHeight), margin);
  const top = plus(plus(frame.middleY, frame.halfHeight), margin);
  const xs = paths.x;
  const ys = paths.y;
  const fromXs = paths.fromX;
  const fromYs = paths.fromY;
  const radii = paths.radius;
  const count = paths.count;
  let i = 0;
  do {
    const x = get(xs, i);
    const y = get(ys, i);
    const fromX = get(fromXs, i);
    const fromY = get(fromYs, i);
    const gapX = most(minus(least(x, fromX), right), minus(left, most(x, fromX)));
    const gapY = most(minus(least(y, fromY), top), minus(bottom, most(y, fromY)));
    const lanes = bitsOf(atMost(most(gapX, gapY), get(radii, i)));
    // With no branch, since no pattern predicts one.
    store<u16>(list, <u16>(i | (lanes << 8)));
    list += (<usize>((lanes + 15) >> 4)) << 1;
    i += LANES;
  } while (i < count);
  return list;
}

/** Finds the cell in which each path of the listed vectors starts. */
function locateCells(paths: Paths, frame: Frame, entry: usize, end: usize): void {
  const fromXs = paths.fromX;
  const fromYs = paths.fromY;
  let row = changetype<usize>(paths) + CELLS;
  do {
    const i = <i32>load<u8>(entry);
    const x = get(fromXs, i);
    const y = get(fromYs, i);
    const column = inline.always(columnsOf(frame, x));
    v128.store(row, inline.always(cellsAt(frame, column, inline.always(rowsOf(frame, y)))));
    row += 16;
    entry += 2;
  } while (entry < end);
}

/**
 * Takes out of the list each lane that its cell shows to be free. Returns false if it met a NaN, as
 * in a cell that is not filled in.
 */
function testCells(paths: Paths, entry: usize, end: usize): bool {
  const margin = splat(paths.margin);
  const xs = paths.x;
  const ys = paths.y;
  const fromXs = paths.fromX;
  const fromYs = paths.fromY;
  const radii = paths.radius;
  let row = changetype<usize>(paths) + CELLS;
  let allKnown = i32x4.splat(-1);
  do {
    const i = <i32>load<u8>(entry);
    // The first quad of a `Cell`.
    const a = quadPart(row, 0);
    const b = quadPart(row, 1);
    const c = quadPart(row, 2);
    const d = quadPart(row, 3);
    const nx = firsts(frontPairs(a, b), frontPairs(c, d));
    const ny = seconds(frontPairs(a, b), frontPairs(c, d));
    const front = firsts(backPairs(a, b), backPairs(c, d));
    const reach = seconds(backPairs(a, b), backPairs(c, d));
    const x = get(fromXs, i);
    const y = get(fromYs, i);
    const dx = minus(get(xs, i), x);
    const dy = minus(get(ys, i), y);
    const dip = least(dot(dx, dy, nx, ny), zero());
    const height = minus(plus(dot(x, y, nx, ny), dip), front);
    const room = minus(reach, plus(magnitude(dx), magnitude(dy)));
    const widening = plus(get(radii, i), margin);
    const isFree = and(less(widening, height), less(widening, room));
    const sum = plus(height, room);
    allKnown = and(allKnown, v128.eq<Real>(sum, sum));
    store<u8>(entry, <u8>(load<u8>(entry, 1) & ~bitsOf(isFree)), 1);
    row += 16;
    entry += 2;
  } while (entry < end);
  return i32x4.all_true(allKnown);
}

/** Tests the pieces that have bounds, by the frame's grid. Short loops keep many vectors in flight. */
function testGrid(paths: Paths, frame: Frame): void {
  const list = changetype<usize>(paths) + NEAR_VECTORS;
  const end = listVectorsInBounds(paths, frame, list);
  if (end === list) return;
  locateCells(paths, frame, list, end);
  if (!testCells(paths, list, end)) {
    const rows = changetype<usize>(paths) + CELLS;
    for (let entry = list; entry < end; entry += 2) fillCells(rows + 8 * (entry - list), frame);
    testCells(paths, list, end);
  }
  for (let entry = list; entry < end; entry += 2) {
    addCandidates(paths, load<u8>(entry), load<u8>(entry, 1));
  }
}

/** The bounds of the paths of a batch's live particles. */
function boundPaths(batch: Batch): LaneBounds {
  const bounds = openBounds();
  let i = 0;
  do {
    const x = get(batch.x, i);
    const y = get(batch.y, i);
    const dx = magnitude(minus(x, get(batch.fromX, i)));
    const dy = magnitude(minus(y, get(batch.fromY, i)));
    const reach = plus(get(batch.radius, i), most(dx, dy));
    bounds.includeAround(liveLanes(batch.alive, i), x, y, reach, reach);
    i += LANES;
  } while (i < batch.count);
  return bounds;
}

/** Whether all the pieces of a mobile frame stay clear of the box with these corners. */
function isClearOf(frame: Frame, low: v128, high: v128, margin: f64): bool {
  const gapX = max(xOf(low) - frame.centerX, frame.centerX - xOf(high));
  const gapY = max(yOf(low) - frame.centerY, frame.centerY - yOf(high));
  return frame.first === frame.bounded && max(gapX, gapY) > frame.range + margin;
}

/**
 * Returns the address of the candidates: each particle that may touch a piece or, with `edgesOnly`,
 * one that has bounds. They are this thread's, until it next calls this.
 */
export function findCandidates(batch: Batch, edgesOnly: bool): usize {
  const paths = ofThisThread<Paths>(workspaces);
  const candidates = changetype<usize>(paths) + CANDIDATES;
  for (let k: usize = 0; k < CANDIDATE_BYTES; k += 16) v128.store(candidates + k, zero());
  paths.count = batch.count;
  paths.fromX = batch.fromX;
  paths.fromY = batch.fromY;
  paths.x = batch.x;
  paths.y = batch.y;
  paths.radius = batch.radius;
  const gravity = abs(world.gravityX) + abs(world.gravityY);
  paths.margin = gravity * batch.step * batch.step * RESTING_MARGIN;
  let low = zero();
  let high = zero();
  let hasBounds = false;
  for (let f = 0; f < frames.count; f++) {
    const frame = frameAt(f);
    if (!(frame.groups & batch.groups)) continue;
    if (frame.collider) {
      if (!hasBounds) {
        const bounds = boundPaths(batch);
        low = bounds.low;
        high = bounds.high;
        hasBounds = true;
      }
      if (isClearOf(frame, low, high, paths.margin)) continue;
      enterFrame(paths, batch, frame);
    }
    if (frame.root) testGrid(paths, frame);
    if (!edgesOnly) testUnbounded(paths, frame, batch.groups);
  }
  return candidates;
}
