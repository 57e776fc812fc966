import f32 from '../generated/f32.ts';
import type { Exports } from '../generated/layout.ts';
import type { Crew } from '../threads/crew.ts';
import { awake } from './awake.ts';
import { compile, unpack } from './compile.ts';

export type Precision = 'f32' | 'f64';

/** Fetches a build: one packed module, or the two parts that scripts/split-solver.js makes. */
type Download = () => Promise<{ default: string | readonly string[] }>;

const BUILDS: Record<Precision | 'free', Download> = {
  free: async () => ({ default: f32 }),
  f32: () => import('../generated/f32-solver.ts'),
  f64: () => import('../generated/f64.ts'),
};

/** Every world on a page shares one compiled module for each build. */
const modules: Record<string, Promise<WebAssembly.Module>> = {};

export function compileOnce(name: string, download: Download): Promise<WebAssembly.Module> {
  modules[name] ??= download()
    .then(async (build) => {
      const [wasm, rest] = await Promise.all([build.default].flat().map(unpack));
      return compile(rest ? wasm.map((byte, at) => byte | rest[at]) : wasm);
    })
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
  needsSolver: boolean,
  threads: number | 'auto',
  wasm?: WebAssembly.Module | BufferSource,
): Promise<{ core: Exports; crew?: Crew }> {
  const given = wasm instanceof WebAssembly.Module ? wasm : wasm && (await compile(wasm));
  // Only browsers have this property.
  if (threads === 'auto' ? globalThis.crossOriginIsolated !== false : threads > 1) {
    const { hireCrew } = await import('../threads/hire.ts');
    const crew = await hireCrew(threads, precision, given, compileOnce);
    if (crew) return { core: crew.core, crew };
  }
  if (given) {
    if (WebAssembly.Module.imports(given).length > 0) refuseModule(precision);
    return { core: await (await import('./instantiate.ts')).instantiateCore(given) };
  }
  const build = precision === 'f32' && !needsSolver ? 'free' : precision;
  const instance = await awake(WebAssembly.instantiate(await compileOnce(build, BUILDS[build])));
  return { core: instance.exports as unknown as Exports };
}

export function refuseModule(name: string): never {
  throw new TypeError(`options.wasm is another module; it must be this release's ${name}.wasm`);
}
