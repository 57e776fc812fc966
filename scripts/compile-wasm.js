// Runs the compiler once. compile-cache.js starts this on a thread, with the compiler's arguments.
import { parentPort, workerData } from 'node:worker_threads';
import * as assemblyscript from 'assemblyscript';
import asc from 'assemblyscript/asc';
import { describeLayout } from './describe-layout.js';

const layout = describeLayout(assemblyscript);
const files = {};
const { error, stderr } = await asc.main(workerData, {
  stderr: asc.createMemoryStream(),
  transforms: [layout],
  writeFile(name, contents) {
    files[name] = contents;
  },
});
parentPort.postMessage({
  error: error?.message,
  log: stderr.toString(),
  files: { ...files, ts: layout.source },
});
