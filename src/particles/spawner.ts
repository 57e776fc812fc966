import { SpawnLayout } from '../generated/layout.ts';
import { oneOf, refuse } from '../scene/refuse.ts';
import {
  between,
  finite,
  nonNegative,
  plainObject,
  positive,
  type Rule,
  whole,
} from '../scene/rules.ts';
import { offsetOf } from '../wasm/record.ts';
import type { Group } from './group.ts';

/** What a new particle may be given. All but `lifetime` need the attribute of that name. */
export interface SpawnOptions {
  /** Seconds until it dies. Default never. */
  readonly lifetime?: number;
  readonly radius?: number;
  readonly mass?: number;
  /** In radians. */
  readonly angle?: number;
  /** In radians a second. */
  readonly spin?: number;
  /** 0xRRGGBBAA. Default opaque white. */
  readonly color?: number;
  /** The game's own 32-bit integer. */
  readonly tag?: number;
}

export const attributeRules = {
  radius: nonNegative,
  mass: positive,
  angle: finite,
  spin: finite,
  color: whole(0, 0xffffffff),
  tag: whole(-(2 ** 31), 2 ** 31 - 1),
};

type Name = (typeof SpawnLayout)['fields'][number][0];
const index = (name: Name): number => offsetOf(SpawnLayout, name) / 8;
const [X, Y, VX, VY, LIFETIME, RADIUS, MASS, ANGLE, SPIN, COLOR, TAG, ID] = (
  [
    'x',
    'y',
    'vx',
    'vy',
    'lifetime',
    'radius',
    'mass',
    'angle',
    'spin',
    'color',
    'tag',
    'id',
  ] as const
).map(index);

/** Checks the arguments of `spawn` and passes them to the core, making no garbage. */
export class Spawner {
  readonly #group: Group;
  readonly #values: Float64Array;
  readonly #options = new Map<string, { rule: Rule<number>; index: number }>();

  constructor(group: Group, maxLifetime: number) {
    const { core, buffer, scene } = group.engine;
    const { attributes, contact } = scene.groups[group.name];
    this.#group = group;
    this.#values = new Float64Array(buffer, core.spawning.value, SpawnLayout.size / 8);
    this.#options.set('lifetime', { rule: between(0, maxLifetime), index: LIFETIME });
    for (const name of attributes) {
      const rule = name === 'radius' && contact !== 'none' ? positive : attributeRules[name];
      this.#options.set(name, { rule, index: index(name) });
    }
  }

  spawn(x: number, y: number, vx: number, vy: number, options?: SpawnOptions): number {
    const { engine, record } = this.#group;
    const { core, scope } = engine;
    const values = this.#values;
    const { largest } = scope;
    const numbers =
      typeof x === 'number' &&
      typeof y === 'number' &&
      typeof vx === 'number' &&
      typeof vy === 'number';
    if (!(numbers && Math.max(Math.abs(x), Math.abs(y), Math.abs(vx), Math.abs(vy)) <= largest)) {
      for (const [name, value] of Object.entries({ x, y, vx, vy }))
        finite.read(value, `spawn: ${name}`, scope);
    }
    values[X] = x;
    values[Y] = y;
    values[VX] = vx;
    values[VY] = vy;
    values[LIFETIME] = Infinity;
    values[RADIUS] = values[MASS] = -1;
    values[ANGLE] = values[SPIN] = values[TAG] = 0;
    values[COLOR] = 0xffffffff;
    if (options !== undefined) this.#readOptions(options);
    core.spawn(record.at);
    return values[ID];
  }

  #readOptions(options: SpawnOptions): void {
    const { engine, name } = this.#group;
    if (typeof options !== 'object' || options === null) plainObject(options, 'spawn: options');
    for (const key in options) {
      const value = options[key as keyof SpawnOptions];
      if (value === undefined) continue;
      const option = this.#options.get(key);
      if (!option) {
        const fix = Object.hasOwn(attributeRules, key)
          ? `in groups.${name}.attributes`
          : oneOf([...this.#options.keys()], key);
        refuse('spawn: an option', key, fix);
      }
      this.#values[option.index] = option.rule.read(value, key, engine.scope);
    }
    if (this.#values[MASS] > 0) this.#group.springBound.check(this.#values[MASS], 'spawn: mass');
  }
}
