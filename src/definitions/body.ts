import type { BodyOptions } from '../builders/body.ts';
import { regionRule } from '../builders/lattice.ts';
import { matterRules } from './link.ts';
import { refuse } from './rules/refuse.ts';
import { finite, type Kind, optional, points, positive, vector } from './rules/rules.ts';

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
