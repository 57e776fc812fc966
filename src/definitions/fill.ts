import { attributeRules } from './attributes.ts';
import type { Color } from './color.ts';
import { type FieldValues, fieldValues } from './formula/rules.ts';
import { checkColors, type PointColors, type Points, pointColors } from './picture.ts';
import { type Region, regionRule } from './region.ts';
import { refuse } from './rules/refuse.ts';
import {
  between,
  choice,
  type Kind,
  nonNegative,
  optional,
  points,
  positive,
  type Range,
  range,
  type Vector,
  vector,
} from './rules/rules.ts';

/** Ranges are drawn from the world's generator. `radius`, `mass`, `color` and `tag` need that attribute. */
export interface FillOptions {
  /** The area to fill. Either this or `points` is required. */
  readonly region?: Region;
  /** Where the particles go, one to each. */
  readonly points?: Points;
  /** One for each of the `points`. They count if the group has that attribute, and there is no `color`. */
  readonly colors?: PointColors;
  /** From centre to centre. Default: solids of the largest radius touch, and fluid is at rest. */
  readonly spacing?: number;
  /**
   * The lattice that the particles are put on.
   * @default "square"
   */
  readonly packing?: 'square' | 'hex';
  /**
   * Moves each particle at random, by up to this share of half the spacing.
   * @minimum 0
   * @maximum 1
   * @default 0
   */
  readonly jitter?: number;
  /** In units of length a second. */
  readonly velocity?: Vector;
  /** In units of length. Default the group's. */
  readonly radius?: Range;
  /** Of one particle. Default the group's. */
  readonly mass?: Range;
  /** In seconds. Default no end. */
  readonly lifetime?: Range;
  /** Default opaque white. */
  readonly color?: Color;
  /** The game's own 32-bit integer. */
  readonly tag?: number;
  /** Values for some of the group's `fields`. The others start at 0. */
  readonly fields?: FieldValues;
}

/** A shape filled with particles. */
export interface FillContent extends FillOptions {
  readonly kind: 'fill';
  /** The group that its particles join. */
  readonly group: string;
}

export const fillKind: Kind<FillOptions> = {
  rules: {
    region: optional(regionRule),
    points: optional(points(0)),
    colors: pointColors,
    spacing: optional(positive),
    packing: optional(choice(['square', 'hex']), 'square'),
    jitter: optional(between(0, 1), 0),
    velocity: optional(vector, [0, 0]),
    radius: optional(range(positive)),
    mass: optional(range(positive)),
    lifetime: optional(range(nonNegative)),
    color: optional(attributeRules.color),
    tag: optional(attributeRules.tag),
    fields: fieldValues,
  },
  check(options, path) {
    const { region, points } = options;
    if (!region && !points) refuse(`${path}.region`, region, 'given, unless there are points');
    if (region && points) refuse(`${path}.region`, region, 'left out, since there are points');
    checkColors(options, path);
  },
};
