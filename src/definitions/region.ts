import { refuse } from './rules/refuse.ts';
import { finite, optional, points, positive, type Vector, variant, vector } from './rules/rules.ts';

/** An area to fill. A polygon may be concave, and wound either way. */
export type Region =
  | {
      readonly shape: 'box';
      readonly center?: Vector;
      /** The whole width and height. */
      readonly size: Vector;
      /** In radians. The rows of particles turn with the box. */
      readonly angle?: number;
    }
  | { readonly shape: 'circle'; readonly center?: Vector; readonly radius: number }
  | { readonly shape: 'polygon'; readonly points: readonly Vector[] };

export type Packing = 'square' | 'hex';

const center = optional(vector, [0, 0]);

export const regionRule = variant<Region>('shape', {
  box: {
    rules: { center, size: vector, angle: optional(finite, 0) },
    check({ size }: { size: Vector }, path: string) {
      if (!(size[0] > 0 && size[1] > 0)) refuse(`${path}.size`, size, 'above 0 both ways');
    },
  },
  circle: { rules: { center, radius: positive } },
  polygon: { rules: { points: points(3) } },
});
