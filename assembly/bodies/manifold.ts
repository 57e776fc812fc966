// Where two hulls touch: the separating axis test, and then one edge clipped against the other.
// The second hull is at the origin, and the first at (x, y).

import { xOf, yOf } from '../collide/distance';
import { at, bitsOf, dot, LANES, least, minus, mostLane, plus, splat } from '../math/lanes';
import { lengthOf } from '../math/length';
import { QUAD_BYTES } from '../math/rows';
import { Hull, project } from './hull';
import { CONTACT_SLOP, REFERENCE_BIAS } from './tolerances';

@unmanaged
export class Manifold {
  /** From the first hull toward the second. */
  nx: f64;
  ny: f64;
  /** Points midway between the surfaces, and the separation at each. With one, the second repeats it. */
  x1: f64;
  y1: f64;
  separation1: f64;
  x2: f64;
  y2: f64;
  separation2: f64;
  count: i32;
  /** Names the two edges, so that the next tick can tell whether its points are these. */
  feature: i32;
  /** Whether the normal joins two corners, and belongs to no face. */
  isCorner: bool;
}

/** How far the `k`th point of the columns at `x` and `y` lies along each of a vector of normals. */
function alongNormals(nx: v128, ny: v128, x: usize, y: usize, k: usize): v128 {
  const offset = k * sizeof<Real>();
  return dot(nx, ny, v128.load_splat<Real>(x + offset), v128.load_splat<Real>(y + offset));
}

/** The first lane that holds `value`, or the last if none does, as when it is NaN. */
function laneWith(values: v128, value: f64): i32 {
  return ctz(bitsOf(v128.eq<Real>(values, splat(value))) | (1 << (LANES - 1)));
}

/** The face of `hull` that best separates it from another at (x, y): how far, and which, as an f64x2. */
function bestFace(hull: Hull, other: Hull, x: f64, y: f64): v128 {
  const stride = hull.stride;
  const otherEnd = other.points + other.stride;
  let best: f64 = -Infinity;
  let face = 0;
  let k = 0;
  do {
    const cell = at<Real>(hull.points, k);
    const nx = v128.load(cell + 2 * stride);
    const ny = v128.load(cell + 3 * stride);
    let lowest = splat(Infinity);
    let xs = other.points;
    do {
      const ys = xs + other.stride;
      const front = least(
        inline.always(alongNormals(nx, ny, xs, ys, 0)),
        inline.always(alongNormals(nx, ny, xs, ys, 1)),
      );
      const back = least(
        inline.always(alongNormals(nx, ny, xs, ys, 2)),
        inline.always(alongNormals(nx, ny, xs, ys, 3)),
      );
      lowest = least(lowest, least(front, back));
      xs += QUAD_BYTES;
    } while (xs < otherEnd);
    const offset = dot(
      nx,
      ny,
      minus(splat(x), v128.load(cell)),
      minus(splat(y), v128.load(cell + stride)),
    );
    const separations = plus(lowest, offset);
    const greatest = inline.always(mostLane(separations));
    if (greatest > best) {
      best = greatest;
      face = k + inline.always(laneWith(separations, greatest));
    }
    k += LANES;
  } while (k < hull.count);
  return f64x2(best, face);
}

/** The edge whose normal points most against this one. */
function incidentEdge(hull: Hull, nx: f64, ny: f64): i32 {
  let best: f64 = -Infinity;
  let edge = 0;
  let k = 0;
  do {
    const cell = at<Real>(hull.points + 2 * hull.stride, k);
    const against = dot(v128.load(cell), v128.load(cell + hull.stride), splat(-nx), splat(-ny));
    const greatest = inline.always(mostLane(against));
    if (greatest > best) {
      best = greatest;
      edge = k + inline.always(laneWith(against, greatest));
    }
    k += LANES;
  } while (k < hull.count);
  return edge;
}

/** One point, from the second hull's corner at (x, y) and the separation along the manifold's normal. */
function setPoint(manifold: Manifold, x: f64, y: f64, radius: f64, separation: f64): f64 {
  const back = radius + separation / 2;
  manifold.x1 = manifold.x2 = x - manifold.nx * back;
  manifold.y1 = manifold.y2 = y - manifold.ny * back;
  manifold.separation1 = manifold.separation2 = separation;
  manifold.count = 1;
  return separation;
}

