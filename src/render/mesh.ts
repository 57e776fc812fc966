import { Part } from '../generated/raster-layout.ts';
import type { Reals } from '../store/reals.ts';
import { Pass } from './pass.ts';
import { createViews } from './source.ts';

/** Where a frame's origin is drawn, and the cosine and sine of its turn. */
export class Pose {
  x = 0;
  y = 0;
  cos = 1;
  sin = 0;
}

/**
 * Writes strokes to the views from slot `first` on, each as one end and the streak back to the other.
 * `strokes` has x and y of both ends for each, in the frame of the pose, then the radius that it is swept with.
 */
export function placeStrokes(
  views: Record<'x' | 'y' | 'vx' | 'vy' | 'radius', Reals>,
  first: number,
  strokes: ArrayLike<number>,
  { x, y, cos, sin }: Pose,
): void {
  for (let at = 0, i = first; at < strokes.length; at += 5, i++) {
    const dx = strokes[at] - strokes[at + 2];
    const dy = strokes[at + 1] - strokes[at + 3];
    views.x[i] = x + strokes[at] * cos - strokes[at + 1] * sin;
    views.y[i] = y + strokes[at] * sin + strokes[at + 1] * cos;
    views.vx[i] = dx * cos - dy * sin;
    views.vy[i] = dx * sin + dy * cos;
    views.radius[i] = strokes[at + 4];
  }
}

const viewsOf = (length: number) => ({
  ...createViews(new Float64Array(), length, 'radius', 'angle', 'spin'),
  color: new Uint32Array(length),
  tag: new Int32Array(length),
});

/** Triangles and strokes, each of its own colour and over the last, gathered anew for every frame into one pass. */
export class Mesh {
  /** Of what is added next, as 0xRRGGBBAA. Numbers come in fields and arrays, since a call may box them. */
  color = 0;
  /** Taken off the radius of a solid stroke, in world units. */
  inset = 0;
  #views = viewsOf(0);
  readonly pass = new Pass(this.#views, 'shapes');

  /** Of an outline, in CSS pixels. */
  setWidth(pointSize: number): void {
    this.pass.setLook({ color: '#fff', pointSize, streak: 1 });
  }

  clear(): void {
    this.pass.count = 0;
  }

  /** Takes x and y of three corners for each, then the bits of the sides that it shares. */
  addTriangles(corners: Float64Array, { x, y, cos, sin }: Pose): void {
    let i = this.#append(corners.length / 7);
    const views = this.#views;
    for (let at = 0; at < corners.length; at += 7, i++) {
      const ax = corners[at + 2] - corners[at];
      const ay = corners[at + 3] - corners[at + 1];
      const bx = corners[at + 4] - corners[at];
      const by = corners[at + 5] - corners[at + 1];
      views.x[i] = x + corners[at] * cos - corners[at + 1] * sin;
      views.y[i] = y + corners[at] * sin + corners[at + 1] * cos;
      views.vx[i] = ax * cos - ay * sin;
      views.vy[i] = ax * sin + ay * cos;
      views.angle[i] = bx * cos - by * sin;
      views.spin[i] = bx * sin + by * cos;
      views.radius[i] = 1;
      views.tag[i] = Part.Face + corners[at + 6];
      views.color[i] = this.color;
    }
  }

  /** Takes what `placeStrokes` does. */
  addStrokes(strokes: Float64Array, pose: Pose, part: number = Part.Outline): void {
    const first = this.#append(strokes.length / 5);
    const views = this.#views;
    placeStrokes(views, first, strokes, pose);
    for (let i = first; i < this.pass.count; i++) {
      if (part === Part.Solid) views.radius[i] -= this.inset;
      views.tag[i] = part;
      views.color[i] = this.color;
    }
  }

  /** Makes room for more, and returns the slot of the first. */
  #append(more: number): number {
    const first = this.pass.count;
    this.pass.count += more;
    if (first + more > this.#views.x.length) this.#grow(2 * (first + more));
    return first;
  }

  #grow(length: number): void {
    const views = viewsOf(length);
    for (const [name, view] of Object.entries(this.#views)) views[name as 'x'].set(view);
    this.pass.group = this.#views = views;
  }
}
