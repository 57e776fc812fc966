// Trigonometry from + − × ÷, sqrt and floor alone, which every engine rounds alike.
// This file is both AssemblyScript and TypeScript: the core and the package share it.

const HALF_PI: number = Math.PI / 2.0;
// π/2 in three parts. The first two have 33 bits, so their multiples below 2^20 are exact.
const HALF_PI_HIGH: number = 1.5707963267341256;
const HALF_PI_MIDDLE: number = 6.077100506303966e-11;
const HALF_PI_LOW: number = 2.0222662487959506e-21;

/** The sine of `angle` plus a whole number of quarter turns. */
function turnedSine(angle: number, quarters: number): number {
  let x = angle;
  while (Math.abs(x) > 1e6) x -= Math.floor(x / (4.0 * HALF_PI)) * (4.0 * HALF_PI);
  const whole = Math.floor(x / HALF_PI + 0.5);
  const r = x - whole * HALF_PI_HIGH - whole * HALF_PI_MIDDLE - whole * HALF_PI_LOW;
  const quadrant = whole + quarters - 4.0 * Math.floor((whole + quarters) / 4.0);
  const isSine = quadrant === 0.0 || quadrant === 2.0;
  let series: number = 1.0;
  for (let n: number = isSine ? 17.0 : 18.0; n > 1.0; n -= 2.0) {
    series = 1.0 - (series * r * r) / (n * (n - 1.0));
  }
  const value = isSine ? r * series : series;
  return quadrant < 2.0 ? value : -value;
}

/** The sine of an angle in radians, with the same bits on every engine. */
export function sin(angle: number): number {
  return turnedSine(angle, 0.0);
}

/** The cosine of an angle in radians, with the same bits on every engine. */
export function cos(angle: number): number {
  return turnedSine(angle, 1.0);
}

/** The angle of (x, y) from +x, in [−π, π], with the same bits on every engine. */
export function atan2(y: number, x: number): number {
  const ax = Math.abs(x);
  const ay = Math.abs(y);
  let z: number = ax === ay ? Math.sign(ax) : Math.min(ax, ay) / Math.max(ax, ay);
  // Halving the angle twice brings its tangent under 0.2, where the series is quick.
  for (let halving = 0; halving < 2; halving++) z /= 1.0 + Math.sqrt(1.0 + z * z);
  let series: number = 0.0;
  for (let n: number = 25.0; n > 0.0; n -= 2.0) series = 1.0 / n - z * z * series;
  let angle = 4.0 * z * series;
  if (ay > ax) angle = HALF_PI - angle;
  if (x < 0.0 || 1.0 / x < 0.0) angle = Math.PI - angle;
  return y < 0.0 || 1.0 / y < 0.0 ? -angle : angle;
}
