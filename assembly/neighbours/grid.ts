// A counting sort of discs into cells, with no box to declare. Discs of very different sizes go
// into different levels, so that a large one does not coarsen the cells of the small ones.
import { GOLDEN_SECTION } from '../constants';
import { openBounds } from '../lane-bounds';
import {
  and,
  atMost,
  bitsOf,
  choose,
  get,
  IS_F32,
  LANES,
  lanesBefore,
  least,
  leastLane,
  less,
  most,
  mostLane,
  read,
  splat,
  times,
  write,
} from '../math/lanes';
import { asIntMask } from '../math/rows';
import { reserve } from '../memory/reserve';
import { BULK_MARGIN, bulkOf, widthOf } from './bulk';

const MAX_LEVELS: i32 = 8;
/** The ratio of sizes within a level. The last level takes all that are larger still. */
const LEVEL_RATIO: f64 = 2.1;
/** Cells are narrower than tall: a row is one run of memory, so finer columns cost nothing. */
const COLUMNS_PER_ROW: f64 = 2;
/** Rows are this share of the reach taller than a disc, which leaves room for a list's skin. */
const SLACK: f64 = 0.3;
/** Cell numbers are held within this, so that their differences fit an i32. */
const FARTHEST: f64 = 5e8;

@unmanaged
export class Level {
  /** The level holds the discs whose reach is above `floor` and at most `reach`. */
  floor: f64;
  reach: f64;
  columnsPerLength: f64;
  rowsPerLength: f64;
  /** The occupied rectangle of cells. */
  left: i32;
  right: i32;
  bottom: i32;
  top: i32;
  /** A cell's key is `base + ((row − bottom) · stride + column − left & mask)`. */
  stride: i32;
  mask: i32;
  base: i32;
  /** Where its discs are in `order`. */
  begin: i32;
  end: i32;
}

@unmanaged
export class Grid {
  /** For each disc, as i32. */
  keys: usize;
  cellRows: usize;
  /** The discs' indices, by level, row and column. */
  order: usize;
  /** For each key, and one more: where its discs begin in `order`. */
  starts: usize;
  /** The most keys for each disc. */
  keysEach: i32;
  /** The height of a row, in reaches, and how many columns are as wide. */
  rowHeight: f64;
  columnsPerRow: f64;
  levels: usize;
  levelCount: i32;
  leastReach: f64;
}

const LEVEL_BYTES: i32 = (<i32>offsetof<Level>() + 7) & ~7;

export function levelAt(grid: Grid, index: i32): Level {
  return changetype<Level>(grid.levels + <usize>(index * LEVEL_BYTES));
}

/** The owner gives `keys` and `cellRows`, which a grid that is only queried may share with another. */
export function layOutGrid(grid: Grid, capacity: i32, keysEach: i32): void {
  grid.keysEach = keysEach;
  grid.rowHeight = 2 + SLACK;
  grid.columnsPerRow = COLUMNS_PER_ROW;
  grid.order = reserve(capacity, 4);
  grid.starts = reserve(<f64>keysEach * <f64>capacity + 64, 4);
  grid.levels = reserve(MAX_LEVELS, LEVEL_BYTES);
}

/** The cell numbers, as i32, of a vector of coordinates. */
export function cellsOf(coordinates: v128, perLength: v128): v128 {
  const scaled = most(splat(-FARTHEST), least(splat(FARTHEST), times(coordinates, perLength)));
  const whole = v128.floor<Real>(scaled);
  return IS_F32 ? i32x4.trunc_sat_f32x4_s(whole) : i32x4.trunc_sat_f64x2_s_zero(whole);
}

export function cellOf(coordinate: f64, perLength: f64): i32 {
  return i32x4.extract_lane(cellsOf(splat(coordinate), splat(perLength)), 0);
}

function inLevel(reach: usize, i: i32, count: i32, floor: v128, ceiling: v128): v128 {
  const size = get(reach, i);
  return and(lanesBefore(i, count), and(less(floor, size), atMost(size, ceiling)));
}

/** The least reach above `floor`, or infinity. */
function leastAbove(reach: usize, count: i32, floor: f64): f64 {
  let found = splat(Infinity);
  for (let i = 0; i < count; i += LANES) {
    const above = inLevel(reach, i, count, splat(floor), splat(Infinity));
    found = least(found, choose(above, get(reach, i), found));
  }
  return leastLane(found);
}

