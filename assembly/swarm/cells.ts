// A counting sort of the members into a table of cells whose edges join, like those of a torus.
// Space is tiled with copies of the table, so it needs no box: particles of different copies share a
// cell, and the test of distance tells them apart. Wrapping bounds hold a whole number of copies.

import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import { at, loadTwo, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { BULK_MARGIN, bulkOf, widthOf } from '../neighbours/bulk';
import { tilesFor } from '../particles/group';
import { groupOfMember, members, reserveForMembers, swarmRoom } from './members';
import { findWrap, wrap } from './wrap';

/** A row is one run of memory, so narrow columns cost little. Rows are a range tall. */
const COLUMNS_PER_RANGE: i32 = 4;
/** The cells in which a particle's neighbours may lie. */
export const CELLS_IN_REACH: i32 = 3 * (2 * COLUMNS_PER_RANGE + 1);
/** Cells are this much larger than they need be, to allow for the rounding of a distance. */
const ROOM: f64 = 1.0001;
/** The most cells along an axis, over all copies of the table. */
const MOST_ACROSS: f64 = 1e9;

/** A member, as its neighbours see it. */
@unmanaged
export class Neighbour {
  x: Real;
  y: Real;
  vx: Real;
  vy: Real;
  /** How many particles it stands for. */
  weight: Real;
  tag: u32;
  groupBit: i32;
  cell: i32;
}

export const NEIGHBOUR_BYTES: usize = (offsetof<Neighbour>() + 7) & ~7;

export function neighbourAt(list: usize, index: i32): Neighbour {
  return changetype<Neighbour>(list + <usize>index * NEIGHBOUR_BYTES);
}

@unmanaged
class Cells {
  columns: i32;
  rows: i32;
  /** Copies of the table in a unit of length. */
  copiesX: f64;
  copiesY: f64;
  /** A `Neighbour` for each member, by row and column. */
  sorted: usize;
  /** For each cell and one more, as i32: where its members begin in `sorted`. */
  starts: usize;
  /** The sum of the squares of the cells' counts. */
  crowding: f64;
  /** Tags from this one on, and negative ones, are all listed as this one. */
  tagCount: u32;
}

export const cells = changetype<Cells>(memory.data(offsetof<Cells>(), 8));

function mostCells(count: i32): f64 {
  return 2 * <f64>count + 64;
}

export function reserveStarts(): usize {
  return reserve(mostCells(swarmRoom.capacity) + 1, 4);
}

export function layOutCells(): void {
  cells.sorted = reserveForMembers(NEIGHBOUR_BYTES);
  cells.starts = reserveStarts();
}

/** How many cells of this side fit a wrapped length or, with none, would cover most of the members. */
function cellsAcross(coordinates: usize, size: f64, side: f64, range: f64): f64 {
  const length = size
    ? size
    : BULK_MARGIN * widthOf(bulkOf(coordinates, members.count)) + 3 * range;
  return Math.max(1, Math.min(Math.floor(length / side), MOST_ACROSS));
}

function sizeTable(range: f64): void {
  const height = ROOM * range;
  const width = height / COLUMNS_PER_RANGE;
  const across = cellsAcross(members.x, wrap.sizeX, width, range);
  const up = cellsAcross(members.y, wrap.sizeY, height, range);
  const most = mostCells(members.count);
  const shrink = Math.min(1, Math.sqrt(most / (across * up)));
  const rows = Math.max(1, Math.min(Math.floor(up * shrink), most));
  const copiesX = Math.ceil(across / Math.floor(most / rows));
  const copiesY = Math.ceil(up / rows);
  cells.columns = <i32>(across / copiesX);
  cells.rows = <i32>(up / copiesY);
  cells.copiesX = wrap.sizeX ? copiesX / wrap.sizeX : 1 / (width * cells.columns);
  cells.copiesY = wrap.sizeY ? copiesY / wrap.sizeY : 1 / (height * cells.rows);
}

/** The places in the table of two members from `i` on, as f64: an f32 could round them a cell out. */
function placesAlong(coordinates: usize, i: i32, copies: v128, count: v128, last: v128): v128 {
  const two = loadTwo(at<Real>(coordinates, i));
  const turns = f64x2.mul(two, copies);
  return f64x2.pmin(last, f64x2.floor(f64x2.mul(f64x2.sub(turns, f64x2.floor(turns)), count)));
}

function keyTile(tile: i32): void {
  const xs = members.x;
  const ys = members.y;
  const keys = members.keys;
  const copiesX = f64x2.splat(cells.copiesX);
  const copiesY = f64x2.splat(cells.copiesY);
  const columns = f64x2.splat(cells.columns);
  const rows = f64x2.splat(cells.rows);
  const lastColumn = f64x2.splat(cells.columns - 1);
  const lastRow = f64x2.splat(cells.rows - 1);
  const end = min((tile + 1) * TILE, members.count);
  let i = tile * TILE;
  do {
    const column = inline.always(placesAlong(xs, i, copiesX, columns, lastColumn));
    const row = inline.always(placesAlong(ys, i, copiesY, rows, lastRow));
    const key = i32x4.trunc_sat_f64x2_s_zero(f64x2.add(f64x2.mul(row, columns), column));
    v128.store64_lane(at<i32>(keys, i), key, 0);
    i += 2;
  } while (i < end);
}

/** The coordinate of a particle's image within a wrapped length. It may have been put outside. */
function imageOf(coordinate: Real, center: Real, size: Real): Real {
  const offset = coordinate - center;
  if (!size || abs(offset + offset) <= size) return coordinate;
  return coordinate - size * nearest(offset / size);
}

function listTile(tile: i32): void {
  const centerX = <Real>wrap.centerX;
  const centerY = <Real>wrap.centerY;
  const sizeX = <Real>wrap.sizeX;
  const sizeY = <Real>wrap.sizeY;
  for (let k = tile * TILE, end = min(k + TILE, members.count); k < end; k++) {
    const member = read<i32>(members.order, k);
    const group = inline.always(groupOfMember(member));
    const slot = read<i32>(members.slots, member);
    const x = read<Real>(members.x, member);
    const y = read<Real>(members.y, member);
    const listed = neighbourAt(cells.sorted, k);
    listed.x = inline.always(imageOf(x, centerX, sizeX));
    listed.y = inline.always(imageOf(y, centerY, sizeY));
    listed.vx = read<Real>(group.vx, slot);
    listed.vy = read<Real>(group.vy, slot);
    listed.weight = 1;
    listed.tag = min(group.tag ? read<u32>(group.tag, slot) : 0, cells.tagCount);
    listed.groupBit = 1 << group.index;
    listed.cell = read<i32>(members.keys, member);
  }
}

function countingSort(): void {
  const count = members.count;
  const keys = members.keys;
  const starts = cells.starts;
  const cellCount = cells.columns * cells.rows;
  memory.fill(starts, 0, (<usize>(cellCount + 1)) << 2);
  for (let i = 0; i < count; i++) {
    const tally = at<i32>(starts, read<i32>(keys, i));
    store<i32>(tally, load<i32>(tally) + 1);
  }
  let squares: i64 = 0;
  for (let cell = 0, end = 0; cell <= cellCount; cell++) {
    const tally = read<i32>(starts, cell);
    squares += <i64>tally * tally;
    end += tally;
    write<i32>(starts, cell, end);
  }
  cells.crowding = <f64>squares;
  for (let i = count - 1; i >= 0; i--) {
    const end = at<i32>(starts, read<i32>(keys, i));
    const rank = load<i32>(end) - 1;
    store<i32>(end, rank);
    write<i32>(members.order, rank, i);
    write<i32>(members.ranks, i, rank);
  }
}

/** Sorts the members, of which there is one or more, so as to find those within `range` of each. */
export function sortIntoTable(range: f64, tagCount: i32): void {
  cells.tagCount = tagCount;
  findWrap();
  sizeTable(range);
  forEachChunk(tilesFor(members.count), keyTile);
  countingSort();
  forEachChunk(tilesFor(members.count), listTile);
}

/** Three rows, each in two parts where it passes the table's edge. */
export const RUNS_BYTES: usize = 3 * 2 * 8;

function appendRun(runs: usize, starts: usize, from: i32, to: i32): usize {
  const first = read<i32>(starts, from);
  const end = read<i32>(starts, to);
  store<i32>(runs, first);
  store<i32>(runs, end, 4);
  return runs + ((<usize>(first < end)) << 3);
}

/**
 * Lists the runs of a sorted list that hold all within range of the cells from `first` to `last` of
 * one row. A run is two i32, its start and its end, and is not empty. Returns the end of the runs.
 */
export function listRuns(runs: usize, starts: usize, first: i32, last: i32): usize {
  const columns = cells.columns;
  const rows = cells.rows;
  const ownRow = first / columns;
  const width = min(last - first + 2 * COLUMNS_PER_RANGE + 1, columns);
  let left = width < columns ? first - ownRow * columns - COLUMNS_PER_RANGE : 0;
  if (left < 0) left += columns;
  const right = min(left + width, columns);
  const beyond = left + width - right;
  for (let r = min(rows, 3), row = (ownRow ? ownRow : rows) - 1; r > 0; r--) {
    const base = row * columns;
    runs = inline.always(appendRun(runs, starts, base + left, base + right));
    if (beyond) runs = inline.always(appendRun(runs, starts, base, base + beyond));
    if (++row === rows) row = 0;
  }
  return runs;
}
