import { refuse } from './rules/refuse.ts';
import type { Rule } from './rules/rules.ts';

/** `'#rgb'` or `'#rrggbb'`, with or without alpha as in CSS, or the number 0xRRGGBBAA. */
export type Color = number | string;

const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

function fromHex(text: string): number {
  const digits = text.slice(1);
  return Number(`0x${(digits[4] ? digits : digits.replace(/./g, '$&$&')).padEnd(8, 'f')}`);
}

/** Reads a colour as 0xRRGGBBAA. */
export const colorRule: Rule<number> = {
  read(value, path) {
    if (typeof value === 'string' && HEX.test(value)) return fromHex(value);
    return typeof value === 'number' && value === value >>> 0
      ? value >>> 0
      : refuse(path, value, "'#rrggbb', '#rrggbbaa' or a number 0xRRGGBBAA");
  },
};
