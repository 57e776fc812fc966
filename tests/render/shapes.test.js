import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupOf, sketch } from './paper.js';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 40 });

test('a disc covers πr² about its true centre, wherever it falls within a pixel', () =>
  holds(between(20, 40), between(20, 40), between(1.5, 18), async (x, y, radius) => {
    const ink = (await sketch(groupOf([{ x, y }]), { radius })).ink();
    expect(ink.area / (Math.PI * radius ** 2)).toBeCloseTo(1, 1);
    expect(Math.hypot(ink.x - x, ink.y - y)).toBeLessThan(0.07);
  }));

test.each([
  ['normal', 1],
  ['add', 2],
])('a point smaller than a pixel keeps its ink and its place under %s', (blend, power) =>
  holds(between(1, 63), between(1, 63), async (x, y) => {
    const ink = (await sketch(groupOf([{ x, y }]), { radius: 0.4, blend })).ink(power);
    expect(ink.area / (Math.PI * 0.4 ** 2)).toBeCloseTo(1, 1);
    expect(Math.hypot(ink.x - x, ink.y - y)).toBeLessThan(0.06);
  }),
);

test('a particle is drawn alpha of the way from its previous position', async () => {
  const group = groupOf([{ prevX: 10, prevY: 50, x: 50, y: 10 }]);
  const ink = (await sketch(group, { radius: 4 }, { alpha: 0.25 })).ink();
  expect([ink.x, ink.y].map(Math.round)).toEqual([20, 40]);
});

test('normal blending covers, in slot order', async () => {
  const group = groupOf([0xff0000ff, 0x0000ff80].map((color) => ({ x: 32, y: 32, color })));
  const paper = await sketch(group, { radius: 8 });
  expect(paper.pixel(32, 32)).toEqual([127, 0, 128, 255]);
});

test.each(['#fff', ['#fff', '#fff']])(
  'n lights look √n times as bright as one (%j)',
  async (color) => {
    for (const count of [1, 4, 9]) {
      const group = groupOf(Array(count).fill({ x: 32, y: 32 }));
      const paper = await sketch(group, { radius: 8, blend: 'add', opacity: 0.2, color });
      expect(Math.abs(paper.pixel(32, 32)[0] - 51 * Math.sqrt(count))).toBeLessThanOrEqual(1);
    }
  },
);

test('light a thousand times brighter than a spark still shows differences', async () => {
  const reds = [];
  for (const count of [100, 300, 1000]) {
    const group = groupOf(Array(count).fill({ x: 32, y: 32 }));
    const look = { radius: 3, blend: 'add', color: '#bbb', opacity: 0.2 };
    reds.push((await sketch(group, look)).pixel(32, 32)[0]);
  }
  expect(reds[0]).toBeLessThan(reds[1]);
  expect(reds[1]).toBeLessThan(reds[2]);
});

test('a transparent background keeps colours whole and puts coverage in alpha', async () => {
  const look = { radius: 8, color: '#ff8000', opacity: 0.4 };
  const paper = await sketch(groupOf([{ x: 32, y: 32 }]), look, { background: 'transparent' });
  expect(paper.pixel(2, 2)).toEqual([0, 0, 0, 0]);
  expect(paper.pixel(32, 32).map((byte) => Math.round(byte / 4))).toEqual([64, 32, 0, 26]);
});

test('a square turns by its interpolated angle', async () => {
  const group = groupOf([{ x: 32, y: 32, angle: Math.PI / 2, spin: 30 * Math.PI }]);
  const upright = await sketch(group, { radius: 10, shape: 'square' });
  const halfWay = await sketch(group, { radius: 10, shape: 'square' }, { alpha: 0.5 });
  expect([upright.pixel(40, 40)[0], upright.pixel(44, 32)[0]]).toEqual([255, 0]);
  expect([halfWay.pixel(40, 40)[0], halfWay.pixel(44, 32)[0]]).toEqual([0, 255]);
  expect(halfWay.ink().area).toBeCloseTo(400, -1);
});

test('a surface closes the gaps between resting particles and ends near their edge', async () => {
  const rows = Array.from({ length: 36 }, (_, i) => ({
    x: 17 + 6 * (i % 6),
    y: 17 + 6 * Math.floor(i / 6),
  }));
  const paper = await sketch(groupOf(rows), { radius: 3, shape: 'surface' });
  for (let x = 16; x < 48; x++) expect(paper.pixel(x, 32)[0]).toBe(255);
  expect(Math.sqrt(paper.ink().area)).toBeGreaterThan(35);
  expect(Math.sqrt(paper.ink().area)).toBeLessThan(41);
});

test('an f64 scene a billion units out is as sharp as one at the origin', async () => {
  const far = groupOf([{ x: 1e9 + 0.125, y: -1e9 + 0.25 }], Float64Array);
  const view = { center: [1e9, -1e9], height: 1 };
  const ink = (await sketch(far, { radius: 0.05 }, { view })).ink();
  expect(ink.x).toBeCloseTo(40, 1);
  expect(ink.y).toBeCloseTo(16, 1);
});

test('every live slot is drawn once, across chunks, and no dead one', async () => {
  const rows = Array.from({ length: 5003 }, (_, i) => ({
    x: (i % 100) + 0.5,
    y: Math.floor(i / 100) + 0.5,
    alive: Number(i % 7 !== 0 && (i < 2000 || i > 4200)),
  }));
  for (const Real of [Float32Array, Float64Array]) {
    for (const blend of ['add', 'normal']) {
      const paper = await sketch(groupOf(rows, Real), { radius: 0.3, blend }, { size: [100, 51] });
      const lit = paper.channel(0).map((red) => Number(red > 0));
      expect(lit).toEqual(lit.map((_, i) => rows[i]?.alive ?? 0));
    }
  }
});

test('wild values never trap, and leave nothing behind for the next frame', () => {
  const value = fc.oneof(between(-20, 80), fc.float());
  const row = fc.record({ x: value, y: value, vx: value, vy: value, radius: value, angle: value });
  const look = fc.record({
    blend: fc.constantFrom('add', 'normal'),
    shape: fc.constantFrom('disc', 'disc', 'square', 'confetti', 'surface'),
    color: fc.constantFrom('#fff', { speed: [0, 9], values: ['#f00', '#fff'] }),
    streak: fc.constantFrom(0, 0.5),
    softness: between(0, 1),
  });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), look, async (rows, look) => {
    const group = groupOf(rows.map((row) => ({ ...row, alive: 1 })));
    const paper = await sketch(group, look, { size: [50, 37] });
    group.alive.fill(0);
    group.alive[0] = 1;
    for (const [key, value] of Object.entries({
      x: 9,
      y: 9,
      prevX: 9,
      prevY: 9,
      vx: 0,
      vy: 0,
      radius: 200,
      angle: 0,
    })) {
      group[key][0] = value;
    }
    paper.renderer.draw();
    expect(paper.channel(0)).toEqual((await sketch(group, look, { size: [50, 37] })).channel(0));
  });
  return fc.assert(property, { seed: 2, numRuns: 150 });
});
