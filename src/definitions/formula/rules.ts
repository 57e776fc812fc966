// How formulas, their parameters and the values of fields are checked, and kept in shape data.
import { MAX_FIELDS } from '../../generated/layout.ts';
import { oneOf, refuse } from '../rules/refuse.ts';
import {
  endsOf,
  finite,
  inOrder,
  list,
  named,
  plainObject,
  type Range,
  type Rule,
  range,
  type Scope,
  type Stored,
} from '../rules/rules.ts';
import { loadRun, storeRun } from '../rules/runs.ts';
import { compile, RESERVED, type Setting } from './compile.ts';
import { isKeyword } from './parse.ts';
import { NAME } from './tokens.ts';

/** Numbers that a formula reads by name, and that `setParam` changes. */
export type Params = { readonly [name: string]: number };

export const MAX_CODE_LENGTH = 20_000;
export const MAX_PARAMS = 256;

const WHOLE_NAME = RegExp(`^${NAME.source}$`, 'u');

function checkName(name: unknown, path: string): string {
  if (typeof name !== 'string' || name.length > 60 || !WHOLE_NAME.test(name)) {
    refuse(path, name, 'a name as JavaScript writes one, of up to 60 characters');
  }
  if (RESERVED.includes(name) || isKeyword(name)) {
    refuse(path, name, 'another name, since formulas have a meaning for this one');
  }
  return name;
}

/** A group's fields, in order of name. */
export const fieldNames: Rule<string[] | undefined> = {
  read(value, path, scope) {
    if (value === undefined) return value;
    const names = list({ read: checkName }, 0, MAX_FIELDS).read(value, path, scope);
    const count = scope.fields?.length ?? 0;
    if (count > MAX_FIELDS)
      refuse('the number of fields in all groups', count, `at most ${MAX_FIELDS}`);
    return [...new Set(names)].sort();
  },
};

/** Three UTF-16 code units fill a number, which is exact to 53 bits. Each is kept as one more than itself. */
const UNIT = 65537;

function storeText(to: Stored, key: string, text: string): void {
  const unit = (at: number): number => text.charCodeAt(at) + 1 || 0;
  const pack = (_: unknown, i: number): number =>
    unit(3 * i) + UNIT * (unit(3 * i + 1) + UNIT * unit(3 * i + 2));
  storeRun(to, key, Array.from({ length: Math.ceil(text.length / 3) }, pack));
}

/** The code unit at an index of the text that starts at `data[start]`, or −1 just past its end. */
export function unitAt(data: ArrayLike<number>, start: number, index: number): number {
  const place = index % 3;
  const packed = data[start + (index - place) / 3];
  return (Math.floor(packed / (place === 0 ? 1 : place === 1 ? UNIT : UNIT * UNIT)) % UNIT) - 1;
}

export function loadText(from: Stored, key: string): string {
  const packed = loadRun(from, key);
  let text = '';
  for (let i = 0; i < 3 * packed.length; i++) {
    const unit = unitAt(packed, 0, i);
    if (unit >= 0) text += String.fromCharCode(unit);
  }
  return text;
}

/** A formula's text. */
export const code: Required<Rule<string>> = {
  read(value, path) {
    if (typeof value !== 'string') refuse(path, value, 'a formula, as text');
    if (value.length <= MAX_CODE_LENGTH) return value;
    return refuse(`the length of ${path}`, value.length, `at most ${MAX_CODE_LENGTH}`);
  },
  store: storeText,
  load: loadText,
};

/** It must be the first of a record's runs, which is where a program looks. A space ends each name. */
export const params: Required<Rule<Params | undefined>> = {
  read(value, path, scope) {
    if (value === undefined) return value;
    const values = named(finite, MAX_PARAMS).read(value, path, scope);
    for (const name of Object.keys(values)) checkName(name, `a name in ${path}`);
    return values;
  },
  store(to, _, values = {}) {
    const entries = inOrder(values);
    storeRun(
      to,
      'params',
      entries.map(([, value]) => value),
    );
    storeText(to, 'paramNames', entries.map(([name]) => `${name} `).join(''));
  },
  load(from) {
    const names = loadText(from, 'paramNames').split(' ');
    const entries = loadRun(from, 'params').map((value, i) => [names[i], value]);
    return entries.length ? Object.fromEntries(entries) : undefined;
  },
};

/** What has formulas: a force, or a group. */
export interface Owner extends Omit<Setting, 'params'> {
  readonly params?: Params | undefined;
  /** The text of each formula, by its key. */
  readonly formulas: Record<string, string | undefined>;
}

/** Compiles an owner's formulas, or throws. With `to`, it stores each as the run `…Program`. */
export function compileFormulas(owner: Owner, path: string, scope: Scope, to?: Stored): void {
  const names = Object.keys(owner.params ?? {}).sort();
  for (const group of owner.groups) {
    const field = names.find((name) => scope.columns?.get(group)?.fields.includes(name));
    if (field)
      refuse(`a name in ${path}.params`, field, `another, since groups.${group} has that field`);
  }
  for (const [key, text] of Object.entries(owner.formulas)) {
    const program = text ? compile(text, `${path}.${key}`, { ...owner, params: names }, scope) : [];
    if (to) storeRun(to, `${key}Program`, program);
  }
}

/** A number, or a range to draw one from, for some of a group's fields. The others start at 0. */
export type FieldValues = { readonly [field: string]: Range };

/** Kept as three numbers each: the field's number in the world, and the ends of its range. */
export const fieldValues: Rule<FieldValues | undefined> = {
  read(value, path, scope) {
    if (value === undefined) return value;
    return named(range(finite), MAX_FIELDS).read(
      plainObject(value, path),
      path,
      scope,
    ) as FieldValues;
  },
  store(to, key, values = {}, { fields = [] }) {
    const numbers = inOrder(values).flatMap(([name, value]) => [
      fields.indexOf(name),
      ...endsOf(value),
    ]);
    // A snapshot leaves out a field that is 0, so an emitter with none keeps the hash that it had.
    if (numbers.length) storeRun(to, key, numbers);
    else to.fields[`${key}Start`] = to.fields[`${key}Length`] = 0;
  },
  load(from, key, { fields = [] }) {
    const numbers = loadRun(from, key);
    const entries = Array.from({ length: numbers.length / 3 }, (_, i) => {
      const [field, least, most] = numbers.slice(3 * i, 3 * i + 3);
      return [fields[field], least === most ? least : [least, most]];
    });
    return entries.length ? Object.fromEntries(entries) : undefined;
  },
};

/** Refuses a name that is not one of a group's fields. */
export function checkField(name: string, path: string, group: string, scope: Scope): void {
  const fields = scope.columns?.get(group)?.fields ?? [];
  if (fields.includes(name)) return;
  refuse(`a name in ${path}`, name, `in groups.${group}.fields: ${oneOf(fields, name)}`);
}
