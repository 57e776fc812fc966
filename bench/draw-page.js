// The half of draw.js that runs in the browser.
import { createRenderer } from '../dist/render.js';
import * as fourbeat from './adapters/fourbeat.js';
import * as plain from './adapters/plain-js.js';
import { createSplatter } from './plain-splat.js';
import { sparks } from './scenes.js';
import { median, race } from './timing.js';

const [WIDTH, HEIGHT] = [1280, 720];
const VIEW = { center: [0, 2.4], height: 5.5 };
const ALPHA = 0.5;

export const LOOKS = {
  sparks: {},
  ramp: { color: ['#fff', '#fa3', '#f20'], opacity: [0.5, 0], pointSize: 1 },
  streaks: { streak: 0.01, pointSize: 1 },
  trails: { trail: 0.3, pointSize: 1 },
  discs: { radius: 0.025 },
  puffs: { radius: 0.08, softness: 1, blend: 'add', color: ['#fc6', '#f20'], opacity: 0.1 },
  surface: { radius: 0.02, shape: 'surface', color: '#28f' },
  confetti: { radius: 0.04, shape: 'confetti' },
};

function createContext() {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  // Without this, Chromium takes a canvas off the graphics card once it has been read.
  return document.body.appendChild(canvas).getContext('2d', { willReadFrequently: false });
}

function driverName() {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : 'none';
}

/** Each way to make a frame, as options of the world and of the renderer. */
const WAYS = {
  fourbeat: {},
  'fourbeat:threads=2': { threads: 2 },
  'fourbeat:bloom': { bloom: true },
  'fourbeat:webgl2': { backend: 'auto' },
  'fourbeat:webgl2,bloom': { backend: 'auto', bloom: true },
};

async function prepare(name, scene, look, context) {
  if (name === 'plain-js') {
    const { step, views } = await plain.sparks(scene);
    return { tick: step, draw: createSplatter(context, views, VIEW) };
  }
  const { threads, backend = 'wasm', bloom = false } = WAYS[name];
  const { step, world } = await fourbeat.sparks(scene, { threads });
  const options = { view: VIEW, groups: { particles: LOOKS[look] }, colliders: false };
  const renderer = await createRenderer(context.canvas, world, {
    ...options,
    pixelRatio: 1,
    backend,
    bloom,
  });
  if (backend === 'auto' && renderer.backend !== 'webgl2') {
    throw new Error(`there is no graphics hardware here; WebGL2's driver is ${driverName()}`);
  }
  return { tick: step, draw: renderer.draw };
}

/** The share of the canvas, in per cent, that is not as dark as the background. */
function litShare(context) {
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  let lit = 0;
  for (let i = 0; i < data.length; i += 4) lit += Math.max(data[i], data[i + 2]) > 24;
  return (100 * lit) / (WIDTH * HEIGHT);
}

export async function measure({ count, look, ways, frames }) {
  const scene = sparks(count);
  const entries = [];
  for (const name of ways) {
    const context = createContext();
    const { tick, draw } = await prepare(name, scene, look, context);
    const ticks = [];
    const step = () => {
      const start = performance.now();
      tick();
      ticks.push(performance.now() - start);
      draw(ALPHA);
      // Reading a pixel waits until the picture is really drawn.
      context.getImageData(0, 0, 1, 1);
    };
    for (let warm = scene.warmupSteps; warm > 0; warm--) tick();
    for (let warm = 40; warm > 0; warm--) step();
    // The compiler's threads get a moment to finish.
    await new Promise((resolve) => setTimeout(resolve, 100));
    ticks.length = 0;
    entries.push({ name, step, ticks, context });
  }
  const times = race(entries, { steps: frames });
  return times.map((time, i) => ({
    way: time.name,
    particles: count,
    'tick ms': median(entries[i].ticks),
    'frame ms': time.median,
    'mean ms': time.mean,
    'times faster': times[0].median / time.median,
    'lit %': litShare(entries[i].context),
    ...(time.name.includes('webgl2') && { driver: driverName() }),
  }));
}
