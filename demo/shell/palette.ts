import { clamp } from './clamp.ts';

/** A palette lists colours of the form 0xRRGGBB. */
export const DUSK = [0x3d2bd6, 0x8b2fe0, 0xf0368d, 0xff7038, 0xffc247, 0xfff1c2];
export const LAGOON = [0x5b3df5, 0x2d7bff, 0x19c3e6, 0x52e8a8, 0xf3f07a, 0xff9d47, 0xf0368d];

/** The colour `share` of the way along a palette, as an opaque 0xRRGGBBAA. */
export function along(palette: readonly number[], share: number): number {
  const place = clamp(share, 0, 0.9999) * (palette.length - 1);
  const [from, to] = palette.slice(Math.floor(place));
  let color = 0;
  for (const shift of [16, 8, 0]) {
    const [a, b] = [(from >> shift) & 255, (to >> shift) & 255];
    color = 256 * color + Math.round(a + (b - a) * (place % 1));
  }
  return 256 * color + 255;
}

/** A colour of the form 0xRRGGBBAA, for CSS. */
export const css = (color: number): string => `#${color.toString(16).padStart(8, '0')}`;

/** A palette's colours, for CSS. */
export const cssPalette = (palette: readonly number[]): string[] =>
  palette.map((color) => css(256 * color + 255));
