import { code, compileFormulas, type Owner, type Params, params } from './formula/rules.ts';
import { given } from './rules/given.ts';
import { refuse } from './rules/refuse.ts';
import {
  extent,
  finite,
  flag,
  groupFilter,
  keptIn,
  nonNegative,
  optional,
  points,
  positive,
  type Scope,
  type Vector,
  variant,
  vector,
  whole,
} from './rules/rules.ts';
import {
  type FlockOptions,
  type GravitationOptions,
  type PairOptions,
  swarmKinds,
} from './swarm.ts';

/** What a force's region of either shape takes. */
interface AnyForceRegion {
  /** Default: the force's own position, wherever that moves. */
  readonly center?: Vector;
  /**
   * The distance beyond the edge over which the force falls to nothing.
   * @minimum 0
   */
  readonly fade?: number;
  /** Acts everywhere else instead. */
  readonly outside?: boolean;
}

interface CircleForceRegion extends AnyForceRegion {
  readonly shape: 'circle';
  /**
   * In units of length. With a `fade` it may be 0.
   * @minimum 0
   */
  readonly radius: number;
}

interface BoxForceRegion extends AnyForceRegion {
  readonly shape: 'box';
  /** The whole width and height. */
  readonly size: Vector;
  /**
   * Grows the box by this length all round, with round corners. Default 0.
   * @minimum 0
   */
  readonly radius?: number;
}

/** Where a force acts. */
export type ForceRegion = CircleForceRegion | BoxForceRegion;

/** What a force of any kind takes. */
interface AnyForce {
  /** The groups that it acts on. Default all. */
  readonly group?: string | readonly string[];
  /** Default everywhere. */
  readonly region?: ForceRegion;
}

/** F = −stiffness · (x − anchor) */
export interface SpringForce extends AnyForce {
  readonly kind: 'spring';
  /** The point that it pulls toward. */
  readonly anchor: Vector;
  /**
   * Force per unit of length.
   * @minimum 0
   */
  readonly stiffness: number;
  /** Accepts a step at or past 2√(m/k), at which the motion diverges. */
  readonly allowUnstable?: boolean;
}

/**
 * An attractor gives a = strength · r / (r² + softening²)^1.5 toward its centre. A vortex gives
 * a = strength · r / (r² + softening²) anticlockwise round it. Both are 0 at the centre.
 */
export interface CentralForce extends AnyForce {
  readonly kind: 'attractor' | 'vortex';
  /** The centre. */
  readonly position: Vector;
  /** In length³ / s², or length² / s² for a vortex. Negative repels, or turns clockwise. */
  readonly strength: number;
  /**
   * The distance within which it stops growing. Default 0.
   * @minimum 0
   */
  readonly softening?: number;
}

/** Curl noise, which stirs particles without gathering them. */
export interface TurbulenceForce extends AnyForce {
  readonly kind: 'turbulence';
  /** The root mean square of the acceleration, in units of length a second squared. */
  readonly strength: number;
  /**
   * The width of an eddy.
   * @exclusiveMinimum 0
   */
  readonly scale: number;
  /** Cycles of the pattern a second. Default 0, which holds it still. */
  readonly frequency?: number;
  /** Moving it carries the pattern along. */
  readonly position?: Vector;
}

/** a = −(linear + quadratic · |v|) · v */
export interface DragForce extends AnyForce {
  readonly kind: 'drag';
  /**
   * Per second.
   * @minimum 0
   */
  readonly linear?: number;
  /**
   * Per unit of length.
   * @minimum 0
   */
  readonly quadratic?: number;
  /** The default centre of its region. */
  readonly position?: Vector;
}

/** Drag against moving air. `linear` is 1 unless it or `quadratic` is given. */
export interface WindForce extends Omit<DragForce, 'kind'> {
  readonly kind: 'wind';
  /** The air's, in units of length a second. */
  readonly velocity: Vector;
}

