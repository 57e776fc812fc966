// This file and all that it imports are downloaded only when a world may use threads.
// They import no value from the core's files, or a bundler would cut the core into more chunks.

import { Crew } from './crew.ts';
import { countCores } from './platform.ts';

/** Beyond this, memory bandwidth and a tick's serial part leave little to gain. */
const MOST_AUTO_THREADS = 8;

const BUILDS = {
  f32: () => import('../generated/f32-threads.ts'),
  f64: () => import('../generated/f64-threads.ts'),
};

/** The crew that `options.threads` asks for, or nothing if the plain core will do. */
export async function hireCrew(
  threads: number | 'auto',
  precision: keyof typeof BUILDS,
  given: WebAssembly.Module | undefined,
  compile: (name: string, download: (typeof BUILDS)['f32']) => Promise<WebAssembly.Module>,
): Promise<Crew | undefined> {
  if (globalThis.crossOriginIsolated === false) {
    throw new Error(
      `options.threads is ${threads}, which needs a secure page served with the headers Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp; 'auto' works without them`,
    );
  }
  const name = `${precision}-threads`;
  if (given && WebAssembly.Module.imports(given).length === 0) {
    if (threads === 'auto') return;
    throw new TypeError(`options.wasm has no threads; for ${threads} it must be ${name}.wasm`);
  }
  const size = threads === 'auto' ? Math.min(countCores(), MOST_AUTO_THREADS) : threads;
  if (size === 1 && !given) return;
  return Crew.create(given ?? (await compile(name, BUILDS[precision])), size);
}
