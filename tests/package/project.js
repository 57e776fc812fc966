// Throwaway projects outside the checkout, which use the package as a stranger would.
import { execFile, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { afterAll, onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/entries.js';

/** An empty folder that is removed after the tests around this call. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fourbeat-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// What `npm run` says about the checkout must not reach another project's npm.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package_|lifecycle_|config_local_prefix)/.test(name),
);
// Compiled Wasm is cached by the content of its source, so a clone can use the checkout's.
const env = {
  FOURBEAT_CACHE: join(ROOT, 'node_modules/.cache/fourbeat'),
  ...Object.fromEntries(inherited),
};

/** Runs a program and returns its output. A failure's message includes that output. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Runs a server until the test ends. Resolves to the local `url` that it prints. */
export function startServer(cwd, program, ...args) {
  const server = spawn(program, args, { cwd, env: { ...env, PORT: '0' }, detached: true });
  // The whole group, since npm leaves its script running.
  onTestFinished(() => server.exitCode === null && process.kill(-server.pid));
  return new Promise((resolve, reject) => {
    let output = '';
    function read(piece) {
      output += stripVTControlCharacters(`${piece}`);
      const url = output.match(/http:\/\/(localhost|127\.0\.0\.1):\d+/)?.[0];
      if (url) resolve({ url });
    }
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject).on('exit', () => reject(new Error(output)));
  });
}

/** The path of one of the checkout's own tools. */
export const tool = (name) => join(ROOT, 'node_modules/.bin', name);

export const install = (cwd, ...specs) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);
