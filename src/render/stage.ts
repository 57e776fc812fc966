import { refuse } from '../scene/refuse.ts';
import { Camera } from './camera.ts';
import { ColliderPainter } from './colliders.ts';
import { parseColor, type Rgba } from './color.ts';
import { GroupPainter } from './group-painter.ts';
import type { RenderSettings } from './options.ts';
import { type Backend, Frame, type Pass } from './pass.ts';
import { type Context, LARGEST_AREA, LONGEST_SIDE, Screen } from './screen.ts';
import type { GroupSource, RenderSource } from './source.ts';
import type { WebglBackend } from './webgl-backend.ts';

/** Everything that a renderer holds, and the order in which a frame is drawn. */
export class Stage {
  readonly camera = new Camera();
  readonly frame = new Frame();
  webgl: WebglBackend | undefined;
  readonly #screen: Screen;
  readonly #names: string[];
  readonly #painters: GroupPainter[];
  readonly #colliders: ColliderPainter;
  #passes: Pass[] = [];
  #pixelRatio: number | undefined;
  #lastBackend: Backend | undefined;
  /** In ticks, with the fraction. */
  #lastTime = 0;
  readonly #context: Context;
  readonly #borrowed: boolean;
  readonly #wasm: Backend;

  constructor(
    context: Context,
    borrowed: boolean,
    readonly source: RenderSource,
    wasm: Backend,
  ) {
    this.#context = context;
    this.#borrowed = borrowed;
    this.#wasm = wasm;
    this.#screen = new Screen(context.canvas, !borrowed);
    this.#colliders = new ColliderPainter(source, this.frame);
    this.#names = Object.keys(source.groups).sort();
    const drawn: GroupSource[] = [];
    this.#painters = this.#names.map(
      (it) => new GroupPainter(source.groups[it], this.frame, drawn),
    );
  }

  /** Takes settings that have been checked. */
  set({ view, background, groups = {}, colliders, pixelRatio }: RenderSettings): void {
    if (view) this.camera.show(view);
    if (background) {
      const [r, g, b, a] = parseColor(background) as Rgba;
      this.frame.background.set([r * a, g * a, b * a, a]);
    }
    if (colliders !== undefined) this.#colliders.set(colliders);
    this.#pixelRatio = pixelRatio ?? this.#pixelRatio;
    for (const [name, look] of Object.entries(groups)) {
      this.#painters[this.#names.indexOf(name)].set(look ?? {});
    }
    this.#passes = [...this.#painters].sort((a, b) => a.order - b.order).flatMap((it) => it.passes);
    this.#passes.push(this.#colliders.outlines);
  }

  /** Follows the canvas's size and the pixel ratio. */
  measure(): Camera {
    const screen = this.#screen;
    const camera = this.camera;
    screen.update(this.#pixelRatio);
    camera.screenWidth = screen.width;
    camera.screenHeight = screen.height;
    return camera;
  }

  draw(): void {
    const context = this.#context;
    const frame = this.frame;
    const source = this.source;
    const painters = this.#painters;
    if (source.disposed) throw new Error('The world that this renderer draws has been disposed');
    this.measure();
    if (!context.canvas.width || !context.canvas.height) return;
    const backend = this.webgl?.usable ? this.webgl : this.#wasm;
    this.#advanceFrame(backend);
    for (let i = 0; i < painters.length; i++) painters[i].place?.();
    for (let i = 0; i < painters.length; i++) painters[i].prepare();
    this.#colliders.prepare();
    for (let i = 0; i < this.#passes.length; i++) this.#passes[i].aim(frame);

    context.save();
    context.resetTransform();
    backend.draw(this.#passes, frame, context, this.#borrowed);
    this.#colliders.fill(context);
    context.restore();
  }

  #advanceFrame(backend: Backend): void {
    const camera = this.camera;
    const frame = this.frame;
    const source = this.source;
    const { width, height } = this.#context.canvas;
    if (width * height > LARGEST_AREA * 2 || Math.max(width, height) > LONGEST_SIDE * 2) {
      refuse("the canvas's size", [width, height], 'at most 16384 a side, and 2²⁵ pixels in all');
    }
    const ratio = height / camera.screenHeight;
    const scale = camera.scale * ratio;
    // A trail is a picture of the past, which a new size, scale or back end spoils.
    const same =
      backend === this.#lastBackend &&
      width === frame.width &&
      height === frame.height &&
      scale * camera.down === frame.scaleY;
    // The view's centre is rounded to pixels, so the moves of a slow pan still add up.
    const moveX = Math.round(frame.centerX * scale) - Math.round(camera.x * scale);
    const moveY = Math.round(frame.centerY * scale) - Math.round(camera.y * scale);
    frame.scrollX = moveX + camera.anchor * width - frame.originX;
    frame.scrollY = moveY * camera.down + camera.anchor * height - frame.originY;
    frame.width = width;
    frame.height = height;
    frame.ratio = ratio;
    frame.centerX = camera.x;
    frame.centerY = camera.y;
    frame.scaleX = scale;
    frame.scaleY = scale * camera.down;
    frame.originX = camera.anchor * width;
    frame.originY = camera.anchor * height;
    frame.dt = source.dt || 1 / 60;
    frame.tick = source.tick || 0;
    const time = frame.tick + frame.alpha;
    frame.elapsed = same ? (time - this.#lastTime) * frame.dt : -1;
    this.#lastTime = time;
    this.#lastBackend = backend;
  }

  dispose(): void {
    this.webgl?.dispose();
    this.#screen.dispose();
  }
}
