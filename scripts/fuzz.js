// Feeds damaged input to each reader, under caps on memory and time. Run build-wasm.js first.
//   node scripts/fuzz.js [scenes|snapshots|replays|messages ...] [--count 1000000] [--first 0]
// To repeat a fault, pass its input's number as --first. A message depends on those before it, so
// for one of those pass the start of its batch.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { ROOT } from './entries.js';

/** Inputs for one worker. A worker that hangs or outgrows its heap is replaced. */
const BATCH = 20_000;
const MAX_HEAP_MB = 512;
/** For the whole process. A valid scene may ask for 2 GiB. */
const MAX_RESIDENT_MB = 4096;
/** Of processor time, so that a busy machine is not taken for a hang. */
const MAX_SECONDS_AN_INPUT = 20;
/** By the clock, for a hang that uses no processor time. */
const MAX_SECONDS_STALLED = 120;

const WORKER = `
  import { parentPort, workerData } from 'node:worker_threads';
  import { fuzz } from './tests/fuzz/campaign.js';
  const { reader, first, count, current } = workerData;
  parentPort.postMessage(await fuzz(reader, first, count, (input) => { current[0] = input; }));`;

/** Runs some inputs in a worker. `next` is the first that it did not come to. */
function runBatch(program, reader, first, count) {
  const current = new Float64Array(new SharedArrayBuffer(8)).fill(first);
  const worker = new Worker(program, {
    workerData: { reader, first, count, current },
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  let watchdog;
  return new Promise((resolve) => {
    const fail = (why) => {
      const [input] = current;
      const outcomes = { faulty: 1, uncounted: input - first };
      resolve({ outcomes, faults: [`input ${input}: ${why}`], next: input + 1 });
    };
    let seen = first;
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
    worker.on('message', (result) => resolve({ ...result, next: first + count }));
    worker.on('error', (error) => fail(error.stack));
    worker.on('exit', () => fail('a promise never settled'));
  }).finally(() => {
    clearInterval(watchdog);
    // A deadlocked worker never ends, and its fault must still be reported.
    return Promise.race([worker.terminate(), sleep(10_000, undefined, { ref: false })]);
  });
}

const { values, positionals } = parseArgs({
  options: {
    count: { type: 'string', default: '1000000' },
    first: { type: 'string', default: '0' },
  },
  allowPositionals: true,
});
const READERS = ['scenes', 'snapshots', 'replays', 'messages'];
const start = Number(values.first);
const end = start + Number(values.count);
if (!Number.isInteger(end) || !positionals.every((reader) => READERS.includes(reader))) {
  throw new Error(`Usage: node scripts/fuzz.js [${READERS.join('|')} ...] [--count N] [--first N]`);
}

const folder = mkdtempSync(join(tmpdir(), 'fourbeat-fuzz-'));
const program = join(folder, 'worker.mjs');
try {
  const stdin = { contents: WORKER, resolveDir: ROOT };
  const tsconfig = join(ROOT, 'tsconfig.json');
  await build({ stdin, tsconfig, outfile: program, bundle: true, format: 'esm', platform: 'node' });
  for (const reader of positionals.length > 0 ? positionals : READERS) {
    const totals = {};
    for (let first = start; first < end; ) {
      const batch = await runBatch(program, reader, first, Math.min(BATCH, end - first));
      for (const [name, n] of Object.entries(batch.outcomes))
        totals[name] = (totals[name] ?? 0) + n;
      for (const fault of batch.faults) console.log(`${reader}, batch from ${first}, ${fault}`);
      first = batch.next;
      console.error(`${reader}: ${first - start} of ${end - start}`, totals);
    }
    console.log(reader, totals);
    if (totals.faulty) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
