import { countCores } from './platform.ts';

/** Beyond this, memory bandwidth and a tick's serial part leave little to gain. */
const MOST_AUTO_THREADS = 8;

/** The number of threads that `options.threads` stands for here, the caller included. */
export function countThreads(threads: number | 'auto'): number {
  // Only browsers have this property.
  const mayShareMemory = globalThis.crossOriginIsolated !== false;
  if (threads === 'auto') return mayShareMemory ? Math.min(countCores(), MOST_AUTO_THREADS) : 1;
  if (threads === 1 || mayShareMemory) return threads;
  throw new Error(
    `options.threads is ${threads}, which needs a secure page served with the headers Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp; 'auto' works without them`,
  );
}
