// Makes and ends worlds, renderers and loops, and counts what is left.
import { createLoop, createWorld } from 'fourbeat';
import { sparks } from 'fourbeat/presets';
import { createRenderer } from 'fourbeat/render';

const scene = {
  groups: { dots: { capacity: 1000 } },
  emitters: { source: { group: 'dots', rate: 600, speed: 1 } },
};

const frames = new Set();
let made = 0;
let freed = 0;
const memories = new FinalizationRegistry(() => freed++);
const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = globalThis;
const { instantiate } = WebAssembly;

globalThis.requestAnimationFrame = (callback) => {
  const id = request((now) => frames.delete(id) && callback(now));
  frames.add(id);
  return id;
};
globalThis.cancelAnimationFrame = (id) => frames.delete(id) && cancel(id);
WebAssembly.instantiate = async (module, imports) => {
  const instance = await instantiate(module, imports);
  memories.register(instance.exports.memory ?? imports.env.memory, ++made);
  return instance;
};

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style = 'width: 32px; height: 32px';

/** Starts twice and stops once. */
export async function useOnce(threads, backend) {
  const world = await createWorld(scene, { threads });
  const renderer = await createRenderer(canvas, world, { backend });
  const loop = createLoop({ dt: world.dt, step: world.step, render: renderer.draw });
  loop.start();
  loop.start();
  if (frames.size !== 1) throw new Error(`${frames.size} loops run`);
  loop.stepOnce();
  loop.stop();
  renderer.dispose();
  world.dispose();
}

/** Gives up after so many turns of the event loop, to meet each stage of a creation. */
export async function abandon(threads, turns) {
  const controller = new AbortController();
  const pending = createWorld(scene, { threads, signal: controller.signal });
  const ended = pending.then(
    (world) => world.dispose(),
    (error) => error.name,
  );
  for (let turn = 0; turn < turns; turn++) await new Promise((resume) => setTimeout(resume));
  controller.abort();
  return ended;
}

export async function usePreset() {
  (await sparks(canvas)).dispose();
}

export async function repeat(times, name, ...args) {
  const work = { useOnce, abandon, usePreset }[name];
  for (let i = 0; i < times; i++) await work(...args);
}

export function leftOver() {
  globalThis.gc();
  return { made, memories: made - freed, frames: frames.size };
}
