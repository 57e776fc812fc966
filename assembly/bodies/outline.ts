// The shapes that bodies were given, about their centres of mass, and the mass that they enclose.
// They are state, packed in the order of the bodies: for each shape a header, and then its points.
import { lengthOf } from '../math/length';
import { Pool } from '../memory/pool';
import { Body } from './body';

/** Snapshots hold these numbers, so a new shape goes last. */
export enum BodyShape {
  circle,
  capsule,
  box,
  polygon,
}

export const MAX_POLYGON_POINTS: i32 = 1000;
export const OUTLINE_HEADER: i32 = 4;
export const SHAPE_KINDS: i32 = 4;

@unmanaged
export class Outline {
  /** The kind, plus SHAPE_KINDS times the number of points. */
  tag: f64;
  /** Of a box. */
  width: f64;
  height: f64;
  angle: f64;

  /** Of a circle or a capsule, which has it in the place of a width. */
  get radius(): f64 {
    return this.width;
  }

  get kind(): BodyShape {
    return <i32>(<u32>this.tag % <u32>SHAPE_KINDS);
  }

  get count(): i32 {
    return <i32>(<u32>this.tag / <u32>SHAPE_KINDS);
  }

  /** The address of its points, each two f64. */
  get points(): usize {
    return changetype<usize>(this) + offsetof<Outline>();
  }

  get next(): usize {
    return this.points + 16 * <usize>this.count;
  }
}

export const outlines = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function firstOutline(body: Body): usize {
  return outlines.base + 8 * <usize>body.dataStart;
}

export function endOutline(body: Body): usize {
  return firstOutline(body) + 8 * <usize>body.dataLength;
}

/** The moments of an area about the point (x, y), which is in it, so that little cancels. */
@record
@unmanaged
export class MassData {
  x: f64;
  y: f64;
  area: f64;
  momentX: f64;
  momentY: f64;
  /** ∫ r² dA. After `centerMassData` it is about the centroid, which (x, y) then is. */
  polarMoment: f64;
}

export const massData = changetype<MassData>(memory.data(offsetof<MassData>(), 8));

export function beginMassData(x: f64, y: f64): void {
  memory.fill(changetype<usize>(massData), 0, offsetof<MassData>());
  massData.x = x;
  massData.y = y;
}

/** Adds an area at its centroid, with the square of its radius of gyration about that. */
export function addMassData(x: f64, y: f64, area: f64, gyrationSquared: f64): void {
  x -= massData.x;
  y -= massData.y;
  massData.area += area;
  massData.momentX += area * x;
  massData.momentY += area * y;
  massData.polarMoment += area * (x * x + y * y + gyrationSquared);
}

export function centerMassData(): void {
  const x = massData.momentX / massData.area;
  const y = massData.momentY / massData.area;
  massData.x += x;
  massData.y += y;
  massData.polarMoment = max(0, massData.polarMoment - massData.area * (x * x + y * y));
}

/** Twice the area of a polygon, and positive if it runs anticlockwise. */
export function doubledAreaOf(points: usize, end: usize): f64 {
  const x = load<f64>(points);
  const y = load<f64>(points, 8);
  let sum: f64 = 0;
  for (let p = points + 16; p + 16 < end; p += 16) {
    sum +=
      (load<f64>(p) - x) * (load<f64>(p, 24) - y) - (load<f64>(p, 8) - y) * (load<f64>(p, 16) - x);
  }
  return sum;
}

/** A fan of triangles from the first point. Those outside a concave polygon cancel. */
function weighPolygon(points: usize, end: usize): void {
  const half = copysign<f64>(0.5, doubledAreaOf(points, end));
  const x = load<f64>(points);
  const y = load<f64>(points, 8);
  for (let p = points + 16; p + 16 < end; p += 16) {
    const ax = load<f64>(p) - x;
    const ay = load<f64>(p, 8) - y;
    const bx = load<f64>(p, 16) - x;
    const by = load<f64>(p, 24) - y;
    const gyrationSquared = (ax * ax + ay * ay + bx * bx + by * by - ax * bx - ay * by) / 18;
    addMassData(x + (ax + bx) / 3, y + (ay + by) / 3, half * (ax * by - ay * bx), gyrationSquared);
  }
}

/** A rectangle, and two half discs whose centroids lie 4r / 3π beyond its ends. */
function weighCapsule(points: usize, radius: f64): void {
  const x = (load<f64>(points) + load<f64>(points, 16)) / 2;
  const y = (load<f64>(points, 8) + load<f64>(points, 24)) / 2;
  const half = lengthOf(load<f64>(points) - x, load<f64>(points, 8) - y);
  addMassData(x, y, 4 * half * radius, (half * half + radius * radius) / 3);
  const gyrationSquared = (radius * radius) / 2 + half * (half + (8 * radius) / (3 * Math.PI));
  addMassData(x, y, Math.PI * radius * radius, gyrationSquared);
}

/** Sets `massData` to that of the shapes between two addresses. Where they overlap, both count. */
export function weighOutlines(first: usize, end: usize): void {
  const start = changetype<Outline>(first).points;
  beginMassData(load<f64>(start), load<f64>(start, 8));
  for (; first < end; first = changetype<Outline>(first).next) {
    const outline = changetype<Outline>(first);
    const radius = outline.radius;
    const width = outline.width;
    const height = outline.height;
    const x = load<f64>(outline.points);
    const y = load<f64>(outline.points, 8);
    if (outline.kind === BodyShape.polygon) weighPolygon(outline.points, outline.next);
    else if (outline.kind === BodyShape.capsule) weighCapsule(outline.points, radius);
    else if (outline.kind === BodyShape.circle)
      addMassData(x, y, Math.PI * radius * radius, (radius * radius) / 2);
    else addMassData(x, y, width * height, (width * width + height * height) / 12);
  }
  centerMassData();
}

/** Makes (x, y) the origin of the shapes between two addresses. */
export function shiftOutlines(first: usize, end: usize, x: f64, y: f64): void {
  for (; first < end; first = changetype<Outline>(first).next) {
    const outline = changetype<Outline>(first);
    for (let point = outline.points; point < outline.next; point += 16) {
      v128.store(point, f64x2.sub(v128.load(point), f64x2(x, y)));
    }
  }
}
