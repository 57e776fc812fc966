// Shapes larger than a pixel. Each finds the coverage of four pixels in a row at a time.

import { Brush, brush, brushLanes, Finish } from './brush';
import { add, all, bytesAt, lastLane, least, length, mix, most, mul, saturate, sub } from './lanes';
import { clip, height, pixelAt, pixelShift, touch, width } from './layer';
import { blend } from './points';

let texels: usize = 0;

/** An atlas is its square frames one under another, then again at half the size, and so on. */
export function useAtlas(address: usize): void {
  texels = address;
}

/** From the point at `x` to the centres of four pixels that start at `column`. */
function across(column: i32, x: f32): v128 {
  return add(all(<f32>column - x), f32x4(0.5, 1.5, 2.5, 3.5));
}

function lay(at: usize, coverage: v128, ink: v128, hides: bool): void {
  if (pixelShift === 2) {
    v128.store(at, add(v128.load(at), mul(coverage, lastLane(ink))));
  } else if (v128.any_true(coverage)) {
    blend(at, mul(ink, v128.shuffle<f32>(coverage, coverage, 0, 0, 0, 0)), hides);
    blend(at + 16, mul(ink, v128.shuffle<f32>(coverage, coverage, 1, 1, 1, 1)), hides);
    blend(at + 32, mul(ink, v128.shuffle<f32>(coverage, coverage, 2, 2, 2, 2)), hides);
    blend(at + 48, mul(ink, lastLane(coverage)), hides);
  }
}

/** Eases a ramp from the edge inwards. Light is squared, since its root is what shows. */
function soften(ramp: v128, softness: v128, light: bool): v128 {
  const eased = mix(ramp, mul(mul(ramp, ramp), sub(all(3), add(ramp, ramp))), softness);
  return light ? mul(eased, mix(all(1), eased, softness)) : eased;
}

/**
 * A disc swept from its head at `x, y` along `dx, dy`. A trail already holds the disc at the far
 * end, at `keep` of its strength, so that much is left out: frames then join without a seam.
 */
export function capsule(x: f32, y: f32, dx: f32, dy: f32, radius: f32, keep: f32, ink: v128): void {
  const reach = radius + 0.5;
  const hides = brush(Brush.Hides) !== 0;
  const light = <i32>brush(Brush.Finish) === Finish.Light;
  const soft = brush(Brush.Softness) !== 0;
  const softness = brushLanes(Brush.Softness);
  const slope = all(1 / (1 + brush(Brush.Softness) * radius));
  const span = dx * dx + dy * dy;
  const swept = span > 1e-6 || keep > 0;
  const perSpan = all(1 / most(span, 1e-6));
  const top = clip(y + least(dy, 0) - radius, height);
  const bottom = clip(y + most(dy, 0) + radius, height);
  let left = clip(x + least(dx, 0) - radius, width);
  let right = clip(x + most(dx, 0) + radius, width);
  touch(left, top, right, bottom);

  for (let row = top; row <= bottom; row++) {
    const down = <f32>row + 0.5 - y;
    if (abs(dy) > 4) {
      // Only the part of a long diagonal that comes near this row.
      const from = dx * least(most((down - reach) / dy, 0), 1);
      const to = dx * least(most((down + reach) / dy, 0), 1);
      left = clip(x + least(from, to) - radius, width);
      right = clip(x + most(from, to) + radius, width);
    }
    const v = all(down);
    let u = across(left, x);
    const last = pixelAt(right, row);
    for (let at = pixelAt(left, row); at <= last; at += 4 << pixelShift, u = add(u, all(4))) {
      let t = all(0);
      if (swept) t = saturate(mul(add(mul(u, all(dx)), mul(v, all(dy))), perSpan));
      const distance = length(sub(u, mul(t, all(dx))), sub(v, mul(t, all(dy))));
      let coverage = saturate(mul(sub(all(reach), distance), slope));
      if (soft) coverage = soften(coverage, softness, light);
      if (swept) coverage = sub(coverage, mul(coverage, mul(t, brushLanes(Brush.Taper))));
      if (keep > 0) {
        const old = saturate(mul(sub(all(reach), length(sub(u, all(dx)), sub(v, all(dy)))), slope));
        coverage = saturate(sub(coverage, mul(soften(old, softness, light), all(keep))));
      }
      inline.always(lay(at, coverage, ink, hides));
    }
  }
}

/** A frame's colour from 0 to 255, between its four nearest texels. */
function sample(frame: usize, size: i32, u: f32, v: f32): v128 {
  const s = least(most(u, 0), <f32>size - 1.001);
  const t = least(most(v, 0), <f32>size - 1.001);
  const at = frame + (<i32>t * size + <i32>s) * 4;
  const right = all(s - floor(s));
  const upper = mix(bytesAt(at), bytesAt(at + 4), right);
  const lower = mix(bytesAt(at + size * 4), bytesAt(at + size * 4 + 4), right);
  return mix(upper, lower, all(t - floor(t)));
}

