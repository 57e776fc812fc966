// Elementary functions of vectors, from exactly rounded operations alone, so that every engine gives
// the same bits. Each reduces its argument to a short interval, and sums a series there.
import {
  and,
  any,
  choose,
  IS_F32,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  splat,
  times,
  unless,
  zero,
} from './lanes';

const MANTISSA_BITS: i32 = IS_F32 ? 23 : 52;
const EXPONENT_BIAS: f64 = IS_F32 ? 127 : 1023;
/** 2 to the power of MANTISSA_BITS. */
const WHOLE: f64 = IS_F32 ? 8388608 : 4503599627370496;
/** Adding this rounds to a whole number, and leaves that in the low bits. */
export const ROUNDER: f64 = 1.5 * WHOLE;

function shiftLeft(bits: v128, by: i32): v128 {
  return IS_F32 ? i32x4.shl(bits, by) : i64x2.shl(bits, by);
}

function equal(a: v128, b: v128): v128 {
  return v128.eq<Real>(a, b);
}

function signBit(value: v128): v128 {
  return v128.xor(value, magnitude(value));
}

/** One step of Horner's rule. */
function term(coefficient: f64, x: v128, rest: v128): v128 {
  return plus(splat(coefficient), times(x, rest));
}

/** The sine of `x − turns · π`, negated where `rounded` is odd. π is split as Cody and Waite do. */
function reducedSine(x: v128, turns: v128, rounded: v128): v128 {
  let r = minus(x, times(turns, splat(IS_F32 ? 3.140625 : 3.1415926534682512)));
  r = minus(r, times(turns, splat(IS_F32 ? 9.67653589793e-4 : 1.2154201013012384e-10)));
  r = v128.xor(r, shiftLeft(rounded, IS_F32 ? 31 : 63));
  const square = times(r, r);
  let series = zero();
  if (IS_F32) {
    // The polynomial of least greatest error over a quarter turn.
    series = term(-1.9810690719e-4, square, splat(2.608315981e-6));
    series = term(-0.1666665971279, square, term(8.333078585565e-3, square, series));
  } else {
    series = term(-1 / 121645100408832000.0, square, splat(1 / 51090942171709440000.0));
    series = term(-1 / 1307674368000.0, square, term(1 / 355687428096000.0, square, series));
    series = term(-1 / 39916800.0, square, term(1 / 6227020800.0, square, series));
    series = term(-1 / 5040.0, square, term(1 / 362880.0, square, series));
    series = term(-1 / 6.0, square, term(1 / 120.0, square, series));
  }
  return least(most(plus(r, times(times(r, square), series)), splat(-1)), splat(1));
}

export function sine(x: v128): v128 {
  const rounded = plus(times(x, splat(1 / Math.PI)), splat(ROUNDER));
  return inline.always(reducedSine(x, minus(rounded, splat(ROUNDER)), rounded));
}

export function cosine(x: v128): v128 {
  const rounded = plus(plus(times(x, splat(1 / Math.PI)), splat(0.5)), splat(ROUNDER));
  return inline.always(reducedSine(x, minus(minus(rounded, splat(ROUNDER)), splat(0.5)), rounded));
}

function twoToThe(whole: v128): v128 {
  return shiftLeft(plus(whole, splat(WHOLE + EXPONENT_BIAS)), MANTISSA_BITS);
}

/** eʳ · 2ⁿ, for a whole n and r within ½ ln 2. The scale comes in halves, so that it can overflow. */
function scaledExponential(r: v128, n: v128): v128 {
  let series = splat(1 / 5040.0);
  if (!IS_F32) {
    series = term(1 / 39916800.0, r, term(1 / 479001600.0, r, splat(1 / 6227020800.0)));
    series = term(1 / 362880.0, r, term(1 / 3628800.0, r, series));
    series = term(1 / 5040.0, r, term(1 / 40320.0, r, series));
  }
  series = term(1 / 24.0, r, term(1 / 120.0, r, term(1 / 720.0, r, series)));
  series = term(1, r, term(1, r, term(0.5, r, term(1 / 6.0, r, series))));
  const half = v128.floor<Real>(times(n, splat(0.5)));
  return times(times(series, twoToThe(half)), twoToThe(minus(n, half)));
}

/** Past this, a power of 2 or of e is 0 or infinite. A NaN stays one. */
function limitExponent(x: v128): v128 {
  const limit = splat(IS_F32 ? 160 : 1100);
  return least(most(x, negate(limit)), limit);
}

export function exponential(exponent: v128): v128 {
  const x = limitExponent(exponent);
  const n = v128.nearest<Real>(times(x, splat(Math.LOG2E)));
  const r = minus(x, times(n, splat(0.693359375)));
  return scaledExponential(plus(r, times(n, splat(2.1219444005469057e-4))), n);
}

/** 1 + s / 3 + s² / 5 + … to this many terms. */
function oddSeries(s: v128, terms: i32): v128 {
  let series = zero();
  for (let n = 2 * terms - 1; n > 0; n -= 2) {
    series = plus(v128.splat<Real>(<Real>1 / <Real>n), times(s, series));
  }
  return series;
}

