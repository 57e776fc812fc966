import { GL, Unit } from './webgl-constants.ts';
import type { Gl } from './webgl-context.ts';

/** A texture that can be drawn into. */
export interface Layer {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
}

export function createTexture(
  gl: Gl,
  unit: number,
  target: number,
  min: number = GL.NEAREST,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.activeTexture(unit);
  gl.bindTexture(target, texture);
  gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, min);
  gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, min === GL.NEAREST ? min : GL.LINEAR);
  gl.texParameteri(target, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
  gl.texParameteri(target, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
  return texture;
}

export function createLayer(
  gl: Gl,
  width: number,
  height: number,
  format: number = GL.RGBA32F,
): Layer {
  const texture = createTexture(gl, Unit.Layer, GL.TEXTURE_2D);
  gl.texStorage2D(GL.TEXTURE_2D, 1, format, width, height);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
  return { texture, framebuffer };
}

export function dropLayer(gl: Gl, layer: Layer | undefined): undefined {
  gl.deleteFramebuffer(layer?.framebuffer ?? null);
  gl.deleteTexture(layer?.texture ?? null);
}

/** Runs the program in use over every pixel, reading a layer. */
export function spread(gl: Gl, layer: Layer): void {
  gl.activeTexture(Unit.Layer);
  gl.bindTexture(GL.TEXTURE_2D, layer.texture);
  gl.drawArrays(GL.TRIANGLES, 0, 3);
}
