// What a visitor at a desk does to the built site, with a real mouse and keyboard.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { createRecorder, inspectReplay, verifyReplay } from 'fourbeat/replay';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as pit from '../../demo/games/pit.ts';
import { ROOT } from '../../scripts/entries.js';
import { open, serve } from '../browser/harness.js';
import {
  choose,
  enter,
  noteOf,
  noticeOf,
  pictureOf,
  press,
  restart,
  runFrames,
  runUntil,
  saved,
  says,
  serveGallery,
  skip,
  started,
  textOf,
  tickOf,
} from './site.js';
import { setEnds, settlePile, watch } from './soak.js';
import { useGallery } from './visits.js';

const gallery = useGallery({ width: 1280, height: 720 });
const { visit } = gallery;

const until = (page, condition, ...args) =>
  page.waitForFunction(condition, { polling: 20 }, ...args);
const inWorld = (page, read) => page.evaluate(`(${read})(player.run.world)`);
const boxOf = (page, selector) => page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());

async function click(page, selector) {
  await page.$eval(selector, (it) => it.scrollIntoView({ block: 'nearest' }));
  const { x, y, width, height } = await boxOf(page, selector);
  await page.mouse.click(x + width / 2, y + height / 2);
}

/** The place in the window of a point of the world. */
async function pixelOf(page, x, y) {
  const { left, top } = await boxOf(page, '#picture');
  const pixel = await page.evaluate((x, y) => globalThis.player.run.renderer.toScreen(x, y), x, y);
  return [left + pixel[0], top + pixel[1]];
}

async function set(page, values) {
  for (const [label, value] of Object.entries(values)) {
    await enter(page, label, value);
    await started(page);
  }
}

describe('the keyboard', () => {
  const isPaused = (page) => page.evaluate(() => globalThis.player.pace === 'paused');

  test('Space pauses after a click on any kind of control, and fires nothing else', async () => {
    const page = await visit('?scene=life');
    await setEnds(page, { Particles: 0 });
    const table = () => page.$$eval('.matrix input', (all) => all.map((cell) => cell.value));
    const controls = ['#controls > button', '.matrix input', '#slow', '#threads label', '#restart'];
    for (const control of ['#controls [type=range]', ...controls]) {
      await click(page, control);
      await started(page);
      const before = await table();
      await page.keyboard.press('Space');
      expect(await isPaused(page), control).toBe(true);
      await page.keyboard.press('Space');
      expect(await isPaused(page), control).toBe(false);
      expect(await table()).toEqual(before);
    }
  });

  test('a button that Tab reached keeps Space, and the editor keeps every key', async () => {
    const page = await visit('?scene=playground');
    await click(page, '#restart');
    await started(page);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    expect(await page.evaluate(() => globalThis.player.pace)).toBe('slow');
    await click(page, '.editor .page');
    await page.keyboard.type(' r.');
    expect(await page.$eval('textarea', (area) => area.value)).toContain(' r.');
    expect(await isPaused(page)).toBe(false);
  });

  test('the arrows point and Enter presses, even after a click on a button', async () => {
    const page = await visit('?scene=fireworks');
    await set(page, { 'Shells a second': 0 });
    await click(page, '#restart');
    await started(page);
    await page.keyboard.down('ArrowRight');
    await runFrames(page, 10);
    await page.keyboard.up('ArrowRight');
    await page.keyboard.press('Enter');
    await runFrames(page, 3);
    const speeds = await inWorld(page, ({ groups: { shells } }) => [
      ...shells.vx.slice(0, shells.count),
    ]);
    expect(speeds).toHaveLength(1);
    expect(speeds[0]).toBeGreaterThan(0);
    // The button that opens a menu is no press.
    await page.mouse.click(200, 200, { button: 'right' });
    await runFrames(page, 3);
    expect(await inWorld(page, ({ groups }) => groups.shells.count)).toBe(1);
  });
});