/** Accelerations interpolated from a grid whose outer nodes lie on a box's edges, and 0 outside it. */
export interface FieldForce extends AnyForce {
  readonly kind: 'field';
  /** The centre of the box. */
  readonly position?: Vector;
  /** The whole width and height. */
  readonly size: Vector;
  /**
   * @asType integer
   * @minimum 2
   */
  readonly columns: number;
  /** Two rows or more, from the lowest x and y. */
  readonly vectors: readonly Vector[];
  /** Multiplies every vector. Default 1. */
  readonly strength?: number;
}

/** An acceleration that a formula works out for each particle. */
export interface FormulaForce extends AnyForce {
  readonly kind: 'formula';
  /**
   * JavaScript's expressions, assignments and `const`, which set `ax` and `ay`.
   * @maxLength 20000
   */
  readonly code: string;
  /** Numbers that the code reads by name, and that `setParam` changes. */
  readonly params?: Params;
  /** The default centre of its region. */
  readonly position?: Vector;
}

/** A pull between neighbours that depends on their distance and their tags. */
export interface PairForce extends AnyForce, PairOptions {}

/** Separation, alignment and cohesion among neighbours. */
export interface FlockForce extends AnyForce, FlockOptions {}

/** The pull of every particle on every other. */
export interface GravitationForce extends AnyForce, GravitationOptions {}

/** A force, beyond the scene's gravity and a group's drag. Only a spring depends on mass. */
export type ForceDefinition =
  | SpringForce
  | CentralForce
  | TurbulenceForce
  | DragForce
  | WindForce
  | FieldForce
  | FormulaForce
  | PairForce
  | FlockForce
  | GravitationForce;

const position = optional(vector, [0, 0]);
const amount = optional(nonNegative, 0);
const central = { rules: { position: vector, strength: finite, softening: amount } };

const region = variant<ForceRegion>(
  'shape',
  {
    circle: {
      rules: { radius: nonNegative },
      check({ radius, fade }: CircleForceRegion, path: string) {
        if (!radius && !fade) refuse(`${path}.radius`, radius, 'above 0, unless there is a fade');
      },
    },
    box: { rules: { size: extent(positive), radius: amount } },
  },
  { center: given(vector), fade: amount, outside: optional(flag, false) },
);

const formulaOf = ({ group, params, code }: FormulaForce, scope: Scope): Owner => ({
  isForce: true,
  groups: (group as string[] | undefined) ?? scope.groups,
  params,
  formulas: { code },
});

export const forceRule = variant<ForceDefinition>(
  'kind',
  {
    spring: {
      rules: {
        anchor: keptIn('position'),
        stiffness: nonNegative,
        allowUnstable: optional(flag, false),
      },
    },
    attractor: central,
    vortex: central,
    turbulence: {
      rules: { position, strength: finite, scale: positive, frequency: optional(finite, 0) },
    },
    drag: { rules: { position, linear: amount, quadratic: amount } },
    wind: {
      rules: { position, velocity: vector, linear: optional(nonNegative), quadratic: amount },
      check(wind: { linear?: number; quadratic: number }) {
        wind.linear ??= wind.quadratic ? 0 : 1;
      },
    },
    field: {
      rules: {
        position,
        size: extent(positive),
        columns: whole(2, 500_000),
        vectors: points(4),
        strength: optional(finite, 1),
      },
      check({ vectors, columns }: FieldForce, path: string) {
        if (vectors.length % columns === 0 && vectors.length > columns) return;
        refuse(`${path}.vectors`, vectors, `two or more whole rows of ${columns}`);
      },
    },
    formula: {
      rules: { params, code, position },
      check: (force: FormulaForce, path, scope) =>
        compileFormulas(formulaOf(force, scope), path, scope),
      derive: (to, force: FormulaForce, scope) =>
        compileFormulas(formulaOf(force, scope), '', scope, to),
    },
    ...swarmKinds,
  },
  { group: groupFilter, region: given(region) },
);
