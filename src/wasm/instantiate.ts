// AssemblyScript's loader serves the threads builds and a module that the user gives. The embedded
// core has no imports and no managed objects, so it does without the loader's 2 kB.
import { instantiate } from '@assemblyscript/loader';
import type { Exports } from '../generated/layout.ts';
import { awake } from './awake.ts';

export async function instantiateCore(
  module: WebAssembly.Module,
  imports?: Parameters<typeof instantiate>[1],
): Promise<Exports> {
  // The loader's own wrappers allocate on every call, so the raw exports are used.
  return (await awake(instantiate(module, imports))).instance.exports as unknown as Exports;
}