/** The distance from a hull's core to the point (x, y) of its frame. Sets the normal toward the point. */
export function distanceToCore(manifold: Manifold, hull: Hull, x: f64, y: f64): f64 {
  let edge = 0;
  let height: f64 = -Infinity;
  for (let k = 0; k < hull.count; k++) {
    const above = (x - hull.pointX(k)) * hull.normalX(k) + (y - hull.pointY(k)) * hull.normalY(k);
    if (!(above > height)) continue;
    height = above;
    edge = k;
  }
  const nx = hull.normalX(edge);
  const ny = hull.normalY(edge);
  manifold.nx = nx;
  manifold.ny = ny;
  manifold.isCorner = false;
  if (height <= 0 && hull.count > 2) return height;
  let dx = x - hull.pointX(edge);
  let dy = y - hull.pointY(edge);
  if (dy * nx - dx * ny > 0 || hull.count === 1) {
    dx = x - hull.pointX(hull.after(edge));
    dy = y - hull.pointY(hull.after(edge));
    if (dy * nx - dx * ny <= 0 && hull.count > 1) return height;
  }
  const distance = lengthOf(dx, dy);
  if (distance > 0) {
    manifold.nx = dx / distance;
    manifold.ny = dy / distance;
  }
  manifold.isCorner = true;
  return distance;
}

/** `collideHulls`, where either is a disc. */
function collideDisc(manifold: Manifold, first: Hull, second: Hull, x: f64, y: f64): f64 {
  const radii = first.radius + second.radius;
  manifold.feature = 0;
  if (second.count === 1) {
    const distance = distanceToCore(manifold, first, second.pointX(0) - x, second.pointY(0) - y);
    return setPoint(manifold, second.pointX(0), second.pointY(0), second.radius, distance - radii);
  }
  x += first.pointX(0);
  y += first.pointY(0);
  const distance = distanceToCore(manifold, second, x, y);
  manifold.nx = -manifold.nx;
  manifold.ny = -manifold.ny;
  x += manifold.nx * distance;
  y += manifold.ny * distance;
  return setPoint(manifold, x, y, second.radius, distance - radii);
}

/** Whether the way from one end of a hull's edge to its other end goes with the vector (x, y). */
function leansAlong(hull: Hull, end: i32, otherEnd: i32, x: f64, y: f64): bool {
  return (
    x * (hull.pointX(otherEnd) - hull.pointX(end)) +
      y * (hull.pointY(otherEnd) - hull.pointY(end)) >
    0
  );
}

/** If the nearest points of two edges are both corners and further apart than `leastDistance`, makes them the manifold. */
function collideCorners(
  manifold: Manifold,
  first: Hull,
  i: i32,
  second: Hull,
  j: i32,
  x: f64,
  y: f64,
  leastDistance: f64,
): bool {
  for (let pair = 0; pair < 4; pair++) {
    const a = pair & 1 ? first.after(i) : i;
    const otherA = pair & 1 ? i : first.after(i);
    const b = pair & 2 ? second.after(j) : j;
    const otherB = pair & 2 ? j : second.after(j);
    const dx = second.pointX(b) - first.pointX(a) - x;
    const dy = second.pointY(b) - first.pointY(a) - y;
    if (leansAlong(first, a, otherA, dx, dy) || leansAlong(second, b, otherB, -dx, -dy)) continue;
    const distance = lengthOf(dx, dy);
    if (!(distance > leastDistance)) return false;
    manifold.nx = dx / distance;
    manifold.ny = dy / distance;
    manifold.isCorner = true;
    setPoint(
      manifold,
      second.pointX(b),
      second.pointY(b),
      second.radius,
      distance - first.radius - second.radius,
    );
    return true;
  }
  return false;
}

/** How far two hulls overlap along a unit vector. */
export function overlapAlong(
  first: Hull,
  second: Hull,
  x: f64,
  y: f64,
  axisX: f64,
  axisY: f64,
): f64 {
  const own = project(first, axisX, axisY);
  const other = project(second, axisX, axisY);
  const offset = x * axisX + y * axisY;
  return min(yOf(own) + offset - xOf(other), yOf(other) - xOf(own) - offset);
}

/**
 * Clips the incident edge to the span of the reference edge, and returns how long that leaves it.
 * Each hull is at its own (x, y). The points are in order along the first hull's edge.
 */
