import { GL } from './webgl-constants.ts';

export type Gl = WebGL2RenderingContext;

/** Names under which a driver admits that it draws on the processor. */
const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** A layer needs more range than bytes have, so this asks for drawing into half floats. */
export const hasLayers = (gl: Gl): boolean =>
  !!(gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float'));

/** Gives undefined where the rasteriser would be faster, unless `forced`. */
export function openContext(forced: boolean): Gl | undefined {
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
    if (forced || !SOFTWARE.test(driver)) return gl;
  }
  if (gl) closeContext(gl);
  if (!forced) return undefined;
  throw new Error("backend is 'webgl2', but there is no WebGL2 with float layers here; use 'auto'");
}

/** Losing the context frees all that it holds at once, and its place among the page's few. */
export const closeContext = (gl: Gl): void => gl.getExtension('WEBGL_lose_context')?.loseContext();
