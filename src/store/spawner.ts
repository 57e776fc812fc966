import { attributeRules, type SpawnOptions } from '../definitions/attributes.ts';
import { checkField } from '../definitions/formula/rules.ts';
import { oneOf, refuse } from '../definitions/rules/refuse.ts';
import { between, finite, plainObject, positive, type Rule } from '../definitions/rules/rules.ts';
import { SpawnLayout } from '../generated/layout.ts';
import { offsetOf } from '../wasm/record.ts';
import type { Ring } from './ring.ts';
import type { SpringBound } from './stability.ts';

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

/** What is not a number becomes NaN, which no check lets through. */
const numberOf = (value: unknown): number => (typeof value === 'number' ? value : Number.NaN);

/** Numbers from `least` to `most` surely pass the rule, which cannot be asked without boxing them. */
interface Option {
  readonly rule: Rule<number>;
  readonly index: number;
  readonly least: number;
  readonly most: number;
}

const offered = new Float64Array(ID);

/** Checks the arguments of `spawn` and passes them to the core, making no garbage. */
export class Spawner {
  readonly #group: Ring;
  readonly #springBound: SpringBound;
  readonly #values: Float64Array;
  readonly #fieldNames: readonly string[];
  readonly #fields: Float64Array;
  readonly #options = new Map<string, Option>();

  constructor(group: Ring, springBound: SpringBound, maxLifetime: number) {
    const { core, buffer, scene, scope } = group.engine;
    const { attributes, contact, fields = [] } = scene.groups[group.name];
    this.#group = group;
    this.#springBound = springBound;
    this.#values = new Float64Array(buffer, core.spawning.value, SpawnLayout.size / 8);
    this.#fieldNames = fields;
    this.#fields = new Float64Array(buffer, core.spawningFields.value, fields.length);
    const most = Math.min(maxLifetime, scope.largest);
    this.#options.set('lifetime', {
      rule: between(0, maxLifetime),
      index: LIFETIME,
      least: 0,
      most,
    });
    for (const name of attributes) {
      const rule = name === 'radius' && contact !== 'none' ? positive : attributeRules[name];
      const bounds = {
        angle: [-1e30, 1e30],
        spin: [-1e30, 1e30],
        color: [0, 2 ** 32 - 1],
        tag: [-(2 ** 31), 2 ** 31 - 1],
      };
      const [least, most] = bounds[name as 'tag'] ?? [1e-30, 1e30];
      this.#options.set(name, { rule, index: index(name), least, most });
    }
  }

  /** Small, so that engines inline it and box none of its numbers. */
  spawn(x: number, y: number, vx: number, vy: number, options?: SpawnOptions): number {
    const values = this.#values;
    const speed =
      typeof vx === 'number' && typeof vy === 'number' ? Math.abs(vx) + Math.abs(vy) : Number.NaN;
    if (
      !(typeof x === 'number' && typeof y === 'number' && Math.abs(x) + Math.abs(y) + speed < 1e30)
    ) {
      this.#checkEach({ x, y, vx, vy });
    }
    values[X] = x;
    values[Y] = y;
    values[VX] = vx;
    values[VY] = vy;
    this.#finish(options);
    return values[ID];
  }

  #checkEach(numbers: object): void {
    for (const [name, value] of Object.entries(numbers)) {
      finite.read(value, `spawn: ${name}`, this.#group.engine.scope);
    }
  }

  #finish(options?: SpawnOptions): void {
    const { engine, record } = this.#group;
    const values = this.#values;
    values[LIFETIME] = Infinity;
    values[RADIUS] = values[MASS] = -1;
    values[ANGLE] = values[SPIN] = values[TAG] = 0;
    values[COLOR] = 0xffffffff;
    for (let k = 0; k < this.#fields.length; k++) this.#fields[k] = 0;
    if (options !== undefined) this.#readOptions(options);
    engine.core.spawn(record.at);
  }

  #readOptions(options: SpawnOptions): void {
    if (typeof options !== 'object' || options === null) plainObject(options, 'spawn: options');
    // By name, because reading by a variable key boxes the number.
    offered[LIFETIME] = numberOf(options.lifetime);
    offered[RADIUS] = numberOf(options.radius);
    offered[MASS] = numberOf(options.mass);
    offered[ANGLE] = numberOf(options.angle);
    offered[SPIN] = numberOf(options.spin);
    offered[COLOR] = numberOf(options.color);
    offered[TAG] = numberOf(options.tag);
    for (const key in options) {
      const option = this.#options.get(key);
      const value = offered[option?.index ?? 0] + 0;
      if (
        option &&
        value >= option.least &&
        value <= option.most &&
        (option.index < COLOR || value % 1 === 0)
      ) {
        this.#values[option.index] = value;
      } else if (key === 'fields') this.#readFields(options.fields);
      else this.#readOption(key, options[key as keyof SpawnOptions]);
    }
    if (this.#values[MASS] > 0) this.#springBound.checkMass(this.#values[MASS], 'spawn: mass');
  }

  #readFields(given: SpawnOptions['fields']): void {
    if (given === undefined) return;
    const { engine, name } = this.#group;
    for (const key in plainObject(given, 'spawn: fields')) {
      const index = this.#fieldNames.indexOf(key);
      if (index < 0) checkField(key, 'spawn: fields', name, engine.scope);
      this.#fields[index] = finite.read(given[key] ?? 0, key, engine.scope);
    }
  }

  #readOption(key: string, value: unknown): void {
    if (value === undefined) return;
    const { engine, name } = this.#group;
    const option = this.#options.get(key);
    if (!option) {
      const fix = Object.hasOwn(attributeRules, key)
        ? `in groups.${name}.attributes`
        : oneOf([...this.#options.keys(), ...(this.#fields.length ? ['fields'] : [])], key);
      refuse('spawn: an option', key, fix);
    }
    this.#values[option.index] = option.rule.read(value, key, engine.scope);
  }
}
