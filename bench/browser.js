import { call, ISOLATED, launch, open, serve } from '../tests/browser/harness.js';

/** Calls an export of a module once in each of some fresh tabs, and returns the results. */
export async function callInTabs(
  { browser: browserName, switches, main, tabs = 1 },
  name,
  ...args
) {
  // Isolation gives the page threads and a fine clock.
  const site = await serve({ main, headers: ISOLATED });
  let browser;
  try {
    browser = await launch(browserName, switches);
    const results = [];
    while (results.length < tabs) {
      const page = await open(browser, site);
      results.push(await call(page, name, ...args));
      await page.close();
    }
    return results;
  } finally {
    await browser?.close();
    site.close();
  }
}
