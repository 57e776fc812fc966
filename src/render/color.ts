/** Red, green, blue and alpha from 0 to 1, not premultiplied. */
export type Rgba = number[];

let probe: OffscreenCanvasRenderingContext2D | undefined;

/** Any CSS colour, or undefined if it is not one. */
export function parseColor(text: string): Rgba | undefined {
  if (text === 'transparent') return [0, 0, 0, 0];
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) {
    const digits = text.length < 6 ? text.replace(/\w/g, '$&$&') : text;
    return [1, 3, 5, 7].map((at) => Number.parseInt(`${digits}ff`.slice(at, at + 2), 16) / 255);
  }
  probe ??= scratchContext(1, 1, true);
  // A context ignores a colour that it cannot read, and so would keep this gradient.
  probe.fillStyle = probe.createLinearGradient(0, 0, 0, 0);
  probe.fillStyle = text;
  if (typeof probe.fillStyle !== 'string') return undefined;
  probe.clearRect(0, 0, 1, 1);
  probe.fillRect(0, 0, 1, 1);
  return Array.from(probe.getImageData(0, 0, 1, 1).data, (byte) => byte / 255);
}

export function scratchContext(
  width: number,
  height: number,
  willReadFrequently = false,
): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext('2d', { willReadFrequently }) as OffscreenCanvasRenderingContext2D;
}
