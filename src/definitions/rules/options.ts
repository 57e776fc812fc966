import { oneOf, refuse } from './refuse.ts';
import { plainObject } from './rules.ts';

export const isWhole = (value: unknown, min: number, max: number): value is number =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

export function checkWhole(name: string, value: unknown, min: number, max = Infinity): number {
  if (isWhole(value, min, max)) return value;
  refuse(name, value, `a whole number from ${min}${max < Infinity ? ` to ${max}` : ' up'}`);
}

export function checkOptions(options: unknown, known: readonly string[]): void {
  for (const key of Object.keys(plainObject(options, 'options'))) {
    if (!known.includes(key)) refuse('an option', key, oneOf(known, key));
  }
}