function clipEdges(
  manifold: Manifold,
  reference: Hull,
  edge: i32,
  x: f64,
  y: f64,
  incident: Hull,
  other: i32,
  otherX: f64,
  otherY: f64,
  isFlipped: bool,
): f64 {
  const nx = reference.normalX(edge);
  const ny = reference.normalY(edge);
  const next = reference.after(edge);
  const span =
    (reference.pointY(next) - reference.pointY(edge)) * nx -
    (reference.pointX(next) - reference.pointX(edge)) * ny;
  x += reference.pointX(edge);
  y += reference.pointY(edge);
  // The incident edge runs the other way. Its ends, along the reference edge and above it:
  const endX = otherX + incident.pointX(other) - x;
  const endY = otherY + incident.pointY(other) - y;
  const startX = otherX + incident.pointX(incident.after(other)) - x;
  const startY = otherY + incident.pointY(incident.after(other)) - y;
  const start = startY * nx - startX * ny;
  const end = endY * nx - endX * ny;
  const startHeight = startX * nx + startY * ny;
  const endHeight = endX * nx + endY * ny;
  const slope = end > start ? (endHeight - startHeight) / (end - start) : 0;
  const low = start >= 0 ? start : min(end, 0);
  const high = end <= span ? end : max(start, span);
  const radii = reference.radius + incident.radius;
  const lowSeparation = startHeight + slope * (low - start) - radii;
  const highSeparation = endHeight + slope * (high - end) - radii;
  const along1 = isFlipped ? high : low;
  const along2 = isFlipped ? low : high;
  manifold.separation1 = isFlipped ? highSeparation : lowSeparation;
  manifold.separation2 = isFlipped ? lowSeparation : highSeparation;
  const height1 = reference.radius + manifold.separation1 * 0.5;
  const height2 = reference.radius + manifold.separation2 * 0.5;
  manifold.x1 = x + nx * height1 - ny * along1;
  manifold.y1 = y + ny * height1 + nx * along1;
  manifold.x2 = x + nx * height2 - ny * along2;
  manifold.y2 = y + ny * height2 + nx * along2;
  manifold.count = 2;
  return high - low;
}

/** The manifold of the first hull's first face with the second, which is no disc. It has no point if that lies beside the face. */
export function collideWithFace(
  manifold: Manifold,
  first: Hull,
  second: Hull,
  x: f64,
  y: f64,
): void {
  manifold.nx = first.normalX(0);
  manifold.ny = first.normalY(0);
  manifold.isCorner = false;
  const against = incidentEdge(second, manifold.nx, manifold.ny);
  manifold.feature = 1 + (against << 8);
  if (!(clipEdges(manifold, first, 0, x, y, second, against, 0, 0, false) > 0)) manifold.count = 0;
}

/**
 * Returns the separation of two hulls or, if that is over `limit`, a lower bound that is too. The
 * manifold always gets a normal along which they are that far apart, but may get no point. `size` is the pair's.
 */
export function collideHulls(
  manifold: Manifold,
  first: Hull,
  second: Hull,
  x: f64,
  y: f64,
  limit: f64,
  size: f64,
): f64 {
  if (first.count === 1 || second.count === 1) return collideDisc(manifold, first, second, x, y);
  const radii = first.radius + second.radius;
  const backX = -x;
  const backY = -y;
  const own = inline.always(bestFace(first, second, backX, backY));
  const other = inline.always(bestFace(second, first, x, y));
  const isFlipped = xOf(other) > xOf(own) + REFERENCE_BIAS * size;
  const reference = isFlipped ? second : first;
  const incident = isFlipped ? first : second;
  const best = isFlipped ? other : own;
  const edge = <i32>yOf(best);
  const nx = reference.normalX(edge);
  const ny = reference.normalY(edge);
  manifold.nx = isFlipped ? -nx : nx;
  manifold.ny = isFlipped ? -ny : ny;
  manifold.count = 0;
  manifold.isCorner = false;
  const separation = xOf(best) - radii;
  if (!(separation <= limit)) return separation;

  const against = inline.always(incidentEdge(incident, nx, ny));
  const i = isFlipped ? against : edge;
  const j = isFlipped ? edge : against;
  manifold.feature = 1 + i + (j << 8);
  const bias = REFERENCE_BIAS * size;
  if (
    radii > 0 &&
    xOf(best) > -bias &&
    collideCorners(manifold, first, i, second, j, x, y, xOf(best) + bias)
  ) {
    manifold.feature = 0;
    return manifold.separation1;
  }
  const ownX = isFlipped ? 0 : x;
  const ownY = isFlipped ? 0 : y;
  const otherX = x - ownX;
  const otherY = y - ownY;
  const length = inline.always(
    clipEdges(manifold, reference, edge, ownX, ownY, incident, against, otherX, otherY, isFlipped),
  );
  // Corners that barely overlap, as at the seam of two tiles, slip past each other.
  const slop = CONTACT_SLOP * size;
  if (length < slop && overlapAlong(first, second, x, y, -ny, nx) < slop) manifold.count = 0;
  return separation;
}
