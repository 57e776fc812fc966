// The half of draw.js that runs in the browser.
import { createWorld } from '../dist/index.js';
import { createRenderer } from '../dist/render.js';
import { race } from './timing.js';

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

/** The usual way, at its cheapest: one colour set once, no blending mode and no path. */
function drawRects(context, { x, y, prevX, prevY, alive, capacity }) {
  const scale = HEIGHT / VIEW.height;
  context.fillStyle = '#000';
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = '#fa3';
  for (let i = 0; i < capacity; i++) {
    if (!alive[i]) continue;
    const left = WIDTH / 2 + (prevX[i] + (x[i] - prevX[i]) * ALPHA - VIEW.center[0]) * scale;
    const top = HEIGHT / 2 - (prevY[i] + (y[i] - prevY[i]) * ALPHA - VIEW.center[1]) * scale;
    context.fillRect(left, top, 1, 1);
  }
}

function driverName() {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : 'none';
}

export async function measure({ count, look, ways, frames }) {
  const world = await createWorld({
    gravity: [0, -9.81],
    groups: { sparks: { capacity: count, drag: 0.5, restitution: 0.5 } },
    colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    emitters: {
      fountain: {
        group: 'sparks',
        position: [0, 0.1],
        rate: count / 2,
        speed: [5, 10],
        angle: [1.22, 1.92],
        lifetime: 2,
      },
    },
  });
  world.step(130);

  const entries = [];
  for (const name of ways) {
    const context = createContext();
    let draw = () => drawRects(context, world.groups.sparks);
    if (name !== 'fillRect') {
      const backend = name === 'wasm' ? name : 'auto';
      const options = { view: VIEW, groups: { sparks: LOOKS[look] }, pixelRatio: 1, backend };
      const renderer = await createRenderer(context.canvas, world, options);
      if (renderer.backend !== name) {
        throw new Error(`there is no graphics hardware here; WebGL2's driver is ${driverName()}`);
      }
      draw = () => renderer.draw(ALPHA);
    }
    // Reading a pixel waits until the picture is really drawn.
    const step = () => {
      draw();
      context.getImageData(0, 0, 1, 1);
    };
    for (let warm = name === 'fillRect' ? 1 : 20; warm > 0; warm--) step();
    entries.push({ name, step });
  }
  const times = race(entries, { steps: frames, round: 3, afterStep: () => world.step() });
  const driver = ways.includes('webgl2') ? driverName() : undefined;
  return times.map(({ name, median }) => ({
    way: name,
    particles: world.groups.sparks.count,
    ms: median,
    ratio: median / times[0].median,
    ...(name === 'webgl2' && { driver }),
  }));
}
