import { createCloud, match } from '../builders/match-points.ts';
import type { Picture } from '../builders/sample-image.ts';
import { oneOf, refuse } from '../definitions/rules/refuse.ts';
import { finite } from '../definitions/rules/rules.ts';
import { Group } from './group.ts';

function checkPicture({ engine }: Group, picture: Picture): void {
  const { points, colors } = Object(picture) as Picture;
  const isReals = points instanceof Float32Array || points instanceof Float64Array;
  if (!isReals || !points.length || points.length % 2) {
    refuse(
      'morph: points',
      points,
      'a typed array of x and y for one point or more, as sampleImage gives',
    );
  }
  const bad = points.findIndex((value) => !(Math.abs(value) <= engine.scope.largest));
  if (bad >= 0) finite.read(points[bad], `morph: points[${bad}]`, engine.scope);
  if (
    colors !== undefined &&
    !(colors instanceof Uint32Array && 2 * colors.length === points.length)
  ) {
    refuse('morph: colors', colors, `a Uint32Array of ${points.length / 2}, one for each point`);
  }
}

/**
 * Gives a group's live particles homes among a picture's points, matched so that the paths from where
 * they are now are short. It writes the two `fields`, and the colours if both have them.
 */
export function morph(
  group: Group,
  picture: Picture,
  fields: readonly [x: string, y: string] = ['homeX', 'homeY'],
): void {
  if (!(group instanceof Group)) refuse('the group of morph', group, 'a group of a world');
  const { count, alive, x, y, color } = group.engine.live && group;
  const names = Object.keys(group.fields);
  const [homeX, homeY] = [0, 1].map((axis) => {
    const name = fields?.[axis];
    if (names.includes(name)) return group.fields[name];
    return refuse('morph: a field', name, `in groups.${group.name}.fields: ${oneOf(names, name)}`);
  });
  checkPicture(group, picture);
  const { points, colors } = picture;
  const [from, to] = [createCloud(count), createCloud(count)];
  for (let slot = 0, k = 0; k < count; slot++) {
    if (!alive[slot]) continue;
    const point = Math.floor(((k + 0.5) * points.length) / (2 * count));
    // A particle that the next tick will lose must not upset the order of the rest.
    const isSound = Number.isFinite(x[slot] + y[slot]);
    from.x[k] = isSound ? x[slot] : 0;
    from.y[k] = isSound ? y[slot] : 0;
    from.ids[k] = slot;
    to.x[k] = points[2 * point];
    to.y[k] = points[2 * point + 1];
    to.ids[k++] = point;
  }
  match(from, to);
  for (let k = 0; k < count; k++) {
    const slot = from.ids[k];
    homeX[slot] = to.x[k];
    homeY[slot] = to.y[k];
    if (color && colors) color[slot] = colors[to.ids[k]];
  }
}
