// What differs between browsers and Node: counting cores, and starting a worker.
import source from '../generated/worker.ts';
import type { Assignment } from './worker.ts';

// Asked for at run time, so that no bundler sees an import of a Node module.
const nodeThreads = globalThis.process?.getBuiltinModule?.('node:worker_threads');

export function countCores(): number {
  return (
    globalThis.navigator?.hardwareConcurrency ??
    globalThis.process?.getBuiltinModule?.('node:os').availableParallelism() ??
    1
  );
}

/** A page's main thread may not. */
export function maySleep(): boolean {
  try {
    return Boolean(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 1, 0));
  } catch {
    return false;
  }
}

export const START_ADVICE = nodeThreads
  ? ''
  : '; a Content-Security-Policy must allow blob: in worker-src';

/** Starts a worker, and returns the function that ends it. */
type Start = (job: Assignment, ready: () => void, fail: (cause: unknown) => void) => () => void;

let blobUrl: string | undefined;

const startInBrowser: Start = (job, ready, fail) => {
  blobUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(blobUrl, { name: `fourbeat ${job.thread}` });
  worker.onmessage = ready;
  worker.onerror = (event) => fail(event.message);
  worker.postMessage(job);
  return () => worker.terminate();
};

const startInNode: Start = (job, ready, fail) => {
  // The program's own preloads and loaders, from its flags or from NODE_OPTIONS, must not run again.
  const worker = new nodeThreads.Worker(source, { eval: true, execArgv: [], env: {} });
  worker.once('message', () => {
    worker.unref();
    ready();
  });
  worker.on('error', fail).on('exit', (code) => fail(`exit code ${code}`));
  worker.postMessage(job);
  return () => void worker.terminate();
};

export const startWorker = nodeThreads ? startInNode : startInBrowser;
