import { Brush, Column, Finish, STEPS } from '../generated/raster-layout.ts';
import * as shaders from '../generated/shaders.ts';
import type { Atlas } from './atlas.ts';
import { GL, Unit } from './gl.ts';
import type { Backend, Frame, Pass } from './pass.ts';
import type { Context } from './screen.ts';
import { isEmpty, TILE } from './source.ts';

type Gl = WebGL2RenderingContext;

/** Names under which a driver admits that it draws on the processor. */
const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** A layer needs more range than bytes have, so this asks for drawing into half floats. */
const hasLayers = (gl: Gl): boolean =>
  !!(gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float'));

/** Gives undefined where the rasteriser would be faster, unless `forced`. */
export function createWebglBackend(forced: boolean): WebglBackend | undefined {
  const canvas = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1);
  const gl = canvas?.getContext('webgl2', {
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: !forced,
  });
  if (gl && hasLayers(gl)) {
    // Firefox names the driver outright, and warns about the extension that the others need.
    const plain = gl.getParameter(GL.RENDERER);
    const info = /webkit/i.test(plain) && gl.getExtension('WEBGL_debug_renderer_info');
    const driver = info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : plain;
    if (forced || !SOFTWARE.test(driver)) return new WebglBackend(canvas, gl);
  }
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  if (!forced) return undefined;
  throw new Error("backend is 'webgl2', but there is no WebGL2 with float layers here; use 'auto'");
}

interface Program {
  handle: WebGLProgram;
  brush: WebGLUniformLocation | null;
  screen: WebGLUniformLocation | null;
  first: WebGLUniformLocation | null;
  points: WebGLUniformLocation | null;
}

interface Layer {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
}

/** What is on the graphics card for one pass. */
interface Uploads {
  buffers: WebGLBuffer[];
  trail?: Layer | undefined;
  atlas?: Atlas | undefined;
  texture?: WebGLTexture;
  /** Room to narrow f64 views in, which WebGL cannot read. */
  narrowed?: Float32Array;
}

/**
 * Draws on a canvas of its own, which is then copied to the visible one. So the visible canvas is
 * always a 2D one: colliders and the user can draw on it, and the rasteriser can take over.
 */
