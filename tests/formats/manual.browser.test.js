// Every example in the manual of 0.1.0, word for word, against this release.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../scripts/entries.js';
import { call, ISOLATED, launch, open, serve } from '../browser/harness.js';
import { run, tool } from '../package/project.js';
import { releasedManual } from './release.js';

const FOLDER = join(ROOT, 'build/released-manual');

const namesIn = (code, pattern) => Array.from(code.matchAll(pattern), ([, name]) => name);

const examples = releasedManual().flatMap(([path, text]) =>
  namesIn(text, /^ *```ts\n([\s\S]*?)^ *```/gm).map((code, index) => {
    const declarations = namesIn(code, /^declare (.*)/gm).join('\n');
    const own = namesIn(code, /^(?:const|function) (\w+|\{[^}]*\}|\[[^\]]*\])/gm);
    return {
      name: basename(path, '.md') + (index > 0 ? `-${index + 1}` : ''),
      declared: namesIn(declarations, /(?:^const|^function|(?<=^const [^{\n]*),) (\w+)/gm),
      code: `${code}\nexport { ${own.join().match(/\w+/g) ?? ''} };\n`,
    };
  }),
);

let browser;
let site;
let page;
beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const modules = {};
  for (const { name, code } of examples) {
    modules[name] = join(FOLDER, `${name}.ts`);
    writeFileSync(modules[name], code);
  }
  const config = { extends: '../../tsconfig.json', include: ['.'] };
  writeFileSync(join(FOLDER, 'tsconfig.json'), JSON.stringify(config));
  const contents = { main: 'tests/formats/manual-page.js', body: '<canvas></canvas>' };
  site = await serve({ ...contents, modules, headers: ISOLATED });
  browser = await launch('chromium');
  page = await open(browser, site);
});
afterAll(async () => {
  await browser?.close();
  site?.close();
});

test('the 31 examples compile', async () => {
  expect(examples.length).toBe(31);
  expect(await run(ROOT, tool('tsc'), '-p', FOLDER)).toBe('');
});

test.each(examples)('the example $name does what it did', async ({ name, declared }) => {
  // Reloading ends the last example's loops, and costs less than a new tab.
  await page.reload();
  page.errors.length = 0;
  await page.evaluate(`import('/main.js').then((m) => { globalThis.main = m; })`);
  expect([await call(page, 'runExample', name, declared), page.errors]).toEqual([true, []]);
});
