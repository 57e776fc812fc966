// Series for the softened pull f(R) = R / (R² + ε²)^1.5 of a mass at offset R: of a node about its
// centre of mass, and of the field about a point. They are Cartesian and of second order, as in
// Dehnen, "A Hierarchical O(N) Force Calculation Algorithm" (2002).
import { dot, minus, over, plus, root, splat, times } from '../math/lanes';

/** The acceleration at a point and its derivatives there. Each is symmetric in all its indices. */
@unmanaged
export class Expansion {
  x: v128;
  y: v128;
  xx: v128;
  xy: v128;
  yy: v128;
  xxx: v128;
  xxy: v128;
  xyy: v128;
  yyy: v128;
}

export const EXPANSION_BYTES: usize = offsetof<Expansion>();

/**
 * Adds the field of a mass at offset (dx, dy) whose second moments are Q.
 * With D² = R² + ε² and s = R / D², it is (R (m − 1.5 tr Q / D² + 7.5 s·Qs) − 3 Qs) / D³.
 * Q is left out of the second derivatives, and `withDerivatives` is a constant.
 */
export function addField(
  to: Expansion,
  dx: v128,
  dy: v128,
  softening: v128,
  mass: v128,
  xx: v128,
  xy: v128,
  yy: v128,
  withDerivatives: bool,
): void {
  const inverse = over(splat(1), root(plus(dot(dx, dy, dx, dy), softening)));
  const perSquare = times(inverse, inverse);
  const perCube = times(perSquare, inverse);
  const sx = times(dx, perSquare);
  const sy = times(dy, perSquare);
  const qx = dot(xx, xy, sx, sy);
  const qy = dot(xy, yy, sx, sy);
  const radial = dot(sx, sy, qx, qy);
  const trace = times(plus(xx, yy), perSquare);
  const spread = minus(times(splat(5), radial), trace);
  const along = plus(mass, times(splat(1.5), spread));
  const three = splat(3);
  to.x = plus(to.x, times(perCube, minus(times(dx, along), times(three, qx))));
  to.y = plus(to.y, times(perCube, minus(times(dy, along), times(three, qy))));
  if (!withDerivatives) return;

  const thrice = times(three, times(mass, perCube));
  const outer = plus(times(three, mass), times(splat(7.5), minus(times(splat(7), radial), trace)));
  // The gradient is (u s + s u + 3 Q / D² − along · I) / D³.
  const ux = minus(times(times(outer, splat(0.5)), dx), times(splat(15), qx));
  const uy = minus(times(times(outer, splat(0.5)), dy), times(splat(15), qy));
  const perMoment = times(three, perSquare);
  const gradientXx = minus(dot(plus(ux, ux), perMoment, sx, xx), along);
  const gradientYy = minus(dot(plus(uy, uy), perMoment, sy, yy), along);
  to.xx = plus(to.xx, times(perCube, gradientXx));
  to.xy = plus(to.xy, times(perCube, plus(dot(ux, uy, sy, sx), times(perMoment, xy))));
  to.yy = plus(to.yy, times(perCube, gradientYy));

  const alongX = times(thrice, times(dx, sx));
  const alongY = times(thrice, times(dy, sy));
  const bendX = minus(times(splat(5), alongX), thrice);
  const bendY = minus(times(splat(5), alongY), thrice);
  const sixfold = plus(thrice, thrice);
  to.xxx = plus(to.xxx, times(sx, minus(bendX, sixfold)));
  to.xxy = plus(to.xxy, times(sy, bendX));
  to.xyy = plus(to.xyy, times(sx, bendY));
  to.yyy = plus(to.yyy, times(sy, minus(bendY, sixfold)));
}

/** The same field about a point that is (dx, dy) further on. */
export function shiftExpansion(from: Expansion, to: Expansion, dx: v128, dy: v128): void {
  const xx = plus(from.xx, dot(from.xxx, from.xxy, dx, dy));
  const xy = plus(from.xy, dot(from.xxy, from.xyy, dx, dy));
  const yy = plus(from.yy, dot(from.xyy, from.yyy, dx, dy));
  // The gradient is linear, so the mean of its two ends is exact.
  const half = splat(0.5);
  const sumXy = plus(from.xy, xy);
  to.x = plus(from.x, times(half, dot(plus(from.xx, xx), sumXy, dx, dy)));
  to.y = plus(from.y, times(half, dot(sumXy, plus(from.yy, yy), dx, dy)));
  to.xx = xx;
  to.xy = xy;
  to.yy = yy;
  to.xxx = from.xxx;
  to.xxy = from.xxy;
  to.xyy = from.xyy;
  to.yyy = from.yyy;
}