/** A rectangle whose long axis is `cos, sin`, plain or, if `frame` is not −1, with an image. */
export function quad(
  x: f32,
  y: f32,
  cos: f32,
  sin: f32,
  halfLength: f32,
  halfWidth: f32,
  frame: i32,
  ink: v128,
): void {
  const hides = brush(Brush.Hides) !== 0;
  const light = <i32>brush(Brush.Finish) === Finish.Light;
  const edgeU = most(halfLength, 0.5) + 0.5;
  const edgeV = most(halfWidth, 0.5) + 0.5;
  const reachX = abs(cos) * edgeU + abs(sin) * edgeV - 0.5;
  const reachY = abs(sin) * edgeU + abs(cos) * edgeV - 0.5;
  const left = clip(x - reachX, width);
  const right = clip(x + reachX, width);
  const top = clip(y - reachY, height);
  const bottom = clip(y + reachY, height);
  touch(left, top, right, bottom);

  const frames = <i32>brush(Brush.Frames);
  let size = <i32>brush(Brush.FrameSize);
  let image = texels;
  for (; size > 2 && <f32>size > 2.83 * halfLength; size >>= 1) image += size * size * frames * 4;
  image += size * size * frame * 4;
  const perPixel = all(<f32>size / (2 * halfLength));
  const middle = all(<f32>(size - 1) / 2);
  const thinness = all(least(2 * halfLength, 1) * least(2 * halfWidth, 1));
  const spill = memory.data(48, 16);

  for (let row = top; row <= bottom; row++) {
    const down = <f32>row + 0.5 - y;
    for (let column = left; column <= right; column += 4) {
      const u = add(mul(across(column, x), all(cos)), all(down * sin));
      const v = sub(all(down * cos), mul(across(column, x), all(sin)));
      const inside = mul(
        saturate(sub(all(edgeU), f32x4.abs(u))),
        saturate(sub(all(edgeV), f32x4.abs(v))),
      );
      const coverage = mul(inside, thinness);
      const at = pixelAt(column, row);
      if (frame < 0) {
        lay(at, coverage, ink, hides);
        continue;
      }
      v128.store(spill, add(mul(u, perPixel), middle));
      v128.store(spill, add(mul(v, perPixel), middle), 16);
      v128.store(spill, coverage, 32);
      for (let lanes = i32x4.bitmask(f32x4.gt(coverage, all(0))); lanes; lanes &= lanes - 1) {
        const lane = spill + ctz(lanes) * 4;
        const texel = mul(
          sample(image, size, load<f32>(lane), load<f32>(lane, 16)),
          all(1.0 / 255),
        );
        const covered = mul(ink, v128.load32_splat(lane, 32));
        blend(at + ctz(lanes) * 16, mul(light ? mul(texel, texel) : texel, covered), hides);
      }
    }
  }
}

/** A corner and its two edges. It is a little too large, so that a mesh shows no seams. */
export function triangle(x: f32, y: f32, ax: f32, ay: f32, bx: f32, by: f32, ink: v128): void {
  const area = ax * by - ay * bx;
  const lengths = length(f32x4(ax, bx, bx - ax, 1), f32x4(ay, by, by - ay, 0));
  if (!(abs(area) > 1e-3)) return;
  const scales = f32x4.div(all(copysign<f32>(1, area)), lengths);
  const scaleA = v128.shuffle<f32>(scales, scales, 0, 0, 0, 0);
  const scaleB = v128.shuffle<f32>(scales, scales, 1, 1, 1, 1);
  const scaleC = v128.shuffle<f32>(scales, scales, 2, 2, 2, 2);
  const left = clip(x + least(least(ax, bx), 0) - 0.25, width);
  const right = clip(x + most(most(ax, bx), 0) + 0.25, width);
  const top = clip(y + least(least(ay, by), 0) - 0.25, height);
  const bottom = clip(y + most(most(ay, by), 0) + 0.25, height);
  touch(left, top, right, bottom);

  for (let row = top; row <= bottom; row++) {
    const down = <f32>row + 0.5 - y;
    for (let column = left; column <= right; column += 4) {
      const u = across(column, x);
      const a = sub(all(ax * down), mul(u, all(ay)));
      const b = sub(mul(u, all(by)), all(bx * down));
      const c = sub(all(area), add(a, b));
      const depth = f32x4.pmin(f32x4.pmin(mul(a, scaleA), mul(b, scaleB)), mul(c, scaleC));
      const within = f32x4.lt(u, all(<f32>right + 1 - x));
      lay(pixelAt(column, row), v128.and(saturate(add(depth, all(0.75))), within), ink, false);
    }
  }
}
