import { createLoop, createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';

async function start(canvas) {
  const world = await createWorld({
    groups: { dust: { capacity: 120_000, drag: 0.8 } },
    forces: {
      eddies: { kind: 'turbulence', strength: 2, scale: 2, frequency: 0.1 },
      whirl: { kind: 'vortex', position: [0, 0], strength: 3, softening: 1 },
    },
    emitters: {
      ring: {
        group: 'dust',
        region: { shape: 'ring', radius: 1.5 },
        rate: 30_000,
        lifetime: [2, 4],
      },
    },
  });
  const renderer = await createRenderer(canvas, world, {
    view: { height: 9 },
    groups: { dust: { color: ['#b8fff9', '#4895ef', '#b5179e'], opacity: [1, 1, 0] } },
  });
  function step() {
    world.step();
    if (world.tick % 15 === 0) postMessage({ tick: world.tick, count: world.groups.dust.count });
  }
  createLoop({ dt: world.dt, step, render: renderer.draw }).start();
  return { canvas, world, renderer };
}

// The listener is added at once: a message that comes while a module awaits is lost.
let started;
addEventListener('message', async ({ data }) => {
  started ??= start(data.canvas);
  const { canvas, world, renderer } = await started;
  if (data.size) {
    const [width, height, pixelRatio] = data.size;
    canvas.width = width * pixelRatio;
    canvas.height = height * pixelRatio;
    renderer.set({ pixelRatio });
  }
  if (data.pointer) world.emitters.ring.moveTo(...renderer.toWorld(...data.pointer));
});
