import { type MatterOptions, matterRules } from './link.ts';
import type { Region } from './region.ts';
import { regionRule } from './region.ts';
import { refuse } from './rules/refuse.ts';
import {
  finite,
  type Kind,
  optional,
  points,
  positive,
  type Vector,
  vector,
} from './rules/rules.ts';

/** A body is made of either `points` or a `region`. */
export interface BodyOptions extends MatterOptions {
  /** Where its particles are. */
  readonly points?: readonly Vector[];
  /** A shape to fill with particles. A circle is filled in rings, so that it rolls. */
  readonly region?: Region;
  /** From centre to centre, in a region. Default: the particles touch. */
  readonly spacing?: number;
  /** The points or region are turned about their origin by `angle`, then moved by `position`. */
  readonly position?: Vector;
  /** In radians. */
  readonly angle?: number;
  /** In radians a second. */
  readonly spin?: number;
}

/** Where a body is and how it moves. */
export interface BodyState {
  /** Of the centre of mass. */
  readonly position: Vector;
  /** In radians, and never wrapped. */
  readonly angle: number;
  /** In units of length a second. */
  readonly velocity: Vector;
  /** In radians a second. */
  readonly spin: number;
}

export const stateRules = {
  position: optional(vector, [0, 0]),
  angle: optional(finite, 0),
  velocity: optional(vector, [0, 0]),
  spin: optional(finite, 0),
};

export const bodyKind: Kind<BodyOptions> = {
  rules: {
    points: optional(points(1)),
    region: optional(regionRule),
    spacing: optional(positive),
    ...stateRules,
    ...matterRules,
  },
  check({ points, region }, path) {
    if (!points === !region)
      refuse(`${path}.points`, points, 'given, or else region, but not both');
  },
};
