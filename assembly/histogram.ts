// Counts the points on each pixel, which is all that drawing a crowd of equal sparks takes.
// The rasteriser runs this on copies of the views, and a world on its own memory.
// Locating and counting are two loops, since a browser may stop a load from passing a store whose
// address is still being worked out.

/** Columns of counts past the last pixel. They and one more row take what is dead or out of sight. */
export const HISTOGRAM_MARGIN = 16;

/** A world point `p` lands at `(p − center) · scale + origin`, in pixels. */
@unmanaged
export class Projection {
  /** How far from the previous tick to this one. */
  alpha: f32;
  centerX: f32;
  centerY: f32;
  scaleX: f32;
  scaleY: f32;
  originX: f32;
  originY: f32;
}

export function histogramBytes(width: i32, height: i32): i32 {
  return (width + HISTOGRAM_MARGIN) * (height + 1) * 2;
}

function between(before: usize, now: usize, alpha: v128): v128 {
  const from = v128.load(before);
  return f32x4.add(from, f32x4.mul(f32x4.sub(v128.load(now), from), alpha));
}

/** Rounds to a sixteenth first, so that a grid on the pixels' edges falls to one side of them all. */
function pixelOf(sixteenths: v128): v128 {
  // Adding 2²³ leaves an integer in the low bits. A negative number or NaN becomes a huge one.
  const rounder = f32x4.splat(8388608);
  return i32x4.shr_u(i32x4.sub(f32x4.add(sixteenths, rounder), rounder), 4);
}

/** Writes the byte offset in a histogram of each of `slots` particles, rounded up to four. */
export function locatePoints(
  offsets: usize,
  width: i32,
  height: i32,
  projection: Projection,
  xs: usize,
  ys: usize,
  prevXs: usize,
  prevYs: usize,
  alive: usize,
  slots: usize,
): void {
  const alpha = f32x4.splat(projection.alpha);
  const centerX = f32x4.splat(projection.centerX);
  const centerY = f32x4.splat(projection.centerY);
  const scaleX = f32x4.splat(projection.scaleX * 16);
  const scaleY = f32x4.splat(projection.scaleY * 16);
  const originX = f32x4.splat(projection.originX * 16);
  const originY = f32x4.splat(projection.originY * 16);
  const right = i32x4.splat(width);
  const bottom = i32x4.splat(height);
  const stride = i32x4.splat(width + HISTOGRAM_MARGIN);
  let i: usize = 0;
  do {
    const x = f32x4.sub(inline.always(between(prevXs + i, xs + i, alpha)), centerX);
    const y = f32x4.sub(inline.always(between(prevYs + i, ys + i, alpha)), centerY);
    const flags = i16x8.extend_low_i8x16_u(v128.load32_zero(alive + (i >> 2)));
    const dead = i32x4.eq(i32x4.extend_low_i16x8_u(flags), i32x4.splat(0));
    const u = v128.or(inline.always(pixelOf(f32x4.add(f32x4.mul(x, scaleX), originX))), dead);
    const v = inline.always(pixelOf(f32x4.add(f32x4.mul(y, scaleY), originY)));
    const pixel = i32x4.add(i32x4.mul(i32x4.min_u(v, bottom), stride), i32x4.min_u(u, right));
    v128.store(offsets + i, i32x4.add(pixel, pixel));
    i += 16;
  } while (i < slots * 4);
}

function increment(at: usize): void {
  const count = <u32>load<u16>(at) + 1;
  store<u16>(at, count - (count >> 16));
}

/** Adds located particles to 16-bit counts, which stop at their greatest. */
export function countPoints(counts: usize, offsets: usize, slots: usize): void {
  const end = offsets + slots * 4;
  // All the addresses are read before any count is written.
  for (; offsets + 32 <= end; offsets += 32) {
    const a = counts + load<usize>(offsets);
    const b = counts + load<usize>(offsets, 4);
    const c = counts + load<usize>(offsets, 8);
    const d = counts + load<usize>(offsets, 12);
    const e = counts + load<usize>(offsets, 16);
    const f = counts + load<usize>(offsets, 20);
    const g = counts + load<usize>(offsets, 24);
    const h = counts + load<usize>(offsets, 28);
    inline.always(increment(a));
    inline.always(increment(b));
    inline.always(increment(c));
    inline.always(increment(d));
    inline.always(increment(e));
    inline.always(increment(f));
    inline.always(increment(g));
    inline.always(increment(h));
  }
  for (; offsets < end; offsets += 4) increment(counts + load<usize>(offsets));
}
