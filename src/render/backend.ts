import type { Frame } from './frame.ts';
import type { Pass } from './pass.ts';
import type { Context } from './screen.ts';

/** The Wasm rasteriser, or WebGL2. */
export interface Backend {
  /** Draws the passes on the background, and puts that on the canvas or, if `blend`, over it. */
  draw(passes: Pass[], frame: Frame, context: Context, blend: boolean): void;
}
