import { expect, test } from 'vitest';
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
  async (Real) => {
    const random = createRandom(1);
    const rows = Array.from({ length: 900 }, (_, i) => ({
      x: 10 + 490 * random(),
      y: 10 + 490 * random(),
      alive: +(i % 9 > 0),
    }));
    const paper = await sketch(
      groupOf(rows, Real),
      lines({ distance: 24, width: 2, opacity: 0.1 }),
      { size: [512, 512] },
    );
    const live = rows.filter(({ alive }) => alive);
    const lengths = live
      .flatMap((a, i) => live.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)))
      .filter((length) => length < 24);
    const ink = lengths.reduce(
      (sum, length) => sum + 0.1 * (1 - length / 24) * (2 * length + Math.PI),
      0,
    );
    expect(lengths.length).toBeGreaterThan(2048);
    expect(paper.ink().area / ink).toBeCloseTo(1, 1);
    paper.renderer.set({ groups: { g: { connect: false } } });
    paper.renderer.draw();
    expect(paper.ink().area).toBe(0);
  },
);

test('a clump of 5,000 is drawn with a bounded number of lines, and a distance is required', async () => {
  const group = groupOf(Array.from({ length: 5000 }, (_, i) => ({ x: 30 + (i % 2), y: 30.5 })));
  expect((await sketch(group, lines({ width: 1 }))).pixel(30, 30)[0]).toBe(255);
  await expect(sketch(group, { connect: {} })).rejects.toThrow('connect.distance is missing');
});
