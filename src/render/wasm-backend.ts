import raster from '../generated/raster.ts';
import { Brush, CHUNK, Column, type Exports, STEPS, TILE } from '../generated/raster-layout.ts';
import { compile, unpack } from '../wasm/compile.ts';
import type { Atlas } from './atlas.ts';
import { scratchContext } from './color.ts';
import type { Backend, Frame, Pass } from './pass.ts';
import type { Context } from './screen.ts';
import { isEmpty } from './source.ts';

type View = Float32Array;
const PAGE = 65536;

let compiled: Promise<WebAssembly.Module> | undefined;

export async function createWasmBackend(): Promise<Backend> {
  compiled ??= unpack(raster).then(compile);
  const instance = await WebAssembly.instantiate(await compiled);
  return new WasmBackend(instance.exports as unknown as Exports);
}

/** Memory that a pass keeps from frame to frame: its atlas, or the bytes of its trail. */
interface Kept {
  pass: Pass;
  at: number;
  holds: Atlas | number;
}

class WasmBackend implements Backend {
  /** Each view cut into chunks. They are cut once, as cutting allocates. */
  readonly #pieces = new WeakMap<View, View[]>();
  /** Where the chunks go, for each column in each of two widths. */
  #staging: View[] = [];
  #kept: Kept[] = [];
  #center = new Float64Array();
  #bytes = new Uint8Array();
  #pixels = new Int32Array();
  #brush = new Float32Array();
  #ramps = new Float32Array();
  #image: ImageData | undefined;
  #scratch: OffscreenCanvasRenderingContext2D | undefined;
  readonly #wasm: Exports;

  constructor(wasm: Exports) {
    this.#wasm = wasm;
  }

  draw(passes: Pass[], frame: Frame, context: Context, blend: boolean): void {
    const wasm = this.#wasm;
    const width = Math.ceil(frame.width / TILE) * TILE;
    const height = Math.ceil(frame.height / TILE) * TILE;
    wasm.resize(width, height);
    // Memory holds the picture, a layer of each format that passes share, then what they keep.
    const picture = wasm.freeAt();
    const monoLayer = picture + width * height * 4;
    const colorLayer = monoLayer + wasm.layerBytes(1);
    let free = colorLayer + wasm.layerBytes(0);
    let end = free;
    for (let i = 0; i < passes.length; i++) end += this.#keptBytes(passes[i]);
    const image = this.#prepare(width, height, end);

    if (this.#kept.length > passes.length) this.#kept.length = passes.length;
    this.#center[0] = frame.centerX;
    this.#center[1] = frame.centerY;
    const { background } = frame;
    for (let i = 0; i < 4; i++) this.#bytes[picture + i] = background[i] * 255 + 0.5;
    this.#pixels.fill(this.#pixels[0]);
    for (let i = 0; i < passes.length; i++) {
      const pass = passes[i];
      const mono = pass.brush[Brush.Mono];
      this.#keep(i, pass, free);
      this.#brush.set(pass.brush);
      this.#ramps.set(pass.ramps);
      wasm.begin(pass.trail ? free : mono ? monoLayer : colorLayer, pass.trail ? 1 : 0, free);
      this.#paint(pass);
      wasm.finish(picture, pass.trail ? 1 : 0);
      free += this.#keptBytes(pass);
    }

    if (background[3] < 1) wasm.unpremultiply(picture);
    if (blend) {
      this.#scratch ??= scratchContext(width, height);
      this.#scratch.putImageData(image, 0, 0);
      context.drawImage(this.#scratch.canvas, 0, 0);
    } else {
      context.putImageData(image, 0, 0);
    }
  }

  #keptBytes({ trail, atlas, brush }: Pass): number {
    if (trail) return this.#wasm.layerBytes(brush[Brush.Mono]);
    return atlas ? (atlas.texels.length + 63) & ~63 : 0;
  }

  /** Makes room up to the address `end`, and renews whatever a new size or more memory spoils. */
  #prepare(width: number, height: number, end: number): ImageData {
    const wasm = this.#wasm;
    const image = this.#image;
    const bytes = this.#bytes;
    if (image?.width === width && image.height === height && end <= bytes.length) return image;
    const lacking = end - wasm.memory.buffer.byteLength;
    if (lacking > 0) wasm.memory.grow(Math.ceil(lacking / PAGE));
    const { buffer } = wasm.memory;
    const picture = wasm.freeAt();
    this.#bytes = new Uint8Array(buffer).fill(0, picture, image ? end : 0);
    this.#pixels = new Int32Array(buffer, picture, width * height);
    this.#brush = new Float32Array(buffer, wasm.brushAt(), Brush.Length);
    this.#ramps = new Float32Array(buffer, wasm.rampsAt(), STEPS * 8);
    this.#center = new Float64Array(buffer, wasm.centerAt(), 2);
    this.#staging = [];
    this.#kept = [];
    this.#scratch = undefined;
    this.#image = new ImageData(new Uint8ClampedArray(buffer, picture, width * height * 4), width);
    return this.#image;
  }

  #keep(index: number, pass: Pass, at: number): void {
    const holds = pass.atlas ?? this.#keptBytes(pass);
    const kept = this.#kept[index];
    if (kept?.pass === pass && kept.at === at && kept.holds === holds) return;
    this.#kept[index] = { pass, at, holds };
    if (pass.atlas) this.#bytes.set(pass.atlas.texels, at);
    else this.#bytes.fill(0, at, at + this.#keptBytes(pass));
  }

  #paint({ group, columns, count }: Pass): void {
    const wasm = this.#wasm;
    for (let first = 0; first < count; first += CHUNK) {
      const end = Math.min(first + CHUNK, count);
      if (isEmpty(group, first, end)) continue;
      for (let i = 0; i < columns.length; i++) {
        const view = group[columns[i]] as View;
        const column = Column[columns[i]];
        const wide = view instanceof Float64Array;
        const into = this.#staging[column * 2 + +wide] ?? this.#stage(view, column, wide);
        into.set((this.#pieces.get(view) ?? this.#cut(view))[first / CHUNK]);
        if (wide) wasm.narrow(column, end - first);
      }
      wasm.drawChunk(first, end - first);
    }
  }

  #stage(like: View, column: number, wide: boolean): View {
    const Type = like.constructor as Float32ArrayConstructor;
    const into = new Type(this.#bytes.buffer, this.#wasm.columnAt(column), CHUNK);
    this.#staging[column * 2 + +wide] = into;
    return into;
  }

  #cut(view: View): View[] {
    const pieces = Array.from({ length: Math.ceil(view.length / CHUNK) }, (_, i) =>
      view.subarray(i * CHUNK, (i + 1) * CHUNK),
    );
    this.#pieces.set(view, pieces);
    return pieces;
  }
}
