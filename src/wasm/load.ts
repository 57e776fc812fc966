import { instantiate } from '@assemblyscript/loader';
import f32 from '../generated/f32.ts';
import type { Exports } from '../generated/layout.ts';
import { compile, compileEmbedded } from './compile.ts';

export type Precision = 'f32' | 'f64';

/** Every world on a page shares one compiled module for each precision. */
const modules: Partial<Record<Precision, Promise<WebAssembly.Module>>> = {};

async function compileBuild(precision: Precision): Promise<WebAssembly.Module> {
  try {
    const packed = precision === 'f32' ? f32 : (await import('../generated/f64.ts')).default;
    return await compileEmbedded(packed);
  } catch (error) {
    // A download that failed may work next time.
    delete modules[precision];
    throw error;
  }
}

/** A new instance of the core, with its own memory. */
export async function loadCore(
  precision: Precision,
  wasm?: WebAssembly.Module | BufferSource,
): Promise<Exports> {
  if (!wasm) modules[precision] ??= compileBuild(precision);
  const module = await (wasm instanceof WebAssembly.Module
    ? wasm
    : wasm
      ? compile(wasm)
      : modules[precision]);
  // The loader's own wrappers allocate on every call, so the raw exports are used.
  return (await instantiate(module as WebAssembly.Module)).instance.exports as unknown as Exports;
}