export class WebglBackend implements Backend {
  #programs: Program[] | undefined;
  #uploads = new Map<Pass, Uploads>();
  #layer: Layer | undefined;
  readonly #onLost = (event: Event) => {
    // Without this, the browser never restores the context.
    event.preventDefault();
    this.#programs = undefined;
  };
  readonly #canvas: OffscreenCanvas;
  readonly #gl: Gl;

  constructor(canvas: OffscreenCanvas, gl: Gl) {
    this.#canvas = canvas;
    this.#gl = gl;
    canvas.addEventListener('webglcontextlost', this.#onLost);
  }

  get usable(): boolean {
    return !this.#gl.isContextLost();
  }

  draw(passes: Pass[], frame: Frame, context: Context, blend: boolean): void {
    const gl = this.#gl;
    const canvas = this.#canvas;
    this.#programs ??= this.#start();
    if (canvas.width !== frame.width || canvas.height !== frame.height) this.#resize(frame);
    gl.viewport(0, 0, frame.width, frame.height);
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.clearBufferfv(GL.COLOR, 0, frame.background);

    for (let i = 0; i < passes.length; i++) {
      const pass = passes[i];
      if (pass.count === 0) continue;
      const uploads = this.#uploads.get(pass) ?? this.#admit(pass);
      const layer = this.#layer ?? this.#createLayer();
      this.#layer = layer;
      gl.activeTexture(Unit.Ramps);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, 2, STEPS, 0, GL.RGBA, GL.FLOAT, pass.ramps);
      if (pass.trail) {
        // The trail is copied into the shared layer, and the two change places.
        this.#layer = uploads.trail ?? this.#createLayer();
        uploads.trail = layer;
        gl.bindFramebuffer(GL.FRAMEBUFFER, layer.framebuffer);
        gl.blendFunc(GL.ONE, gl.ZERO);
        this.#spread(this.#programs[2], pass, this.#layer);
      } else {
        gl.bindFramebuffer(GL.FRAMEBUFFER, layer.framebuffer);
        gl.clear(GL.COLOR_BUFFER_BIT);
      }
      this.#paint(this.#programs[0], pass, uploads, frame);
      gl.bindFramebuffer(GL.FRAMEBUFFER, null);
      const light = pass.brush[Brush.Finish] === Finish.Light;
      gl.blendFunc(GL.ONE, light ? GL.ONE_MINUS_SRC_COLOR : GL.ONE_MINUS_SRC_ALPHA);
      this.#spread(this.#programs[1], pass, layer);
    }
    if (!blend) context.clearRect(0, 0, frame.width, frame.height);
    context.drawImage(canvas, 0, 0);
  }

  /** Makes what every frame needs, at first and after a lost context. */
  #start(): Program[] {
    const gl = this.#gl;
    hasLayers(gl);
    this.#uploads.clear();
    this.#layer = undefined;
    gl.enable(GL.BLEND);
    this.#createTexture(Unit.Ramps, GL.TEXTURE_2D);
    for (const column of [Column.color, Column.tag, Column.seed, Column.deathTick]) {
      gl.vertexAttribI4ui(column, 0, 0, 0, 0);
    }
    return [
      this.#link(shaders.particleVert, shaders.particleFrag),
      this.#link(shaders.screenVert, shaders.finishFrag),
      this.#link(shaders.screenVert, shaders.fadeFrag),
    ];
  }

  #link(...sources: string[]): Program {
    const gl = this.#gl;
    const handle = gl.createProgram();
    const logs = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].map((type, i) => {
      const shader = gl.createShader(type) as WebGLShader;
      if (!shader) return '';
      gl.shaderSource(shader, `#version 300 es\n${shaders.commonGlsl}${sources[i]}`);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(handle);
    if (!gl.getProgramParameter(handle, GL.LINK_STATUS) && this.usable) {
      throw new Error(
        `A shader failed (${logs}${gl.getProgramInfoLog(handle)}); use backend 'wasm'`,
      );
    }
    const at = (name: string) => gl.getUniformLocation(handle, name);
    gl.useProgram(handle);
    gl.uniform1i(at('atlas'), Unit.Atlas - Unit.Ramps);
    gl.uniform1i(at('layer'), Unit.Layer - Unit.Ramps);
    return {
      handle,
      brush: at('brush'),
      screen: at('screen'),
      first: at('first'),
      points: at('points'),
    };
  }

  #createTexture(unit: number, target: number, min: number = GL.NEAREST): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.activeTexture(unit);
    gl.bindTexture(target, texture);
    gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, min);
    gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, min === GL.NEAREST ? min : GL.LINEAR);
    gl.texParameteri(target, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
    gl.texParameteri(target, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
    return texture;
  }

  #createLayer(): Layer {
    const gl = this.#gl;
    const canvas = this.#canvas;
    const texture = this.#createTexture(Unit.Layer, GL.TEXTURE_2D);
    gl.texStorage2D(GL.TEXTURE_2D, 1, GL.RGBA16F, canvas.width, canvas.height);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  }

  #resize({ width, height }: Frame): void {
    const drop = (layer: Layer | undefined): undefined => {
      this.#gl.deleteFramebuffer(layer?.framebuffer ?? null);
      this.#gl.deleteTexture(layer?.texture ?? null);
    };
    Object.assign(this.#canvas, { width, height });
    this.#layer = drop(this.#layer);
    for (const uploads of this.#uploads.values()) uploads.trail = drop(uploads.trail);
  }

  #admit(pass: Pass): Uploads {
    const uploads = { buffers: [] };
    this.#uploads.set(pass, uploads);
    return uploads;
  }

  #use(program: Program, pass: Pass): void {
    const gl = this.#gl;
    const canvas = this.#canvas;
    gl.useProgram(program.handle);
    gl.uniform1fv(program.brush, pass.brush);
    gl.uniform2f(program.screen, canvas.width, canvas.height);
  }

  /** Runs a program over every pixel, reading a layer. */
  #spread(program: Program, pass: Pass, layer: Layer): void {
    const gl = this.#gl;
    this.#use(program, pass);
    gl.activeTexture(Unit.Layer);
    gl.bindTexture(GL.TEXTURE_2D, layer.texture);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
  }

  #bindAtlas(atlas: Atlas, uploads: Uploads): void {
    const gl = this.#gl;
    const target = GL.TEXTURE_2D_ARRAY;
    uploads.texture ??= this.#createTexture(Unit.Atlas, target, GL.LINEAR_MIPMAP_NEAREST);
    gl.activeTexture(Unit.Atlas);
    gl.bindTexture(target, uploads.texture);
    if (uploads.atlas === atlas) return;
    uploads.atlas = atlas;
    const { size, frames, texels } = atlas;
    gl.texImage3D(target, 0, GL.RGBA, size, size, frames, 0, GL.RGBA, GL.UNSIGNED_BYTE, texels);
    gl.generateMipmap(target);
  }

  #paint(program: Program, pass: Pass, uploads: Uploads, frame: Frame): void {
    const gl = this.#gl;
    const { brush, columns, group } = pass;
    let first = 0;
    let end = pass.count;
    while (first < end && isEmpty(group, first, first + 1)) first += TILE;
    for (let last = (end - 1) & -TILE; last > first && isEmpty(group, last, end); last -= TILE)
      end = last;
    const count = end - first;
    if (count <= 0) return;

    const points = brush[Brush.AllPoints] && !brush[Brush.Tail] ? 1 : 0;
    for (let i = 0; i < columns.length; i++) {
      const column = Column[columns[i]];
      const view = group[columns[i]] as Float32Array | Float64Array;
      uploads.buffers[column] ??= gl.createBuffer();
      gl.bindBuffer(GL.ARRAY_BUFFER, uploads.buffers[column]);
      if (view instanceof Float64Array) {
        if (uploads.narrowed?.length !== view.length)
          uploads.narrowed = new Float32Array(view.length);
        const { narrowed } = uploads;
        const center = column > Column.prevY ? 0 : column & 1 ? frame.centerY : frame.centerX;
        for (let slot = first; slot < end; slot++) narrowed[slot] = view[slot] - center;
        gl.bufferData(GL.ARRAY_BUFFER, narrowed, GL.STREAM_DRAW, first, count);
      } else {
        gl.bufferData(GL.ARRAY_BUFFER, view, GL.STREAM_DRAW, first, count);
      }
      if (column >= Column.color && column <= Column.deathTick) {
        gl.vertexAttribIPointer(column, 1, GL.UNSIGNED_INT, 0, 0);
      } else {
        const type = column === Column.alive ? GL.UNSIGNED_BYTE : GL.FLOAT;
        gl.vertexAttribPointer(column, 1, type, false, 0, 0);
      }
      gl.vertexAttribDivisor(column, 1 - points);
      gl.enableVertexAttribArray(column);
    }

    if (pass.atlas) this.#bindAtlas(pass.atlas, uploads);
    this.#use(program, pass);
    gl.uniform1i(program.first, first);
    gl.uniform1i(program.points, points);
    gl.blendFunc(GL.ONE, brush[Brush.Hides] ? GL.ONE_MINUS_SRC_ALPHA : GL.ONE);
    if (points) gl.drawArrays(GL.POINTS, 0, count);
    else gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, count);
    for (let i = 0; i < columns.length; i++) gl.disableVertexAttribArray(Column[columns[i]]);
  }

  /** Losing the context frees all that it holds at once, and its place among the page's few. */
  dispose(): void {
    this.#canvas.removeEventListener('webglcontextlost', this.#onLost);
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
