import * as presets from 'fourbeat/presets';

const PRESETS = { ...presets };

let canvas;
let effect;
let controller;

export async function start(name, options, width = 240) {
  effect?.dispose();
  canvas?.remove();
  canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${width}px; height: 160px`;
  controller = new AbortController();
  effect = await PRESETS[name](canvas, {
    seed: 1,
    background: 'transparent',
    signal: controller.signal,
    ...options,
  });
}

export function advance(seconds) {
  for (let time = 0; time < seconds; time += 0.25) effect.loop.advance(0.25);
}

export function play(seconds) {
  effect.loop.stop();
  advance(seconds);
}

/** Of the flakes in the middle layer, the share that move both left and right at 0.1 or more. */
export function swayingShare(seconds) {
  const { vx, alive, capacity } = effect.world.groups.middle;
  const ways = new Uint8Array(capacity);
  const throughout = alive.slice();
  for (let time = 0; time < seconds; time += 0.25) {
    play(0.25);
    for (let i = 0; i < capacity; i++) {
      throughout[i] &= alive[i];
      ways[i] |= (vx[i] > 0.1) | ((vx[i] < -0.1) << 1);
    }
  }
  const followed = ways.filter((_, i) => throughout[i]);
  return followed.filter((way) => way === 3).length / followed.length;
}

export const burst = (...point) => effect.burst(...point);
export const abort = () => controller.abort();

export function resize(width) {
  canvas.style.width = `${width}px`;
}

const frame = () => new Promise(requestAnimationFrame);

/** What is on the canvas and in the world, after a few frames. Bounds are in pixels. */
export async function look() {
  for (let i = 0; i < 4; i++) await frame();
  const { width, height } = canvas;
  const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
  const seen = { width, lit: 0, left: width, right: 0, top: height, red: 0, green: 0 };
  // Pixels that differ from a white page, and from a black one, by an eighth of the range.
  Object.assign(seen, { onWhite: 0, onBlack: 0 });
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] < 24) continue;
    const [color, alpha] = [data.subarray(4 * i, 4 * i + 3), data[4 * i + 3] / 255];
    seen.onWhite += (255 - Math.min(...color)) * alpha > 32;
    seen.onBlack += Math.max(...color) * alpha > 32;
    seen.lit++;
    seen.left = Math.min(seen.left, i % width);
    seen.right = Math.max(seen.right, i % width);
    seen.top = Math.min(seen.top, Math.floor(i / width));
    seen.red += data[4 * i];
    seen.green += data[4 * i + 1];
  }
  const { world, loop } = effect;
  if (world.disposed) return { disposed: true, lit: seen.lit, running: loop.running };
  const births = Object.values(world.emitters).reduce((sum, { emitted }) => sum + emitted, 0);
  return { ...seen, births, tick: world.tick, running: loop.running };
}
