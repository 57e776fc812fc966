import { expect, test } from 'vitest';
import { createConnectPainter } from '../../src/render/connect.ts';
import { createRandom } from '../random.js';
import { groupOf, sketch } from './paper.js';

const lines = (connect) => ({ shape: 'none', connect: { distance: 40, width: 3, ...connect } });

test.each([10, 20, 30, 41])(
  'a line %i long fades evenly to nothing at the distance',
  async (length) => {
    const group = groupOf([
      { x: 10, y: 20.5, prevY: 40.5 },
      { x: 10 + length, y: 30.5 },
    ]);
    const paper = await sketch(group, lines({ color: '#ff0000', opacity: 0.8 }), { alpha: 0.5 });
    const [red, green] = paper.pixel(15, 30);
    expect(Math.abs(red - 255 * 0.8 * Math.max(0, 1 - length / 40))).toBeLessThan(2);
    expect(green).toBe(0);
  },
);

test.each([Float32Array, Float64Array])(
  'every near pair of live particles has one line (%#)',
  (Real) => {
    const random = createRandom(1);
    const anywhere = () => Math.round(600 * random()) - 300;
    const rows = Array.from({ length: 900 }, (_, i) => ({
      x: anywhere(),
      y: anywhere(),
      alive: +(i % 9 > 0),
    }));
    const painter = createConnectPainter(groupOf(rows, Real), { alpha: 1 });
    painter.set({ distance: 30 });
    painter.update();
    const { x, y, vx, vy } = painter.lines.group;
    const found = Array.from(
      { length: painter.lines.count },
      (_, i) => `${[x[i], y[i], x[i] - vx[i], y[i] - vy[i]]}`,
    );
    const live = rows.filter(({ alive }) => alive);
    const expected = live.flatMap((a, i) =>
      live
        .slice(0, i)
        .flatMap((b) =>
          (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < 900 ? `${[a.x, a.y, b.x, b.y]}` : [],
        ),
    );
    expect(expected.length).toBeGreaterThan(2048);
    expect(found.sort()).toEqual(expected.sort());
  },
);

test('a clump is drawn with at most 64 lines for each particle', () => {
  const painter = createConnectPainter(groupOf(Array(5000).fill({ x: 1, y: 2 })), { alpha: 1 });
  painter.set({ distance: 1 });
  painter.update();
  expect(painter.lines.count).toBe(64 * 5000 - (64 * 65) / 2);
});

test('the lines can be taken away, and need a distance', async () => {
  const group = groupOf([
    { x: 10, y: 10 },
    { x: 20, y: 20 },
  ]);
  const paper = await sketch(group, lines());
  expect(paper.ink().area).toBeGreaterThan(0);
  paper.renderer.set({ groups: { g: { connect: false } } });
  paper.renderer.draw();
  expect(paper.ink().area).toBe(0);
  await expect(sketch(group, { connect: {} })).rejects.toThrow('connect.distance is missing');
});
