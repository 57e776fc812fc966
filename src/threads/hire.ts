// This file and all that it imports are downloaded only when a world may use threads.
import { compileOnce, type Precision } from '../wasm/load.ts';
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
  precision: Precision,
  given?: WebAssembly.Module,
): Promise<Crew | undefined> {
  const name = `${precision}-threads`;
  if (given && WebAssembly.Module.imports(given).length === 0) {
    if (threads === 'auto') return;
    throw new TypeError(`options.wasm has no threads; for ${threads} it must be ${name}.wasm`);
  }
  const size = threads === 'auto' ? Math.min(countCores(), MOST_AUTO_THREADS) : threads;
  if (size === 1 && !given) return;
  return Crew.create(given ?? (await compileOnce(name, BUILDS[precision])), size);
}
