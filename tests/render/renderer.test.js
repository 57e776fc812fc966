import { createWorld } from 'fourbeat';
import { createRenderer, packPositions } from 'fourbeat/render';
import { expect, test } from 'vitest';
import { exhibit } from './gallery.js';
import { createPaper, groupOf, sketch } from './paper.js';

const source = () => ({ groups: { sparks: groupOf([{ x: 0, y: 0 }]) } });
const wide = (view) => createRenderer(createPaper(200, 100), source(), { view });

test('a view maps the world to CSS pixels and back', async () => {
  const renderer = await wide({ center: [0, 3], height: 8 });
  expect(renderer.toScreen(2, 7)).toEqual([125, 0]);
  const out = new Float64Array(2);
  expect(renderer.toWorld(0, 100, out)).toBe(out);
  expect([...out]).toEqual([-8, -1]);
  renderer.set({ view: { yDown: true } });
  expect(renderer.toScreen(2, 7)).toEqual([125, 100]);
  renderer.set({ view: 'pixels' });
  expect(renderer.toWorld(30, 70)).toEqual([30, 70]);
});

test('a view with a width and a height fits both', async () => {
  expect((await wide({ width: 40, height: 10 })).toScreen(20, 10)).toEqual([200, 0]);
  expect((await wide({ width: 4, height: 10 })).toScreen(10, 5)).toEqual([200, 0]);
});

test('a pan moves the picture, and a zoom keeps the point under its pixel', async () => {
  const renderer = await wide({ height: 10 });
  renderer.pan(10, 20);
  expect(renderer.toScreen(0, 0)).toEqual([110, 70]);
  const [x, y] = renderer.toWorld(40, 30);
  renderer.zoom(4, 40, 30);
  expect(renderer.toScreen(x + 1, y)).toEqual([80, 30]);
  renderer.lookAt(5, 5, 2);
  expect(renderer.toScreen(5, 6)).toEqual([100, 0]);
});

test('a canvas that changes size is drawn afresh at the new one', async () => {
  const paper = await sketch(
    groupOf([{ x: 0, y: 0 }]),
    { radius: 1, trail: 1 },
    { view: { height: 8 } },
  );
  for (const side of [200, 24, 64]) {
    Object.assign(paper, { width: side, height: side });
    paper.renderer.draw();
    expect(paper.ink().x).toBeCloseTo(side / 2, 1);
    expect(paper.ink().area / (Math.PI * (side / 8) ** 2)).toBeCloseTo(1, 1);
  }
});

test.each([
  [{ veiw: {} }, /options\.veiw is an unknown key.*did you mean "view"/],
  [{ view: { height: 0 } }, /options\.view\.height is 0; it must be above 0/],
  [{ view: 'pixel' }, /options\.view is "pixel".*"pixels"/],
  [{ groups: { spark: {} } }, /options\.groups\.spark is an unknown key.*"sparks"/],
  [{ groups: { sparks: { opacity: [1, 2] } } }, /opacity\[1\] is 2; it must be between 0 and 1/],
  [{ groups: { sparks: { color: 0xff0000 } } }, /color is 16711680; it must be a CSS colour/],
  [{ groups: { sparks: { color: [] } } }, /color is \[\]; it must be a list of 1 to 256/],
  [{ groups: { sparks: { size: { speed: [2, 1], values: [1] } } } }, /size\.speed is \[2, 1\]/],
  [{ groups: { sparks: { shape: { image: {} } } } }, /image is an object; it must be a loaded/],
  [{ pixelRatio: Number.NaN }, /pixelRatio is NaN/],
])('bad settings are refused by name, and change nothing: %j', async (bad, message) => {
  await expect(createRenderer(createPaper(), source(), bad)).rejects.toThrow(message);
  const paper = createPaper();
  const renderer = await createRenderer(paper, source(), { background: '#102030' });
  expect(() => renderer.set({ background: '#fff', ...bad })).toThrow(message);
  renderer.draw();
  expect(paper.pixel(0, 0)).toEqual([16, 32, 48, 255]);
});

