import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  BROWSERS,
  call,
  callInBun,
  callUndriven,
  ISOLATED,
  launch,
  open,
  serve,
} from '../browser/harness.js';
import { run } from './page.js';

const PAGE = 'tests/threads/page.js';
const { hash } = await run(1);

const policy = (workers) => ({
  ...ISOLATED,
  'Content-Security-Policy': `script-src 'self' 'wasm-unsafe-eval'; worker-src ${workers}`,
});

test('Bun runs a pool, and exits without a dispose', async () => {
  expect(await callInBun(PAGE, 'run', 2)).toEqual({ threads: 2, hash });
});

describe.each(BROWSERS)('in %s', (name) => {
  let browser;
  beforeAll(async () => {
    browser = await launch(name);
  });
  afterAll(() => browser?.close());

  async function visit(headers) {
    const site = await serve({ main: PAGE, headers });
    const page = await open(browser, site);
    onTestFinished(() => page.close().finally(site.close));
    const threadFiles = () => site.requests.filter((path) => /threads/.test(path));
    return { page, threadFiles };
  }

  test("without isolation, 'auto' is one thread and downloads nothing for threads", async () => {
    const { page, threadFiles } = await visit();
    expect(await call(page, 'run', 'auto')).toEqual({ threads: 1, hash });
    expect(threadFiles()).toEqual([]);
  });

  test('without isolation, a count gives an error that names both headers', async () => {
    const { error } = await call((await visit()).page, 'run', 2);
    for (const header of Object.entries(ISOLATED)) expect(error).toContain(header.join(': '));
  });

  test('the files for threads are downloaded only when they are asked for', async () => {
    const { page, threadFiles } = await visit(ISOLATED);
    await call(page, 'run', 1);
    expect(threadFiles()).toEqual([]);
    expect(await call(page, 'run', 2)).toEqual({ threads: 2, hash });
    expect(threadFiles()).toHaveLength(1);
  });

  test('a policy that forbids blob workers gives an error that names worker-src', async () => {
    const { page } = await visit(policy("'self'"));
    expect((await call(page, 'run', 2)).error).toContain('blob: in worker-src');
  });

  test('a policy that allows them is enough', async () => {
    const { page } = await visit(policy('blob:'));
    expect(await call(page, 'run', 3)).toEqual({ threads: 3, hash });
    expect(page.errors).toEqual([]);
  });

  test('a world in a worker can have threads of its own', async () => {
    const [own, site] = await Promise.all([launch(name), serve({ main: PAGE, headers: ISOLATED })]);
    onTestFinished(() => {
      own.process().kill();
      site.close();
    });
    const page = await open(own, site);
    expect(await callUndriven(page, 'runInWorker', 2)).toEqual({ threads: 2, hash });
  });

  // Puppeteer lists a page's workers only in Chromium.
  test.runIf(name === 'chromium')('dispose leaves no worker behind', async () => {
    const { page } = await visit(ISOLATED);
    await call(page, 'run', 3);
    expect(page.workers()).toHaveLength(2);
    await call(page, 'dispose');
    await vi.waitUntil(() => page.workers().length === 0, { timeout: 30_000 });
  });
});
