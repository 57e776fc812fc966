// Builds a neighbour list from the grid.
import { forEachChunk, threadIndex } from '../chunks';
import { TILE } from '../constants';
import {
  at,
  bitsOf,
  choose,
  dot,
  get,
  IS_F32,
  LANES,
  less,
  minus,
  most,
  plus,
  read,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Fate } from '../particles/deaths';
import { tilesFor } from '../particles/group';
import { solver } from '../solver/solver';
import { cellsOf, grid, lanesBefore, layOutGrid, levelAt, mostLane, sortIntoCells } from './grid';
import { MAX_NEIGHBOURS, NeighbourList, ROW_BYTES } from './list';
import { layOutMotion, motion } from './motion';

/** The particles in the grid's order, so that a run of cells is a run of each array. */
@unmanaged
class Sorted {
  list: NeighbourList;
  x: usize;
  y: usize;
  reach: usize;
  /** As i32. */
  rows: usize;
  groupBits: usize;
  clusters: usize;
  /** For each thread: each lane's neighbours, before they are laid out in rows. */
  found: usize;
  /** For each mask of four lanes, the swizzle that packs them to the front. */
  packs: usize;
}

const sorted = changetype<Sorted>(memory.data(offsetof<Sorted>(), 8));
const FOUND_BYTES: usize = <usize>(MAX_NEIGHBOURS + 16) * 4;
/** A search gives up after this many candidates for each neighbour that it has room for. */
const PATIENCE: i32 = 16;

export function layOutSearch(capacity: i32): void {
  layOutGrid(capacity);
  layOutMotion(capacity);
  sorted.x = reserve(capacity, sizeof<Real>());
  sorted.y = reserve(capacity, sizeof<Real>());
  sorted.reach = reserve(capacity, sizeof<Real>());
  sorted.rows = reserve(capacity, 4);
  sorted.groupBits = reserve(capacity, 4);
  sorted.clusters = reserve(capacity, 4);
  sorted.found = reserve(world.threads * LANES, FOUND_BYTES);
  sorted.packs = memory.data(256, 16);
  for (let mask = 0; mask < 16; mask++) {
    for (let bits = mask, k = 4 * mask; bits; bits &= bits - 1) {
      write<i32>(sorted.packs, k++, 0x03020100 + 0x04040404 * ctz(bits));
    }
  }
}

/** No particle is a neighbour of its own cluster, and a lone one is a cluster by itself. */
function clusterOf(i: i32): i32 {
  const cluster = read<i32>(solver.cluster, i);
  return cluster ? cluster : ~i;
}

function copyTile(tile: i32): void {
  const list = sorted.list;
  const end = min((tile + 1) * TILE, list.count);
  for (let place = tile * TILE; place < end; place++) {
    const i = read<i32>(grid.order, place);
    write<Real>(sorted.x, place, read<Real>(list.x, i));
    write<Real>(sorted.y, place, read<Real>(list.y, i));
    write<Real>(sorted.reach, place, read<Real>(list.reach, i));
    write<i32>(sorted.rows, place, read<i32>(grid.rows, i));
    const isDoomed = read<u8>(solver.alive, i) > <u8>Fate.live;
    write<i32>(sorted.groupBits, place, isDoomed ? 0 : load<i32>(at<Real>(solver.groupBits, i)));
    write<i32>(sorted.clusters, place, clusterOf(i));
  }
  let largest = zero();
  for (let i = tile * TILE; i < end; i += LANES) {
    largest = most(largest, v128.and(get(list.reach, i), lanesBefore(i, end)));
  }
  const limit = 0.5 * <f64>list.crowd * (1 + mostLane(largest) / grid.leastReach);
  write<i32>(list.tileLimits, tile, max(list.crowd, <i32>Math.min(limit, MAX_NEIGHBOURS)));
}

