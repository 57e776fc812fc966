import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { ENTRIES, ROOT } from '../../scripts/entries.js';
import { launch, open, serve } from '../browser/harness.js';
import { install, run, scratchFolder, tool } from './project.js';

const repository = scratchFolder();

/** Commits the working tree to a new repository, so that edits not yet committed are tested too. */
async function gitUrl() {
  const listed = await run(ROOT, 'git', 'ls-files', '-zco', '--exclude-standard');
  for (const file of listed.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...identity, 'commit', '--no-gpg-sign', '-qm', 'Copy');
  return `git+${pathToFileURL(repository)}`;
}

/** Runs in the page: whether a fair number of pixels differ from the top left one. */
function showsSparks() {
  const { width, height } = canvas;
  const { buffer } = canvas.getContext('2d').getImageData(0, 0, width, height / 2).data;
  const pixels = new Uint32Array(buffer);
  return pixels.filter((pixel) => pixel !== pixels[0]).length > 1000;
}

let browser;
beforeAll(async () => {
  browser = await launch('chromium');
});
afterAll(() => browser?.close());

describe.each([
  ['a packed tarball', () => inject('tarball')],
  ['a git URL', gitUrl],
])('installed from %s', (_, locate) => {
  const project = scratchFolder();
  beforeAll(async () => {
    cpSync(new URL('consumer', import.meta.url), project, { recursive: true });
    await install(project, await locate());
  });

  test('every build runs in Node, and the process ends without a dispose', async () => {
    const heights = JSON.parse(await run(project, 'node', 'headless.js'));
    expect(heights).toEqual(Array(4).fill(expect.closeTo(-0.008175, 8)));
  });

  test('every export resolves, and every entry point imports in Node', async () => {
    const files = ['fourbeat/scene.schema.json', 'fourbeat/wasm/f32.wasm'];
    const script = [
      ...ENTRIES.map(({ specifier }) => `import '${specifier}';`),
      ...files.map((file) => `console.log(import.meta.resolve('${file}'));`),
    ];
    const urls = await run(project, 'node', '--input-type=module', '-e', script.join('\n'));
    expect(urls.match(/.+/g).map((url) => existsSync(new URL(url)))).toEqual([true, true]);
  });

  test('the command runs', async () => {
    expect(await run(project, 'npx', '--no', '--', 'fourbeat', '--help')).toContain('verify');
  });

  test('the types accept the first example, and refuse misspelt names', async () => {
    expect(await run(project, tool('tsc'))).toBe('');
  });

  test('a server needs none of the DOM’s types', async () => {
    const flags = '--ignoreConfig --noEmit --strict --module nodenext --lib es2022 --types node';
    const roots = ['--typeRoots', join(ROOT, 'node_modules/@types')];
    expect(await run(project, tool('tsc'), 'server.ts', ...flags.split(' '), ...roots)).toBe('');
  });

  test('the first example draws a million sparks in Chromium', async () => {
    const body = '<canvas id="canvas" style="width: 640px; height: 360px"></canvas>';
    const site = await serve({ main: join(project, 'sparks.ts'), body });
    try {
      const page = await open(browser, site);
      await page.waitForFunction(showsSparks, { polling: 200 });
      expect(page.errors).toEqual([]);
      await page.close();
    } finally {
      site.close();
    }
  });
});
