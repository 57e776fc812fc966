import { checkColors, type PointColors, type Points, pointColors } from './picture.ts';
import { refuse } from './rules/refuse.ts';
import {
  extent,
  list,
  nonNegative,
  optional,
  points,
  positive,
  type Rule,
  type Vector,
  variant,
  vector,
} from './rules/rules.ts';
import { run, storeRun } from './rules/runs.ts';

/** Where particles start, about the emitter's position. They are spread evenly by length or area. */
export type EmitterRegion =
  | { readonly shape: 'point' }
  | { readonly shape: 'line'; readonly a: Vector; readonly b: Vector }
  | { readonly shape: 'circle'; readonly radius: number }
  | {
      readonly shape: 'ring';
      readonly radius: number;
      /** Default `radius`, which leaves only the outline. */
      readonly innerRadius?: number;
    }
  | {
      readonly shape: 'box';
      /** The whole width and height. */
      readonly size: Vector;
    }
  | {
      readonly shape: 'polygon';
      /** Concave or not, and wound either way. */
      readonly points: readonly Vector[];
    }
  | {
      readonly shape: 'points';
      /** They are used in turn. */
      readonly points: Points;
      /** One for each point. They count if the group has that attribute, and the emitter no `color`. */
      readonly colors?: PointColors;
    };

const MAX_CORNERS = 512;

/**
 * Cuts a polygon into level strips at its corners, and each piece of a strip into two triangles.
 * Each is the share of the area so far, then its corners. There are none if edges cross.
 */
function triangulate(corners: number[][]): number[] {
  const levels = [...new Set(corners.map(([, y]) => y))].sort((a, b) => a - b);
  const triangles: number[] = [];
  let area = 0;
  for (let level = 1; level < levels.length; level++) {
    const [low, high] = [levels[level - 1], levels[level]];
    const sides = corners.flatMap(([ax, ay], i) => {
      const [bx, by] = corners[(i + 1) % corners.length];
      const xAt = (y: number): number => (y === by ? bx : ax + ((y - ay) / (by - ay)) * (bx - ax));
      return ay > low === by > low ? [] : [[xAt(low), xAt(high)]];
    });
    sides.sort(([a, b], [c, d]) => a + b - (c + d));
    for (let i = 1; i < sides.length; i++) {
      const [[a, b], [c, d]] = [sides[i - 1], sides[i]];
      if (Math.min(c - a, d - b) < -1e-9 * Math.max(c - a, d - b)) return [];
      if (i % 2 === 0) continue;
      area += (c - a) * (high - low);
      triangles.push(area, a, low, c, low, d, high);
      area += (d - b) * (high - low);
      triangles.push(area, a, low, d, high, b, high);
    }
  }
  if (!(area > 0 && area < Infinity)) return [];
  return triangles.map((value, i) => (i % 7 ? value : value / area));
}

const pointRun = (rule: Rule<number[][]>): Required<Rule<number[][]>> =>
  run(
    rule,
    2,
    (point) => point,
    (x, y) => [x, y],
  );

const outline = pointRun(list(vector, 3, MAX_CORNERS));

const polygon: Rule<number[][]> = {
  ...outline,
  read(value, path, scope) {
    const corners = outline.read(value, path, scope);
    if (triangulate(corners).length) return corners;
    return refuse(path, value, 'an outline that has an area and does not cross itself');
  },
  store(to, key, corners, scope) {
    outline.store(to, key, corners, scope);
    storeRun(to, 'region_triangles', triangulate(corners));
  },
};

/** An outline is read back with none, so that it stays an outline when its radius is edited. */
const innerRadius: Rule<number | undefined> = {
  ...optional(nonNegative),
  load: ({ fields }, key) => (fields[key] < fields.region_radius ? fields[key] : undefined),
};

export const emitterRegionRule = variant<EmitterRegion>('shape', {
  point: { rules: {} },
  line: { rules: { a: vector, b: vector } },
  circle: { rules: { radius: positive } },
  ring: {
    rules: { radius: positive, innerRadius },
    check(ring: { radius: number; innerRadius?: number }, path: string) {
      ring.innerRadius ??= ring.radius;
      if (ring.innerRadius <= ring.radius) return;
      refuse(`${path}.innerRadius`, ring.innerRadius, `at most the radius, ${ring.radius}`);
    },
  },
  box: { rules: { size: extent(nonNegative) } },
  polygon: { rules: { points: polygon } },
  points: { rules: { points: pointRun(points(1)), colors: pointColors }, check: checkColors },
});
