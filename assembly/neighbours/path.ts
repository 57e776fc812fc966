// The discs of a grid that lie near a straight path.
import { read, write } from '../math/lanes';
import { Grid, levelAt } from './grid';

/** The most cell rows and discs that one search looks at. Those nearest the start come first. */
export const MOST_NEAR: i32 = 1024;

/** A cell's number, from the first of its level, held within one past either end. */
function cellFrom(coordinate: f64, perLength: f64, first: i32, last: i32): i32 {
  const cell = Math.floor(coordinate * perLength) - first;
  return <i32>(cell > -1 ? Math.min(cell, last - first + 1) : -1);
}

/**
 * Appends to `found`, from `count` on and up to MOST_NEAR more, every disc of the grid that is within
 * `margin` of the path from (x, y) by (dx, dy), and some that are not. Returns the new count.
 */
export function findAlong(
  grid: Grid,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  margin: f64,
  found: usize,
  count: i32,
): i32 {
  const full = count + MOST_NEAR;
  for (let l = 0; l < grid.levelCount; l++) {
    const level = levelAt(grid, l);
    const range = margin + level.reach;
    const rise = dy < 0 ? -1 : 1;
    const rows = level.top - level.bottom;
    const from = cellFrom(y - rise * range, level.rowsPerLength, level.bottom, level.top);
    const to = cellFrom(y + dy + rise * range, level.rowsPerLength, level.bottom, level.top);
    const starts = grid.starts + ((<usize>level.base) << 2);
    const steps = min((to - from) * rise, MOST_NEAR);
    // Only a path that climbs many rows repays finding its columns in each.
    const isSteep = steps > 4 && dy !== 0;
    let enters: f64 = 0;
    let leaves: f64 = 1;
    for (let step = 0, row = from; step <= steps; step++, row += rise) {
      if (row < 0 || row > rows) continue;
      if (isSteep) {
        const middle = (<f64>(row + level.bottom) + 0.5) / level.rowsPerLength - y;
        const half = rise * (range + 0.5 / level.rowsPerLength);
        enters = Math.max(0, (middle - half) / dy);
        leaves = Math.min(1, (middle + half) / dy);
      }
      const low = x + dx * (dx < 0 ? leaves : enters) - range;
      const high = x + dx * (dx < 0 ? enters : leaves) + range;
      const left = max(cellFrom(low, level.columnsPerLength, level.left, level.right), 0);
      const right = min(
        cellFrom(high, level.columnsPerLength, level.left, level.right),
        level.right - level.left,
      );
      let first = (row * level.stride + left) & level.mask;
      // A run of cells that wraps round the table takes a second turn.
      for (let cells = min(right - left, level.mask) + 1; cells > 0; first = 0) {
        const run = min(cells, level.mask + 1 - first);
        const end = read<i32>(starts, first + run);
        let begin = read<i32>(starts, first);
        const taken = min(end - begin, full - count);
        if (dx < 0) begin = end - taken;
        for (let k = 0; k < taken; k++)
          write<i32>(found, count++, read<i32>(grid.order, begin + k));
        cells -= run;
      }
    }
  }
  return count;
}
