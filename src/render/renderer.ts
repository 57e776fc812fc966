import { refuse } from '../definitions/rules/refuse.ts';
import type { Camera, Point } from './camera.ts';
import { BACKGROUND } from './defaults.ts';
import type { RendererOptions, RenderSettings } from './options.ts';
import type { Canvas, Context } from './screen.ts';
import { checkSource, readSettings } from './settings.ts';
import { checkAlpha, type RenderSource } from './source.ts';
import { createStage, type Stage } from './stage.ts';
import { createWasmBackend } from './wasm-backend.ts';
import { openDevice } from './webgl-context.ts';

/** Draws a world. Pixels here are CSS pixels from the canvas's top left corner. */
export interface Renderer<Name extends string = string> {
  /** What draws now. While a WebGL2 context is lost, the rasteriser stands in. */
  readonly backend: 'wasm' | 'webgl2';
  /** Draws the state `alpha` of the way from the previous tick to this one. Default 1. */
  readonly draw: (alpha?: number) => void;
  /** Changes the settings that are named, and leaves the rest. */
  set(settings: RenderSettings<Name>): void;
  /** Centres the view on a world point, and fits `height` world units if that is given. */
  lookAt(x: number, y: number, height?: number): void;
  /** Moves the picture by so many pixels. */
  pan(dx: number, dy: number): void;
  /** Magnifies the picture about a pixel, by default the middle one. */
  zoom(factor: number, x?: number, y?: number): void;
  /** The world point under a pixel. It is written to `out`, or else to a new array. */
  toWorld<Out extends Point = [number, number]>(x: number, y: number, out?: Out): Out;
  /** The pixel at which a world point is drawn. It is written to `out`, or else to a new array. */
  toScreen<Out extends Point = [number, number]>(x: number, y: number, out?: Out): Out;
  /** Safe to repeat. Any other call then throws. */
  dispose(): void;
}

/**
 * Makes a renderer that owns a canvas's backing store or, given a 2D context, one that draws over
 * what is already there and leaves the canvas's size to the caller.
 */
export async function createRenderer<Name extends string>(
  target: Canvas | Context,
  source: RenderSource<Name>,
  options: RendererOptions<NoInfer<Name>> = {},
): Promise<Renderer<Name>> {
  checkSource(source);
  const settings = readSettings(options, source, true);
  const { backend } = settings;
  const borrowed = !!target && 'putImageData' in Object(target);
  const context = (borrowed ? target : (target as OffscreenCanvas)?.getContext?.('2d')) as Context;
  if (!context) refuse('the canvas', target, 'a 2D context, or a canvas that has no other kind');
  const wasm = await createWasmBackend();
  const device = backend === 'wasm' ? undefined : openDevice(backend === 'webgl2');
  const stage = createStage(context, borrowed, source, wasm, device);
  if (!borrowed) stage.set({ background: BACKGROUND });
  stage.set(settings);
  stage.measure();
  return rendererOf(stage);
}

/** Disposal lets go of the stage, so that a renderer which is still referred to holds no memory. */
function rendererOf(stage: Stage | undefined): Renderer {
  const live = (): Stage => {
    if (!stage) throw new Error('This renderer has been disposed');
    return stage;
  };
  const camera = (x: number, y: number): Camera => {
    if (!Number.isFinite(x)) refuse('x', x, 'a finite number');
    if (!Number.isFinite(y)) refuse('y', y, 'a finite number');
    return live().measure();
  };
  const positive = (name: string, value: number): void => {
    if (!(Number.isFinite(value) && value > 0)) refuse(name, value, 'a finite number above 0');
  };

  return {
    get backend() {
      return live().usesWebgl() ? 'webgl2' : 'wasm';
    },
    draw(alpha = 1) {
      checkAlpha(alpha);
      live().frame.alpha = alpha;
      live().draw();
    },
    set: (changes) => live().set(readSettings(changes, live().source, false)),
    lookAt(x, y, height) {
      if (height !== undefined) positive('height', height);
      camera(x, y).centerOn(x, y);
      if (height) live().camera.fit(0, height);
    },
    pan: (dx, dy) => camera(dx, dy).pan(dx, dy),
    zoom(factor, x = live().measure().screenWidth / 2, y = live().camera.screenHeight / 2) {
      positive('factor', factor);
      camera(x, y).zoom(factor, x, y);
    },
    toWorld: (x, y, out = [0, 0] as never) => camera(x, y).toWorld(x, y, out),
    toScreen: (x, y, out = [0, 0] as never) => camera(x, y).toScreen(x, y, out),
    dispose() {
      stage?.dispose();
      stage = undefined;
    },
  };
}
