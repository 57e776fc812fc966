// The shapes that can be filled with particles, and the lattice points inside them.

import { cos, sin } from '../../assembly/math/trig.ts';
import type { Packing, Region } from '../definitions/region.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import type { Vector } from '../definitions/rules/rules.ts';

/** Keeps a row or column that fits exactly on paper from being lost to rounding. */
const SLACK = 1e-6;
/** The most rows times corners: the work of finding the points, however few they are. */
const MAX_CROSSINGS = 4e6;

/** From x, to x, and what lying between them does: 1 for inside, −1 for too near an edge. */
type Span = [from: number, to: number, sign: number];

/** Where the row at `y` is inside a polygon, and where it is within `margin` of an edge. */
function polygonSpans(corners: readonly Vector[], y: number, margin: number): Span[] {
  const spans: Span[] = [];
  const crossings: number[] = [];
  let [ax, ay] = corners[corners.length - 1];
  for (const [bx, by] of corners) {
    if (y > Math.min(ay, by) - margin && y < Math.max(ay, by) + margin) {
      const [dx, dy] = [bx - ax, by - ay];
      const scale = margin / Math.sqrt(dx * dx + dy * dy);
      const near: number[] = [];
      for (const side of [-1, 1]) {
        for (const [x, rise] of [
          [ax, y - ay],
          [bx, y - by],
        ]) {
          const square = margin * margin - rise * rise;
          if (square > 0) near.push(x + side * Math.sqrt(square));
        }
        const along = (y - ay - side * scale * dx) / dy;
        if (along >= 0 && along <= 1) near.push(ax + along * dx - side * scale * dy);
      }
      if (near.length) spans.push([Math.min(...near), Math.max(...near), -1]);
      if (ay > y !== by > y) crossings.push(ax + ((y - ay) / dy) * dx);
    }
    [ax, ay] = [bx, by];
  }
  crossings.sort((a, b) => a - b);
  for (let i = 0; i < crossings.length; i += 2) spans.push([crossings[i], crossings[i + 1], 1]);
  return spans;
}

/** A polygon about the origin, or one that bounds the circle. */
function cornersOf(region: Region): readonly Vector[] {
  if (region.shape === 'polygon') return region.points;
  const [x, y] =
    region.shape === 'box' ? region.size.map((side) => side / 2) : [region.radius, region.radius];
  return [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
}

/** The first line and the number of lines, `pitch` apart and centred, that keep `margin` inside. */
function linesAcross(ends: number[], pitch: number, margin: number): [number, number] {
  const least = ends.reduce((a, b) => Math.min(a, b));
  const most = ends.reduce((a, b) => Math.max(a, b));
  const gaps = Math.floor((most - least - 2 * margin) / pitch);
  return [(least + most - gaps * pitch) / 2, gaps + 1];
}

/**
 * The points of a lattice that lie at least half its spacing inside a valid region, as
 * x, y, x, y, … row by row from the bottom. Throws if there are none, or more than `room`.
 */
export function pointsIn(
  region: Region,
  spacing: number,
  packing: Packing,
  room: number,
  path: string,
): Float64Array {
  const corners = cornersOf(region);
  const margin = (spacing / 2) * (1 - SLACK);
  const pitch = packing === 'hex' ? spacing * Math.sqrt(0.75) : spacing;
  const along = (axis: number): number[] => corners.map((corner) => corner[axis]);
  const [left] = linesAcross(along(0), spacing, margin);
  const [bottom, rows] = linesAcross(along(1), pitch, margin);
  if (rows * corners.length > MAX_CROSSINGS) {
    refuse(`${path}: the spacing`, spacing, `wide enough that rows × corners ≤ ${MAX_CROSSINGS}`);
  }
  const runs: [x: number, y: number, count: number][] = [];
  let total = 0;
  for (let row = 0; row < rows; row++) {
    const y = bottom + row * pitch;
    const origin = packing === 'hex' && row % 2 ? left + spacing / 2 : left;
    let spans: Span[];
    if (region.shape === 'circle') {
      const inner = region.radius - margin;
      const half = Math.sqrt(Math.max(0, inner * inner - y * y));
      spans = [[-half, half, 1]];
    } else spans = polygonSpans(corners, y, margin);
    const steps = spans.flatMap(([from, to, sign]) => [
      [from, sign],
      [to, -sign],
    ]);
    steps.sort((a, b) => a[0] - b[0]);
    for (let i = 0, level = 0; i < steps.length; i++) {
      level += steps[i][1];
      if (level < 1 || i + 1 === steps.length) continue;
      const first = Math.ceil((steps[i][0] - origin) / spacing);
      const count = Math.ceil((steps[i + 1][0] - origin) / spacing) - first;
      total += count;
      if (!(total <= room)) {
        const fix = "raise the group's capacity or the spacing, or shrink the shape";
        throw new RangeError(`${path} needs more than the ${room} free slots of its group; ${fix}`);
      }
      if (count) runs.push([origin + first * spacing, y, count]);
    }
  }
  if (!total)
    refuse(`${path}: the spacing`, spacing, 'small enough for a particle to fit the shape');

  const { center: [x0, y0] = [0, 0], angle = 0 } = region as { center?: Vector; angle?: number };
  const [c, s] = [cos(angle), sin(angle)];
  const found = new Float64Array(2 * total);
  let next = 0;
  for (const [start, y, count] of runs) {
    for (let k = 0; k < count; k++) {
      const x = start + k * spacing;
      found[next++] = x0 + (c * x - s * y);
      found[next++] = y0 + (s * x + c * y);
    }
  }
  return found;
}
