// Compiles one target of asconfig.json. build-wasm.js runs this on a thread for each core.
import { parentPort, workerData } from 'node:worker_threads';
import * as assemblyscript from 'assemblyscript';
import asc from 'assemblyscript/asc';
import { describeLayout } from './describe-layout.js';

const layout = describeLayout(assemblyscript);
const { error, stderr } = await asc.main(workerData, {
  stderr: asc.createMemoryStream(),
  transforms: [layout],
});
parentPort.postMessage({ error: error?.message, log: stderr.toString(), layout: layout.source });
