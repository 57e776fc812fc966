import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BROWSERS, call, callInBun, ISOLATED, launch, open, serve } from '../browser/harness.js';
import { AREAS, readPins } from './pins.js';

const PLAY = 'tests/determinism/play.js';
const { hashes } = readPins();

test('Bun gives the pinned hashes', async () => {
  expect(await callInBun(PLAY, 'hashAll', AREAS)).toEqual(hashes);
});

describe.each(BROWSERS)('%s', (name) => {
  let site;
  let browser;
  beforeAll(async () => {
    site = await serve({ main: PLAY, headers: ISOLATED });
    browser = await launch(name);
  });
  afterAll(async () => {
    await browser?.close();
    site?.close();
  });

  test.each([1, 2, 3, 8])('gives the pinned hashes, with threads: %i', async (threads) => {
    const page = await open(browser, site);
    expect(await call(page, 'hashAll', AREAS, threads)).toEqual(hashes);
    expect(page.errors).toEqual([]);
    await page.close();
  });
});
