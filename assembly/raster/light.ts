// Turns summed light into colour. A sum holds the squares of premultiplied colour and of opacity,
// so their roots give one particle's colour back, as it was asked for.

import { rampsAt, STEPS } from './brush';
import { add, all, mul, sub } from './lanes';
import { pack } from './picture';

// Light of one colour is looked up by the top bits of its f32 sum: 64 steps for each doubling.
const GLOW_SHIFT = 17;
const GLOW_FIRST = (127 - 18) << 6;
const GLOW_STEPS = 30 << 6;
const GLOW = memory.data(GLOW_STEPS * 4, 16);

/**
 * Brightness is the root of summed light up to a knee, and then bends so as never to pass 1. The
 * knee is at 0.75, or at the particles' own colour if that is brighter. `share` is one's part in the sum.
 */
function tone(light: v128, leak: v128, share: v128): v128 {
  const root = f32x4.sqrt(add(light, leak));
  const knee = f32x4.pmin(all(1), f32x4.pmax(all(0.75), f32x4.sqrt(mul(light, share))));
  const room = sub(all(1), knee);
  const excess = f32x4.pmax(all(1e-6), sub(root, knee));
  return f32x4.pmin(root, sub(all(1), f32x4.div(mul(room, room), add(excess, room))));
}

export function glow(red: v128, green: v128, blue: v128, cover: v128): v128 {
  const share = f32x4.div(all(1), f32x4.pmax(all(1), cover));
  // Piled light leaks into the other channels, so that even a pure colour burns to white.
  const total = add(add(red, green), blue);
  const excess = sub(total, f32x4.pmax(all(1.5), mul(total, share)));
  const leak = mul(f32x4.pmax(all(0), excess), all(0.02));
  const r = inline.always(tone(red, leak, share));
  const g = inline.always(tone(green, leak, share));
  const b = inline.always(tone(blue, leak, share));
  return pack(r, g, b, f32x4.sqrt(f32x4.pmin(all(1), cover)));
}

/** The colour ramp is read by density here. Any other ramp of one colour is the same all along. */
export function tabulateGlow(): void {
  for (let step = 0; step < GLOW_STEPS; step += 4) {
    const steps = i32x4.add(i32x4.splat(GLOW_FIRST + step), i32x4(0, 1, 2, 3));
    const sum = i32x4.shl(steps, GLOW_SHIFT);
    const root = sqrt(f32x4.extract_lane(sum, 2));
    const color = v128.load(rampsAt() + <usize>((root / (root + 1)) * <f32>(STEPS - 1) + 0.5) * 32);
    const ink = mul(color, color);
    const r = mul(sum, v128.shuffle<f32>(ink, ink, 0, 0, 0, 0));
    const g = mul(sum, v128.shuffle<f32>(ink, ink, 1, 1, 1, 1));
    const b = mul(sum, v128.shuffle<f32>(ink, ink, 2, 2, 2, 2));
    v128.store(GLOW + step * 4, glow(r, g, b, sum));
  }
  store<u32>(GLOW, 0);
}

export function lookUpGlow(sum: v128): v128 {
  const nearest = i32x4.shr_u(i32x4.add(sum, i32x4.splat(1 << (GLOW_SHIFT - 1))), GLOW_SHIFT);
  const step = i32x4.sub(nearest, i32x4.splat(GLOW_FIRST));
  const kept = i32x4.min_s(i32x4.max_s(step, i32x4.splat(0)), i32x4.splat(GLOW_STEPS - 1));
  const at = i32x4.shl(kept, 2);
  let pixels = v128.load32_zero(GLOW + i32x4.extract_lane(at, 0));
  pixels = v128.load32_lane(GLOW + i32x4.extract_lane(at, 1), pixels, 1);
  pixels = v128.load32_lane(GLOW + i32x4.extract_lane(at, 2), pixels, 2);
  return v128.load32_lane(GLOW + i32x4.extract_lane(at, 3), pixels, 3);
}
