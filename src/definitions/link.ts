// The options of links and of their builders, as rules. A scene is checked before any builder is loaded.
import { MAX_COUNT } from '../generated/layout.ts';
import { attributeRules } from '../store/spawner.ts';
import {
  between,
  choice,
  flag,
  type Kind,
  list,
  nonNegative,
  optional,
  positive,
  vector,
  whole,
} from './rules/rules.ts';

export const softnessRules = {
  compliance: optional(nonNegative, 0),
  damping: optional(nonNegative, 0),
};
export const materialRules = {
  ...softnessRules,
  tear: optional(between(1, 1e9)),
  slack: optional(flag, false),
};

export const matterRules = {
  velocity: optional(vector, [0, 0]),
  mass: optional(attributeRules.mass),
  lifetime: optional(nonNegative),
  color: optional(attributeRules.color),
  tag: optional(attributeRules.tag),
};

const weaveRules = {
  ...matterRules,
  ...materialRules,
  bendCompliance: optional(nonNegative),
};

export const ropeKind: Kind = {
  rules: {
    from: vector,
    to: vector,
    length: optional(positive),
    segments: optional(whole(1, MAX_COUNT)),
    pin: optional(choice(['start', 'end', 'both'])),
    ...weaveRules,
  },
};

const count = optional(whole(2, MAX_COUNT));

export const clothKind: Kind = {
  rules: {
    corner: vector,
    size: list(positive, 2, 2),
    columns: count,
    rows: count,
    pin: optional(choice(['top', 'left', 'corners'])),
    shearCompliance: optional(nonNegative),
    ...weaveRules,
  },
};

export const blobKind: Kind = {
  rules: {
    center: vector,
    radius: positive,
    segments: optional(whole(3, MAX_COUNT)),
    pressure: optional(nonNegative),
    ...weaveRules,
  },
};