/** Sizes a level's cells and table from the discs that belong to it. Returns the table's length. */
function measure(
  level: Level,
  xs: usize,
  ys: usize,
  reach: usize,
  count: i32,
  ceiling: f64,
  grid: Grid,
): i32 {
  const keysEach = grid.keysEach;
  const bounds = openBounds();
  let largest = splat(-Infinity);
  let members = 0;
  const floor = splat(level.floor);
  for (let i = 0; i < count; i += LANES) {
    const inside = inLevel(reach, i, count, floor, splat(ceiling));
    const x = get(xs, i);
    const y = get(ys, i);
    bounds.include(inside, x, y, x, y);
    largest = most(largest, choose(inside, get(reach, i), largest));
    members += popcnt(bitsOf(inside));
  }
  level.end = level.begin + members;
  level.reach = mostLane(largest);
  level.rowsPerLength = 1 / (grid.rowHeight * level.reach);
  level.columnsPerLength = grid.columnsPerRow * level.rowsPerLength;
  level.left = cellOf(leastLane(bounds.left), level.columnsPerLength);
  level.right = max(level.left, cellOf(mostLane(bounds.right), level.columnsPerLength));
  level.bottom = cellOf(leastLane(bounds.bottom), level.rowsPerLength);
  level.top = max(level.bottom, cellOf(mostLane(bounds.top), level.rowsPerLength));

  const size = 1 << (31 - clz(keysEach * members));
  const width = level.right - level.left + 1;
  const cells = <f64>width * <f64>(level.top - level.bottom + 1);
  if (cells <= <f64>keysEach * <f64>members) {
    level.stride = width;
    level.mask = (1 << 30) - 1;
    return <i32>cells;
  }
  // Too many cells, so keys wrap round the table. If only a few discs are far away, the rest keep
  // their rows side by side. Scattered discs have theirs a golden section apart, so that few overlap.
  const bulkWidth = BULK_MARGIN * widthOf(bulkOf(xs, count)) * level.columnsPerLength + 4;
  const bulkHeight = widthOf(bulkOf(ys, count)) * level.rowsPerLength + 1;
  const stride = Math.min(width, bulkWidth);
  const scattered = <i32>((1 - GOLDEN_SECTION) * <f64>size) | 1;
  level.stride = stride * bulkHeight <= <f64>size ? <i32>stride : scattered;
  level.mask = size - 1;
  return size;
}

function assignKeys(
  grid: Grid,
  level: Level,
  xs: usize,
  ys: usize,
  reach: usize,
  count: i32,
): void {
  const keys = grid.keys;
  const rows = grid.cellRows;
  const floor = splat(level.floor);
  const ceiling = splat(level.reach);
  const columnsPerLength = splat(level.columnsPerLength);
  const rowsPerLength = splat(level.rowsPerLength);
  for (let i = 0; i < count; i += LANES) {
    const mask = inLevel(reach, i, count, floor, ceiling);
    const inside = asIntMask(mask);
    const column = i32x4.sub(cellsOf(get(xs, i), columnsPerLength), i32x4.splat(level.left));
    const row = i32x4.sub(cellsOf(get(ys, i), rowsPerLength), i32x4.splat(level.bottom));
    // A position that is not finite is in no cell of the rectangle. Any key will do for it.
    const inRows = i32x4.min_u(row, i32x4.splat(level.top - level.bottom));
    const inColumns = i32x4.min_u(column, i32x4.splat(level.right - level.left));
    const cell = and(
      i32x4.add(i32x4.mul(inRows, i32x4.splat(level.stride)), inColumns),
      i32x4.splat(level.mask),
    );
    const offset = (<usize>i) << 2;
    v128.store(
      keys + offset,
      choose(inside, i32x4.add(cell, i32x4.splat(level.base)), v128.load(keys + offset)),
    );
    v128.store(rows + offset, choose(inside, inRows, v128.load(rows + offset)));
  }
}

/** Sorts `count` discs, each with a finite reach of 0 or more. */
export function sortIntoCells(grid: Grid, xs: usize, ys: usize, reach: usize, count: i32): void {
  let cells = 0;
  let floor: f64 = -1;
  grid.levelCount = 0;
  for (let sorted = 0; sorted < count; ) {
    const level = levelAt(grid, grid.levelCount++);
    const smallest = leastAbove(reach, count, floor);
    if (!sorted || !grid.leastReach) grid.leastReach = smallest;
    level.floor = floor;
    level.begin = sorted;
    level.base = cells;
    const ceiling = grid.levelCount === MAX_LEVELS ? Infinity : smallest * LEVEL_RATIO;
    cells += measure(level, xs, ys, reach, count, ceiling, grid);
    assignKeys(grid, level, xs, ys, reach, count);
    floor = level.reach;
    sorted = level.end;
  }

  const keys = grid.keys;
  const starts = grid.starts;
  const order = grid.order;
  memory.fill(starts, 0, (<usize>(cells + 4)) << 2);
  for (let i = 0; i < count; i++) {
    const key = read<i32>(keys, i);
    write<i32>(starts, key, read<i32>(starts, key) + 1);
  }
  const none = i32x4.splat(0);
  let carry = none;
  for (let key: usize = 0; key <= <usize>cells; key += 4) {
    let sums = v128.load(starts + (key << 2));
    sums = i32x4.add(sums, i64x2.shl(sums, 32));
    sums = i32x4.add(sums, v128.shuffle<i32>(none, sums, 0, 0, 5, 5));
    v128.store(starts + (key << 2), i32x4.add(sums, carry));
    carry = i32x4.add(carry, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
  }
  for (let i = count - 1; i >= 0; i--) {
    const key = read<i32>(keys, i);
    const place = read<i32>(starts, key) - 1;
    write<i32>(starts, key, place);
    write<i32>(order, place, i);
  }
}
