import { expect, test } from 'vitest';
import { useChromium } from './chromium.js';

const { run, setViewport } = useChromium();

test.each([
  ['a CSS size', 'width: 160px; height: 120px', [160, 120]],
  ['no CSS size', '', [300, 150]],
  ['only a CSS width', 'width: 200px', [200, 100]],
  [
    'padding and a border',
    'width: 160px; height: 120px; padding: 9px; border: 3px solid',
    [160, 120],
  ],
])(
  'a canvas with %s is sharp on the frame after the pixel ratio changes',
  async (_, style, size) => {
    const box = await run(async (style) => {
      const canvas = main.addCanvas(style);
      const box = [canvas.offsetWidth, canvas.offsetHeight];
      globalThis.shown = {
        canvas,
        renderer: await main.createRenderer(canvas, await main.dot(), main.RED),
      };
      return box;
    }, style);
    for (const ratio of [2, 3, 1.5, 1]) {
      await setViewport({ width: 800, height: 600, deviceScaleFactor: ratio });
      const frame = await run(() => {
        const { canvas, renderer } = shown;
        renderer.draw();
        const edge = 60 * devicePixelRatio;
        return {
          store: [canvas.width, canvas.height],
          box: [canvas.offsetWidth, canvas.offsetHeight],
          reds: [edge - 2, edge + 1].map((x) => main.pixelOf(canvas, x, edge / 2)[0]),
        };
      });
      expect(frame).toEqual({ store: size.map((side) => side * ratio), box, reds: [255, 0] });
    }
  },
);

test('a canvas follows its CSS size, and survives being hidden', async () => {
  const widths = await run(async () => {
    const canvas = main.addCanvas();
    const renderer = await main.createRenderer(canvas, await main.dot(), { pixelRatio: 2 });
    return [{ width: '90px' }, { display: 'none' }, { display: '', width: '70px' }].map((style) => {
      Object.assign(canvas.style, style);
      renderer.draw();
      return canvas.width;
    });
  });
  expect(widths).toEqual([180, 180, 140]);
});

test('when two renderers overlap on a canvas, as under StrictMode, the survivor draws', async () => {
  const result = await run(async () => {
    const [canvas, world] = [main.addCanvas(''), await main.dot()];
    const create = () => main.createRenderer(canvas, world, { ...main.RED, pixelRatio: 2 });
    const [first, second] = await Promise.all([create(), create()]);
    first.dispose();
    second.draw();
    const drawn = [canvas.width, canvas.offsetWidth, main.pixelOf(canvas, 80, 60)[0]];
    second.dispose();
    return [...drawn, canvas.width, canvas.style.cssText];
  });
  expect(result).toEqual([600, 300, 255, 300, '']);
});

test.each([
  ['wasm', 1000],
  ['webgl2', 5],
])(
  'creating and disposing a %s renderer %d times leaves nothing behind',
  async (backend, times) => {
    const left = await run(
      async (backend, times) => {
        const [canvas, world] = [main.addCanvas('width: 16px; height: 16px'), await main.dot()];
        const contexts = main.watchContexts();
        const memories = [];
        let listeners = 0;
        const { instantiate } = WebAssembly;
        const { addEventListener, removeEventListener } = EventTarget.prototype;
        const counting = (method, change) =>
          function (...parts) {
            listeners += change;
            method.apply(this, parts);
          };
        EventTarget.prototype.addEventListener = counting(addEventListener, 1);
        EventTarget.prototype.removeEventListener = counting(removeEventListener, -1);
        WebAssembly.instantiate = async (module, imports) => {
          const instance = await instantiate(module, imports);
          memories.push(new WeakRef(instance.exports.memory));
          return instance;
        };
        // The renderers themselves are kept, as a careless owner would keep them.
        globalThis.kept = [];
        let unlost = 0;
        for (let i = 0; i < times; i++) {
          kept.push(await main.createRenderer(canvas, world, { backend }));
          kept[i].draw();
          kept[i].dispose();
          unlost += contexts.at(-1)?.deref().isContextLost() === false;
          // A weak reference holds on until its task ends.
          if (i % 20 === 19 || i === times - 1) await new Promise((resolve) => setTimeout(resolve));
        }
        WebAssembly.instantiate = instantiate;
        Object.assign(EventTarget.prototype, { addEventListener, removeEventListener });
        await gc({ type: 'major', execution: 'async' });
        return {
          made: memories.length,
          memories: memories.filter((it) => it.deref()).length,
          unlost,
          listeners,
        };
      },
      backend,
      times,
    );
    expect(left).toEqual({ made: times, memories: 0, unlost: 0, listeners: 0 });
  },
);

