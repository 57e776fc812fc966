// The rasteriser: a module of its own, because its memory grows with the canvas.
// For each group the host picks a layer, copies in the views a chunk at a time, and finishes.

export { brushAt, centerAt, columnAt, narrow, rampsAt } from './brush';
export { finish, unpremultiply } from './finish';
export { fade, layerBytes, resize, useLayer } from './layer';
export { drawChunk } from './particles';
export { useAtlas } from './shapes';

/** Where the host may put the picture, the layers and the atlases. */
export function freeAt(): usize {
  return (__heap_base + 63) & ~63;
}
