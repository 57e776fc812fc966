import { zlibAsync } from '@gfx/zopfli';

const LOCAL_GET = 0x20;
const GLOBAL_SET = 0x24;

/**
 * A module as text for src/wasm/compile.ts to unpack. The byte after each instruction on a local or a
 * global moves to the end: without the numbers of its variables, code repeats itself, and deflates a
 * tenth smaller. Deflating comes before base64, on which gzip alone would do a third worse.
 */
export async function packWasm(wasm) {
  const sorted = new Uint8Array(wasm.length);
  for (let at = 0, front = 0, back = wasm.length; front < back; ) {
    const byte = wasm[at++];
    sorted[front++] = byte;
    if (byte >= LOCAL_GET && byte <= GLOBAL_SET && front < back) sorted[--back] = wasm[at++];
  }
  return Buffer.from(await zlibAsync(sorted, { numiterations: 3 })).toString('base64');
}
