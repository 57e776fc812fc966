import { execFile } from 'node:child_process';
import { createWorld } from 'fourbeat';
import { afterEach, expect, test, vi } from 'vitest';
import { ROOT } from '../../scripts/entries.js';

afterEach(() => vi.useRealTimers());

// The flag has a background thread ask for collections, as V8's compiler does now and then. The
// script kills itself because, with the flag, Node can deadlock in the same way as it exits.
test.each([
  ['the embedded core', '{}'],
  ['a module of its own', "{ wasm: readFileSync('build/f32.wasm') }"],
])('a Node script that only awaits worlds does not deadlock, with %s', async (_, options) => {
  const script = `
    import { readFileSync, writeSync } from 'node:fs';
    import { createWorld } from 'fourbeat';
    const options = ${options};
    for (let i = 0; i < 500; i++) (await createWorld({}, options)).dispose();
    writeSync(1, 'finished');
    process.kill(process.pid, 'SIGKILL');`;
  const args = ['--stress-concurrent-allocation', '--input-type=module', '--eval', script];
  const printed = await new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: ROOT, timeout: 60_000 }, (_, out) => resolve(out));
  });
  expect(printed).toBe('finished');
});

test('a creation leaves no timer behind, whether it succeeds or fails', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await createWorld({});
  await expect(createWorld({}, { wasm: new Uint8Array(8) })).rejects.toThrow('could not compile');
  expect(vi.getTimerCount()).toBe(0);
});
