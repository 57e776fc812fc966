import { refuse } from '../definitions/rules/refuse.ts';
import {
  between,
  choice,
  flag,
  list,
  nonNegative,
  object,
  optional,
  positive,
  type Rule,
  type Rules,
  type Values,
  vector,
  whole,
} from '../definitions/rules/rules.ts';
import { Column } from '../generated/raster-layout.ts';
import { type CutSprite, cutAtlas } from './atlas.ts';
import { resolveColor } from './color.ts';
import type { Look, RendererOptions, Sprite } from './options.ts';
import { type GroupSource, isReals, type RenderSource, slotsOf } from './source.ts';

/** The most frames in an atlas: every WebGL2 has texture arrays this deep. */
const MAX_FRAMES = 256;

const isObject = (value: unknown): value is Values => typeof value === 'object' && value !== null;

/** Every key may be left out, and then stays out, so that an edit can be merged. */
function partial<T>(rules: Rules, check?: (value: T, path: string) => void): Rule<T> {
  const entries = Object.entries(rules).map(([key, rule]) => [key, optional(rule)]);
  const rule = object<Values>(Object.fromEntries(entries));
  return {
    read(value, path, scope) {
      const given = Object.entries(rule.read(value, path, scope));
      const clean = Object.fromEntries(given.filter(([key]) => key in (value as Values))) as T;
      check?.(clean, path);
      return clean;
    },
  };
}

const either = (pick: (value: unknown) => Rule): Rule => ({
  read: (value, path, scope) => pick(value).read(value, path, scope),
});

/** `true` is the same as `{}`. */
const orFalse = (rule: Rule): Rule => ({
  read: (value, path, scope) =>
    value !== false && rule.read(value === true ? {} : value, path, scope),
});

export const color: Rule = {
  read: (value, path) =>
    typeof value === 'string' && resolveColor(value) !== undefined
      ? value
      : refuse(path, value, 'a CSS colour'),
};

function ramp(rule: Rule): Rule {
  const values = list(rule, 1, 256);
  const bySpeed = object<{ speed: number[] }>(
    { speed: list(nonNegative, 2, 2), values },
    ({ speed }, path) => speed[0] < speed[1] || refuse(`${path}.speed`, speed, 'slow, then fast'),
  );
  return either((value) => {
    if (!isObject(value)) return rule;
    return Array.isArray(value) ? values : 'random' in value ? object({ random: values }) : bySpeed;
  });
}

const byDensity = object({ density: list(color, 1, 256) });

const image: Rule = {
  read(value, path) {
    const { naturalWidth, width } = Object(value);
    return (naturalWidth ?? width) > 0 ? value : refuse(path, value, 'a loaded image or a canvas');
  },
};

const sprite = object<CutSprite>(
  {
    image,
    columns: optional(whole(1, MAX_FRAMES), 1),
    rows: optional(whole(1, MAX_FRAMES), 1),
    frame: optional(choice(['life', 'random', 'tag']), 'life'),
  },
  (value, path) => {
    const frames = value.columns * value.rows;
    if (frames > MAX_FRAMES) refuse(`${path}.columns × rows`, frames, `at most ${MAX_FRAMES}`);
    // Cut now, so that an image which cannot be read is refused before anything has changed.
    value.atlas = cutAtlas(value);
  },
);

const shapes = choice(['disc', 'square', 'confetti', 'surface', 'none']);
const pixels = between(0, 1000);
const order = between(-1e6, 1e6);
const connect = object({
  distance: positive,
  color: optional(color),
  opacity: optional(between(0, 1)),
  width: optional(pixels),
});

function lookRule(group: GroupSource): Rule<Look> {
  const rules = {
    color: either((value) => (Object(value).density ? byDensity : ramp(color))),
    opacity: ramp(between(0, 1)),
    size: ramp(between(0, 1000)),
    radius: nonNegative,
    pointSize: pixels,
    blend: choice(['add', 'normal']),
    shape: either((value) => (isObject(value) ? sprite : shapes)),
    softness: between(0, 1),
    rotation: choice(['angle', 'velocity']),
    streak: between(0, 60),
    trail: between(0, 60),
    links: orFalse(partial({ color, width: pixels, fill: flag })),
    order,
    connect: orFalse(connect),
  };
  return partial<Look>(rules, (look, path) => {
    if ((look.shape as Sprite)?.frame === 'tag' && !group.tag) {
      refuse(`${path}.shape.frame`, 'tag', "another, since the group has no 'tag' attribute");
    }
    const bySpeed = [look.color, look.opacity, look.size].some((it) => Object(it).speed);
    if (bySpeed || look.streak || look.trail || look.rotation === 'velocity') {
      if (!group.vx || !group.vy) refuse(path, look, 'still, since the group has no vx and vy');
    }
  });
}

const bodyColor = either((value) => {
  if (typeof value === 'function') return { read: () => value };
  return isObject(value) ? object({ random: list(color, 1, 256) }) : color;
});
const bodies = partial({ color: bodyColor, outline: color, width: pixels, spokes: flag, order });

const view = partial({ center: vector, height: positive, width: positive, yDown: flag });

/** Settings after an edit, in which `undefined` returns a key to its default. */
export function edit<T extends object>(settings: T, changes: T | false | undefined): T {
  const entries = Object.entries({ ...settings, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

/** Checks settings whole, and returns a clean copy. */
export function readSettings(
  value: unknown,
  source: RenderSource,
  creating: boolean,
): RendererOptions {
  const looks = Object.entries(source.groups).map(([name, group]) => [name, lookRule(group)]);
  const rule = partial<RendererOptions>({
    view: either((given) => (typeof given === 'string' ? choice(['pixels']) : view)),
    background: color,
    groups: partial(Object.fromEntries(looks)),
    colliders: orFalse(partial({ color, fill: color, width: pixels })),
    bodies: orFalse(bodies),
    debug: orFalse(partial({ shapes: flag, joints: flag, contacts: flag })),
    bloom: orFalse(
      partial({ radius: between(1, 100), strength: between(0, 20), threshold: between(0, 1) }),
    ),
    pixelRatio: between(0.1, 16),
    ...(creating && { backend: choice(['auto', 'wasm', 'webgl2']) }),
  });
  return rule.read(value, 'options', { groups: [], largest: 1e30 });
}

export function checkSource(source: RenderSource): void {
  if (!isObject(source?.groups)) refuse('the source', source, 'a world (was it awaited?)');
  for (const [name, group] of Object.entries(source.groups)) {
    for (const [key, column] of Object.entries(Column)) {
      const view = group?.[key as 'x'];
      if (!view && column > Column.prevY) continue;
      const real = column < Column.alive;
      const typed = real
        ? isReals(view) && view.constructor === group.x.constructor
        : view.BYTES_PER_ELEMENT === (column > Column.alive ? 4 : 1);
      if (typed && view.length >= slotsOf(group)) continue;
      refuse(`groups.${name}.${key}`, view, "a full typed array, of the kind in a world's group");
    }
  }
}