test('a missing canvas, a pending world and a bad argument each get a clear error', async () => {
  await expect(createRenderer(null, source())).rejects.toThrow(/canvas is null/);
  await expect(createRenderer(createPaper(), createWorld({}))).rejects.toThrow(/awaited/);
  const plain = { groups: { g: { x: [0], y: [0], prevX: [0], prevY: [0] } } };
  await expect(createRenderer(createPaper(), plain)).rejects.toThrow(/groups\.g\.x is \[0\]/);
  const short = { groups: { g: { ...source().groups.sparks, alive: new Uint8Array(0) } } };
  await expect(createRenderer(createPaper(), short)).rejects.toThrow(/groups\.g\.alive/);
  const vast = await createRenderer(createPaper(20_000, 20_000), source());
  expect(vast.draw).toThrow(/size is \[20000, 20000\]/);
  const forced = createRenderer(createPaper(), source(), { backend: 'webgl2' });
  await expect(forced).rejects.toThrow(/no WebGL2/);
  const renderer = await wide({});
  expect(() => renderer.draw(16.7)).toThrow(/alpha is 16.7/);
  expect(() => renderer.zoom(0)).toThrow(/factor is 0/);
  expect(() => renderer.pan(1)).toThrow(/is missing/);
});

test('dispose is safe to repeat, and any other call then throws', async () => {
  const renderer = await wide({});
  const { draw, dispose } = renderer;
  draw(0.5);
  dispose();
  dispose();
  for (const call of [draw, () => renderer.set({}), () => renderer.toWorld(0, 0)]) {
    expect(call).toThrow(/disposed/);
  }
});

test('drawing a disposed world says so', async () => {
  const world = await createWorld({ groups: { g: { capacity: 1 } } });
  const { renderer } = await sketch(world);
  world.dispose();
  expect(renderer.draw).toThrow(/world.*disposed/);
});

test('packPositions writes live, interpolated positions until the buffer is full', async () => {
  const world = await createWorld({ dt: 0.5, groups: { g: { capacity: 2000 } } });
  const { g } = world.groups;
  const ids = Array.from({ length: 1500 }, (_, i) => g.spawn(i, -i, 4, 8));
  for (const id of ids) if (![3, 700, 1499].includes(g.slotOf(id))) g.kill(id);
  world.step();
  const out = new Float32Array(12).fill(9);
  expect(packPositions(g, 0.5, out)).toBe(3);
  expect([...out]).toEqual([4, -1, 9, 701, -698, 9, 1500, -1497, 9, 9, 9, 9]);
  expect(packPositions(g, 0, new Float64Array(5), 2)).toBe(2);
  expect(() => packPositions(g, 0, out, 1)).toThrow(/stride is 1/);
  expect(() => packPositions(g, 0, [])).toThrow(/out is \[\]/);
});

test('an undefined background or pixel ratio means the default', async () => {
  const paper = createPaper();
  const options = { background: undefined, pixelRatio: 2, view: { height: 64 } };
  const renderer = await createRenderer(paper, source(), options);
  renderer.draw();
  expect([paper.pixel(0, 0)[3], renderer.toScreen(0, 0)]).toEqual([255, [16, 16]]);
  renderer.set({ pixelRatio: undefined });
  expect(renderer.toScreen(0, 0)).toEqual([32, 32]);
});

test.each(['colliders', 'cloth', 'thin trails', 'wide trails', 'water'])(
  'no view, however wild, traps or leaves a mark when drawing %s',
  async (name) => {
    const { world, options } = await exhibit(name);
    const paper = createPaper(50, 37);
    const renderer = await createRenderer(paper, world, options);
    renderer.draw();
    const first = paper.channel(1);
    for (const height of [1e-29, 1e-9, 1e-3, 1e9, 1e30]) {
      for (const far of [0, 1, -1e12, 1e30]) {
        renderer.lookAt(far, 2 - far, height);
        renderer.draw();
      }
    }
    renderer.set({ view: options.view });
    renderer.draw();
    expect(paper.channel(1)).toEqual(first);
  },
);
