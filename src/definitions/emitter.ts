import { MAX_RATE, TriggerOn } from '../generated/layout.ts';
import { attributeRules } from './attributes.ts';
import type { Color } from './color.ts';
import { type EmitterRegion, emitterRegionRule } from './emitter-region.ts';
import { type FieldValues, fieldValues } from './formula/rules.ts';
import { given } from './rules/given.ts';
import { refuse } from './rules/refuse.ts';
import {
  between,
  choice,
  finite,
  groupFilter,
  groupName,
  list,
  nonNegative,
  object,
  optional,
  positive,
  type Range,
  type Rule,
  range,
  type Vector,
  vector,
  whole,
} from './rules/rules.ts';
import { run } from './rules/runs.ts';

/** Many particles at one moment. */
export interface Burst {
  /**
   * Seconds into each cycle. Default 0.
   * @minimum 0
   */
  readonly time?: number;
  /**
   * How many particles.
   * @asType integer
   * @minimum 0
   */
  readonly count: number;
}

/** What makes a sub-emitter fire. Its position is then an offset from where that happened. */
export interface Trigger {
  /** A death by age or by a collider, or an impact on a collider. After that, `angle` is from the normal. */
  readonly on: 'death' | 'collision';
  /** The groups whose particles set it off. */
  readonly group: string | readonly string[];
  /** Particles each time. Default 1. */
  readonly count?: Range;
  /**
   * The least speed at death, or of approach, that sets it off.
   * @minimum 0
   */
  readonly minSpeed?: number;
}

/** A source of particles. */
export interface EmitterDefinition {
  /** The group that its particles join. */
  readonly group: string;
  /** Default the origin. */
  readonly position?: Vector;
  /** Turns the region and `angle`, in radians. */
  readonly heading?: number;
  /** Default a point. */
  readonly region?: EmitterRegion;

  /**
   * Particles a second. The k-th is born at k / rate. Default 0.
   * @minimum 0
   */
  readonly rate?: number;
  /**
   * Particles for each unit of length that it moves.
   * @minimum 0
   */
  readonly distanceRate?: number;
  /** Up to 1,000 in each cycle. */
  readonly bursts?: readonly Burst[];
  /** Makes it a sub-emitter. */
  readonly trigger?: Trigger;
  /**
   * Seconds until it stops, in each cycle. Default no end.
   * @minimum 0
   */
  readonly duration?: number;
  /**
   * Seconds from the start of one cycle to the next. Default one cycle only.
   * @exclusiveMinimum 0
   */
  readonly period?: number;
  /**
   * How many periods it runs for. Default no end.
   * @asType integer
   * @minimum 1
   */
  readonly cycles?: number;
  /**
   * Its first tick finds it as if it had already run for this many seconds.
   * @minimum 0
   */
  readonly prewarm?: number;

  /** In units of length a second. Default 0. */
  readonly speed?: Range;
  /** The direction of travel, in radians from +x. Default any. */
  readonly angle?: Range;
  /** Further speed away from the emitter's position, in units of length a second. Default 0. */
  readonly radialSpeed?: Range;
  /** The share that particles get of the emitter's velocity, or of their parent's. Default 0. */
  readonly inherit?: number;
  /** In seconds. Default no end. */
  readonly lifetime?: Range;
  /** This and all that follow need the group's attribute. Default the group's own. */
  readonly radius?: Range;
  /** Of one particle. Default the group's own. */
  readonly mass?: Range;
  /** The particle's `angle` attribute, in radians. */
  readonly rotation?: Range;
  /** In radians a second. */
  readonly spin?: Range;
  /** One, or a list to pick from. Default the parent's, or opaque white. */
  readonly color?: Color | readonly Color[];
  /** Whole numbers, both ends included. Default the parent's, or 0. */
  readonly tag?: Range;
  /** Values for some of the group's `fields`. The others start at 0. */
  readonly fields?: FieldValues;
}

const amount = optional(between(0, MAX_RATE), 0);
const count = whole(0, MAX_RATE);
const signed = optional(range(finite), 0);

const burst = object<Required<Burst>>({ time: optional(nonNegative, 0), count });
const bursts = run(
  list(burst, 0, 1000),
  2,
  ({ time, count }) => [time, count],
  (time, count) => ({ time, count }),
);

const palette = run(list(attributeRules.color, 1, 4096), 1, Number, Number);
const color: Rule<number | number[] | undefined> = {
  read(value, path, scope) {
    if (!Array.isArray(value)) return optional(attributeRules.color).read(value, path, scope);
    const colors = palette.read(value, path, scope);
    return colors.length > 1 ? colors : colors[0];
  },
  store: (to, key, value, scope) => palette.store(to, key, [value ?? []].flat(), scope),
  load(from, key, scope) {
    const colors = palette.load(from, key, scope);
    return colors.length > 1 ? colors : colors[0];
  },
};

const trigger = object({
  on: choice(Object.keys(TriggerOn)),
  group: {
    ...groupFilter,
    read: (value, path, scope) => groupFilter.read(value ?? null, path, scope),
  },
  count: optional(range(count), 1),
  minSpeed: optional(nonNegative, 0),
});

export const emitterRule = object<EmitterDefinition>(
  {
    group: groupName,
    position: optional(vector, [0, 0]),
    heading: optional(finite, 0),
    region: optional(emitterRegionRule, { shape: 'point' }),
    rate: amount,
    distanceRate: amount,
    bursts: optional(bursts, []),
    trigger: given(trigger),
    duration: optional(nonNegative, undefined, Infinity),
    period: optional(positive, undefined, 0),
    cycles: optional(whole(1, MAX_RATE), undefined, Infinity),
    prewarm: optional(nonNegative, 0),
    speed: signed,
    angle: optional(range(finite), [0, 2 * Math.PI]),
    radialSpeed: signed,
    inherit: optional(finite, 0),
    lifetime: optional(range(nonNegative), undefined, Infinity),
    radius: optional(range(nonNegative), undefined, -1),
    mass: optional(range(positive), undefined, -1),
    rotation: signed,
    spin: signed,
    color,
    tag: given(range(attributeRules.tag)),
    fields: fieldValues,
  },
  ({ period, cycles, bursts = [] }, path) => {
    if (cycles && !period) refuse(`${path}.period`, period, 'given with cycles');
    bursts.forEach(({ time = 0 }, b) => {
      if (period && time >= period) {
        refuse(`${path}.bursts[${b}].time`, time, `under the period, ${period}`);
      }
    });
  },
);
