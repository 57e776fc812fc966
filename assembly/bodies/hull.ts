// Every convex shape is a hull: all that lies within `radius` of one point, of a segment, or of an
// anticlockwise polygon. Its numbers are four columns of Reals, padded by repeating the last row.
import { at, dot, least, leastLane, minus, most, mostLane, splat, times } from '../math/lanes';
import { lengthOf } from '../math/length';

export const MAX_HULL_POINTS: i32 = 32;

@unmanaged
export class Hull {
  radius: f64;
  /** The columns: x, y, and the normal of the edge from that point to the next. */
  points: usize;
  /** The bytes in a column. */
  stride: usize;
  count: i32;

  pointX(k: i32): f64 {
    return load<Real>(at<Real>(this.points, k));
  }

  pointY(k: i32): f64 {
    return load<Real>(at<Real>(this.points + this.stride, k));
  }

  normalX(k: i32): f64 {
    return load<Real>(at<Real>(this.points + 2 * this.stride, k));
  }

  normalY(k: i32): f64 {
    return load<Real>(at<Real>(this.points + 3 * this.stride, k));
  }

  after(k: i32): i32 {
    return k + 1 < this.count ? k + 1 : 0;
  }
}

/** A column has a multiple of four rows. */
export function strideFor(count: i32): usize {
  return <usize>((count + 3) & ~3) * sizeof<Real>();
}

export const MAX_HULL_BYTES: usize = 4 * MAX_HULL_POINTS * sizeof<Real>();

/** Writes a hull's columns from points that are each two f64. A disc's one edge has no length, and faces up. */
export function writeHull(columns: usize, points: usize, count: i32): void {
  const stride = strideFor(count);
  for (let k = 0; at<Real>(0, k) < stride; k++) {
    const from = points + 16 * <usize>min(k, count - 1);
    const to = k + 1 < count ? from + 16 : points;
    const dx = load<f64>(to) - load<f64>(from);
    const dy = load<f64>(to, 8) - load<f64>(from, 8);
    const length = lengthOf(dx, dy);
    const cell = at<Real>(columns, k);
    store<Real>(cell, <Real>load<f64>(from));
    store<Real>(cell + stride, <Real>load<f64>(from, 8));
    store<Real>(cell + 2 * stride, <Real>(length > 0 ? dy / length : 0));
    store<Real>(cell + 3 * stride, <Real>(length > 0 ? -dx / length : 1));
  }
}

/** Turns one hull's columns into another's. */
export function turnHull(to: usize, from: usize, stride: usize, cosine: f64, sine: f64): void {
  const cos = splat(cosine);
  const sin = splat(sine);
  for (let pair: usize = 0; pair < 4 * stride; pair += 2 * stride) {
    for (let offset = pair; offset < pair + stride; offset += 16) {
      const x = v128.load(from + offset);
      const y = v128.load(from + offset + stride);
      v128.store(to + offset, minus(times(x, cos), times(y, sin)));
      v128.store(to + offset + stride, dot(x, y, sin, cos));
    }
  }
}

/** The least and the most that a hull reaches along a unit vector, as an f64x2. */
export function project(hull: Hull, x: f64, y: f64): v128 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let cell = hull.points; cell < hull.points + hull.stride; cell += 16) {
    const along = dot(v128.load(cell), v128.load(cell + hull.stride), splat(x), splat(y));
    low = least(low, along);
    high = most(high, along);
  }
  return f64x2(leastLane(low) - hull.radius, mostLane(high) + hull.radius);
}
