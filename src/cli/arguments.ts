import { parseArgs } from 'node:util';
import { oneOf } from '../definitions/rules/refuse.ts';
import { Exit, Failure } from './terminal.ts';

interface Arguments<Name extends string> {
  readonly files: string[];
  readonly json: boolean;
  readonly text: Partial<Record<Name, string>>;
  whole(name: Name, min?: number, max?: number): number | undefined;
  wholeOrAny(name: Name, min?: number, max?: number): number | 'any' | undefined;
}

/** A command's files, its `--json` flag, and the options with values that it names. */
export function readArguments<Name extends string>(
  args: string[],
  names: readonly Name[],
): Arguments<Name> {
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' as const }]));
  const known = [...names, 'json'].map((name) => `--${name}`);
  const { values, positionals, tokens } = parseArgs({
    args,
    options: { ...options, json: { type: 'boolean' } },
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { rawName, name, value } = token;
    if (!known.includes(rawName)) {
      throw new Failure(Exit.usage, `there is no option ${rawName}; use ${oneOf(known, rawName)}`);
    }
    const hasValue = value !== undefined && !value.startsWith('--');
    if (hasValue === (name === 'json')) {
      throw new Failure(Exit.usage, `${rawName} ${hasValue ? 'takes no' : 'needs a'} value`);
    }
  }
  const text = values as Partial<Record<Name, string>>;

  function whole(name: Name, min = 0, max = Number.MAX_SAFE_INTEGER, or = ''): number | undefined {
    const given = text[name];
    if (given === undefined) return undefined;
    const value = given.trim() ? Number(given) : Number.NaN;
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const rule = `a whole number from ${min} to ${max}${or}`;
    throw new Failure(Exit.usage, `--${name} is "${given}"; it must be ${rule}`);
  }
  const wholeOrAny: Arguments<Name>['wholeOrAny'] = (name, min, max) =>
    text[name] === 'any' ? 'any' : whole(name, min, max, ', or any');
  return { files: positionals, json: values.json === true, text, whole, wholeOrAny };
}
