// Turns a layer into colour and lays it over the picture, which is premultiplied RGBA bytes.

import { Brush, brush, Finish, rampsAt, STEPS } from './brush';
import { add, all, mix, mul, saturate, sub, toInteger } from './lanes';
import {
  forgetTouches,
  height,
  isLight,
  isTouched,
  pixelAt,
  pixelShift,
  TILE,
  width,
} from './layer';
import { touchPoints } from './points';

// Light of one colour is looked up by the top bits of its f32 sum: 64 steps for each doubling.
const GLOW_SHIFT = 17;
const GLOW_FIRST = (127 - 18) << 6;
const GLOW_STEPS = 30 << 6;
const GLOW = memory.data(GLOW_STEPS * 4, 16);

function pack(r: v128, g: v128, b: v128, a: v128): v128 {
  const full = all(255);
  const rg = v128.or(toInteger(mul(r, full)), i32x4.shl(toInteger(mul(g, full)), 8));
  const ba = v128.or(toInteger(mul(b, full)), i32x4.shl(toInteger(mul(a, full)), 8));
  return v128.or(rg, i32x4.shl(ba, 16));
}

/** Brightness is the root of summed light up to 0.75, and then bends so as never to reach 1. */
function tone(light: v128): v128 {
  const root = f32x4.sqrt(light);
  const bent = sub(all(1), f32x4.div(all(0.0625), f32x4.pmax(all(0.25), sub(root, all(0.5)))));
  return f32x4.pmin(root, bent);
}

function glow(red: v128, green: v128, blue: v128): v128 {
  // Strong light leaks into the other channels, so that even a pure colour burns to white.
  const leak = mul(f32x4.pmax(all(0), sub(add(add(red, green), blue), all(1.5))), all(0.02));
  const r = tone(add(red, leak));
  const g = tone(add(green, leak));
  const b = tone(add(blue, leak));
  return pack(r, g, b, f32x4.pmax(f32x4.pmax(r, g), b));
}

function cover(r: v128, g: v128, b: v128, a: v128): v128 {
  const scale = f32x4.div(all(1), f32x4.pmax(all(1), a));
  return pack(mul(r, scale), mul(g, scale), mul(b, scale), mul(a, scale));
}

/** Liquid is where the summed puffs pass a threshold. It is paler just inside that edge. */
function surface(r: v128, g: v128, b: v128, depth: v128, opacity: v128): v128 {
  const a = mul(saturate(mul(sub(depth, all(0.72)), all(4.5))), opacity);
  const rim = mul(saturate(sub(all(1.8), depth)), all(0.5));
  const scale = f32x4.div(a, f32x4.pmax(all(0.01), depth));
  return pack(
    mix(mul(r, scale), a, rim),
    mix(mul(g, scale), a, rim),
    mix(mul(b, scale), a, rim),
    a,
  );
}

/** The colour ramp is read by density here. Any other ramp of one colour is the same all along. */
function tabulateGlow(): void {
  for (let step = 0; step < GLOW_STEPS; step += 4) {
    const steps = i32x4.add(i32x4.splat(GLOW_FIRST + step), i32x4(0, 1, 2, 3));
    const sum = i32x4.shl(steps, GLOW_SHIFT);
    const root = sqrt(f32x4.extract_lane(sum, 2));
    const color = v128.load(rampsAt() + <usize>((root / (root + 1)) * <f32>(STEPS - 1) + 0.5) * 32);
    const ink = mul(color, color);
    const r = mul(sum, v128.shuffle<f32>(ink, ink, 0, 0, 0, 0));
    const g = mul(sum, v128.shuffle<f32>(ink, ink, 1, 1, 1, 1));
    v128.store(GLOW + step * 4, glow(r, g, mul(sum, v128.shuffle<f32>(ink, ink, 2, 2, 2, 2))));
  }
  store<u32>(GLOW, 0);
}

function lookUpGlow(sum: v128): v128 {
  const step = i32x4.sub(i32x4.shr_u(sum, GLOW_SHIFT), i32x4.splat(GLOW_FIRST));
  const kept = i32x4.min_s(i32x4.max_s(step, i32x4.splat(0)), i32x4.splat(GLOW_STEPS - 1));
  const at = i32x4.shl(kept, 2);
  let pixels = v128.load32_zero(GLOW + i32x4.extract_lane(at, 0));
  pixels = v128.load32_lane(GLOW + i32x4.extract_lane(at, 1), pixels, 1);
  pixels = v128.load32_lane(GLOW + i32x4.extract_lane(at, 2), pixels, 2);
  return v128.load32_lane(GLOW + i32x4.extract_lane(at, 3), pixels, 3);
}

