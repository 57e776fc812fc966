// Anything smaller than a pixel shares its ink among the four nearest pixel centres.

import { Brush, brush } from './brush';
import { add, all, lastLane, mul } from './lanes';
import { blend, height, hidingOf, pixelAt, pixelShift, rowBytes, touch, width } from './layer';
import { BATCH } from './traits';

/** The four pixels' shares, for each sixteenth of a pixel across and down. */
const SHARES = memory.data(256 * 16, 16);
/** For each point, the address of its upper left pixel and of its shares. */
const PLACES = memory.data(BATCH * 4, 16);
const PHASES = memory.data(BATCH * 4, 16);

export function tabulateShares(): void {
  for (let phase = 0; phase < 256; phase++) {
    const u = <f32>(phase & 15) / 16;
    const v = <f32>(phase >> 4) / 16;
    v128.store(SHARES + phase * 16, mul(f32x4(1 - u, u, 1 - u, u), f32x4(1 - v, 1 - v, v, v)));
  }
}

/** Per 16-bit lane, the least and greatest pixel that points have reached, from (−1, −1). */
let low = i16x8.splat(32767);
let high = i16x8.splat(0);

/** A point that is out of sight, or NaN, lands in the margin. So nothing later needs a branch. */
function locate(xs: usize, ys: usize, bytes: usize): void {
  const sixteen = all(16);
  // Adding 2²³ leaves a rounded integer in the low bits. The 8 is half a pixel.
  const rounder = all(8388608 + 8);
  const zero = i32x4.sub(rounder, i32x4.splat(8));
  const right = i32x4.splat((width + 1) * 16);
  const bottom = i32x4.splat((height + 1) * 16);
  const strides = i32x4.splat(1 | ((rowBytes >> pixelShift) << 16));
  const corner = i32x4.splat(<i32>pixelAt(-1, -1));
  const shift = pixelShift;
  let least = low;
  let most = high;
  let i: usize = 0;
  do {
    const u = i32x4.min_u(i32x4.sub(add(mul(v128.load(xs + i), sixteen), rounder), zero), right);
    const v = i32x4.min_u(i32x4.sub(add(mul(v128.load(ys + i), sixteen), rounder), zero), bottom);
    const pixel = v128.or(i32x4.shr_u(u, 4), i32x4.shl(i32x4.shr_u(v, 4), 16));
    least = i16x8.min_s(least, pixel);
    most = i16x8.max_s(most, pixel);
    v128.store(i, i32x4.add(i32x4.shl(i32x4.dot_i16x8_s(pixel, strides), shift), corner), PLACES);
    const phase = v128.or(i32x4.shr_u(i32x4.shl(u, 28), 24), i32x4.shr_u(i32x4.shl(v, 28), 20));
    v128.store(i, phase, PHASES);
    i += 16;
  } while (i < bytes);
  low = least;
  high = most;
}

/** Marks the box round all the points since the last call. */
export function touchPoints(): void {
  for (let turn = 0; turn < 3; turn++) {
    low = i16x8.min_s(low, v128.shuffle<u32>(low, low, 1, 2, 3, 0));
    high = i16x8.max_s(high, v128.shuffle<u32>(high, high, 1, 2, 3, 0));
  }
  touch(
    max(<i32>i16x8.extract_lane_s(low, 0) - 1, 0),
    max(<i32>i16x8.extract_lane_s(low, 1) - 1, 0),
    min(<i32>i16x8.extract_lane_s(high, 0), width - 1),
    min(<i32>i16x8.extract_lane_s(high, 1), height - 1),
  );
  low = i16x8.splat(32767);
  high = i16x8.splat(0);
}

function sharesOf(i: usize, amount: v128): v128 {
  return mul(v128.load(load<usize>(i, PHASES), SHARES), amount);
}

function addMono(i: usize, row: usize, amount: v128): void {
  const at = load<usize>(i, PLACES);
  const under = v128.load64_lane(at + row, v128.load64_zero(at), 1);
  const sum = add(under, sharesOf(i, amount));
  v128.store64_lane(at, sum, 0);
  v128.store64_lane(at + row, sum, 1);
}

/** Points of one colour that differ only in where they are. */
export function plotEqual(xs: usize, ys: usize, count: usize, amount: v128): void {
  locate(xs, ys, count * 4);
  const row = <usize>rowBytes;
  let i: usize = 0;
  do {
    inline.always(addMono(i, row, amount));
    inline.always(addMono(i + 4, row, amount));
    inline.always(addMono(i + 8, row, amount));
    inline.always(addMono(i + 12, row, amount));
    i += 16;
  } while (i < count * 4);
}

/** Takes the addresses of arrays: places, amounts of ink, and the addresses of the inks. */
export function plot(xs: usize, ys: usize, amounts: usize, inks: usize, count: usize): void {
  const bytes = count * 4;
  const row = <usize>rowBytes;
  locate(xs, ys, bytes);
  if (pixelShift === 2) {
    for (let i: usize = 0; i < bytes; i += 4) {
      const strength = v128.load32_splat(load<usize>(inks + i), 12);
      inline.always(addMono(i, row, mul(v128.load32_splat(amounts + i), strength)));
    }
    return;
  }
  // A point cannot hide more than all of a pixel.
  const limit = all(brush(Brush.Hides) ? 1 : Infinity);
  for (let i: usize = 0; i < bytes; i += 4) {
    const shares = f32x4.pmin(limit, sharesOf(i, v128.load32_splat(amounts + i)));
    const ink = v128.load(load<usize>(inks + i));
    const hiding = hidingOf(ink);
    const at = load<usize>(i, PLACES);
    blend(at, v128.shuffle<f32>(shares, shares, 0, 0, 0, 0), ink, hiding);
    blend(at + 16, v128.shuffle<f32>(shares, shares, 1, 1, 1, 1), ink, hiding);
    blend(at + row, v128.shuffle<f32>(shares, shares, 2, 2, 2, 2), ink, hiding);
    blend(at + row + 16, lastLane(shares), ink, hiding);
  }
}
