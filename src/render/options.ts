import type { Vector } from '../rules/rules.ts';

/**
 * One value; or values spread evenly over a particle's life; or over a range of speeds; or one
 * picked for each particle. Colours are picked whole, and numbers from anywhere between.
 */
export type Ramp<T> =
  | T
  | readonly T[]
  | { readonly speed: readonly [slow: number, fast: number]; readonly values: readonly T[] }
  | { readonly random: readonly T[] };

/** An image, or an atlas of equal frames read row by row. */
export interface Sprite {
  /** Already loaded. It is copied, so later changes to it do not show. */
  image: HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;
  columns?: number;
  rows?: number;
  /** What picks the frame. Default `'life'`, which plays the atlas once. */
  frame?: 'life' | 'random' | 'tag';
}

/** How a group's links are drawn. */
export interface LinkLook {
  /** Default: the group's colour, if it is given one. */
  color?: string;
  /** In CSS pixels. */
  width?: number;
  /** Default true: cloth is a shaded sheet, and a blob is solid. False draws only lines. */
  fill?: boolean;
}

/** How one group is drawn. A look is not state, and never changes a hash. */
export interface Look {
  /**
   * A CSS colour, which a particle's own `color` multiplies. `density` instead colours summed light
   * from faint to intense, and costs no more than one colour.
   */
  color?: Ramp<string> | { readonly density: readonly string[] };
  /** From 0 to 1. */
  opacity?: Ramp<number>;
  /** Multiplies the drawn size. */
  size?: Ramp<number>;
  /** In world units. Default: the particle's own radius, or the group's. */
  radius?: number;
  /** The least diameter in CSS pixels, before `size`. It is the size of a point. */
  pointSize?: number;
  /** `'add'` is light, which glows where it piles up. Default: `'add'` for a radius of 0. */
  blend?: 'add' | 'normal';
  /** `'confetti'` is a slip that flutters as it turns; `'surface'` merges into a liquid. */
  shape?: 'disc' | 'square' | 'confetti' | 'surface' | 'none' | Sprite;
  /** From 0, a crisp disc, to 1, a puff that fades from its centre. */
  softness?: number;
  /** What turns a square or a sprite. Default `'angle'`, the particle's attribute. */
  rotation?: 'angle' | 'velocity';
  /** A disc's straight, fading tail, as seconds of its present velocity. */
  streak?: number;
  /** The simulated seconds for which a disc's path stays visible. It replaces `streak`. */
  trail?: number;
  links?: LinkLook | false;
  /** Higher is drawn later. Equal groups go in name order. Default 0, and 1 for a surface. */
  order?: number;
}

/** The part of the world that fills the canvas. */
export interface View {
  center?: Vector;
  /** World units that fit from top to bottom. */
  height?: number;
  /** World units that fit from side to side. With `height` too, both fit. */
  width?: number;
  yDown?: boolean;
}

/** How colliders are drawn. */
export interface ColliderLook {
  /** Of lines and outlines. */
  color?: string;
  /** Of what is solid. A sensor, or a collider that some group passes through, is not filled. */
  fill?: string;
  /** Of a line, in CSS pixels. A fill covers the inner half of its outline. */
  width?: number;
}

/** What can be changed while running. */
export interface RenderSettings<Name extends string = string> {
  /** `'pixels'` is the canvas's own frame: CSS pixels from the top left, with y down. */
  view?: View | 'pixels';
  /** A CSS colour, which may be `'transparent'`. */
  background?: string;
  groups?: { [Group in Name]?: Look };
  colliders?: ColliderLook | false;
  /** Device pixels for each CSS pixel. Default: the screen's, followed live. */
  pixelRatio?: number;
}

export interface RendererOptions<Name extends string = string> extends RenderSettings<Name> {
  /** Default `'auto'`: WebGL2 on real graphics hardware, and the Wasm rasteriser otherwise. */
  backend?: 'auto' | 'wasm' | 'webgl2';
}
