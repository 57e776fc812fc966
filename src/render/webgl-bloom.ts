import type { Frame } from './frame.ts';
import { GL, Unit } from './webgl-constants.ts';
import type { Gl } from './webgl-context.ts';
import { createLayer, dropLayer, type Layer, spread } from './webgl-layer.ts';
import type { Program } from './webgl-program.ts';

/** The layers that bloom takes at one size: a copy of the picture, and two grids of cells. */
export class WebglBloom {
  readonly #gl: Gl;
  readonly #layers: Layer[];
  readonly #columns: number;
  readonly #rows: number;

  constructor(gl: Gl, { width, height, bloomColumns, bloomRows }: Frame) {
    const grid = () => createLayer(gl, bloomColumns, bloomRows);
    this.#gl = gl;
    this.#layers = [createLayer(gl, width, height, GL.RGBA8), grid(), grid()];
    this.#columns = bloomColumns;
    this.#rows = bloomRows;
  }

  fits(frame: Frame): boolean {
    return frame.bloomColumns === this.#columns && frame.bloomRows === this.#rows;
  }

  /** Runs the four stages of shaders/bloom.frag on what the canvas holds. */
  draw(program: Program, frame: Frame): void {
    const gl = this.#gl;
    const layers = this.#layers;
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.activeTexture(Unit.Layer);
    gl.bindTexture(GL.TEXTURE_2D, layers[0].texture);
    gl.copyTexSubImage2D(GL.TEXTURE_2D, 0, 0, 0, 0, 0, frame.width, frame.height);
    gl.useProgram(program.handle);
    gl.uniform1fv(program.bloom, frame.bloom);
    gl.uniform2f(program.screen, frame.width, frame.height);
    gl.viewport(0, 0, this.#columns, this.#rows);
    gl.blendFunc(GL.ONE, gl.ZERO);
    let from = layers[0];
    for (let stage = 0; stage < 3; stage++) {
      const to = layers[1 + (stage & 1)];
      gl.bindFramebuffer(GL.FRAMEBUFFER, to.framebuffer);
      gl.uniform1i(program.stage, stage);
      spread(gl, from);
      from = to;
    }
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.viewport(0, 0, frame.width, frame.height);
    gl.blendFunc(GL.ONE, GL.ONE_MINUS_SRC_COLOR);
    gl.uniform1i(program.stage, 3);
    spread(gl, from);
  }

  dispose(): undefined {
    for (const layer of this.#layers) dropLayer(this.#gl, layer);
  }
}
