import { commonGlsl } from '../generated/shaders.ts';
import { GL, Unit } from './webgl-constants.ts';

export interface Program {
  handle: WebGLProgram;
  brush: WebGLUniformLocation | null;
  screen: WebGLUniformLocation | null;
  first: WebGLUniformLocation | null;
  points: WebGLUniformLocation | null;
  background: WebGLUniformLocation | null;
  bloom: WebGLUniformLocation | null;
  stage: WebGLUniformLocation | null;
}

export type Programs = Record<'particles' | 'finish' | 'fade' | 'background', Program> & {
  /** Linked when it is first used. */
  bloom?: Program;
};

/** Takes a vertex shader and a fragment shader. */
export function linkProgram(gl: WebGL2RenderingContext, ...sources: string[]): Program {
  const handle = gl.createProgram();
  [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].forEach((type, i) => {
    const shader = gl.createShader(type);
    if (!shader) return;
    gl.shaderSource(shader, `#version 300 es\n${commonGlsl}${sources[i]}`);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
  });
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, GL.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`${gl.getProgramInfoLog(handle)}; use backend 'wasm'`);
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
    background: at('background'),
    bloom: at('bloom'),
    stage: at('stage'),
  };
}
