import f32 from '../generated/f32.ts';
import type { Exports } from '../generated/layout.ts';
import type { Crew } from '../threads/crew.ts';
import { compile, compileEmbedded } from './compile.ts';

export type Precision = 'f32' | 'f64';

type Download = () => Promise<{ default: string }>;

const BUILDS: Record<Precision, Download> = {
  f32: async () => ({ default: f32 }),
  f64: () => import('../generated/f64.ts'),
};

/** Every world on a page shares one compiled module for each build. */
const modules: Record<string, Promise<WebAssembly.Module>> = {};

export function compileOnce(name: string, download: Download): Promise<WebAssembly.Module> {
  modules[name] ??= download()
    .then((build) => compileEmbedded(build.default))
    .catch((error) => {
      // A download that failed may work next time.
      delete modules[name];
      throw error;
    });
  return modules[name];
}

/** A new instance of the core with its own memory, and its crew if it has threads. */
export async function loadCore(
  precision: Precision,
  threads: number | 'auto',
  wasm?: WebAssembly.Module | BufferSource,
): Promise<{ core: Exports; crew?: Crew }> {
  const given = wasm instanceof WebAssembly.Module ? wasm : wasm && (await compile(wasm));
  // Only browsers have this property.
  if (globalThis.crossOriginIsolated === false) {
    if (threads !== 1 && threads !== 'auto') {
      throw new Error(
        `options.threads is ${threads}, which needs a secure page served with the headers Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp; 'auto' works without them`,
      );
    }
  } else if (threads !== 1) {
    const crew = await (await import('../threads/hire.ts')).hireCrew(threads, precision, given);
    if (crew) return { core: crew.core, crew };
  }
  if (given) {
    if (WebAssembly.Module.imports(given).length > 0) refuseModule(precision);
    return { core: await (await import('./instantiate.ts')).instantiateCore(given) };
  }
  const instance = await WebAssembly.instantiate(await compileOnce(precision, BUILDS[precision]));
  return { core: instance.exports as unknown as Exports };
}

export function refuseModule(name: string): never {
  throw new TypeError(`options.wasm is another module; it must be this release's ${name}.wasm`);
}
