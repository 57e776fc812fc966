// The map of regions: a hashed grid over the calm particles, drawn anew on each tick. Two regions
// that share a cell only keep more awake than they need to.
import { GOLDEN_SECTION } from '../constants';
import { at, get, read, splat, times, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { DEFAULT_SPAN, REGION_RADII } from './tolerances';

/** A region's level falls by one with each region of distance from whatever is restless. */
export enum Level {
  asleep = 0,
  fixed = 1,
  awake = 2,
  /** Leaves ten diameters awake all round: about as far as sound goes through a pile in a tick. */
  restless = 4,
  most = 31,
}

// The bits of a cell above its level.
/** Holds something that disturbs: see `disturb`. */
const SOURCE: i32 = 1 << 5;
/** Is, or lies beside, such a region. Its particles start their counts again. */
export const DISTURBED: i32 = 1 << 6;
/** Holds a solid that bears no load. An impact can cross any number of those in an instant. */
const LOOSE: i32 = 1 << 7;

const LEAST_CELLS: i32 = 4096;
const SLOTS_PER_CELL: i32 = 8;

@unmanaged
class Regions {
  /** The corners of a box round all that is calm, as two f64 each. */
  low: v128;
  high: v128;
  /** A byte for each cell, and an i32 for each that `spread` has yet to visit. */
  cells: usize;
  stack: usize;
  mask: i32;
  /** The step from a row to the next. */
  pitch: i32;
  /** A region's width, and its reciprocal. */
  size: f64;
  scale: f64;
  topLevel: i32;
  /** The bits that every cell has been given at once. */
  everywhere: i32;
}

export const regions = changetype<Regions>(memory.data(offsetof<Regions>(), 16));

export function layOutRegions(slots: i32): void {
  const count = 2 << (31 - clz(max(slots / SLOTS_PER_CELL, LEAST_CELLS) - 1));
  regions.mask = count - 1;
  // Fibonacci hashing: regions that share a cell lie far apart, in every direction.
  regions.pitch = <i32>(count * GOLDEN_SECTION);
  regions.cells = reserve(count, 1);
  regions.stack = reserve(count, 4);
}

export function forgetCalm(): void {
  regions.low = f64x2.splat(Infinity);
  regions.high = f64x2.splat(-Infinity);
}

/** Makes the map cover something calm. Whatever cannot reach any such box leaves no mark. */
export function includeCalm(low: v128, high: v128): void {
  regions.low = f64x2.pmin(regions.low, low);
  regions.high = f64x2.pmax(regions.high, high);
}

export function anyCalm(): bool {
  return v128.any_true(f64x2.le(regions.low, regions.high));
}

function greater(pair: v128): f64 {
  return Math.max(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}

/** Clears the map. `radius` is that of a typical calm solid, or 0 if there is none. */
export function openRegions(radius: f64): void {
  const span = greater(f64x2.sub(regions.high, regions.low));
  const size = radius > 0 ? REGION_RADII * radius : span / DEFAULT_SPAN;
  regions.size = size > 1e-30 && size < 1e30 ? size : 1;
  regions.scale = 1 / regions.size;
  regions.topLevel = regions.everywhere = 0;
  memory.fill(regions.cells, 0, regions.mask + 1);
}

/** The columns or rows of coordinates, as the first LANES of four i32. */
function linesOf(coordinates: v128): v128 {
  const lines = v128.floor<Real>(times(coordinates, splat(regions.scale)));
  return sizeof<Real>() === 4
    ? i32x4.trunc_sat_f32x4_s(lines)
    : i32x4.trunc_sat_f64x2_s_zero(lines);
}

function lineOf(coordinate: f64): i32 {
  return i32x4.extract_lane(linesOf(splat(coordinate)), 0);
}

/** The addresses of the cells of the vector of points at `i`, as the first LANES of four. */
export function cellsAt(x: usize, y: usize, i: i32): v128 {
  const rows = i32x4.mul(linesOf(get(y, i)), i32x4.splat(regions.pitch));
  const cells = v128.and(i32x4.add(linesOf(get(x, i)), rows), i32x4.splat(regions.mask));
  return i32x4.add(cells, i32x4.splat(<i32>regions.cells));
}

/** The higher of two cells' levels, and the flags of both. */
function combine(a: i32, b: i32): i32 {
  return max(a & Level.most, b & Level.most) | ((a | b) & ~Level.most);
}

/** Combines `bits` into each cell of a box, and returns all that the cells held, combined. */
function cover(left: f64, bottom: f64, right: f64, top: f64, bits: i32): i32 {
  const column = lineOf(left);
  const row = lineOf(bottom);
  const width = <f64>lineOf(right) - column + 1;
  const height = <f64>lineOf(top) - row + 1;
  const isAll = width * height > regions.mask;
  if (isAll && bits) {
    if (combine(regions.everywhere, bits) === regions.everywhere) return bits;
    regions.everywhere = combine(regions.everywhere, bits);
  }
  regions.topLevel = max(regions.topLevel, bits & Level.most);
  const columns = isAll ? regions.mask + 1 : <i32>width;
  const rows = isAll ? 1 : columns > 0 ? <i32>height : 0;
  let found = 0;
  for (let r = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++) {
      const cell = regions.cells + ((column + c + (row + r) * regions.pitch) & regions.mask);
      found = combine(found, load<u8>(cell));
      store<u8>(cell, combine(load<u8>(cell), bits));
    }
  }
  return found;
}

function mark(left: f64, bottom: f64, right: f64, top: f64, travel: f64, flags: i32): void {
  let low = f64x2(left, bottom);
  let high = f64x2(right, top);
  const gap = greater(f64x2.pmax(f64x2.sub(low, regions.high), f64x2.sub(regions.low, high)));
  // What lies outside the calm box marks its edge, less the distance.
  const rings = <i32>((travel - Math.max(gap, 0)) * regions.scale);
  const level = Level.restless + min(rings, Level.most - Level.restless);
  if (level < Level.awake) return;
  if (gap > regions.size) flags = 0;
  // A mark that would outrun the highest level covers everything.
  const isTooFast = level === Level.most;
  low = isTooFast ? regions.low : f64x2.pmin(f64x2.pmax(regions.low, low), regions.high);
  high = isTooFast ? regions.high : f64x2.pmax(f64x2.pmin(regions.high, high), regions.low);
  cover(
    f64x2.extract_lane(low, 0),
    f64x2.extract_lane(low, 1),
    f64x2.extract_lane(high, 0),
    f64x2.extract_lane(high, 1),
    level | flags,
  );
}

/** Has the solver take all that is near a box, or that something leaving it can reach in `travel`. */
export function keepAwake(left: f64, bottom: f64, right: f64, top: f64, travel: f64): void {
  mark(left, bottom, right, top, travel, 0);
}

/** The same, and what is in or beside the box starts its count again. */
export function disturb(left: f64, bottom: f64, right: f64, top: f64, travel: f64): void {
  mark(left, bottom, right, top, travel, SOURCE | DISTURBED);
}

export function markLoose(left: f64, bottom: f64, right: f64, top: f64): void {
  cover(left, bottom, right, top, LOOSE);
}

/** After `spread`: the highest level in a box, with the `DISTURBED` bit if any cell has it. */
export function readBox(left: f64, bottom: f64, right: f64, top: f64): i32 {
  return cover(left, bottom, right, top, 0) & (Level.most | DISTURBED);
}

/** After `spread`: has the solver take whatever may touch a box, as fixed neighbours at least. */
export function surround(left: f64, bottom: f64, right: f64, top: f64): void {
  const size = regions.size;
  cover(left - size, bottom - size, right + size, top + size, Level.fixed);
}

/** Passes the level of a cell on to its eight neighbours, and whole through any that are loose. */
function flood(start: i32, level: i32): void {
  const cells = regions.cells;
  write<i32>(regions.stack, 0, start);
  for (let depth = 1; depth; ) {
    const from = read<i32>(regions.stack, --depth);
    const passed = (level - 1) | (read<u8>(cells, from) & SOURCE ? DISTURBED : 0);
    for (let k = 0; k < 9; k++) {
      const to = (from + (k % 3) - 1 + (k / 3 - 1) * regions.pitch) & regions.mask;
      let bits = combine(read<u8>(cells, to), passed);
      if (bits & LOOSE && level >= Level.restless && (bits & Level.most) < level) {
        bits++;
        write<i32>(regions.stack, depth++, to);
      }
      write<u8>(cells, to, <u8>bits);
    }
  }
}

/** Gives every cell its level from the marks, the highest first. */
export function spread(): void {
  for (let level = regions.topLevel; level > Level.fixed; level--) {
    for (let first = 0; first < regions.mask; first += 16) {
      const levels = v128.and(v128.load(at<u8>(regions.cells, first)), i8x16.splat(<i8>Level.most));
      let bits = i8x16.bitmask(i8x16.eq(levels, i8x16.splat(<i8>level)));
      for (; bits; bits &= bits - 1) flood(first + ctz(bits), level);
    }
  }
}