describe('the sparks', () => {
  const captions = (page) =>
    page.$$eval('.race p', (all) =>
      all.map(({ children }) => Array.from(children, (it) => it.textContent).join('\n')),
    );
  /** The mean place of the light in each half of the picture, in shares of that half. */
  const centresOf = (page) =>
    page.$eval('#picture', (canvas) => {
      const { width, height } = canvas;
      return [0, 1].map((side) => {
        const half = width >> 1;
        const { data } = canvas.getContext('2d').getImageData(side * half, 0, half, height);
        let [sum, spread, rise] = [0, 0, 0];
        for (let at = 0; at < data.length; at += 4) {
          const light = Math.max(0, data[at] - 16);
          sum += light;
          spread += light * Math.abs(((at / 4) % half) / half - 0.5);
          rise += light * (1 - at / 4 / half / height);
        }
        return [spread / sum, rise / sum];
      });
    });

  test('open side by side, with the ratio of the two frames that the page has timed', async () => {
    const page = await visit('');
    await runFrames(page, 17);
    const [wasm, js, ratio] = await captions(page);
    const frameOf = (caption, name) => {
      const pattern = `^${name}\\s+(.+) ms a frame\\s+tick (.+) \\+ draw (.+)$`;
      const [frame, tick, draw] = new RegExp(pattern).exec(caption).slice(1).map(Number);
      expect(Math.abs(frame - tick - draw)).toBeLessThan(0.16);
      return frame;
    };
    const frames = [frameOf(wasm, 'Wasm'), frameOf(js, 'JavaScript')];
    const expected = Math.max(...frames) / Math.min(...frames);
    expect(Math.abs(Number.parseFloat(ratio) - expected)).toBeLessThan(0.05 + 0.05 * expected);
    expect(ratio).toContain(frames[0] < frames[1] ? 'Wasm’s lead' : 'JavaScript’s lead');

    // The two are the same fountain at the longest tick too.
    await set(page, { 'Tick rate': 0, Particles: 4 });
    await skip(page, 4);
    await runFrames(page, 8);
    const [left, right] = await centresOf(page);
    for (const axis of [0, 1]) expect(Math.abs(left[axis] - right[axis])).toBeLessThan(0.005);
  });

  test('keep their tick and their places over a switch, and show only their own times', async () => {
    const page = await visit('?scene=sparks');
    await set(page, { Particles: 1, 'Display rate': 0 });
    await choose(page, 'Off');
    await choose(page, 'JavaScript');
    await skip(page, 3);
    await press(page, '#pause');
    await runFrames(page, 1);
    const tick = await tickOf(page);
    expect(tick).toBeGreaterThanOrEqual(240);
    const litPixels = () =>
      page.$eval('#picture', (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return Array.from({ length: data.length / 4 }, (_, i) => i).filter((i) => data[4 * i] > 30);
      });
    const before = await litPixels();
    await choose(page, 'Wasm');
    await runFrames(page, 1);
    expect(await tickOf(page)).toBe(tick);
    expect(await textOf(page, '#tick-time')).toBe('–');
    expect(await captions(page)).toEqual([expect.stringMatching(/^Wasm/)]);
    // The renderer shares a spark among four pixels, one of which is the one that JavaScript lit.
    const after = new Set(await litPixels());
    expect(before.filter((pixel) => after.has(pixel)).length / before.length).toBeGreaterThan(0.95);

    // At a display rate of 5 Hz, each step in a pause is still drawn.
    const digests = new Set();
    for (let step = 0; step < 3; step++) {
      await press(page, '#step');
      digests.add((await pictureOf(page)).digest);
    }
    expect(digests.size).toBe(3);
  });
});

