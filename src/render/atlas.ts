import { scratchContext } from './color.ts';
import type { Sprite } from './options.ts';

/** A sprite that has been checked. */
export type CutSprite = Required<Sprite> & { atlas: Atlas };

const LARGEST_FRAME = 256;

/** A sprite's frames, as squares of a power of two so that both back ends can halve them. */
export interface Atlas {
  size: number;
  frames: number;
  /** Premultiplied RGBA: the frames one under another, then again at each half size down to 2. */
  texels: Uint8Array;
}

/** Throws, as a context does, if the image cannot be read. */
export function cutAtlas({ image, columns, rows }: CutSprite): Atlas {
  const natural = image as HTMLImageElement;
  const width = (natural.naturalWidth ?? image.width) / columns;
  const height = (natural.naturalHeight ?? image.height) / rows;
  const longer = Math.max(width, height);
  const size = Math.min(LARGEST_FRAME, 2 ** Math.ceil(Math.log2(Math.max(2, longer))));
  const frames = columns * rows;
  const frameBytes = size * size * 4;
  const texels = new Uint8Array(Math.ceil((frameBytes * frames * 4) / 3));

  const context = scratchContext(size, size, true);
  context.imageSmoothingQuality = 'high';
  const [w, h] = [(size * width) / longer, (size * height) / longer];
  for (let frame = 0; frame < frames; frame++) {
    const [left, top] = [(frame % columns) * width, Math.floor(frame / columns) * height];
    context.clearRect(0, 0, size, size);
    context.drawImage(image, left, top, width, height, (size - w) / 2, (size - h) / 2, w, h);
    const { data } = context.getImageData(0, 0, size, size);
    const premultiplied = data.map((byte, i) => (i % 4 < 3 ? (byte * data[i | 3]) / 255 : byte));
    texels.set(premultiplied, frame * frameBytes);
  }

  let to = frameBytes * frames;
  for (let row = size * 4, from = 0; row > 8; row /= 2) {
    for (const end = to; from < end; from += 2 * row) {
      for (let byte = 0; byte < row / 2; byte++) {
        const at = from + byte * 2 - (byte % 4);
        texels[to++] =
          (texels[at] + texels[at + 4] + texels[at + row] + texels[at + row + 4] + 2) / 4;
      }
    }
  }
  return { size, frames, texels };
}
