// Points with a colour for each, as `fill` and emitters take them and `sampleImage` gives them.
import { type Color, colorRule } from './color.ts';
import { refuse } from './rules/refuse.ts';
import { list, MAX_POINTS, type Rule, type Vector } from './rules/rules.ts';
import { loadRun, storeRun } from './rules/runs.ts';

/**
 * x and y for each point in turn. JSON has no such thing.
 * @hidden
 */
export type FlatPoints = Float32Array | Float64Array;

/**
 * 0xRRGGBBAA for each point.
 * @hidden
 */
export type FlatColors = Uint32Array;

/** Pairs, or a typed array of x and y. */
export type Points = readonly Vector[] | FlatPoints;

/** One for each point. */
export type PointColors = readonly Color[] | FlatColors;

export const pointColors: Rule<number[] | undefined> = {
  read(value, path, scope) {
    if (value === undefined) return value;
    if (value instanceof Uint32Array && value.length <= MAX_POINTS) return Array.from(value);
    return list(colorRule, 1, MAX_POINTS).read(value, path, scope);
  },
  store(to, key, colors) {
    if (colors) storeRun(to, key, colors);
    else to.fields[`${key}Start`] = to.fields[`${key}Length`] = 0;
  },
  load: (from, key) => (from.fields[`${key}Length`] ? loadRun(from, key) : undefined),
};

export function checkColors(
  { points = [], colors }: { points?: Points; colors?: PointColors },
  path: string,
): void {
  if (!colors || colors.length === points.length) return;
  refuse(`${path}.colors`, colors, `a list of ${points.length}, one for each point`);
}
