import { createWorld } from 'fourbeat';
import { fountain } from './fountain.js';

let world;

/** The pool's size and the hash after ten ticks, or the error. */
export async function run(threads) {
  try {
    world = await createWorld(fountain(150_000), { threads });
    world.step(10);
    return { threads: world.threads, hash: world.hash() };
  } catch (error) {
    return { error: error.message };
  }
}

export const dispose = () => world.dispose();

/** The same, from a worker of the page's own. */
export function runInWorker(threads) {
  const worker = new Worker('/main.js', { type: 'module' });
  worker.postMessage(threads);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
  });
}

if (globalThis.WorkerGlobalScope) {
  globalThis.onmessage = async ({ data }) => postMessage(await run(data));
}