describe('the playground', () => {
  const editorText = (page) => page.$eval('textarea', (area) => area.value);
  const edited = (capacity) => `{ "groups": { "mine": { "capacity": ${capacity} } } }`;
  async function edit(page, capacity) {
    await enter(page, 'Scene JSON', edited(capacity));
    const runs = (n) => globalThis.player.run?.world.groups.mine?.capacity === n;
    await until(page, runs, capacity);
  }

  /** Presses a button that loads a text, and waits for its world. */
  async function load(page, caption) {
    await page.evaluate(() => {
      globalThis.before = globalThis.player.run;
    });
    await choose(page, caption);
    await until(page, () => globalThis.player.run && globalThis.player.run !== globalThis.before);
  }

  test('gives back every edit that an example replaced', async () => {
    const page = await visit('?scene=playground');
    for (const capacity of [5, 6]) {
      await edit(page, capacity);
      await load(page, 'Cloth');
      expect(await noteOf(page)).toContain('Back to my edit');
      await load(page, 'Sand');
    }
    for (const capacity of [6, 5, 6]) {
      await load(page, 'Back to my edit');
      expect(await editorText(page)).toBe(edited(capacity));
    }
    await until(page, () => globalThis.player.run?.world.groups.mine?.capacity === 6);
  });

  test('takes a press that comes while the scene is starting again', async () => {
    const page = await visit('?scene=playground');
    await edit(page, 5);
    await load(page, 'Cloth');
    await page.evaluate(() => {
      globalThis.player.restart();
      const buttons = [...document.querySelectorAll('button')];
      buttons.find((button) => button.textContent === 'Back to my edit').click();
    });
    await until(page, () => globalThis.player.run?.world.groups.mine?.capacity === 5);
    expect(await editorText(page)).toBe(edited(5));
  });

  test('names a misspelt shape or kind, in a message that covers no text', async () => {
    const page = await visit('?scene=playground');
    for (const [text, word, meant] of [
      ['{ "colliders": { "a": { "shpae": "circle", "radius": 1 } } }', 'shpae', 'shape'],
      ['{ "forces": { "a": { "strength": 1, "knid": "vortex" } } }', 'knid', 'kind'],
    ]) {
      await enter(page, 'Scene JSON', text);
      await until(page, () => document.querySelector('.editor mark'));
      expect(await textOf(page, '.editor mark')).toContain(word);
      const message = await textOf(page, '.editor [role=alert]');
      expect(message).toMatch(new RegExp(`${word} is an unknown key.*did you mean "${meant}"`));
      const { top } = await boxOf(page, '.editor [role=alert]');
      expect(top).toBeGreaterThanOrEqual((await boxOf(page, '.editor .page')).bottom);
    }
  });

  test.each([3, 30, -2])('reports a link cut off at %i, and runs no other scene', async (end) => {
    const link = `#${new URLSearchParams({ json: edited(5) })}`.slice(0, end);
    const page = await visit(`?scene=playground${link}`);
    expect(await noteOf(page)).toContain('cut short');
    expect(await inWorld(page, (world) => Object.keys(world.groups))).toEqual([]);
  });

  test('keeps a pan and a zoom over an edit, and drops “Copied”', async () => {
    const page = await visit('?scene=playground');
    const corners = async () => [...(await pixelOf(page, 0, 0)), ...(await pixelOf(page, 1, 1))];
    const first = await corners();
    await page.mouse.move(200, 200);
    await page.mouse.down();
    await page.mouse.move(260, 230);
    await page.mouse.up();
    expect((await corners())[0] - first[0]).toBeCloseTo(60);
    await page.mouse.wheel({ deltaY: -500 });
    await runUntil([page], async () => (await corners())[0] > first[0] + 61);
    const zoomed = await corners();
    await choose(page, 'Copy link');
    await says(page, 'Cop');
    await edit(page, 5);
    expect(await corners()).toEqual(zoomed.map((value) => expect.closeTo(value, 3)));
    expect(await noteOf(page)).toBe('');
  });
});

describe('the timeline', () => {
  test('keeps its recording over a change of threads and a restart, until asked for a new one', async () => {
    const page = await visit('?scene=timeline&t=0.5');
    await choose(page, '2');
    await started(page);
    expect(await noteOf(page)).toMatch(/^30 ticks/);
    await restart(page);
    expect((await verifyReplay(pit, await saved(page, 'Save'))).ticks).toBe(30);
    await choose(page, 'Record anew');
    await started(page);
    expect(await noteOf(page)).toContain('Recording');
  });

  test('gives the times of a replay at its own tick rate', async () => {
    const scene = { dt: 1 / 20, groups: { dots: { capacity: 1 } } };
    const recorder = await createRecorder({ scene, update() {} }, { keyframeEvery: 10 });
    for (let tick = 0; tick < 60; tick++) recorder.step([[]]);
    const path = join(gallery.site.folder, 'slow.replay');
    writeFileSync(path, await recorder.save());
    const page = await visit('?scene=timeline');
    await press(page, '#pause');
    await (await page.$('input[type=file]')).uploadFile(path);
    await says(page, '60 ticks');
    await enter(page, 'Timeline', 30);
    await runFrames(page, 1);
    expect(await textOf(page, '#overlay output')).toBe('1.5 / 3.0 s');
  });
});

