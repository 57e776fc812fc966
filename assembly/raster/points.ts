// Anything smaller than a pixel shares its ink among the four nearest pixel centres.

import { add, all, lastLane, mul, sub, toInteger } from './lanes';
import { height, pixelAt, pixelShift, rowBytes, width } from './layer';

function addPair(at: usize, pair: v128): void {
  v128.store64_lane(at, add(v128.load64_zero(at), pair), 0);
}

function addQuad(at: usize, row: usize, quad: v128): void {
  addPair(at, quad);
  addPair(at + row, v128.shuffle<f64>(quad, quad, 1, 1));
}

/** Lays `ink` on one pixel of four channels. `hides` is 1 to cover what is there, 0 to sum. */
export function blend(at: usize, ink: v128, hides: bool): void {
  let under = v128.load(at);
  if (hides) under = sub(under, mul(under, lastLane(ink)));
  v128.store(at, add(under, ink));
}

function blendQuad(at: usize, quad: v128, ink: v128, hides: bool): void {
  blend(at, mul(ink, v128.shuffle<f32>(quad, quad, 0, 0, 0, 0)), hides);
  blend(at + 16, mul(ink, v128.shuffle<f32>(quad, quad, 1, 1, 1, 1)), hides);
  blend(at + rowBytes, mul(ink, v128.shuffle<f32>(quad, quad, 2, 2, 2, 2)), hides);
  blend(at + rowBytes + 16, mul(ink, lastLane(quad)), hides);
}

/** Lanes whose point reaches a pixel of the layer. */
export function inSight(x: v128, y: v128): v128 {
  const across = v128.and(f32x4.gt(x, all(-0.5)), f32x4.lt(x, all(<f32>width)));
  return v128.and(across, v128.and(f32x4.gt(y, all(-0.5)), f32x4.lt(y, all(<f32>height))));
}

/** Points wait here, so that their cache misses overlap in a loop that does nothing else. */
const BATCH = 256;
const QUADS = memory.data(BATCH * 16, 16);
const INKS = memory.data(BATCH * 16, 16);
const PLACES = memory.data(BATCH * 4, 16);
let waiting: usize = 0;
let hiding = false;

export function setHiding(hides: bool): void {
  hiding = hides;
}

/** Where the caller puts the ink of the next four points, if the layer has four channels. */
export function nextInks(): usize {
  return INKS + waiting * 16;
}

export function flushPoints(): void {
  const row = <usize>rowBytes;
  const end = waiting * 4;
  waiting = 0;
  if (pixelShift === 2) {
    for (let i: usize = 0; i < end; i += 16) {
      addQuad(load<u32>(i, PLACES), row, v128.load(i * 4, QUADS));
      addQuad(load<u32>(i, PLACES + 4), row, v128.load(i * 4, QUADS + 16));
      addQuad(load<u32>(i, PLACES + 8), row, v128.load(i * 4, QUADS + 32));
      addQuad(load<u32>(i, PLACES + 12), row, v128.load(i * 4, QUADS + 48));
    }
  } else if (hiding) {
    for (let i: usize = 0; i < end; i += 4) {
      const quad = f32x4.pmin(all(1), v128.load(i * 4, QUADS));
      inline.always(blendQuad(load<u32>(i, PLACES), quad, v128.load(i * 4, INKS), true));
    }
  } else {
    for (let i: usize = 0; i < end; i += 4) {
      const quad = v128.load(i * 4, QUADS);
      inline.always(blendQuad(load<u32>(i, PLACES), quad, v128.load(i * 4, INKS), false));
    }
  }
}

/** Queues the points in the lanes of `shown`, which must be in sight. */
export function plot(x: v128, y: v128, amount: v128, shown: v128): void {
  // Measured from the centre of pixel (−1, −1), where the lanes that are not shown add nothing.
  const u = v128.and(add(x, all(0.5)), shown);
  const v = v128.and(add(y, all(0.5)), shown);
  const column = f32x4.floor(u);
  const row = f32x4.floor(v);
  const rows = i32x4.mul(toInteger(row), i32x4.splat(rowBytes));
  const place = i32x4.add(rows, i32x4.shl(toInteger(column), pixelShift));
  v128.store(waiting * 4, i32x4.add(place, i32x4.splat(<i32>pixelAt(-1, -1))), PLACES);

  const whole = v128.and(amount, shown);
  const lower = mul(whole, sub(v, row));
  const upper = sub(whole, lower);
  const upperRight = mul(upper, sub(u, column));
  const lowerRight = mul(lower, sub(u, column));
  const upper01 = v128.shuffle<f32>(sub(upper, upperRight), upperRight, 0, 4, 1, 5);
  const upper23 = v128.shuffle<f32>(sub(upper, upperRight), upperRight, 2, 6, 3, 7);
  const lower01 = v128.shuffle<f32>(sub(lower, lowerRight), lowerRight, 0, 4, 1, 5);
  const lower23 = v128.shuffle<f32>(sub(lower, lowerRight), lowerRight, 2, 6, 3, 7);
  const at = waiting * 16;
  v128.store(at, v128.shuffle<f64>(upper01, lower01, 0, 2), QUADS);
  v128.store(at, v128.shuffle<f64>(upper01, lower01, 1, 3), QUADS + 16);
  v128.store(at, v128.shuffle<f64>(upper23, lower23, 0, 2), QUADS + 32);
  v128.store(at, v128.shuffle<f64>(upper23, lower23, 1, 3), QUADS + 48);
  waiting += 4;
  if (waiting === BATCH) flushPoints();
}
