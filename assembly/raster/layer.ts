// A layer holds one pass as sums in f32: one number a pixel if it has one colour, else four.
// A margin all round lets a point or a run of four pixels overhang the edge unchecked.

import { Brush, brush, brushLanes } from './brush';
import { all, least, most, mul } from './lanes';

/** The side in pixels of a square that is skipped whole when nothing touched it. */
export const TILE = 16;
const MARGIN = 4;

/** In pixels, each a multiple of `TILE`. */
export let width: i32 = 0;
export let height: i32 = 0;
export let rowBytes: i32 = 0;
/** log₂ of the bytes in a pixel. */
export let pixelShift: i32 = 0;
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
  return tileBytes() + (width + 2 * MARGIN) * (height + 2) * (mono ? 4 : 16);
}

/** Draws from now on into the layer at `address`, in the format that the brush names. */
export function useLayer(address: usize): void {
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
export function touch(left: i32, top: i32, right: i32, bottom: i32): void {
  for (let y = top & -TILE; y <= bottom; y += TILE) {
    const last = tileAt(right, y);
    for (let at = tileAt(left, y); at <= last; at++) store<bool>(at, true);
  }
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
