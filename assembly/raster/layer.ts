// A layer holds one pass as sums in f32: one number a pixel if it has one colour, else four.
// A margin all round lets a point or a run of four pixels overhang the edge unchecked.

import { Brush, brush, brushLanes, Finish } from './brush';
import { add, all, lastLane, least, most, mul, sub, toInteger } from './lanes';

/** The side in pixels of a square that is skipped whole when nothing touched it. */
export const TILE = 16;
const MARGIN = 4;

/** In pixels, each a multiple of `TILE`. */
export let width: i32 = 0;
export let height: i32 = 0;
export let rowBytes: i32 = 0;
/** log₂ of the bytes in a pixel. */
export let pixelShift: i32 = 0;
/** The brush as flags. V8 would repeat a test of its f32 inside the loops. */
export let isLight = false;
export let isSoft = false;
let tiles: usize = 0;
let origin: usize = 0;

function tileBytes(): i32 {
  return ((width / TILE) * (height / TILE) + 63) & ~63;
}

export function resize(columns: i32, rows: i32): void {
  width = columns;
  height = rows;
}

export function layerBytes(mono: bool): i32 {
  return tileBytes() + (width + 2 * MARGIN) * (height + 3) * (mono ? 4 : 16);
}

/** Draws from now on into the layer at `address`, in the format that the brush names. */
export function useLayer(address: usize): void {
  isLight = <i32>brush(Brush.Finish) === Finish.Light;
  isSoft = brush(Brush.Softness) > 0;
  pixelShift = brush(Brush.Mono) ? 2 : 4;
  rowBytes = (width + 2 * MARGIN) << pixelShift;
  tiles = address;
  origin = address + tileBytes() + rowBytes + (MARGIN << pixelShift);
}

export function pixelAt(x: i32, y: i32): usize {
  return origin + y * rowBytes + (x << pixelShift);
}

function tileAt(x: i32, y: i32): usize {
  return tiles + (y >> 4) * (width >> 4) + (x >> 4);
}

export function isTouched(x: i32, y: i32): bool {
  return load<bool>(tileAt(x, y));
}

export function forgetTouches(): void {
  memory.fill(tiles, 0, tileBytes());
}

/** The pixel that holds a coordinate, kept within `size` pixels. */
export function clip(coordinate: f32, size: i32): i32 {
  return <i32>least(most(coordinate, 0), <f32>(size - 1));
}

/** Marks the tiles under a box of pixels, ends included. */
export function touch(x0: i32, y0: i32, x1: i32, y1: i32): void {
  for (let y = y0 & -TILE; y <= y1; y += TILE) {
    const last = tileAt(x1, y);
    for (let at = tileAt(x0, y); at <= last; at++) store<bool>(at, true);
  }
}

/** The pixels of the shape being drawn, ends included. */
export let left: i32 = 0;
export let top: i32 = 0;
export let right: i32 = 0;
export let bottom: i32 = 0;

/** Clips a shape's box to the layer and marks it. Returns whether any of it is in sight. */
export function enclose(x0: f32, y0: f32, x1: f32, y1: f32): bool {
  const limits = f32x4.convert_i32x4_s(i64x2.splat(((<i64>(height - 1)) << 32) | (width - 1)));
  const box = toInteger(f32x4.floor(f32x4.pmin(limits, f32x4.pmax(all(0), f32x4(x0, y0, x1, y1)))));
  left = i32x4.extract_lane(box, 0);
  top = i32x4.extract_lane(box, 1);
  right = i32x4.extract_lane(box, 2);
  bottom = i32x4.extract_lane(box, 3);
  if (!(x1 >= 0 && y1 >= 0 && x0 < <f32>width && y0 < <f32>height)) return false;
  inline.always(touch(left, top, right, bottom));
  return true;
}

/** From the point at `x` to the centres of four pixels that start at `column`. */
export function across(column: i32, x: f32): v128 {
  return add(all(<f32>column - x), f32x4(0.5, 1.5, 2.5, 3.5));
}

/** How much of what is under it an ink takes away: its alpha, or nothing if inks are summed. */
export function hidingOf(ink: v128): v128 {
  return mul(lastLane(ink), brushLanes(Brush.Hides));
}

/** Lays ink on one pixel of four channels. */
export function blend(at: usize, coverage: v128, ink: v128, hiding: v128): void {
  const under = v128.load(at);
  v128.store(at, add(under, mul(coverage, sub(ink, mul(under, hiding)))));
}

/** Lays ink on four pixels in a row, and returns the address of the next. */
export function lay(at: usize, coverage: v128, ink: v128, hiding: v128, mono: bool): usize {
  if (mono) {
    v128.store(at, add(v128.load(at), mul(coverage, lastLane(ink))));
    return at + 16;
  }
  blend(at, v128.shuffle<f32>(coverage, coverage, 0, 0, 0, 0), ink, hiding);
  blend(at + 16, v128.shuffle<f32>(coverage, coverage, 1, 1, 1, 1), ink, hiding);
  blend(at + 32, v128.shuffle<f32>(coverage, coverage, 2, 2, 2, 2), ink, hiding);
  blend(at + 48, lastLane(coverage), ink, hiding);
  return at + 64;
}

/** Moves the layer's pixels, and empties those that nothing moves into. */
function scroll(dx: i32, dy: i32): void {
  const moved = max(0, width - abs(dx));
  for (let n = 0; n < height; n++) {
    const y = dy > 0 ? height - 1 - n : n;
    const count = <u32>(y - dy) < <u32>height ? moved : 0;
    if (count)
      memory.copy(pixelAt(max(dx, 0), y), pixelAt(max(-dx, 0), y - dy), count << pixelShift);
    memory.fill(pixelAt(dx > 0 ? 0 : count, y), 0, (width - count) << pixelShift);
  }
  memory.fill(tiles, 1, tileBytes());
}

/** Dims a trail. What falls out of sight becomes 0, before it can reach the slow subnormals. */
export function fade(): void {
  const dx = <i32>least(most(brush(Brush.ScrollX), -1e6), 1e6);
  const dy = <i32>least(most(brush(Brush.ScrollY), -1e6), 1e6);
  if (dx | dy) scroll(dx, dy);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += TILE) {
      if (!isTouched(x, y)) continue;
      const end = pixelAt(x + TILE, y);
      for (let at = pixelAt(x, y); at < end; at += 16) {
        const dimmed = mul(v128.load(at), brushLanes(Brush.Keep));
        v128.store(at, v128.and(dimmed, f32x4.gt(dimmed, all(1e-6))));
      }
    }
  }
}
