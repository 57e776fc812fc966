import { deflateSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BROWSERS, call, callInBun, launch, open, serve } from '../browser/harness.js';
import { startRelay } from '../lockstep/relay-server.js';
import { forge, putTogether, takeApart } from './forge.js';
import * as inNode from './page.js';

const PAGE = 'tests/replay/page.js';
let site;
let browsers = [];
let chromium;
let firefox;

beforeAll(async () => {
  site = await serve({ main: PAGE });
  browsers = await Promise.all(BROWSERS.map((name) => launch(name)));
  [chromium, firefox] = await Promise.all(browsers.map((browser) => open(browser, site)));
});
afterAll(async () => {
  await Promise.all(browsers.map((browser) => browser.close()));
  site?.close();
});

test('a game recorded in Chromium verifies in Node, Firefox and Bun, and a forgery in none', async () => {
  const { bytes, hash, user } = await call(chromium, 'recordGame');
  const forged = [...forge(bytes, ({ changes }) => changes[300]++)];
  for (const verify of [
    inNode.verify,
    (replay) => call(firefox, 'verify', replay),
    (replay) => callInBun(PAGE, 'verify', replay),
  ]) {
    expect(await verify(bytes)).toEqual({ status: 'valid', hash, user });
    expect((await verify(forged)).status).toBe('mismatch');
  }
});

test('bytes after the compressed body make a replay unreadable in every engine', async () => {
  const { header, body } = takeApart(Uint8Array.from((await inNode.recordGame()).bytes));
  for (const [tail, status] of [
    [[], 'valid'],
    [[0], 'unreadable'],
    [[1, 2, 3], 'unreadable'],
  ]) {
    const packed = Buffer.concat([deflateSync(body), Buffer.from(tail)]);
    const replay = [...putTogether({ header, packed })];
    const verdicts = [
      await inNode.verify(replay),
      await call(chromium, 'verify', replay),
      await call(firefox, 'verify', replay),
      await callInBun(PAGE, 'verify', replay),
    ];
    expect(verdicts.map((verdict) => verdict.status)).toEqual(Array(4).fill(status));
  }
});

test('Firefox joins Chromium through the relay, they agree, and Chromium plays on alone', async () => {
  const relay = await startRelay();
  try {
    await call(chromium, 'enter', relay.url);
    await call(chromium, 'playOn', 60);
    await call(firefox, 'enter', relay.url);
    const guest = await call(firefox, 'playOn', 300);
    const host = await call(chromium, 'playOn', 30);
    expect([host.faults, guest.faults]).toEqual([[], []]);
    expect(guest.start).toBeGreaterThanOrEqual(60);
    expect(host.resimulated + guest.resimulated).toBeGreaterThan(0);
    const shared = ({ hashes }) => Array.from({ length: 300 }, (_, i) => hashes[guest.start + i]);
    expect(new Set(shared(guest)).size).toBe(300);
    expect(shared(guest)).toEqual(shared(host));

    await firefox.close();
    expect(await call(chromium, 'playOn', 60)).toMatchObject({ alone: true, faults: [] });
    expect(chromium.errors).toEqual([]);
  } finally {
    relay.close();
  }
});
