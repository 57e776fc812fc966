import { deflateSync } from 'node:zlib';
import { zlibAsync } from '@gfx/zopfli';

const LOCAL_GET = 0x20;
const GLOBAL_SET = 0x24;

/**
 * A module as text for src/wasm/compile.ts to unpack. The byte after each instruction on a local or a
 * global moves to the end: without the numbers of its variables, code repeats itself, and deflates a
 * tenth smaller. Deflating comes before base64, on which gzip alone would do a third worse.
 * `tightly` spends some seconds to save a few percent more.
 */
export async function packWasm(wasm, tightly) {
  const sorted = new Uint8Array(wasm.length);
  for (let at = 0, front = 0, back = wasm.length; front < back; ) {
    const byte = wasm[at++];
    sorted[front++] = byte;
    if (byte >= LOCAL_GET && byte <= GLOBAL_SET && front < back) sorted[--back] = wasm[at++];
  }
  const deflated = tightly
    ? await zlibAsync(sorted, { numiterations: 3 })
    : deflateSync(sorted, { level: 9 });
  return Buffer.from(deflated).toString('base64');
}