test('any CSS colour is read, and other text, an unloaded image or a WebGL canvas is refused', async () => {
  const results = await run(async () => {
    const [canvas, world] = [main.addCanvas(), await main.dot()];
    const attempt = (options, target = canvas) =>
      main.createRenderer(target, world, options).then(
        (renderer) => renderer.draw() ?? main.pixelOf(canvas, 0, 0),
        (error) => error.message,
      );
    const taken = main.addCanvas();
    taken.getContext('bitmaprenderer');
    return [
      await attempt({ background: 'rebeccapurple' }),
      await attempt({ background: 'hsl(120 100% 50%)' }),
      await attempt({ background: 'bleu' }),
      await attempt({ groups: { g: { shape: { image: new Image(8, 8) } } } }),
      await attempt({}, taken),
    ];
  });
  expect(results).toEqual([
    [102, 51, 153, 255],
    [0, 255, 0, 255],
    'options.background is "bleu"; it must be a CSS colour',
    expect.stringMatching(/groups\.g\.shape\.image .* a loaded image/),
    expect.stringMatching(/canvas that has no other kind/),
  ]);
});

// Each covers a pixel just left of the centre, and leaves one towards the top right corner free.
const SOLIDS = {
  plane: { point: [0, 0], normal: [1, 1] },
  circle: { center: [0, 0], radius: 30 },
  capsule: { a: [-20, 0], b: [20, 0], radius: 20 },
  box: { center: [0, 0], size: [70, 10], angle: -0.8 },
  polygon: {
    points: [
      [-40, -30],
      [-40, 30],
      [0, 30],
      [0, 0],
      [40, 0],
      [40, -30],
    ],
  },
};

test.each(Object.keys(SOLIDS))(
  'a %s is filled on its solid side, in any unit and however far out',
  async (shape) => {
    const variants = shape === 'plane' ? [{}] : [{}, { container: true }];
    for (const variant of [...variants, { response: 'sense' }, { group: 'a' }]) {
      for (const [unit, far] of [
        [1, 0],
        [1e-6, 0],
        [1e6, 0],
        [1, 1e9],
      ]) {
        const scaled = (value, shift) =>
          Array.isArray(value) ? value.map((it) => scaled(it, shift)) : value * unit + shift;
        const entries = Object.entries(SOLIDS[shape]).map(([key, value]) => [
          key,
          ['angle', 'normal'].includes(key)
            ? value
            : scaled(value, ['size', 'radius'].includes(key) ? 0 : far),
        ]);
        const collider = { shape, ...variant, ...Object.fromEntries(entries) };
        const reds = await run(
          async (collider, view) => {
            const groups = { a: { capacity: 1 }, b: { capacity: 1 } };
            const world = await main.createWorld({
              precision: 'f64',
              groups,
              colliders: { collider },
            });
            const canvas = main.addCanvas();
            const options = {
              view,
              background: '#000',
              colliders: { fill: '#f00', color: '#00f' },
              backend: 'wasm',
            };
            (await main.createRenderer(canvas, world, options)).draw();
            canvas.remove();
            return [
              main.pixelOf(canvas, 70, 51 + 20 * (collider.shape === 'plane'))[0],
              main.pixelOf(canvas, 108, 33)[0],
            ];
          },
          collider,
          { center: [far, far], height: 120 * unit },
        );
        const open = variant.response || variant.group;
        expect(reds, JSON.stringify(collider)).toEqual(
          open ? [0, 0] : variant.container ? [0, 255] : [255, 0],
        );
      }
    }
  },
);

test('solids of either winding stay filled where they overlap', async () => {
  const reds = await run(async () => {
    const points = [
      [20, 20],
      [120, 20],
      [70, 100],
    ];
    const others = [
      { shape: 'polygon', points: points.toReversed() },
      { shape: 'circle', center: [70, 50], radius: 20 },
      { shape: 'capsule', a: [90, 50], b: [50, 50], radius: 20 },
    ];
    const reds = [];
    for (const b of others) {
      const world = await main.createWorld({ colliders: { a: { shape: 'polygon', points }, b } });
      const canvas = main.addCanvas();
      (
        await main.createRenderer(canvas, world, { view: 'pixels', colliders: { fill: '#f00' } })
      ).draw();
      reds.push(main.pixelOf(canvas, 70, 50)[0]);
    }
    return reds;
  });
  expect(reds).toEqual([255, 255, 255]);
});
