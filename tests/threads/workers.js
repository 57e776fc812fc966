// Watches and sabotages the workers that a pool starts in Node.
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';

const threads = process.getBuiltinModule('node:worker_threads');

/** Lists the workers started during this test, each with `exited`. `prelude` runs in each first. */
export function watchWorkers(prelude = '') {
  const { Worker } = threads;
  const workers = [];
  threads.Worker = class extends Worker {
    constructor(source, options) {
      super(`${prelude};${source}`, options);
      this.exited = new Promise((resolve) => this.once('exit', resolve));
      workers.push(this);
    }
  };
  onTestFinished(() => {
    threads.Worker = Worker;
  });
  return workers;
}

export const readBuild = (name) =>
  readFileSync(new URL(`../../build/${name}.wasm`, import.meta.url));

const ELEMENT_SECTION = 9;

/** The module with an empty function table, so that it traps on the first chunk that it claims. */
function withoutTable(wasm) {
  for (let start = 8; ; ) {
    let end = start + 1;
    let size = 0;
    for (let shift = 0; shift === 0 || wasm[end - 1] & 128; shift += 7) {
      size |= (wasm[end++] & 127) << shift;
    }
    end += size;
    if (wasm[start] === ELEMENT_SECTION) {
      return Buffer.concat([wasm.subarray(0, start), wasm.subarray(end)]);
    }
    start = end;
  }
}

/** A prelude for workers that trap within a chunk. A silent one then never says so. */
export function trapping({ silent = false } = {}) {
  const bytes = withoutTable(readBuild('f32-threads')).toString('base64');
  return `{
    const { Instance, Module } = WebAssembly;
    const broken = new Module(Buffer.from('${bytes}', 'base64'));
    const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    WebAssembly.Instance = function (_, imports) {
      const { exports } = new Instance(broken, imports);
      return { exports: ${silent} ? { ...exports, setCrewStatus: hang } : exports };
    };
  }`;
}
