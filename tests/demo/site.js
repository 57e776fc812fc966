// Builds the gallery, and opens its scenes with frames that the caller hands out one by one.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { open } from '../browser/harness.js';

const root = join(import.meta.dirname, '../../demo');

/** Builds the static site, and serves it on loopback with its headers and relay until `close()`. */
export async function serveGallery() {
  const folder = mkdtempSync(join(tmpdir(), 'gallery-'));
  const config = { root, logLevel: 'error', build: { outDir: folder } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  return {
    url: server.resolvedUrls.local[0],
    folder,
    async close() {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Runs in the page, before its own scripts. */
function holdFrames() {
  const waiting = new Map();
  let requests = 0;
  let now = 0;
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  globalThis.runFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / 60;
      for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
    }
  };
}

/** Waits until the scene runs, or has failed to. */
export const started = (page) =>
  page.waitForFunction(() => /running|failed/.test(document.body.dataset.state), {
    polling: 20,
    timeout: 120_000,
  });

/** Opens an address of the gallery, such as `?scene=pile`. No frame runs but by `runFrames`. */
export async function openScene(browser, site, path, viewport) {
  const page = await open(browser, { url: 'about:blank' }, { path: 'about:blank', viewport });
  await page.evaluateOnNewDocument(holdFrames);
  await page.goto(site.url + path);
  await started(page);
  return page;
}

/** Runs frames of a sixtieth of a second. */
export const runFrames = (page, count) => page.evaluate((n) => globalThis.runFrames(n), count);
