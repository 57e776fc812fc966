// Four f32 at a time, whatever the world's precision.

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function mix(a: v128, b: v128, t: v128): v128 {
  return add(a, mul(sub(b, a), t));
}

export function length(x: v128, y: v128): v128 {
  return f32x4.sqrt(add(mul(x, x), mul(y, y)));
}

/** Clamps to [0, 1]. NaN gives 0. */
export function saturate(value: v128): v128 {
  return f32x4.pmin(all(1), f32x4.pmax(all(0), value));
}

/** The nearest integers to values from 0 to 2²², without the slow checks of a true conversion. */
export function toInteger(value: v128): v128 {
  return v128.xor(add(value, all(8388608)), all(8388608));
}

export function lastLane(value: v128): v128 {
  return v128.shuffle<f32>(value, value, 3, 3, 3, 3);
}

/** The four bytes at an address, as numbers from 0 to 255. */
export function bytesAt(address: usize): v128 {
  const words = i16x8.extend_low_i8x16_u(v128.load32_zero(address));
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(words));
}

export function least(a: f32, b: f32): f32 {
  return select<f32>(a, b, a < b);
}

export function most(a: f32, b: f32): f32 {
  return select<f32>(a, b, a > b);
}
