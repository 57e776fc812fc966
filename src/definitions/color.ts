import colorString from 'color-string';
import { refuse } from './rules/refuse.ts';
import type { Rule } from './rules/rules.ts';

/** A CSS name, hex, `rgb()` or `hsl()`, with or without alpha, or the number 0xRRGGBBAA. */
export type Color = number | string;

/** No colour is this long, and the parser's patterns are slow on text that is. */
const MAX_LENGTH = 128;

/** Red, green and blue from 0 to 255, of a hue in degrees and two percentages. */
function hslToRgb([hue, saturation, lightness]: number[]): number[] {
  const middle = lightness / 100;
  const swing = (saturation / 100) * Math.min(middle, 1 - middle);
  return [0, 120, 240].map((primary) => {
    // A channel is full within 60° of its own hue, and least beyond 120°.
    const apart = Math.abs(((hue - primary + 540) % 360) - 180);
    return 255 * (middle + swing * Math.max(-1, Math.min(1, (90 - apart) / 30)));
  });
}

/**
 * Rewrites the numbers of `rgb()` or `hsl()` in the forms that the parser reads rightly. It would
 * make 50 % of red 127, and refuse an exponent, a large hue, or a percentage as the alpha of `hsl()`.
 */
function normalizeNumbers(text: string): string {
  const isHsl = /^hsl/i.test(text);
  let next = 0;
  return text.replace(/([\d.]+(?:e[+-]?\d+)?)(%?)/gi, (_, digits: string, percent: string) => {
    const channel = next++;
    const value = Number(digits);
    if (isHsl && channel < 3) return (channel === 0 ? value % 360 : value).toFixed(9) + percent;
    if (!percent) return value.toFixed(9);
    return `${((value * (channel < 3 ? 255 : 1)) / 100).toFixed(9)} `;
  });
}

/** A colour as 0xRRGGBBAA, with the same bits on every engine, or undefined if the text is none. */
export function parseColor(text: string): number | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const color = colorString.get(text.endsWith(')') ? normalizeNumbers(text) : text);
  if (!color || color.model === 'hwb' || color.value.some(Number.isNaN)) return undefined;
  const rgb = color.model === 'hsl' ? hslToRgb(color.value) : color.value.slice(0, 3);
  return packColor([...rgb, 255 * color.value[3]]);
}

/** Red, green, blue and alpha from 0 to 255, as 0xRRGGBBAA. */
export const packColor = (channels: number[]): number =>
  channels.reduce((bits, channel) => bits * 256 + Math.round(channel), 0);

const FORMS =
  "'#rrggbb', '#rrggbbaa' or a number 0xRRGGBBAA, or else a CSS name such as 'red', rgb() or hsl()";

/** Reads a colour as 0xRRGGBBAA. */
export const colorRule: Rule<number> = {
  read(value, path) {
    if (typeof value === 'number' && value === value >>> 0) return value >>> 0;
    const color = typeof value === 'string' ? parseColor(value) : undefined;
    return color ?? refuse(path, value, FORMS);
  },
};
