import { cos, sin } from '../../assembly/math/trig.ts';
import type { Color } from '../definitions/color.ts';
import type { Builder } from '../definitions/contents.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import {
  between,
  choice,
  endsOf,
  nonNegative,
  optional,
  positive,
  type Range,
  range,
  type Vector,
  vector,
} from '../definitions/rules/rules.ts';
import { MAX_LIFE_TICKS } from '../generated/layout.ts';
import type { Group } from '../handles/group.ts';
import { attributeRules } from '../store/spawner.ts';
import { pointsIn, type Region, regionRule } from './lattice.ts';

/** Ranges are drawn from the world's generator. `radius`, `mass`, `color` and `tag` need that attribute. */
export interface FillOptions {
  /** The area to fill. */
  readonly region: Region;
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
}

/** A shape filled with particles. */
export interface FillContent extends FillOptions {
  readonly kind: 'fill';
  /** The group that its particles join. */
  readonly group: string;
}

const rules = {
  region: regionRule,
  spacing: optional(positive),
  packing: optional(choice(['square', 'hex']), 'square'),
  jitter: optional(between(0, 1), 0),
  velocity: optional(vector, [0, 0]),
  radius: optional(range(positive)),
  mass: optional(range(positive)),
  lifetime: optional(range(nonNegative)),
  color: optional(attributeRules.color),
  tag: optional(attributeRules.tag),
};

/** The spacing at which solids touch, or at which fluid has its area of (2 · radius)² each. */
function restSpacing(group: Group, { radius = group.baseRadius, packing }: FillOptions): number {
  const [least, most] = endsOf(radius);
  if (group.contact !== 'fluid') return 2 * most;
  const meanSquare = least * most + ((most - least) * (most - least)) / 3;
  return 2 * Math.sqrt(packing === 'hex' ? meanSquare / Math.sqrt(0.75) : meanSquare);
}

/** Spawns a particle at each lattice point, or none if anything is wrong. Returns their ids. */
function fill(group: Group, options: FillOptions, path: string): number[] {
  const { core, scope, scene } = group.engine;
  const { region, packing = 'square', jitter = 0, velocity = [0, 0], color, tag } = options;
  for (const name of ['radius', 'mass', 'color', 'tag'] as const) {
    if (options[name] !== undefined && !group[name]) {
      const fix = `left out, unless "${name}" is in groups.${group.name}.attributes`;
      refuse(`${path}.${name}`, options[name], fix);
    }
  }
  const longest = endsOf(options.lifetime ?? 0)[1];
  between(0, MAX_LIFE_TICKS * scene.dt).read(longest, `${path}.lifetime`, scope);
  const spacing =
    options.spacing ??
    (restSpacing(group, options) ||
      refuse(`${path}.spacing`, undefined, 'given for particles with no radius'));
  const found = pointsIn(region, spacing, packing, group.capacity - group.count, path);
  if (!found.every((value) => Math.abs(value) + spacing <= scope.largest)) {
    refuse(`${path}.region`, region, `within ±${scope.largest}`);
  }

  const draw = (value: Range | undefined): number | undefined =>
    typeof value === 'object' ? value[0] + (value[1] - value[0]) * core.random() : value;
  return Array.from({ length: found.length / 2 }, (_, i) => {
    const shift = jitter && (jitter * spacing * Math.sqrt(core.random())) / 2;
    const turn = jitter && 2 * Math.PI * core.random();
    const x = found[2 * i] + shift * cos(turn);
    const y = found[2 * i + 1] + shift * sin(turn);
    return group.spawn(x, y, velocity[0], velocity[1], {
      radius: draw(options.radius),
      mass: draw(options.mass),
      lifetime: draw(options.lifetime),
      color,
      tag,
    });
  });
}

export const fillBuilder: Builder<FillOptions> = { rules, build: fill };
