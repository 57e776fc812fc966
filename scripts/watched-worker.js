// Runs numbered inputs in a worker, under caps on memory and time, so that a hang is a result.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { ROOT } from './entries.js';

const MAX_HEAP_MB = 512;
/** For the whole process. A valid scene may ask for 4 GiB, and touches little of it. */
const MAX_RESIDENT_MB = 4096;
/** Of processor time, so that a busy machine is not taken for a hang. */
const MAX_SECONDS_AN_INPUT = 20;
/** By the clock, for a hang that uses no processor time. */
const MAX_SECONDS_STALLED = 120;

/** Bundles a worker's source, whose imports start at the project's root, and returns the file's path. */
export async function bundleWorker(contents) {
  const folder = mkdtempSync(join(tmpdir(), 'fourbeat-worker-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const outfile = join(folder, 'worker.mjs');
  const stdin = { contents, resolveDir: ROOT };
  const tsconfig = join(ROOT, 'tsconfig.json');
  // The JSONC parser's `main` calls `require` in a way that no bundler follows.
  const forNode = { format: 'esm', platform: 'node', mainFields: ['module', 'main'] };
  await build({ stdin, tsconfig, outfile, bundle: true, ...forNode });
  return outfile;
}

/**
 * The worker gets `data` and `current`. It writes each input's number to `current[0]`, and posts
 * one message when it is done. Gives `{ result }`, or else `{ input, why }` it stopped there.
 */
export function runWatched(program, data) {
  const current = new Float64Array(new SharedArrayBuffer(8)).fill(data.first);
  const worker = new Worker(program, {
    workerData: { ...data, current },
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  let watchdog;
  return new Promise((resolve) => {
    const fail = (why) => resolve({ input: current[0], why });
    let seen = data.first;
    let since = process.cpuUsage();
    let stalled = 0;
    watchdog = setInterval(() => {
      if (current[0] !== seen) [seen, since, stalled] = [current[0], process.cpuUsage(), 0];
      if (++stalled > MAX_SECONDS_STALLED) fail(`it stalled for ${MAX_SECONDS_STALLED} s`);
      const { user, system } = process.cpuUsage(since);
      const seconds = (user + system) / 1e6;
      if (seconds >= MAX_SECONDS_AN_INPUT) fail(`it took over ${MAX_SECONDS_AN_INPUT} s`);
      if (process.memoryUsage.rss() > MAX_RESIDENT_MB * 2 ** 20) fail('it took too much memory');
    }, 1000);
    worker.on('message', (result) => resolve({ result }));
    worker.on('error', (error) => fail(error.stack));
    worker.on('exit', () => fail('a promise never settled'));
  }).finally(() => {
    clearInterval(watchdog);
    // A deadlocked worker never ends, and its fault must still be reported.
    return Promise.race([worker.terminate(), sleep(10_000, undefined, { ref: false })]);
  });
}
