import { readFileSync } from 'node:fs';
import { createWorld } from 'fourbeat';
import { afterEach, expect, test, vi } from 'vitest';
import { collectGarbage } from '../garbage.js';

const SCENE = { user: 1, groups: { sparks: { capacity: 1000 } } };
const shipped = readFileSync(new URL('../../build/f32.wasm', import.meta.url));

afterEach(() => vi.restoreAllMocks());

test('twenty worlds, made at once or in turn, share one compiled module and no state', async () => {
  vi.resetModules();
  const fresh = await import('fourbeat');
  const compile = vi.spyOn(WebAssembly, 'compile');
  const worlds = await Promise.all(Array.from({ length: 10 }, () => fresh.createWorld(SCENE)));
  while (worlds.length < 20) worlds.push(await fresh.createWorld(SCENE));
  expect(compile).toHaveBeenCalledTimes(1);
  for (const [k, world] of worlds.entries()) world.step(k);
  expect(worlds.map(({ tick }) => tick)).toEqual([...worlds.keys()]);
});

// Half a megabyte of it is room for a formula, a swarm and a picture that are added live.
test('a small world takes under two megabytes', async () => {
  expect((await createWorld(SCENE)).byteLength).toBeLessThan(2 * 2 ** 20);
});

test('options.wasm takes the core as bytes or compiled, and nothing else', async () => {
  const hash = (await createWorld(SCENE)).hash();
  for (const wasm of [shipped, new Uint8Array(shipped).buffer, new WebAssembly.Module(shipped)]) {
    expect((await createWorld(SCENE, { wasm })).hash()).toBe(hash);
  }
  const raster = readFileSync(new URL('../../build/raster.wasm', import.meta.url));
  await expect(createWorld(SCENE, { wasm: raster })).rejects.toThrow("this release's f32.wasm");
  await expect(createWorld({ precision: 'f64' }, { wasm: shipped })).rejects.toThrow('f64.wasm');
  await expect(createWorld(SCENE, { wasm: 'f32.wasm' })).rejects.toThrow('Module or its bytes');
  const page = Buffer.from('<!doctype html>');
  await expect(createWorld(SCENE, { wasm: page })).rejects.toThrow('could not compile');
});

test('a view shows live data after a million spawns, a restore and a second world', async () => {
  const world = await createWorld(SCENE);
  const { sparks } = world.groups;
  const { x, alive } = sparks;
  const { user } = world;
  for (let i = 0; i < 1_000_000; i++) sparks.spawn(i, 0, 60, 0);
  user[0] = 7;
  const saved = world.snapshot();
  sparks.clear();
  user[0] = 8;
  world.restore(saved);
  await createWorld({ groups: { sparks: { capacity: 1_000_000 } } });
  world.step();
  expect(sparks.x).toBe(x);
  expect([x.length, x[999], alive[999], user[0]]).toEqual([1000, 1_000_000, 1, 7]);
});

test('step works detached, and takes only a whole number', async () => {
  const world = await createWorld({ dt: 0.25 });
  const { step } = world;
  step();
  step(0);
  step(3);
  for (const bad of [1 / 60, -1, Number.NaN, Infinity, '1', null]) {
    expect(() => step(bad)).toThrow('a whole number of ticks');
  }
  expect([world.tick, world.time]).toEqual([4, 1]);
});

test('a signal abandons a creation, before or while it is pending', async () => {
  const reason = new Error('unmounted');
  await expect(createWorld(SCENE, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  const controller = new AbortController();
  const pending = createWorld(SCENE, { signal: controller.signal });
  controller.abort(reason);
  await expect(pending).rejects.toBe(reason);
});

test('a thousand worlds, made and disposed of, leave no memory behind', async () => {
  const { signal } = new AbortController();
  const buffers = [];
  for (let i = 0; i < 1000; i++) {
    const world = await createWorld(SCENE, { signal });
    world.step();
    world.snapshot();
    buffers.push(new WeakRef(world.groups.sparks.x.buffer));
    world.dispose();
  }
  // The last is still in this function's frame.
  buffers.pop();
  // An optimising compile in the background holds the objects that it has seen, until it ends.
  await vi.waitFor(async () => {
    await new Promise(setImmediate);
    collectGarbage();
    expect(buffers.filter((buffer) => buffer.deref())).toEqual([]);
  }, 10_000);
});
