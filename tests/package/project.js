// Throwaway projects outside the checkout, which use the package as a stranger would.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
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

/** The path of one of the checkout's own tools. */
export const tool = (name) => join(ROOT, 'node_modules/.bin', name);

export const install = (cwd, ...specs) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);
