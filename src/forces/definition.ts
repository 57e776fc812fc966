import {
  finite,
  flag,
  groupFilter,
  nonNegative,
  optional,
  type Vector,
  variant,
  vector,
} from '../scene/rules.ts';

interface AnyForce {
  /** The groups that it acts on. Default all. */
  readonly group?: string | readonly string[];
}

/** F = −stiffness · (x − anchor) */
export interface SpringForce extends AnyForce {
  readonly kind: 'spring';
  readonly anchor: Vector;
  /** @minimum 0 */
  readonly stiffness: number;
  /** Accepts a step at or past 2√(m/k), at which the motion diverges. */
  readonly allowUnstable?: boolean;
}

/** a = strength · r / (r² + softening²)^1.5, and 0 at the centre. */
export interface AttractorForce extends AnyForce {
  readonly kind: 'attractor';
  readonly position: Vector;
  /** Negative repels. */
  readonly strength: number;
  /** @minimum 0 */
  readonly softening?: number;
}

export type ForceDefinition = SpringForce | AttractorForce;

export const forceRule = variant<ForceDefinition>(
  'kind',
  {
    spring: {
      rules: { anchor: vector, stiffness: nonNegative, allowUnstable: optional(flag, false) },
    },
    attractor: {
      rules: { position: vector, strength: finite, softening: optional(nonNegative, 0) },
    },
  },
  { group: groupFilter },
);
