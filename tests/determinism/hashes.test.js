import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PHYSICS_REVISION } from '../../src/generated/layout.ts';
import { AREAS, readPins } from './pins.js';
import { claimCores, finish, hashAll, loadRuns, playTo, start } from './play.js';

const runs = await loadRuns(AREAS);
const hashes = await hashAll(AREAS);

function reverseKeys(value) {
  if (Array.isArray(value)) return value.map(reverseKeys);
  if (value?.constructor !== Object) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, reverseKeys(inner)]);
  return Object.fromEntries(entries.reverse());
}

const compileDebug = (precision) =>
  WebAssembly.compile(
    readFileSync(new URL(`../../build/${precision}-debug.wasm`, import.meta.url)),
  );
const debugModules = {};

test('every scene gives its pinned hash (after a change to the physics: npm run pin)', () => {
  expect({ revision: PHYSICS_REVISION, hashes }).toEqual(readPins());
});

test('no two scenes give the same hash', () => {
  expect(new Set(Object.values(hashes)).size).toBe(runs.length);
});

describe.each(runs.map((run) => [run.name, run]))('%s keeps its hash', (name, run) => {
  test('with the keys of its scene reversed', async () => {
    expect(finish(run, await start({ ...run, scene: reverseKeys(run.scene) }))).toBe(hashes[name]);
  });

  test('in the debug build', async () => {
    const { precision } = run.scene;
    debugModules[precision] ??= await compileDebug(precision);
    expect(finish(run, await start(run, { wasm: debugModules[precision] }))).toBe(hashes[name]);
  });

  test('when rewound, and when restored into a world that has not run', async () => {
    const world = await start(run);
    playTo(run, world, run.ticks >> 1);
    const saved = world.snapshot();
    playTo(run, world, run.ticks);
    for (const target of [world, await start(run)]) {
      target.restore(saved);
      expect(finish(run, target)).toBe(hashes[name]);
    }
  });

  test.each([2, 3, 8])('on %i threads', async (threads) => {
    claimCores(threads);
    expect(finish(run, await start(run, { threads }))).toBe(hashes[name]);
  });
});