/** Gives each tile its rows, lowering the highest limits if there are not enough for all. */
function shareRows(list: NeighbourList): void {
  for (let ceiling = MAX_NEIGHBOURS; ; ceiling -= (ceiling >> 3) + 1) {
    let rows: f64 = 0;
    for (let tile = 0; tile < tilesFor(list.count); tile++) {
      const limit = min(ceiling, read<i32>(list.tileLimits, tile));
      write<i32>(list.tileLimits, tile, limit);
      write<i32>(list.tileRows, tile, <i32>rows);
      // Rows are written four at a time.
      rows += <f64>(limit * ((min(TILE, list.count - tile * TILE) + LANES - 1) / LANES) + 4);
    }
    if (rows <= <f64>list.rowCapacity) return;
  }
}

/** How many candidates the last `search` on this thread had before it. */
let candidates: i32 = 0;

/**
 * Writes the neighbours of particle `i` to `out`, testing a vector of candidates in every `step`.
 * Returns how many there are, or more than `limit` if it gave up.
 */
function search(list: NeighbourList, i: i32, out: usize, limit: i32, step: i32): i32 {
  const x = v128.load_splat<Real>(at<Real>(list.x, i));
  const y = v128.load_splat<Real>(at<Real>(list.y, i));
  const reach = plus(v128.load_splat<Real>(at<Real>(list.reach, i)), splat(list.skin));
  const meets = v128.load32_splat(at<i32>(list.meets, read<u8>(solver.groupIndices, i)));
  const cluster = i32x4.splat(clusterOf(i));
  const sides = IS_F32 ? f32x4(-1, 1, -1, 1) : f64x2(-1, 1);
  const starts = grid.starts;
  let count = 0;
  let seen = 0;
  let effort = limit * PATIENCE;
  let skip = step > LANES ? <i32>((<u32>i * 40503) % <u32>step) : 0;
  for (let l = 0; l < grid.levelCount; l++) {
    const level = levelAt(l);
    const span = times(sides, plus(reach, splat(level.reach)));
    const columns = cellsOf(plus(x, span), splat(level.columnsPerLength));
    const rows = cellsOf(plus(y, span), splat(level.rowsPerLength));
    const left = max(i32x4.extract_lane(columns, 0) - level.left, 0);
    const width = min(
      min(i32x4.extract_lane(columns, 1), level.right) - level.left - left,
      level.mask,
    );
    const top = min(i32x4.extract_lane(rows, 1), level.top) - level.bottom;
    if (width < 0) continue;
    for (
      let row = max(i32x4.extract_lane(rows, 0) - level.bottom, 0);
      row <= top && effort > 0;
      row++
    ) {
      let first = (row * level.stride + left) & level.mask;
      effort--;
      // A run of cells that wraps round the table takes a second turn.
      for (let cells = width + 1; cells > 0; first = 0) {
        const run = min(cells, level.mask + 1 - first);
        const begin = read<i32>(starts, level.base + first);
        const end = read<i32>(starts, level.base + first + run);
        cells -= run;
        seen += end - begin;
        let place = begin + skip;
        for (; place < end && count <= limit && effort > 0; place += step) {
          const dx = minus(get(sorted.x, place), x);
          const dy = minus(get(sorted.y, place), y);
          const range = plus(get(sorted.reach, place), reach);
          const near = bitsOf(less(dot(dx, dy, dx, dy), times(range, range)));
          const apart = i32x4.eq(
            v128.and(v128.load(at<i32>(sorted.groupBits, place)), meets),
            zero(),
          );
          const joined = i32x4.eq(v128.load(at<i32>(sorted.clusters, place)), cluster);
          const inRow = i32x4.eq(v128.load(at<i32>(sorted.rows, place)), i32x4.splat(row));
          const allowed = i32x4.bitmask(v128.andnot(inRow, v128.or(apart, joined)));
          const hits = near & allowed & ((1 << min(end - place, LANES)) - 1);
          const indices = v128.load(at<i32>(grid.order, place));
          v128.store(
            at<i32>(out, count),
            v128.swizzle(indices, v128.load(at<v128>(sorted.packs, hits))),
          );
          count += popcnt(hits);
          effort -= LANES;
        }
        if (step > LANES) skip = max(place - end, 0);
      }
    }
  }
  candidates = seen;
  if (step > LANES) return min(count, limit);
  return effort > 0 ? count : limit + 1;
}

