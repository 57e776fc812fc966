// The fields that ramps follow are textures, since the other views use all but one of the sixteen
// attributes that every WebGL2 has.
import { GL } from './webgl-constants.ts';
import type { Gl } from './webgl-context.ts';

/** Puts `count` numbers, from `first` on, in the rows of the bound texture. The shader asks for its width. */
export function uploadField(gl: Gl, view: Float32Array, first: number, count: number): void {
  const width = Math.ceil(Math.sqrt(count));
  const rows = Math.floor(count / width);
  const whole = rows * width;
  gl.texImage2D(GL.TEXTURE_2D, 0, GL.R32F, width, rows + 1, 0, GL.RED, GL.FLOAT, null);
  gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, width, rows, GL.RED, GL.FLOAT, view, first);
  gl.texSubImage2D(
    GL.TEXTURE_2D,
    0,
    0,
    rows,
    count - whole,
    1,
    GL.RED,
    GL.FLOAT,
    view,
    first + whole,
  );
}
