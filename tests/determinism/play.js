// Plays the scenes in tests/scenes/. Runs in Node, in browsers and in Bun.
import { createWorld } from 'fourbeat';

/** Every scene of the named files, once for each precision. */
export async function loadRuns(areas) {
  const runs = [];
  for (const area of areas) {
    const { default: entries } = await import(`../scenes/${area}.js`);
    for (const entry of entries) {
      for (const precision of ['f32', 'f64']) {
        const name = `${area}/${entry.name}/${precision}`;
        runs.push({ ...entry, name, scene: { ...entry.scene, precision } });
      }
    }
  }
  return runs;
}

/** With threads, every stage is split among them, however small the scene. */
export async function start(run, options) {
  const world = await createWorld(run.scene, options);
  world.engine.core.shareEveryStage?.();
  run.setup?.(world);
  return world;
}

export function playTo(run, world, tick) {
  while (world.tick < tick) {
    run.update?.(world);
    world.step();
  }
}

/** Plays to the end, disposes of the world and returns its last hash. */
export function finish(run, world) {
  playTo(run, world, run.ticks);
  const hash = world.hash();
  world.dispose();
  return hash;
}

/** A pool works on no more threads than there are cores, so tests claim to have enough. */
export function claimCores(count) {
  globalThis.navigator ??= {};
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: count, configurable: true });
}

/** The last hash of every run, by name. */
export async function hashAll(areas, threads = 1) {
  claimCores(threads);
  const hashes = {};
  for (const run of await loadRuns(areas)) {
    hashes[run.name] = finish(run, await start(run, { threads }));
  }
  return hashes;
}
