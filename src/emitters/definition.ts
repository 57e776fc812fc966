import {
  between,
  finite,
  groupName,
  nonNegative,
  object,
  optional,
  type Range,
  range,
  type Vector,
  vector,
} from '../scene/rules.ts';

/** A source of particles. */
export interface EmitterDefinition {
  readonly group: string;
  readonly position?: Vector;
  /** Particles a second. The k-th is born at k / rate. */
  readonly rate: number;
  readonly speed?: Range;
  /** The direction of travel, in radians from +x. Default any. */
  readonly angle?: Range;
  /** In seconds. Default no end. */
  readonly lifetime?: Range;
  /** Seconds until it stops. Default no end. */
  readonly duration?: number;
}

export const emitterRule = object<EmitterDefinition>({
  group: groupName,
  position: optional(vector, [0, 0]),
  rate: between(0, 1e12),
  speed: optional(range(finite), 0),
  angle: optional(range(finite), [0, 2 * Math.PI]),
  lifetime: optional(range(nonNegative), undefined, Infinity),
  duration: optional(nonNegative, undefined, Infinity),
});
