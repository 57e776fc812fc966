// Compiles one target of asconfig.json. build-wasm.js runs this on a thread for each core.
import { parentPort, workerData } from 'node:worker_threads';
import * as assemblyscript from 'assemblyscript';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { describeLayout } from './describe-layout.js';
import { GATES } from './split-solver.js';

/** Besides the gates, functions whose many copies would cost bytes and save no time. */
const NEVER_INLINED = [...GATES, 'assembly/memory/reserve/reserve'];

const limitInlining = {
  afterCompile(module) {
    for (const name of NEVER_INLINED) {
      binaryen.setPassArgument('no-inline', name);
      module.runPasses(['no-inline']);
    }
  },
};

const layout = describeLayout(assemblyscript);
const files = {};
const { error, stderr } = await asc.main([...workerData, '-o', 'wasm', '--textFile', 'wat'], {
  stderr: asc.createMemoryStream(),
  transforms: [layout, limitInlining],
  writeFile(name, contents) {
    files[name] = contents;
  },
});
parentPort.postMessage({
  error: error?.message,
  log: stderr.toString(),
  ...files,
  ts: layout.source,
});
