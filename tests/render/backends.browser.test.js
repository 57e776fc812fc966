import { describe, expect, test } from 'vitest';
import { useChromium } from './chromium.js';
import { GALLERY } from './gallery.js';

const { run } = useChromium();
const [RED, BLACK] = [
  [255, 0, 0, 255],
  [0, 0, 0, 255],
];

test.each(Object.keys(GALLERY))(
  'both back ends draw %s alike at pixel ratios 1, 2 and 3',
  async (name) => {
    const results = await run((name) => main.compare(name, [1, 2, 3]), name);
    results.forEach((result, i) => {
      expect(result).toMatchObject({
        backends: ['wasm', 'webgl2'],
        unchanged: true,
        width: 160 * (i + 1),
      });
      expect(result.drawn).toBeGreaterThan(0.002);
      expect(result.mean).toBeLessThan(1.2);
      expect(result.far).toBeLessThan(0.001);
    });
  },
);

test('the rasteriser is chosen where WebGL2 runs on the processor, and WebGL2 on hardware', async () => {
  const chosen = await run(async () => {
    const choose = async () => {
      const renderer = await main.createRenderer(main.addCanvas(), await main.dot());
      const { backend } = renderer;
      renderer.dispose();
      return backend;
    };
    const onSoftware = await choose();
    // The same driver, passed off as a graphics card.
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind) {
      const gl = getContext.call(this, kind);
      const ask = gl.getParameter.bind(gl);
      const getParameter = (name) => (name === gl.RENDERER ? 'Apple M1' : ask(name));
      return Object.assign(gl, { getParameter });
    };
    const onHardware = await choose();
    OffscreenCanvas.prototype.getContext = getContext;
    return [onSoftware, onHardware];
  });
  expect(chosen).toEqual(['wasm', 'webgl2']);
});

test('the rasteriser stands in for a lost context, and WebGL2 returns with it', async () => {
  const frames = await run(async () => {
    const contexts = main.watchContexts();
    const canvas = main.addCanvas();
    const groups = { g: { shape: main.arrows() } };
    const renderer = await main.createRenderer(canvas, await main.dot(), {
      ...main.RED,
      groups,
      backend: 'webgl2',
    });
    const gl = contexts[0].deref();
    const loser = gl.getExtension('WEBGL_lose_context');
    const frame = () => {
      canvas.getContext('2d').reset();
      renderer.draw();
      return [renderer.backend, main.pixelOf(canvas, 40, 30)];
    };
    const frames = [frame()];
    loser.loseContext();
    frames.push(frame());
    await main.after(gl.canvas, 'webglcontextlost');
    frames.push(frame());
    loser.restoreContext();
    await main.after(gl.canvas, 'webglcontextrestored');
    return [...frames, frame()];
  });
  expect(frames).toEqual(['webgl2', 'wasm', 'wasm', 'webgl2'].map((name) => [name, RED]));
});

describe.each(['wasm', 'webgl2'])('%s', (backend) => {
  test('draws on an OffscreenCanvas in a worker', async () => {
    const reply = await run(async (backend) => {
      const worker = new Worker('/worker.js', { type: 'module' });
      const canvas = main.addCanvas().transferControlToOffscreen();
      worker.postMessage({ canvas, backend }, [canvas]);
      const { data } = await new Promise((resolve) => worker.addEventListener('message', resolve));
      worker.terminate();
      return data;
    }, backend);
    expect(reply).toEqual([backend, RED, [0, 0, 255, 255]]);
  });

  test('draws between the layers of a context, and leaves its size and state alone', async () => {
    const result = await run(async (backend) => {
      const canvas = main.addCanvas('width: 150px; height: 75px');
      const context = canvas.getContext('2d');
      const groups = { g: { color: '#f00', opacity: 0.6 } };
      const renderer = await main.createRenderer(context, await main.dot(), {
        view: 'pixels',
        groups,
        backend,
      });
      context.fillStyle = '#0000ff';
      context.fillRect(0, 0, 300, 150);
      context.translate(7, 0);
      renderer.draw();
      context.fillRect(73, 0, 1, 150);
      renderer.dispose();
      return [
        canvas.width,
        context.fillStyle,
        ...[80, 110, 130].map((x) => main.pixelOf(canvas, x, 60)),
      ];
    }, backend);
    expect(result).toEqual([
      300,
      '#0000ff',
      [0, 0, 255, 255],
      [153, 0, 102, 255],
      [0, 0, 255, 255],
    ]);
  });

  test('a transparent background is clear again on each frame', async () => {
    const pixels = await run(async (backend) => {
      const [canvas, world] = [main.addCanvas(), await main.dot()];
      const renderer = await main.createRenderer(canvas, world, {
        ...main.RED,
        background: 'transparent',
        backend,
      });
      renderer.draw();
      renderer.pan(60, 0);
      renderer.draw();
      renderer.dispose();
      return [40, 100].map((x) => main.pixelOf(canvas, x, 30));
    }, backend);
    expect(pixels).toEqual([[0, 0, 0, 0], RED]);
  });

  test('a sprite is upright, turns by its interpolated angle, and takes its frame from a tag', async () => {
    const pictures = await run(async (backend) => {
      const [canvas, world] = [
        main.addCanvas(),
        await main.dot({ attributes: ['angle', 'spin', 'tag'] }),
      ];
      const groups = { g: { shape: { ...main.arrows(), frame: 'tag' } } };
      const view = { center: [40, 30], height: 120 };
      const renderer = await main.createRenderer(canvas, world, {
        ...main.RED,
        view,
        groups,
        backend,
      });
      // Half a turn anticlockwise in one tick.
      world.groups.g.spin[0] = 60 * Math.PI;
      world.step();
      const pictures = [0, 0.5, 1].map((alpha, tag) => {
        world.groups.g.tag[0] = tag;
        renderer.draw(alpha);
        const corners = [
          [67, 47],
          [67, 73],
          [93, 73],
          [93, 47],
        ];
        const mark = corners.findIndex((at) => Math.min(...main.pixelOf(canvas, ...at)) === 255);
        return [mark, main.pixelOf(canvas, 80, 60)];
      });
      renderer.dispose();
      return pictures;
    }, backend);
    expect(pictures).toEqual([
      [0, RED],
      [1, [0, 255, 0, 255]],
      [2, [0, 0, 255, 255]],
    ]);
  });

  test('a look, the particles and the colliders can all change between frames', async () => {
    const pixels = await run(async (backend) => {
      const [canvas, world] = [main.addCanvas(), await main.dot()];
      const colliders = { color: 'red' };
      const renderer = await main.createRenderer(canvas, world, {
        ...main.RED,
        colliders,
        backend,
      });
      const pixels = [];
      const look = (x, y) => {
        renderer.draw();
        pixels.push(main.pixelOf(canvas, x, y));
      };
      for (const g of [
        { trail: 1 },
        { trail: 0, shape: 'square' },
        { shape: 'none' },
        { shape: undefined },
      ]) {
        renderer.set({ groups: { g } });
        look(40, 30);
      }
      world.groups.g.clear();
      look(40, 30);
      for (let y = 10; y < 100; y += 10) {
        world.addCollider({ shape: 'segment', a: [100, y], b: [150, y] });
        look(120, y);
      }
      renderer.dispose();
      return pixels;
    }, backend);
    expect(pixels).toEqual([RED, RED, BLACK, RED, BLACK, ...Array(9).fill(RED)]);
  });
});
