import { GL } from './webgl-constants.ts';
import type { Programs } from './webgl-program.ts';

export type Gl = WebGL2RenderingContext;

/** The one context that all renderers share: a browser allows few, and evicts the page's oldest. */
export interface Device {
  readonly gl: Gl;
  readonly software: boolean;
  users: number;
  /** Undefined until the first frame, and again when the context is lost. */
  programs: Programs | undefined;
  readonly onLost: (event: Event) => void;
}

/** Names under which a driver admits that it draws on the processor. */
const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

let shared: Device | undefined;

/** A layer sums in f32. In half floats, a sum stops growing at 2,048 times what is added to it. */
export const hasLayers = (gl: Gl): boolean =>
  !!(gl.getExtension('EXT_color_buffer_float') && gl.getExtension('EXT_float_blend'));

function createDevice(forced: boolean): Device | undefined {
  const canvas = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1);
  const gl = canvas?.getContext('webgl2', {
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: !forced,
  });
  if (!gl) return undefined;
  // Firefox names the driver outright, and warns about the extension that the others need.
  const plain = gl.getParameter(GL.RENDERER);
  const info = /webkit/i.test(plain) && gl.getExtension('WEBGL_debug_renderer_info');
  const driver = info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : plain;
  const device: Device = {
    gl,
    software: SOFTWARE.test(driver),
    users: 0,
    programs: undefined,
    onLost(event) {
      // Without this, the browser never restores the context.
      event.preventDefault();
      device.programs = undefined;
    },
  };
  canvas.addEventListener('webglcontextlost', device.onLost);
  return device;
}

/** Gives undefined where the rasteriser would be faster, unless `forced`. Close what it gives. */
export function openDevice(forced: boolean): Device | undefined {
  if (!shared || shared.gl.isContextLost()) shared = createDevice(forced);
  const device = shared;
  if (device) {
    device.users++;
    if (hasLayers(device.gl) && (forced || !device.software)) return device;
    closeDevice(device);
  }
  if (!forced) return undefined;
  throw new Error("backend is 'webgl2', but there is no WebGL2 with float layers here; use 'auto'");
}

/** Losing the context frees all that it holds at once, and its place among the page's few. */
export function closeDevice(device: Device): void {
  if (--device.users > 0) return;
  device.gl.canvas.removeEventListener('webglcontextlost', device.onLost);
  device.gl.getExtension('WEBGL_lose_context')?.loseContext();
  if (shared === device) shared = undefined;
}
