import { type Color, colorRule } from './color.ts';
import { finite, nonNegative, positive, whole } from './rules/rules.ts';

/** What a new particle may be given. All but `lifetime` and `fields` need the attribute of that name. */
export interface SpawnOptions<Field extends string = string> {
  /** Seconds until it dies. Default never. */
  readonly lifetime?: number;
  /** In units of length. Default the group's. */
  readonly radius?: number;
  /** Default the group's. */
  readonly mass?: number;
  /** In radians. */
  readonly angle?: number;
  /** In radians a second. */
  readonly spin?: number;
  /** Default opaque white. Only a number makes no garbage. */
  readonly color?: Color;
  /** The game's own 32-bit integer. */
  readonly tag?: number;
  /** Values for some of the group's `fields`. The others start at 0. */
  readonly fields?: { readonly [Name in Field]?: number };
}

export const attributeRules = {
  radius: nonNegative,
  mass: positive,
  angle: finite,
  spin: finite,
  color: colorRule,
  tag: whole(-(2 ** 31), 2 ** 31 - 1),
};
