// JavaScript engines that lack something which the package needs.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createRecorder } from 'fourbeat/replay';
import { afterEach, expect, test, vi } from 'vitest';
import { ROOT } from '../../scripts/entries.js';

afterEach(() => vi.unstubAllGlobals());

async function refusalOf(flags, prelude = '') {
  const script = `${prelude}
    const { createWorld } = await import('fourbeat');
    await createWorld({}).catch((error) => console.log(String(error)));`;
  const args = [...flags, '--input-type=module', '--eval', script];
  return (await promisify(execFile)(process.execPath, args, { cwd: ROOT })).stdout;
}

test('without WebAssembly, the error names it', async () => {
  expect(await refusalOf(['--jitless'])).toContain('Error: fourbeat needs WebAssembly, which');
});

// V8 has no Wasm SIMD on a processor without SSE 4.1, and the flag makes it believe in one.
test.runIf(process.arch === 'x64')('without SIMD, the error names it', async () => {
  expect(await refusalOf(['--no-enable-sse4-1'])).toContain(
    'Error: fourbeat needs WebAssembly SIMD',
  );
});

test('without DecompressionStream, the error names it', async () => {
  const refusal = await refusalOf([], 'delete globalThis.DecompressionStream;');
  expect(refusal).toContain('Error: fourbeat needs DecompressionStream');
});

test('without CompressionStream, saving a replay gives an error that names it', async () => {
  const recorder = await createRecorder({ scene: {}, update() {} });
  vi.stubGlobal('CompressionStream', undefined);
  await expect(recorder.save()).rejects.toThrow('fourbeat needs CompressionStream');
});
