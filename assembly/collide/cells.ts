// A grid over a frame, which tells most particles in one look that they can touch nothing.
// Each cell holds a half-disc about its centre that is free of pieces. It is surveyed when a
// particle first comes there. Threads that race to do so write the same numbers.
import { Pool } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { QUAD_BYTES } from '../neighbours/gather';
import { Response } from './collider';
import { Kind, measure, offset, Piece, pieces } from './pieces';
import { isBuried } from './polygon';
import { COARSE } from './tolerance';
import { gather, openList } from './tree';

@unmanaged
export class CellGrid {
  /** The root of the tree of pieces, or 0 if there is none. */
  root: usize;
  /** Quads, row by row: a unit normal, how far along it the free side starts, and the radius. */
  cells: usize;
  columns: i32;
  rows: i32;
  cellSize: f64;
  /** Round the tree's pieces, and how far the farthest corner is from the frame's origin. */
  left: f64;
  bottom: f64;
  right: f64;
  top: f64;
  extent: f64;
}

/** Cells for each piece, and more for each frame, while there is room. */
const CELLS_PER_PIECE: i32 = 16;
const CELLS_PER_FRAME: i32 = 4096;
const MAX_CELLS: i32 = 262144;
const SPARE_CELLS: i32 = 32768;
/** A survey looks this many cells out, and then farther while it finds few pieces. */
const LEAST_REACH: f64 = 8;
const FEW_PIECES: usize = 16;

const cells = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function layOutCells(): void {
  cells.capacity = SPARE_CELLS + 4 * pieces.capacity;
  cells.base = reserve(cells.capacity, QUAD_BYTES);
}

/** Gives a grid cells that are not yet surveyed. With no grid, takes them all back. */
export function shareCells(grid: CellGrid | null, pieceCount: i32): void {
  if (!grid) {
    cells.count = 0;
    return;
  }
  // One is kept back for each frame that may follow.
  const room = ((cells.capacity - cells.count - (pieces.capacity - pieces.count)) >> 1) | 1;
  const count = <f64>min(room, min(MAX_CELLS, CELLS_PER_FRAME + CELLS_PER_PIECE * pieceCount));
  const width = grid.right - grid.left;
  const height = grid.top - grid.bottom;
  const size = max(sqrt((width * height) / count), max(width, height) / sqrt(16 * count));
  grid.columns = max(1, <i32>min(ceil(width / size), count));
  grid.rows = max(1, <i32>min(ceil(height / size), floor(count / grid.columns)));
  grid.cellSize = max(size, height / grid.rows);
  grid.cells = cells.base + <usize>cells.count * QUAD_BYTES;
  cells.count += grid.columns * grid.rows;
  memory.fill(grid.cells, 0xff, <usize>(grid.columns * grid.rows) * QUAD_BYTES);
}

export function survey(grid: CellGrid, cell: usize, x: f64, y: f64, surrounded: bool): void {
  const size = grid.cellSize;
  const list = openList();
  let reach = (LEAST_REACH / 2) * size;
  let end: usize;
  do {
    reach *= 2;
    end = gather(grid.root, list, x, y, 0, 0, reach);
  } while (end - list < 4 * FEW_PIECES && reach < 128 * size);

  let nearest: f64 = Infinity;
  let nx: f64 = 0;
  let ny: f64 = 0;
  for (let entry = list; entry < end; entry += 4) {
    const piece = load<Piece>(entry);
    if (piece.kind === Kind.filling) {
      if (piece.collider.response !== Response.sense && isBuried(piece, grid.root, end, x, y))
        reach = -1;
      continue;
    }
    const distance = measure(piece, x, y) - piece.radius;
    if (distance >= nearest) continue;
    nearest = distance;
    nx = offset.x;
    ny = offset.y;
  }
  // The line may stand a little off the nearest piece, to get others behind it. The rest cut the disc.
  const allowed = max(0.5 * size, 0.25 * nearest) - nearest;
  let front = -reach;
  for (let entry = list; entry < end; entry += 4) {
    const piece = load<Piece>(entry);
    if (piece.kind === Kind.filling) continue;
    const a = (piece.ax - x) * nx + (piece.ay - y) * ny;
    const b = (piece.bx - x) * nx + (piece.by - y) * ny;
    const foremost = max(a, b) + piece.radius;
    if (foremost <= allowed) front = max(front, foremost);
    else reach = min(reach, measure(piece, x, y) - piece.radius);
  }
  const slack = 4 * COARSE * grid.extent;
  store<Real>(cell, <Real>nx);
  store<Real>(cell, <Real>ny, sizeof<Real>());
  store<Real>(cell, <Real>(front + slack), 2 * sizeof<Real>());
  store<Real>(cell, <Real>(surrounded ? -1 : reach - slack), 3 * sizeof<Real>());
}