/** Turns each lane's neighbours into rows, four rows at a time. */
function layRows(to: usize, found: usize, counts: v128, i: i32, rows: i32): void {
  const own = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
  for (let row = 0; row < rows; row += 4) {
    const from = at<i32>(found, row);
    const a = v128.load(from);
    const b = v128.load(from + FOUND_BYTES);
    const c = IS_F32 ? v128.load(from + 2 * FOUND_BYTES) : a;
    const d = IS_F32 ? v128.load(from + 3 * FOUND_BYTES) : b;
    const ab = v128.shuffle<i32>(a, b, 0, 4, 1, 5);
    const cd = v128.shuffle<i32>(c, d, 0, 4, 1, 5);
    const abHigh = v128.shuffle<i32>(a, b, 2, 6, 3, 7);
    const cdHigh = v128.shuffle<i32>(c, d, 2, 6, 3, 7);
    layRow(to, row, v128.shuffle<i64>(ab, cd, 0, 2), counts, own);
    layRow(to, row + 1, v128.shuffle<i64>(ab, cd, 1, 3), counts, own);
    layRow(to, row + 2, v128.shuffle<i64>(abHigh, cdHigh, 0, 2), counts, own);
    layRow(to, row + 3, v128.shuffle<i64>(abHigh, cdHigh, 1, 3), counts, own);
  }
}

function layRow(to: usize, row: i32, indices: v128, counts: v128, own: v128): void {
  const padded = choose(i32x4.gt_s(counts, i32x4.splat(row)), indices, own);
  if (IS_F32) v128.store(to + <usize>row * ROW_BYTES, padded);
  else v128.store64_lane(to + <usize>row * ROW_BYTES, padded, 0);
}

function searchTile(tile: i32): void {
  const list = sorted.list;
  const found = sorted.found + <usize>(threadIndex() * LANES) * FOUND_BYTES;
  const limit = read<i32>(list.tileLimits, tile);
  let next = read<i32>(list.tileRows, tile);
  for (let i = tile * TILE, end = min(i + TILE, list.count); i < end; i += LANES) {
    let rows = 0;
    let counts = zero();
    for (let lane = LANES - 1; lane >= 0; lane--) {
      const out = found + <usize>lane * FOUND_BYTES;
      const takesPart = i + lane < end && read<u8>(solver.alive, i + lane) <= <u8>Fate.live;
      let count = takesPart ? search(list, i + lane, out, limit, LANES) : 0;
      write<Real>(list.crowding, i + lane, <Real>min(count, limit + 1) / <Real>limit);
      if (count > limit)
        count = search(list, i + lane, out, limit, 1 + LANES * (1 + candidates / (2 * limit)));
      counts = i32x4.replace_lane(v128.shuffle<i32>(counts, counts, 0, 0, 1, 2), 0, count);
      rows = max(rows, count);
    }
    layRows(list.rows + <usize>next * ROW_BYTES, found, counts, i, rows);
    write<i32>(list.firstRows, i / LANES, next);
    write<i32>(list.rowCounts, i / LANES, rows);
    next += rows;
  }
}

/** Builds the list, which then holds until two particles may have closed in by `skin`. */
export function findNeighbours(list: NeighbourList, skin: f64): void {
  list.skin = skin;
  list.builtAt = motion.travel;
  sorted.list = list;
  sortIntoCells(list.x, list.y, list.reach, list.count, skin);
  forEachChunk(tilesFor(list.count), copyTile);
  shareRows(list);
  forEachChunk(tilesFor(list.count), searchTile);
}

/** Whether the list must be built: on each tick, and again once its skin is used up. */
export function isStale(list: NeighbourList): bool {
  return solver.substep === 0 || motion.travel - list.builtAt > list.skin;
}
