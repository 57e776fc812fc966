import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { call, launch, open, serve } from '../browser/harness.js';

const NAMES = ['sparks', 'fire', 'smoke', 'snow', 'rain', 'fireworks'];

let site;
let browser;
let page;
const run = (...args) => call(page, ...args);
const prefer = (value) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value }]);

beforeAll(async () => {
  site = await serve({ main: 'tests/presets/page.js' });
  browser = await launch('chromium');
  page = await open(browser, site);
});

afterEach(async () => {
  await prefer('no-preference');
  expect(page.errors).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
});

test.each(NAMES)('%s runs from one call, draws, and bursts on demand', async (name) => {
  await run('start', name);
  expect((await run('look')).running).toBe(true);
  await run('play', 1.5);
  const before = await run('look');
  expect(before.lit).toBeGreaterThan(100);
  await run('burst', 50, 50);
  expect((await run('look')).births).toBeGreaterThan(before.births);
});

test.each(NAMES)('%s is a still picture for those who prefer reduced motion', async (name) => {
  await prefer('reduce');
  await run('start', name);
  const first = await run('look');
  expect(first.lit).toBeGreaterThan(100);
  await run('burst');
  expect(await run('look')).toEqual({ ...first, running: false });
});

test('the preference is followed live, unless the option overrides it', async () => {
  await run('start', 'sparks');
  await prefer('reduce');
  expect((await run('look')).running).toBe(false);
  await run('resize', 300);
  expect((await run('look')).width).toBe(300);
  await prefer('no-preference');
  expect((await run('look')).running).toBe(true);
  await prefer('reduce');
  await run('start', 'sparks', { reducedMotion: false });
  expect((await run('look')).running).toBe(true);
});

test('weather fills a canvas that has grown', async () => {
  await run('start', 'rain');
  await run('resize', 700);
  await run('play', 2);
  const { left, right } = await run('look');
  expect(right - left).toBeGreaterThan(690);
});

test('still weather fills a canvas that has grown', async () => {
  await run('start', 'rain', { reducedMotion: true });
  await run('resize', 700);
  const { left, right } = await run('look');
  expect(right - left).toBeGreaterThan(690);
});

test('confetti waits for its trigger, clears, and then runs no frames', async () => {
  await run('start', 'confetti');
  expect(await run('look')).toMatchObject({ lit: 0, births: 0, tick: 0, running: false });
  for (const point of [[], [50, 100]]) {
    await run('burst', ...point);
    await run('advance', 0.5);
    const flying = await run('look');
    expect(flying.running).toBe(true);
    expect(flying.lit).toBeGreaterThan(100);
    await run('advance', 10);
    const cleared = await run('look');
    expect(cleared).toMatchObject({ lit: 0, running: false });
    expect((await run('look')).tick).toBe(cleared.tick);
  }
});

test('a burst does not start a loop that the caller has stopped', async () => {
  await run('start', 'confetti');
  await run('play', 0);
  await run('burst');
  expect((await run('look')).running).toBe(false);
});

test('confetti shows nothing to those who prefer reduced motion', async () => {
  await run('start', 'confetti');
  await run('burst', 50, 100);
  await prefer('reduce');
  await run('look');
  await run('burst');
  expect(await run('look')).toMatchObject({ lit: 0, running: false });
});

test('snow drifts: within four seconds most flakes have swung both ways', async () => {
  await run('start', 'snow');
  expect(await run('swayingShare', 4)).toBeGreaterThan(0.6);
});

test.each([...NAMES, 'confetti'])(
  '%s stands out on a white page and on a black one',
  async (name) => {
    await run('start', name);
    await run('burst');
    await run('play', 2.5);
    const { onWhite, onBlack } = await run('look');
    expect(Math.min(onWhite, onBlack)).toBeGreaterThan(30);
  },
);

test('an effect outlasts a hidden tab and a canvas of no size', async () => {
  await run('start', 'sparks');
  const other = await browser.newPage();
  await other.bringToFront();
  await page.waitForFunction(() => document.hidden, { polling: 20 });
  await run('resize', 0);
  await other.close();
  await page.bringToFront();
  const { tick } = await run('look');
  await run('resize', 200);
  await run('advance', 0.5);
  const back = await run('look');
  expect(back).toMatchObject({ width: 200, running: true });
  expect(back.tick).toBeGreaterThan(tick);
  expect(back.lit).toBeGreaterThan(100);
});

test('colours and intensity are obeyed', async () => {
  const looks = [];
  for (const options of [{}, { colors: ['lime'], intensity: 2 }]) {
    await run('start', 'confetti', options);
    await run('burst');
    await run('play', 1);
    looks.push(await run('look'));
  }
  expect(looks[1].births / looks[0].births).toBeCloseTo(2, 1);
  expect(looks[1].red).toBeLessThan(looks[1].green / 100);
});

test('an abort disposes of it and clears the canvas, and no change of preference wakes it', async () => {
  await run('start', 'fire', { reducedMotion: undefined });
  await run('abort');
  await prefer('reduce');
  await run('look');
  await prefer('no-preference');
  expect(await run('look')).toEqual({ disposed: true, lit: 0, running: false });
});

test.each([
  [{ colours: [] }, /options\.colours is an unknown key.*"colors"/],
  [{ colors: ['blurple'] }, /options\.colors\[0\] is "blurple"; it must be a CSS colour/],
  [{ intensity: 11 }, /intensity is 11; it must be between 0.1 and 10/],
  [{ seed: 0.5 }, /seed is 0.5/],
])('%j is refused', async (options, message) => {
  await expect(run('start', 'snow', options)).rejects.toThrow(message);
});
