// How a vector of points lies from a part.
import { Part } from '../bodies/part';
import {
  and,
  at,
  choose,
  dot,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';

/** The nearest point of the part's surface: how far it is, negative inside, and the normal there. */
@unmanaged
export class Surface {
  distance: v128;
  nx: v128;
  ny: v128;
}

function splatAt(address: usize): v128 {
  return v128.load_splat<Real>(address);
}

/** (x, y) is from the box's middle, along its axes. So is the normal. */
function measureBox(surface: Surface, part: Part, x: v128, y: v128): void {
  const pastX = minus(magnitude(x), v128.splat<Real>(part.halfWidth));
  const pastY = minus(magnitude(y), v128.splat<Real>(part.halfHeight));
  const outX = most(zero(), pastX);
  const outY = most(zero(), pastY);
  const outside = root(dot(outX, outY, outX, outY));
  const isOutside = less(zero(), outside);
  const scale = over(splat(1), outside);
  const alongX = and(less(pastY, pastX), splat(1));
  const sign = splat(-0.0);
  surface.distance = plus(outside, least(zero(), most(pastX, pastY)));
  surface.nx = or(choose(isOutside, times(outX, scale), alongX), and(x, sign));
  surface.ny = or(choose(isOutside, times(outY, scale), minus(splat(1), alongX)), and(y, sign));
}

/** (x, y) is in the body's frame. The nearest point is on the edge that it is highest above. */
function measurePolygon(surface: Surface, part: Part, x: v128, y: v128): void {
  const stride = part.stride;
  let height = splat(-Infinity);
  let nx = zero();
  let ny = zero();
  let past = zero();
  for (let k = 0; k < part.count; k++) {
    const cell = at<Real>(part.local, k);
    const next = at<Real>(part.local, part.after(k));
    const edgeNx = splatAt(cell + 2 * stride);
    const edgeNy = splatAt(cell + 3 * stride);
    const dx = minus(x, splatAt(cell));
    const dy = minus(y, splatAt(cell + stride));
    const above = dot(dx, dy, edgeNx, edgeNy);
    const fromStart = minus(times(dy, edgeNx), times(dx, edgeNy));
    const fromEnd = minus(
      times(minus(y, splatAt(next + stride)), edgeNx),
      times(minus(x, splatAt(next)), edgeNy),
    );
    const isHigher = less(height, above);
    height = most(height, above);
    nx = choose(isHigher, edgeNx, nx);
    ny = choose(isHigher, edgeNy, ny);
    past = choose(isHigher, plus(least(zero(), fromStart), most(zero(), fromEnd)), past);
  }
  const distance = root(dot(height, past, height, past));
  const isOutside = and(less(zero(), height), less(zero(), distance));
  const up = choose(isOutside, over(height, distance), splat(1));
  const along = and(isOutside, over(past, distance));
  surface.distance = choose(isOutside, distance, height);
  surface.nx = dot(nx, negate(ny), up, along);
  surface.ny = dot(ny, nx, up, along);
}

/** (x, y) is from the body's centre of mass, in the world's axes, and the body is turned by (cos, sin). */
export function measureSurface(
  surface: Surface,
  part: Part,
  cos: Real,
  sin: Real,
  x: v128,
  y: v128,
): void {
  let axisX = v128.splat<Real>(cos);
  let axisY = v128.splat<Real>(sin);
  if (part.isRoundedBox) {
    const centerX = <Real>part.centerX;
    const centerY = <Real>part.centerY;
    x = minus(x, v128.splat<Real>(cos * centerX - sin * centerY));
    y = minus(y, v128.splat<Real>(sin * centerX + cos * centerY));
    axisX = v128.splat<Real>(cos * part.axisX - sin * part.axisY);
    axisY = v128.splat<Real>(sin * part.axisX + cos * part.axisY);
  }
  const localX = dot(x, y, axisX, axisY);
  const localY = minus(times(y, axisX), times(x, axisY));
  if (part.isRoundedBox) inline.always(measureBox(surface, part, localX, localY));
  else measurePolygon(surface, part, localX, localY);
  const nx = surface.nx;
  const ny = surface.ny;
  surface.distance = minus(surface.distance, splat(part.radius));
  surface.nx = minus(times(nx, axisX), times(ny, axisY));
  surface.ny = dot(nx, ny, axisY, axisX);
}
