// Watches and sabotages the workers that a pool starts in Node.
import { readFileSync } from 'node:fs';
import binaryen from 'assemblyscript/binaryen';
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

/** A prelude for workers that trap within a chunk. A silent one then never says so. */
export function trapping({ silent = false } = {}) {
  // With an empty function table, the module traps on the first chunk that it claims.
  const module = binaryen.readBinary(readBuild('f32-threads'));
  module.setFeatures(binaryen.Features.All);
  module.removeElementSegment(
    binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0)).name,
  );
  const bytes = Buffer.from(module.emitBinary()).toString('base64');
  return `{
    const { Instance, Module } = WebAssembly;
    const broken = new Module(Buffer.from('${bytes}', 'base64'));
    const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    WebAssembly.Instance = function (_, imports) {
      const { exports } = new Instance(broken, imports);
      return { exports: ${silent} ? { ...exports, failThreadPool: hang } : exports };
    };
  }`;
}
