import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/entries.js';

const PRELOAD = './tests/threads/preload.cjs';
const SCRIPT = `
  import { createWorld } from 'fourbeat';
  const world = await createWorld({}, { threads: 3 });
  console.log(world.threads, 'threads');`;

test.each([
  ['--import in NODE_OPTIONS', [], `--import ${PRELOAD}`],
  ['--require in NODE_OPTIONS', [], `--require ${PRELOAD}`],
  ['--import on the command line', ['--import', PRELOAD], ''],
  ['--require on the command line', ['--require', PRELOAD], ''],
])('a preload given by %s runs once, and in no worker', async (_, flags, NODE_OPTIONS) => {
  const args = [...flags, '--input-type=module', '--eval', SCRIPT];
  const options = { cwd: ROOT, env: { ...process.env, NODE_OPTIONS } };
  const { stdout } = await promisify(execFile)(process.execPath, args, options);
  expect(stdout).toBe('preloaded\n3 threads\n');
});
