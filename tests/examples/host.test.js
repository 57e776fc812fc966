// The installed package in the places where users put it: bundlers, strict pages and servers.
// Production builds are in tests/package/production.test.js.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { ENTRIES } from '../../scripts/entries.js';
import { call, ISOLATED, launch, open, serve } from '../browser/harness.js';
import { install, run, scratchFolder, startServer, tool } from '../package/project.js';

const project = scratchFolder();
const PATIENCE = { timeout: 60_000 };
let browser;

beforeAll(async () => {
  cpSync(new URL('app', import.meta.url), project, { recursive: true });
  await install(project, inject('tarball'));
  browser = await launch('chromium', ['--js-flags=--expose-gc']);
});
afterAll(() => browser?.close());

async function visit(site) {
  const page = await open(browser, site);
  onTestFinished(() => page.close().finally(site.close));
  return page;
}

const outcomeOf = async (page) => (await page.waitForFunction('globalThis.outcome')).jsonValue();

async function expectToRun(site) {
  const page = await visit(site);
  expect(await outcomeOf(page)).toEqual({
    heights: Array(4).fill(expect.closeTo(-0.008175, 8)),
    status: 'valid',
    pixel: [255, 0, 0, 255],
  });
  expect(page.errors).toEqual([]);
}

/** Runs a build, and serves the folder that it wrote. */
async function built(folder, ...command) {
  await run(project, ...command);
  const files = { '/index.html': readFileSync(join(project, 'index.html')) };
  return serve({ folder: join(project, folder), files, headers: ISOLATED });
}

test.each([
  ['Vite', () => startServer(project, tool('vite'))],
  ['webpack', () => built('packed', 'node', 'pack-with-webpack.js', 'development', 'packed')],
  ['esbuild', () => built('plain', tool('esbuild'), 'main.js', '--bundle', '--outdir=plain')],
])('%s in development runs every part, with no Wasm or worker settings', async (_, start) => {
  await expectToRun(await start());
});

test('importing any entry point on a server reads nothing of a page, and starts nothing', async () => {
  const specifiers = ENTRIES.map(({ specifier }) => specifier);
  expect(JSON.parse(await run(project, 'node', 'server-side.js', ...specifiers))).toEqual([]);
});

describe('under a Content-Security-Policy', () => {
  async function serveWith(scripts) {
    const policy = `default-src 'none'; img-src 'self'; worker-src blob:; script-src ${scripts}`;
    const headers = { ...ISOLATED, 'Content-Security-Policy': policy };
    return { ...(await serve({ main: join(project, 'main.js'), headers })), hasMain: false };
  }

  test("without 'wasm-unsafe-eval', the error names it", async () => {
    const page = await visit(await serveWith("'self'"));
    expect((await outcomeOf(page)).error).toContain("'wasm-unsafe-eval' in script-src");
  });

  test("with it, and without 'unsafe-eval', everything runs", async () => {
    await expectToRun(await serveWith("'self' 'wasm-unsafe-eval'"));
  });
});

describe('no listener, frame callback, worker or memory is left', () => {
  async function expectNothingLeft(work) {
    const site = await serve({ main: join(project, 'lifecycle.js'), headers: ISOLATED });
    const page = await visit(site);
    const listeners = async () => (await page.metrics()).JSEventListeners;
    const before = await listeners();
    await work(page);
    await vi.waitFor(async () => {
      const left = await call(page, 'leftOver');
      expect(left).toMatchObject({ memories: 0, frames: 0 });
      expect([page.workers().length, await listeners()]).toEqual([0, before]);
    }, PATIENCE);
    expect(page.errors).toEqual([]);
    return (await call(page, 'leftOver')).made;
  }

  test('by 1,000 worlds, renderers and loops', async () => {
    const work = (page) => call(page, 'repeat', 1000, 'useOnce', 1, 'wasm');
    expect(await expectNothingLeft(work)).toBe(2000);
  });

  test('by worlds with threads, or by presets', async () => {
    await expectNothingLeft(async (page) => {
      await call(page, 'repeat', 5, 'useOnce', 2, 'auto');
      await call(page, 'repeat', 5, 'usePreset');
    });
  });

  test('by a creation that is abandoned while it is pending', async () => {
    await expectNothingLeft(async (page) => {
      for (const threads of [1, 2]) {
        expect(await call(page, 'abandon', threads, 0)).toBe('AbortError');
        await call(page, 'useOnce', threads);
        for (const turns of [1, 2, 4, 8]) await call(page, 'abandon', threads, turns);
      }
    });
  });
});
