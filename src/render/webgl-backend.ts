import { TILE } from '../generated/layout.ts';
import { Brush, Column, Finish, STEPS } from '../generated/raster-layout.ts';
import * as shaders from '../generated/shaders.ts';
import type { Atlas } from './atlas.ts';
import type { Backend } from './backend.ts';
import type { Frame } from './frame.ts';
import type { Pass } from './pass.ts';
import type { Context } from './screen.ts';
import { isEmpty } from './source.ts';
import { WebglBloom } from './webgl-bloom.ts';
import { GL, Unit } from './webgl-constants.ts';
import { closeDevice, type Device, hasLayers } from './webgl-context.ts';
import { createLayer, createTexture, dropLayer, type Layer, spread } from './webgl-layer.ts';
import { linkProgram, type Program, type Programs } from './webgl-program.ts';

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
 * Draws on the device's canvas, which is then copied to the visible one. So the visible canvas is
 * always a 2D one: colliders and the user can draw on it, and the rasteriser can take over.
 */
export function createWebglBackend(device: Device): Backend & { dispose(): void } {
  const { gl } = device;
  /** Every renderer draws in its bottom left corner, so it is as large as the largest. */
  const canvas = gl.canvas as OffscreenCanvas;
  /** The device's at the last frame. If it has others now, all that was uploaded is lost. */
  let programs: Programs | undefined;
  const uploaded = new Map<Pass, Uploads>();
  /** The layer that passes with no trail share. */
  let shared: Layer | undefined;
  let bloom: WebglBloom | undefined;
  let [width, height] = [0, 0];

  function draw(passes: Pass[], frame: Frame, context: Context, blend: boolean): void {
    device.programs ??= start();
    if (programs !== device.programs) {
      programs = device.programs;
      uploaded.clear();
      shared = bloom = undefined;
    }
    if (width !== frame.width || height !== frame.height) resize(frame.width, frame.height);
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    gl.viewport(0, 0, width, height);
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.clear(GL.COLOR_BUFFER_BIT);

    for (let i = 0; i < passes.length; i++) {
      if (i === frame.bloomBefore) {
        if (!bloom?.fits(frame)) bloom = bloom?.dispose();
        bloom ??= new WebglBloom(gl, frame);
        programs.bloom ??= linkProgram(gl, shaders.screenVert, shaders.bloomFrag);
        bloom.draw(programs.bloom, frame);
      }
      const pass = passes[i];
      if (pass.count === 0) continue;
      const uploads = uploaded.get(pass) ?? { buffers: [] };
      uploaded.set(pass, uploads);
      shared ??= createLayer(gl, width, height);
      const layer = shared;
      gl.activeTexture(Unit.Ramps);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, 2, STEPS, 0, GL.RGBA, GL.FLOAT, pass.ramps);
      if (pass.trail) {
        // The trail is copied into the shared layer, and the two change places.
        shared = uploads.trail ?? createLayer(gl, width, height);
        uploads.trail = layer;
        gl.bindFramebuffer(GL.FRAMEBUFFER, layer.framebuffer);
        gl.blendFunc(GL.ONE, gl.ZERO);
        use(programs.fade, pass);
        spread(gl, shared);
      } else {
        gl.bindFramebuffer(GL.FRAMEBUFFER, layer.framebuffer);
        gl.clear(GL.COLOR_BUFFER_BIT);
      }
      paint(programs.particles, pass, uploads, frame);
      gl.bindFramebuffer(GL.FRAMEBUFFER, null);
      const light = pass.brush[Brush.Finish] === Finish.Light;
      gl.blendFunc(GL.ONE, light ? GL.ONE_MINUS_SRC_COLOR : GL.ONE_MINUS_SRC_ALPHA);
      use(programs.finish, pass);
      spread(gl, layer);
    }
    gl.blendFunc(GL.ONE_MINUS_DST_ALPHA, GL.ONE);
    gl.useProgram(programs.background.handle);
    gl.uniform4fv(programs.background.background, frame.background);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
    if (!blend) context.clearRect(0, 0, width, height);
    context.drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, width, height);
  }

  /** Makes what every frame needs, at first and after a lost context. */
  function start(): Programs {
    hasLayers(gl);
    // Metal and Direct3D only emulate the default for flat values. This is the first vertex.
    gl.getExtension('WEBGL_provoking_vertex')?.provokingVertexWEBGL(0x8e4d);
    gl.enable(GL.BLEND);
    createTexture(gl, Unit.Ramps, GL.TEXTURE_2D);
    for (const column of [Column.color, Column.tag, Column.seed, Column.deathTick]) {
      gl.vertexAttribI4ui(column, 0, 0, 0, 0);
    }
    return {
      particles: linkProgram(gl, shaders.particleVert, shaders.particleFrag),
      finish: linkProgram(gl, shaders.screenVert, shaders.finishFrag),
      fade: linkProgram(gl, shaders.screenVert, shaders.fadeFrag),
      background: linkProgram(gl, shaders.screenVert, shaders.backgroundFrag),
    };
  }

  /** Drops the layers. The canvas shrinks too, until each renderer that needs more has drawn. */
  function resize(newWidth: number, newHeight: number): void {
    [width, height] = [newWidth, newHeight];
    Object.assign(canvas, { width, height });
    shared = dropLayer(gl, shared);
    bloom = bloom?.dispose();
    for (const uploads of uploaded.values()) uploads.trail = dropLayer(gl, uploads.trail);
  }

  function use(program: Program, pass: Pass): void {
    gl.useProgram(program.handle);
    gl.uniform1fv(program.brush, pass.brush);
    gl.uniform2f(program.screen, width, height);
  }

  function bindAtlas(atlas: Atlas, uploads: Uploads): void {
    const target = GL.TEXTURE_2D_ARRAY;
    uploads.texture ??= createTexture(gl, Unit.Atlas, target, GL.LINEAR_MIPMAP_NEAREST);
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

    if (pass.atlas) bindAtlas(pass.atlas, uploads);
    use(program, pass);
    gl.uniform1i(program.first, first);
    gl.uniform1i(program.points, points);
    gl.blendFunc(GL.ONE, brush[Brush.Hides] ? GL.ONE_MINUS_SRC_ALPHA : GL.ONE);
    if (points) gl.drawArrays(GL.POINTS, 0, count);
    else gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, count);
    for (let i = 0; i < columns.length; i++) gl.disableVertexAttribArray(Column[columns[i]]);
  }

  function dispose(): void {
    if (programs && programs === device.programs) {
      resize(1, 1);
      for (const { buffers, texture = null } of uploaded.values()) {
        for (const buffer of buffers) gl.deleteBuffer(buffer ?? null);
        gl.deleteTexture(texture);
      }
    }
    closeDevice(device);
  }

  return { draw, dispose };
}
