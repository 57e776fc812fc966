import { afterAll, beforeAll, expect } from 'vitest';
import { launch, open, SOFTWARE_WEBGL, serve } from '../browser/harness.js';

/** Runs Chromium for a file's tests. `run` evaluates in one shared page, which must log no error. */
export function useChromium() {
  let [browser, site, page] = [];
  beforeAll(async () => {
    site = await serve({
      main: 'tests/render/page.js',
      modules: { worker: 'tests/render/worker.js' },
    });
    browser = await launch('chromium', [...SOFTWARE_WEBGL, '--js-flags=--expose-gc']);
    page = await open(browser, site);
  });
  afterAll(async () => {
    await browser?.close();
    site?.close();
  });
  return {
    setViewport: (viewport) => page.setViewport(viewport),
    async run(...parts) {
      const result = await page.evaluate(...parts);
      expect(page.errors).toEqual([]);
      return result;
    },
  };
}