describe('the pit', () => {
  async function meet(host) {
    const first = await visit('?scene=pit&t=1', host);
    const second = await visit('?scene=pit', host);
    await says(second, 'Two players');
    return [first, second];
  }
  async function expectWholeReplay(page) {
    const tick = await tickOf(page);
    await runUntil([page], async () => {
      const { ticks } = await inspectReplay(await saved(page, 'Save replay'));
      return ticks >= tick;
    });
    expect((await verifyReplay(pit, await saved(page, 'Save replay'))).status).toBe('valid');
  }

  test('the second player saves the whole match, after a restart too, and is told of a pause', async () => {
    const [first, second] = await meet();
    await expectWholeReplay(second);
    await restart(second);
    await says(second, 'Two players');
    await expectWholeReplay(second);

    await press(first, '#pause');
    await says(second, 'the other player has paused');
    await press(first, '#pause');
    await says(second, 'Two players');
    await first.goto(`${gallery.site.url}icon.svg`);
    await says(second, 'The other seat is free');
    expect(await noticeOf(second)).toBe('The other player has left');
  });

  test('a player is told when the relay stops, and plays on', async () => {
    const host = await serveGallery(gallery.site.folder);
    const [, second] = await meet(host);
    await host.close();
    await says(second, 'The relay has stopped');
    const tick = await tickOf(second);
    await runUntil([second], async () => (await tickOf(second)) > tick + 20);
  });

  test('a relay that never answers is reported, and the computer plays', async () => {
    const sockets = [];
    const mute = createServer().on('upgrade', (_, socket) => sockets.push(socket));
    await once(mute.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      for (const socket of sockets) socket.destroy();
      mute.close();
    });
    const page = await visit('?scene=timestep');
    const { identifier } = await page.evaluateOnNewDocument((port) => {
      const Real = WebSocket;
      globalThis.WebSocket = class extends Real {
        constructor() {
          super(`ws://127.0.0.1:${port}/relay`);
        }
      };
    }, mute.address().port);
    await page.goto(`${gallery.site.url}?scene=pit`);
    await page.removeScriptToEvaluateOnNewDocument(identifier);
    await started(page);
    await says(page, 'The relay did not answer');
    await runFrames(page, 5);
    expect(await tickOf(page)).toBeGreaterThan(0);
  });
});

describe('the scenes', () => {
  test('after 90 s a press on the sky still drops a boulder, and none has vanished in view', async () => {
    const page = await visit('?scene=boulders');
    await set(page, { 'Boulders a second': 3, Friction: 1 });
    const lastHeights = await page.evaluate(() => {
      const { world } = globalThis.player.run;
      const [heights, last] = [new Map(), []];
      for (let tick = 0; tick < 5400; tick++) {
        for (let i = 0; i < world.bodyCount; i++) heights.set(world.bodyAt(i), world.bodyAt(i).y);
        globalThis.player.skip(world.dt);
        for (const [body, y] of heights) if (!body.exists && heights.delete(body)) last.push(y);
      }
      return last;
    });
    expect(lastHeights.length).toBeGreaterThan(3 * 75);
    expect(Math.max(...lastHeights)).toBeLessThan(-14);
    await page.mouse.click(...(await pixelOf(page, 3, 5.5)));
    await skip(page, 1 / 60);
    const places = await inWorld(page, (world) =>
      Array.from({ length: world.bodyCount }, (_, i) => [world.bodyAt(i).x, world.bodyAt(i).y]),
    );
    expect(places.some(([x, y]) => Math.hypot(x - 3, y - 5.5) < 0.3)).toBe(true);
  });

  test('a pile at the most gravity keeps its depth, and settles once the spoon is let go', async () => {
    const page = await visit('?scene=pile');
    await settlePile(page, 2);
  });

  test('the Galton board keeps its liveliest balls, with the spout at the edge', async () => {
    const page = await visit('?scene=galton');
    await set(page, { Restitution: 0.9 });
    await page.mouse.click(...(await pixelOf(page, 2.6, 4)));
    const looks = await watch(page, 6);
    expect(await inWorld(page, (world) => world.emitters.spout.get().position[0])).toBe(2);
    for (const { parts } of looks) expect(parts.balls.box[1]).toBeLessThan(2.3);
    const [count, emitted] = await inWorld(page, (world) => [
      world.groups.balls.count,
      world.emitters.spout.emitted,
    ]);
    expect(count).toBe(emitted);
  });

  test('the dam is not filled again once a slider has moved', async () => {
    const page = await visit('?scene=dam');
    await set(page, { 'Density of a crate': 0.6 });
    await skip(page, 12.5);
    expect(await inWorld(page, (world) => world.time)).toBeCloseTo(12.5);
  });

  test('a drag round the outside of the picture cuts no link, and one across the cape does', async () => {
    const page = await visit('?scene=cape');
    const links = () => inWorld(page, (world) => world.groups.cape.links.count);
    const whole = await links();
    const [above, below] = [await pixelOf(page, 1, 2.5), await pixelOf(page, 1, -0.2)];
    await page.mouse.move(...above);
    await page.mouse.down();
    for (const point of [above, [above[0], 5], [3, 5], [3, 710], [below[0], 710], below]) {
      await page.mouse.move(...point);
      await skip(page, 1 / 60);
    }
    expect(await links()).toBe(whole);
    await page.mouse.move(...above);
    await skip(page, 1 / 60);
    await page.mouse.up();
    expect(await links()).toBeLessThan(whole - 20);
  });

  test.each(['pile', 'galton', 'sword', 'timeline'])('%s refits a widened window', async (name) => {
    const page = await visit(`?scene=${name}`);
    const corners = async () => [await pixelOf(page, 0, 0), await pixelOf(page, 1, 1)];
    const wide = await corners();
    await page.setViewport({ width: 770, height: 720 });
    await restart(page);
    expect(await corners()).not.toEqual(wide);
    await page.setViewport({ width: 1280, height: 720 });
    await runFrames(page, 1);
    expect(await corners()).toEqual(wide);
  });

  test.each([
    ['fireworks', 'Shells a second', 'shells'],
    ['boulders', 'Boulders a second', 'rocks'],
  ])('%s at a rate of 0 fires nothing after a restart', async (name, label, group) => {
    const page = await visit(`?scene=${name}`);
    await setEnds(page, { [label]: 0 });
    const { parts } = (await watch(page, 0.5))[0];
    expect(parts[group].count).toBe(0);
    expect(parts.stars?.count ?? 0).toBe(0);
  });

  test('the presets’ hint follows reduced motion, and a press says why it does nothing', async () => {
    const page = await visit('?scene=presets');
    expect(await textOf(page, '#hint')).toBe('Press for a burst');
    const flames = () => inWorld(page, (world) => world.groups.flames.count);
    const calm = await flames();
    await page.mouse.click(300, 300);
    await skip(page, 1 / 60);
    expect(await flames()).toBeGreaterThan(calm + 200);
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    onTestFinished(() => page.emulateMediaFeatures([]));
    await page.mouse.click(300, 300);
    await runFrames(page, 3);
    expect(await textOf(page, '#hint')).toBe('Motion is reduced, so the picture holds still');
    expect(await noticeOf(page)).toContain('A burst needs motion');
  });
});

