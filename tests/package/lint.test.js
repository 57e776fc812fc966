import { readFileSync } from 'node:fs';
import { publint } from 'publint';
import { expect, inject, test } from 'vitest';
import { ENTRIES, ROOT } from '../../scripts/entries.js';
import { run, tool } from './project.js';

test('publint has no complaint', async () => {
  const tarball = new Uint8Array(readFileSync(inject('tarball'))).buffer;
  const { messages } = await publint({ pack: { tarball }, level: 'warning' });
  expect(messages).toEqual([]);
});

test('attw finds the types of every entry point', async () => {
  const entries = ['--entrypoints', ...ENTRIES.map(({ specifier }) => specifier)];
  const args = [inject('tarball'), '--profile', 'esm-only', '--no-definitely-typed', ...entries];
  expect(await run(ROOT, tool('attw'), ...args)).toContain('fourbeat/render');
});
