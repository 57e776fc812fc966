import { Bloom } from '../generated/raster-layout.ts';

/** What all passes of one frame share. Lengths are in device pixels. */
export class Frame {
  width = 0;
  height = 0;
  /** Device pixels for each CSS pixel. */
  ratio = 1;
  /** A world point `p` is drawn at `(p − center) · scale + origin`. */
  centerX = 0;
  centerY = 0;
  scaleX = 0;
  scaleY = 0;
  originX = 0;
  originY = 0;
  alpha = 0;
  dt = 0;
  tick = 0;
  /** In ticks, with the fraction. */
  time = 0;
  /** Simulated seconds since the last frame; negative if trails must start again. */
  elapsed = 0;
  /** Whole pixels by which the picture has moved since the last frame. */
  scrollX = 0;
  scrollY = 0;
  /** Premultiplied RGBA from 0 to 1. */
  readonly background = new Float32Array(4);
  /** The passes before this one bloom. It is −1 when there is no bloom. */
  bloomBefore = -1;
  readonly bloom = new Float32Array(Bloom.Length);
  /** The bloom's grid of cells. */
  bloomColumns = 0;
  bloomRows = 0;
}