/** Byte by byte, `top + under · (1 − hiding / 255)`. */
function over(top: v128, under: v128, hiding: v128): v128 {
  const clear = v128.not(hiding);
  const by255 = i16x8.splat(257);
  const low = i16x8.mul(i16x8.extend_low_i8x16_u(under), i16x8.extend_low_i8x16_u(clear));
  const high = i16x8.mul(i16x8.extend_high_i8x16_u(under), i16x8.extend_high_i8x16_u(clear));
  const shown = i8x16.narrow_i16x8_u(
    i16x8.q15mulr_sat_s(i16x8.shr_u(low, 1), by255),
    i16x8.q15mulr_sat_s(i16x8.shr_u(high, 1), by255),
  );
  return i8x16.add_sat_u(top, shown);
}

function alphas(pixels: v128): v128 {
  return i8x16.shuffle(pixels, pixels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
}

/** A run of light of one colour, as for a million sparks. `keep` masks what stays in the layer. */
function finishGlow(at: usize, to: usize, end: usize, keep: v128): void {
  do {
    const sum = v128.load(at);
    const pixels = lookUpGlow(sum);
    v128.store(at, v128.and(sum, keep));
    v128.store(to, over(pixels, v128.load(to), pixels));
    at += 16;
    to += 16;
  } while (to < end);
}

function finishRun(at: usize, to: usize, end: usize, keep: v128): void {
  const mode = <i32>brush(Brush.Finish);
  const light = isLight;
  const step = <usize>(4 << pixelShift);
  const opacity = mul(v128.load32_splat(rampsAt(), 12), v128.load32_splat(rampsAt(), 16));
  do {
    let a = v128.load(at);
    let r = mul(a, v128.load32_splat(rampsAt()));
    let g = mul(a, v128.load32_splat(rampsAt(), 4));
    let b = mul(a, v128.load32_splat(rampsAt(), 8));
    v128.store(at, v128.and(a, keep));
    if (step > 16) {
      g = v128.load(at, 16);
      b = v128.load(at, 32);
      r = v128.load(at, 48);
      v128.store(at, v128.and(g, keep), 16);
      v128.store(at, v128.and(b, keep), 32);
      v128.store(at, v128.and(r, keep), 48);
      // From four pixels to four channels.
      const rg01 = v128.shuffle<f32>(a, g, 0, 4, 1, 5);
      const ba01 = v128.shuffle<f32>(a, g, 2, 6, 3, 7);
      const rg23 = v128.shuffle<f32>(b, r, 0, 4, 1, 5);
      const ba23 = v128.shuffle<f32>(b, r, 2, 6, 3, 7);
      r = v128.shuffle<f64>(rg01, rg23, 0, 2);
      g = v128.shuffle<f64>(rg01, rg23, 1, 3);
      b = v128.shuffle<f64>(ba01, ba23, 0, 2);
      a = v128.shuffle<f64>(ba01, ba23, 1, 3);
    }
    if (v128.any_true(a)) {
      const pixels = light
        ? inline.always(glow(r, g, b))
        : mode === Finish.Cover
          ? cover(r, g, b, a)
          : surface(r, g, b, a, opacity);
      // Light hides each channel only by its own brightness, as two projectors on one screen.
      v128.store(to, over(pixels, v128.load(to), light ? pixels : alphas(pixels)));
    }
    at += step;
    to += 16;
  } while (to < end);
}

/** Lays the layer over the picture, and empties it unless it is `kept` as a trail. */
export function finish(picture: usize, kept: bool): void {
  const glows = isLight && pixelShift === 2;
  const keep = i32x4.splat(kept ? -1 : 0);
  if (glows) tabulateGlow();
  touchPoints();
  for (let y = 0; y < height; y++) {
    const row = picture + y * width * 4;
    for (let x = 0; x < width; x += TILE) {
      const from = x;
      while (x < width && isTouched(x, y)) x += TILE;
      if (x === from) continue;
      if (glows) finishGlow(pixelAt(from, y), row + from * 4, row + x * 4, keep);
      else finishRun(pixelAt(from, y), row + from * 4, row + x * 4, keep);
    }
  }
  if (!kept) forgetTouches();
}

/** Divides the picture by its alpha, as `ImageData` wants. */
export function unpremultiply(picture: usize): void {
  const byte = i32x4.splat(255);
  const end = picture + width * height * 4;
  for (let at = picture; at < end; at += 16) {
    const pixels = v128.load(at);
    if (!v128.any_true(pixels)) continue;
    const a = f32x4.convert_i32x4_s(i32x4.shr_u(pixels, 24));
    const scale = f32x4.div(all(1), f32x4.pmax(all(1), a));
    const r = saturate(mul(f32x4.convert_i32x4_s(v128.and(pixels, byte)), scale));
    const g = saturate(mul(f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, 8), byte)), scale));
    const b = saturate(mul(f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, 16), byte)), scale));
    v128.store(at, pack(r, g, b, mul(a, all(1.0 / 255))));
  }
}