describe('the Source panel', () => {
  async function openSource(name) {
    const page = await visit(`?scene=${name}`);
    await click(page, '#source summary');
    await until(page, () => document.querySelector('#source pre'));
    return page;
  }

  test('lists what the scene imports, fits each line on one, and copies a file', async () => {
    const page = await openSource('pool');
    const paths = await page.$$eval('.file summary', (all) => all.map((it) => it.textContent));
    expect(paths[0]).toBe('scenes/pool.ts');
    const needed = ['games/pool.ts', 'art/pool.ts', 'shell/canvas.ts', 'main.ts', 'package.json'];
    expect(paths).toEqual(expect.arrayContaining(needed));
    const [code, rows] = await page.$eval('#source pre', (pre) => {
      pre.append('x'.repeat(100));
      return [pre.textContent.slice(0, -100), (pre.clientHeight - 24) / 19];
    });
    expect(rows).toBe(code.split('\n').length);
    await page.evaluate(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(globalThis, { copied: text });
    });
    await click(page, '[aria-label="Copy scenes/pool.ts"]');
    expect(await page.evaluate(() => globalThis.copied)).toBe(code);
  });

  // These have the rarer kinds of import: a worker, text files, and other packages.
  test.each(['sparks', 'pit', 'playground'])('its project for %s builds and runs', async (name) => {
    const zip = await saved(await openSource(name), 'Download the project');
    const folder = mkdtempSync(join(tmpdir(), 'project-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const files = unzipSync(zip);
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    // Only what its package.json names is installed.
    const root = join(folder, name);
    const { dependencies } = JSON.parse(Buffer.from(files[`${name}/package.json`]));
    for (const needed of Object.keys(dependencies)) {
      const link = join(root, 'node_modules', needed);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(needed === 'fourbeat' ? ROOT : join(ROOT, 'node_modules', needed), link);
    }
    await build({ root, logLevel: 'error' });
    const host = await serve({ folder: join(root, 'dist') });
    onTestFinished(host.close);
    const page = await open(gallery.browser, host);
    await until(page, () => document.getElementById('picture').width !== 300);
    await expect
      .poll(async () => (await pictureOf(page)).lit, { timeout: 30_000 })
      .toBeGreaterThan(0.001);
    await page.close();
    expect(page.errors.filter((error) => !error.includes('WebSocket'))).toEqual([]);
  });
});
