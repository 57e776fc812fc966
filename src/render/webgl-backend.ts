import { TILE } from '../generated/layout.ts';
import { Brush, Column, Finish, STEPS } from '../generated/raster-layout.ts';
import * as shaders from '../generated/shaders.ts';
import type { Atlas } from './atlas.ts';
import type { Backend } from './backend.ts';
import type { Frame } from './frame.ts';
import type { Pass } from './pass.ts';
import type { Context } from './screen.ts';
import { isEmpty } from './source.ts';
import { GL, Unit } from './webgl-constants.ts';
import { closeContext, type Gl, hasLayers } from './webgl-context.ts';
import { uploadField } from './webgl-fields.ts';
import { linkProgram, type Program } from './webgl-program.ts';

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
export function createWebglBackend(gl: Gl): Backend & { dispose(): void } {
  const canvas = gl.canvas as OffscreenCanvas;
  let programs: Program[] | undefined;
  const uploaded = new Map<Pass, Uploads>();
  /** The layer that passes with no trail share. */
  let shared: Layer | undefined;
  const onLost = (event: Event) => {
    // Without this, the browser never restores the context.
    event.preventDefault();
    programs = undefined;
  };

  canvas.addEventListener('webglcontextlost', onLost);

  function draw(passes: Pass[], frame: Frame, context: Context, blend: boolean): void {
    programs ??= start();
    if (canvas.width !== frame.width || canvas.height !== frame.height) resize(frame);
    gl.viewport(0, 0, frame.width, frame.height);
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.clearBufferfv(GL.COLOR, 0, frame.background);

    for (let i = 0; i < passes.length; i++) {
      const pass = passes[i];
      if (pass.count === 0) continue;
      const uploads = uploaded.get(pass) ?? { buffers: [] };
      uploaded.set(pass, uploads);
      shared ??= createLayer();
      const layer = shared;
      gl.activeTexture(Unit.Ramps);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, 2, STEPS, 0, GL.RGBA, GL.FLOAT, pass.ramps);
      if (pass.trail) {
        // The trail is copied into the shared layer, and the two change places.
        shared = uploads.trail ?? createLayer();
        uploads.trail = layer;
        gl.bindFramebuffer(GL.FRAMEBUFFER, layer.framebuffer);
        gl.blendFunc(GL.ONE, gl.ZERO);
        spread(programs[2], pass, shared);
      } else {
        gl.bindFramebuffer(GL.FRAMEBUFFER, layer.framebuffer);
        gl.clear(GL.COLOR_BUFFER_BIT);
      }
      paint(programs[0], pass, uploads, frame);
      gl.bindFramebuffer(GL.FRAMEBUFFER, null);
      const light = pass.brush[Brush.Finish] === Finish.Light;
      gl.blendFunc(GL.ONE, light ? GL.ONE_MINUS_SRC_COLOR : GL.ONE_MINUS_SRC_ALPHA);
      spread(programs[1], pass, layer);
    }
    if (!blend) context.clearRect(0, 0, frame.width, frame.height);
    context.drawImage(canvas, 0, 0);
  }

  /** Makes what every frame needs, at first and after a lost context. */
  function start(): Program[] {
    hasLayers(gl);
    // Metal and Direct3D only emulate the default for flat values. This is the first vertex.
    gl.getExtension('WEBGL_provoking_vertex')?.provokingVertexWEBGL(0x8e4d);
    uploaded.clear();
    shared = undefined;
    gl.enable(GL.BLEND);
    createTexture(Unit.Ramps, GL.TEXTURE_2D);
    for (let ramp = 0; ramp < 3; ramp++) createTexture(Unit.Fields + ramp, GL.TEXTURE_2D);
    for (const column of [Column.color, Column.tag, Column.seed, Column.deathTick]) {
      gl.vertexAttribI4ui(column, 0, 0, 0, 0);
    }
    return [
      linkProgram(gl, shaders.particleVert, shaders.particleFrag),
      linkProgram(gl, shaders.screenVert, shaders.finishFrag),
      linkProgram(gl, shaders.screenVert, shaders.fadeFrag),
    ];
  }

  function createTexture(unit: number, target: number, min: number = GL.NEAREST): WebGLTexture {
    const texture = gl.createTexture();
    gl.activeTexture(unit);
    gl.bindTexture(target, texture);
    gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, min);
    gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, min === GL.NEAREST ? min : GL.LINEAR);
    gl.texParameteri(target, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
    gl.texParameteri(target, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
    return texture;
  }

  function createLayer(): Layer {
    const texture = createTexture(Unit.Layer, GL.TEXTURE_2D);
    gl.texStorage2D(GL.TEXTURE_2D, 1, GL.RGBA16F, canvas.width, canvas.height);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  }

  function resize({ width, height }: Frame): void {
    const drop = (layer: Layer | undefined): undefined => {
      gl.deleteFramebuffer(layer?.framebuffer ?? null);
      gl.deleteTexture(layer?.texture ?? null);
    };
    Object.assign(canvas, { width, height });
    shared = drop(shared);
    for (const uploads of uploaded.values()) uploads.trail = drop(uploads.trail);
  }

  function use(program: Program, pass: Pass): void {
    gl.useProgram(program.handle);
    gl.uniform1fv(program.brush, pass.brush);
    gl.uniform2f(program.screen, canvas.width, canvas.height);
  }

  /** Runs a program over every pixel, reading a layer. */
  function spread(program: Program, pass: Pass, layer: Layer): void {
    use(program, pass);
    gl.activeTexture(Unit.Layer);
    gl.bindTexture(GL.TEXTURE_2D, layer.texture);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
  }

  function bindAtlas(atlas: Atlas, uploads: Uploads): void {
    const target = GL.TEXTURE_2D_ARRAY;
    uploads.texture ??= createTexture(Unit.Atlas, target, GL.LINEAR_MIPMAP_NEAREST);
    gl.activeTexture(Unit.Atlas);
    gl.bindTexture(target, uploads.texture);
    if (uploads.atlas === atlas) return;
    uploads.atlas = atlas;
    const { size, frames, texels } = atlas;
    gl.texImage3D(target, 0, GL.RGBA, size, size, frames, 0, GL.RGBA, GL.UNSIGNED_BYTE, texels);
    gl.generateMipmap(target);
  }

  function paint(program: Program, pass: Pass, uploads: Uploads, frame: Frame): void {
    const { brush, columns, group } = pass;
    let first = 0;
    let end = pass.count;
    while (first < end && isEmpty(group, first, first + 1)) first += TILE;
    while (first < end && isEmpty(group, (end - 1) & -TILE, end)) end = (end - 1) & -TILE;
    const count = end - first;
    if (count <= 0) return;

    const points = brush[Brush.AllPoints] && !brush[Brush.Tail] ? 1 : 0;
    for (let i = 0; i < columns.length; i++) {
      const column = Column[columns[i]];
      let view = pass.viewOf(columns[i]);
      if (view instanceof Float64Array) {
        if (uploads.narrowed?.length !== view.length)
          uploads.narrowed = new Float32Array(view.length);
        const { narrowed } = uploads;
        const center = column > Column.prevY ? 0 : column & 1 ? frame.centerY : frame.centerX;
        for (let slot = first; slot < end; slot++) narrowed[slot] = view[slot] - center;
        view = narrowed;
      }
      if (column >= Column.colorField) {
        gl.activeTexture(Unit.Fields + column - Column.colorField);
        uploadField(gl, view, first, count);
        continue;
      }
      uploads.buffers[column] ??= gl.createBuffer();
      gl.bindBuffer(GL.ARRAY_BUFFER, uploads.buffers[column]);
      gl.bufferData(GL.ARRAY_BUFFER, view, GL.STREAM_DRAW, first, count);
      if (column >= Column.color && column <= Column.deathTick) {
        gl.vertexAttribIPointer(column, 1, GL.UNSIGNED_INT, 0, 0);
      } else {
        const type = column === Column.alive ? GL.UNSIGNED_BYTE : GL.FLOAT;
        gl.vertexAttribPointer(column, 1, type, false, 0, 0);
      }
      gl.vertexAttribDivisor(column, 1 - points);
      gl.enableVertexAttribArray(column);
    }

    if (pass.atlas) bindAtlas(pass.atlas, uploads);
    use(program, pass);
    gl.uniform1i(program.first, first);
    gl.uniform1i(program.points, points);
    gl.blendFunc(GL.ONE, brush[Brush.Hides] ? GL.ONE_MINUS_SRC_ALPHA : GL.ONE);
    if (points) gl.drawArrays(GL.POINTS, 0, count);
    else gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, count);
    for (let i = 0; i < columns.length; i++) {
      if (Column[columns[i]] < Column.colorField) gl.disableVertexAttribArray(Column[columns[i]]);
    }
  }

  function dispose(): void {
    canvas.removeEventListener('webglcontextlost', onLost);
    closeContext(gl);
  }

  return { draw, dispose };
}
