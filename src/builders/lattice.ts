// The shapes that can be filled with particles, and the lattice points inside them.

import { cos, sin } from '../../assembly/math/trig.ts';
import type { Packing, Region } from '../definitions/region.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import type { Vector } from '../definitions/rules/rules.ts';
import { Scanline } from './scanline.ts';

/** Keeps a row or column that fits exactly on paper from being lost to rounding. */
const SLACK = 1e-6;
/** The most rows times corners: the work of finding the points, however few they are. */
const MAX_CROSSINGS = 4e6;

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

/** The width of a polygon across its longest edge. Nothing wider fits inside. */
function widthOf(corners: readonly Vector[]): number {
  const [x0, y0] = corners[0];
  let [alongX, alongY, longest] = [0, 0, 0];
  corners.forEach(([x, y], i) => {
    const [toX, toY] = corners[(i + 1) % corners.length];
    const length = Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y));
    if (length > longest) [alongX, alongY, longest] = [toX - x, toY - y, length];
  });
  const offsets = corners.map(([x, y]) => ((x - x0) * alongY - (y - y0) * alongX) / longest);
  return offsets.reduce((a, b) => Math.max(a, b)) - offsets.reduce((a, b) => Math.min(a, b));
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
  const refuseSpacing = (): never =>
    refuse(`${path}: the spacing`, spacing, 'small enough for a particle to fit the shape');
  if (widthOf(corners) < 2 * margin * (1 - SLACK)) refuseSpacing();
  const pitch = packing === 'hex' ? spacing * Math.sqrt(0.75) : spacing;
  const along = (axis: number): number[] => corners.map((corner) => corner[axis]);
  const [left] = linesAcross(along(0), spacing, margin);
  const [bottom, rows] = linesAcross(along(1), pitch, margin);
  if (rows * corners.length > MAX_CROSSINGS) {
    refuse(`${path}: the spacing`, spacing, `wide enough that rows × corners ≤ ${MAX_CROSSINGS}`);
  }
  const polygon = region.shape === 'circle' ? undefined : new Scanline(corners, margin);
  /** Three numbers for each run of points: x, y and the count. */
  const runs: number[] = [];
  let total = 0;
  let y = 0;
  let origin = 0;
  function addRun(from: number, to: number): void {
    const first = Math.ceil((from - origin) / spacing);
    const count = Math.ceil((to - origin) / spacing) - first;
    total += count;
    if (!(total <= room)) {
      const fix = "raise the group's capacity or the spacing, or shrink the shape";
      throw new RangeError(`${path} needs more than the ${room} free slots of its group; ${fix}`);
    }
    if (count) runs.push(origin + first * spacing, y, count);
  }
  for (let row = 0; row < rows; row++) {
    y = bottom + row * pitch;
    origin = packing === 'hex' && row % 2 ? left + spacing / 2 : left;
    if (region.shape === 'circle') {
      const inner = region.radius - margin;
      const half = Math.sqrt(Math.max(0, inner * inner - y * y));
      addRun(-half, half);
    } else polygon?.forEachSpan(y, addRun);
  }
  if (!total && region.shape === 'circle') {
    // A lattice of two by two misses a circle that has room for one.
    [y, origin] = [0, 0];
    addRun(0, margin);
  }
  if (!total) refuseSpacing();

  const { center: [x0, y0] = [0, 0], angle = 0 } = region as { center?: Vector; angle?: number };
  const [c, s] = [cos(angle), sin(angle)];
  const found = new Float64Array(2 * total);
  let next = 0;
  for (let r = 0; r < runs.length; r += 3) {
    const [start, y, count] = [runs[r], runs[r + 1], runs[r + 2]];
    for (let k = 0; k < count; k++) {
      const x = start + k * spacing;
      found[next++] = x0 + (c * x - s * y);
      found[next++] = y0 + (s * x + c * y);
    }
  }
  return found;
}
