import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BROWSERS, call, callInBun, ISOLATED, launch, open, serve } from '../browser/harness.js';
import { AREAS } from './pins.js';
import { hashAll } from './play.js';

const PLAY = 'tests/determinism/play.js';
const inNode = await hashAll(AREAS);

test('Bun gives the hashes that Node gives', async () => {
  expect(await callInBun(PLAY, 'hashAll', AREAS)).toEqual(inNode);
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

  test.each([1, 2, 3, 8])('gives the hashes that Node gives, with threads: %i', async (threads) => {
    const page = await open(browser, site);
    expect(await call(page, 'hashAll', AREAS, threads)).toEqual(inNode);
    expect(page.errors).toEqual([]);
    await page.close();
  });
});
