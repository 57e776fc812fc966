import { Bloom } from '../generated/raster-layout.ts';
import type { Frame } from './frame.ts';
import type { BloomLook } from './options.ts';

export const BLOOM: Required<BloomLook> = { radius: 24, strength: 1, threshold: 0.5 };

/** Cells are as large as leaves the Gaussian's deviation this many of them, which stretches smoothly. */
const SIGMA_IN_CELLS = 1.5;

/** Describes a frame's bloom to the back ends. The radius is two standard deviations. */
export function planBloom(frame: Frame, look: Required<BloomLook>): void {
  const { bloom } = frame;
  const sigma = (look.radius * frame.ratio) / 2;
  const cell = Math.max(1, Math.round(sigma / SIGMA_IN_CELLS));
  bloom[Bloom.Cell] = cell;
  bloom[Bloom.Sigma] = sigma / cell;
  bloom[Bloom.Reach] = Math.ceil((3 * sigma) / cell);
  bloom[Bloom.Strength] = look.strength;
  bloom[Bloom.Threshold] = look.threshold;
  frame.bloomColumns = Math.ceil(frame.width / cell);
  frame.bloomRows = Math.ceil(frame.height / cell);
}