/** Exact for a power of 2. The mantissa m has ln m = 2 artanh((m − 1) / (m + 1)). */
export function log2(x: v128): v128 {
  const one = splat(1);
  // Scaling what is small makes any subnormal number normal.
  const isSmall = less(x, splat(1e-30));
  const scaled = choose(isSmall, times(x, splat(WHOLE)), x);
  const field = IS_F32 ? i32x4.shr_u(scaled, MANTISSA_BITS) : i64x2.shr_u(scaled, MANTISSA_BITS);
  let exponent = minus(or(field, splat(WHOLE)), splat(WHOLE + EXPONENT_BIAS));
  let mantissa = or(unless(splat(-Infinity), scaled), one);
  const isHigh = less(splat(Math.SQRT2), mantissa);
  mantissa = choose(isHigh, times(mantissa, splat(0.5)), mantissa);
  exponent = minus(plus(exponent, and(isHigh, one)), and(isSmall, splat(MANTISSA_BITS)));
  const s = over(minus(mantissa, one), plus(mantissa, one));
  const series = oddSeries(times(s, s), IS_F32 ? 5 : 11);
  const value = plus(exponent, times(times(s, splat(2 * Math.LOG2E)), series));
  const special = choose(equal(x, zero()), splat(-Infinity), or(x, less(x, zero())));
  return choose(and(less(zero(), x), less(x, splat(Infinity))), value, special);
}

export function power(base: v128, exponent: v128): v128 {
  const x = limitExponent(times(exponent, log2(magnitude(base))));
  const n = v128.nearest<Real>(x);
  const size = scaledExponential(times(minus(x, n), splat(Math.LN2)), n);
  const half = times(exponent, splat(0.5));
  const isWhole = equal(exponent, v128.floor<Real>(exponent));
  const isOdd = unless(equal(half, v128.floor<Real>(half)), isWhole);
  const isComplex = unless(isWhole, and(less(base, zero()), less(splat(-Infinity), base)));
  const value = or(or(size, and(isOdd, signBit(base))), isComplex);
  return choose(equal(exponent, zero()), splat(1), value);
}

/** The angle of (x, y) from +x, in [−π, π]. */
export function arcTangent(y: v128, x: v128): v128 {
  const one = splat(1);
  const width = magnitude(x);
  const height = magnitude(y);
  const isSteep = less(width, height);
  const ratio = over(choose(isSteep, width, height), choose(isSteep, height, width));
  const slope = choose(equal(width, height), and(one, less(zero(), width)), ratio);
  // Past a sixteenth of a turn, the angle is measured from the diagonal.
  const isNearDiagonal = less(splat(Math.SQRT2 - 1), slope);
  const z = choose(isNearDiagonal, over(minus(slope, one), plus(slope, one)), slope);
  const series = oddSeries(negate(times(z, z)), IS_F32 ? 9 : 20);
  let angle = plus(times(z, series), and(isNearDiagonal, splat(Math.PI / 4)));
  angle = choose(isSteep, minus(splat(Math.PI / 2), angle), angle);
  angle = choose(less(or(signBit(x), one), zero()), minus(splat(Math.PI), angle), angle);
  return or(angle, signBit(y));
}

/** The remainders of the first two lanes of f32. In f64 they are exact for a quotient under 2²⁹. */
function lowRemainders(a: v128, b: v128): v128 {
  const dividend = f64x2.promote_low_f32x4(a);
  const divisor = f64x2.promote_low_f32x4(b);
  const quotient = f64x2.trunc(f64x2.div(dividend, divisor));
  return f32x4.demote_f64x2_zero(f64x2.sub(dividend, f64x2.mul(quotient, divisor)));
}

function highHalf(v: v128): v128 {
  return v128.shuffle<i64>(v, v, 1, 1);
}

/** JavaScript's `%`, which is exact. */
export function remainder(a: v128, b: v128): v128 {
  const size = magnitude(b);
  if (IS_F32 && !any(or(less(times(size, splat(5e8)), magnitude(a)), less(splat(1e29), size)))) {
    const rest = v128.shuffle<i64>(
      lowRemainders(a, b),
      lowRemainders(highHalf(a), highHalf(b)),
      0,
      2,
    );
    return or(rest, signBit(a));
  }
  let rests = a;
  // Each turn replaces the first lane, and moves it to the end.
  for (let bytes: usize = 0; bytes < 16; bytes += sizeof<Real>()) {
    const rest = v128.extract_lane<Real>(rests, 0) % v128.extract_lane<Real>(b, 0);
    rests = rotateLanes(v128.replace_lane<Real>(rests, 0, rest));
    b = rotateLanes(b);
  }
  return rests;
}

function rotateLanes(v: v128): v128 {
  return IS_F32 ? v128.shuffle<i32>(v, v, 1, 2, 3, 0) : v128.shuffle<i64>(v, v, 1, 0);
}
