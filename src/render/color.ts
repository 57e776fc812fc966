import { packColor, parseColor } from '../definitions/color.ts';

/** Red, green, blue and alpha from 0 to 1, not premultiplied. */
export type Rgba = number[];

let probe: OffscreenCanvasRenderingContext2D | undefined;

/** What only a browser can resolve, such as `oklch()`. It is for looks, which are not state. */
function askBrowser(text: string): number | undefined {
  if (!globalThis.OffscreenCanvas) return undefined;
  probe ??= scratchContext(1, 1, true);
  // A context ignores a colour that it cannot read, and so would keep this gradient.
  probe.fillStyle = probe.createLinearGradient(0, 0, 0, 0);
  probe.fillStyle = text;
  if (typeof probe.fillStyle !== 'string') return undefined;
  probe.clearRect(0, 0, 1, 1);
  probe.fillRect(0, 0, 1, 1);
  return packColor([...probe.getImageData(0, 0, 1, 1).data]);
}

/** Any CSS colour as 0xRRGGBBAA, or undefined if the text is none. */
export const resolveColor = (text: string): number | undefined =>
  parseColor(text) ?? askBrowser(text);

/** The channels of a colour that has been checked. */
export function channelsOf(text: string): Rgba {
  const color = resolveColor(text) as number;
  return [24, 16, 8, 0].map((shift) => ((color >>> shift) & 255) / 255);
}

export function scratchContext(
  width: number,
  height: number,
  willReadFrequently = false,
): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext('2d', { willReadFrequently }) as OffscreenCanvasRenderingContext2D;
}
