import { expect, test } from 'vitest';
import { groupOf, sketch } from './paper.js';

const SIZE = [150, 130];
const disc = (look, bloom, options) =>
  sketch(
    groupOf([{ x: 71.3, y: 66.1 }]),
    { radius: 6, ...look },
    { size: SIZE, bloom, ...options },
  );

test.each([8, 16, 30])(
  'a halo of radius %d is a Gaussian that holds its share of the light',
  async (radius) => {
    const look = { color: '#ff4000', shape: 'square', radius: 4 };
    const square = (bloom) => sketch(groupOf([{ x: 72, y: 66 }]), look, { size: SIZE, bloom });
    const red = (await square({ radius, strength: 2, threshold: 0 })).channel(0);
    // A square of side 8 under a Gaussian, by the midpoint rule.
    const sigma = radius / 2;
    const along = (offset) => {
      let sum = 0;
      for (let u = -3.5; u < 4; u++) sum += Math.exp(-((offset - u) ** 2) / (2 * sigma ** 2));
      return sum / (sigma * Math.sqrt(2 * Math.PI));
    };
    const peak = 2 * along(0) ** 2;
    for (const [dx, dy] of [
      [6, 0],
      [-7, 3],
      [0, radius],
      [-radius, -radius],
      [55, 0],
    ]) {
      const expected = 2 * along(dx + 0.5) * along(dy + 0.5);
      // The cells widen it a little.
      expect(Math.abs(red[(66 + dy) * SIZE[0] + 72 + dx] - expected)).toBeLessThan(
        0.12 * peak + 1 / 255,
      );
    }
  },
);

test('what is below the threshold casts no halo, and neither does the background', async () => {
  const pictures = [];
  for (const bloom of [false, { threshold: 0.6, strength: 20 }]) {
    pictures.push((await disc({ color: '#909090' }, bloom, { background: '#eee' })).channel(0));
  }
  expect(pictures[1]).toEqual(pictures[0]);
});

test('a halo has the colour of what casts it, on a transparent canvas too', async () => {
  const paper = await disc({ color: '#ff8000' }, { strength: 4 }, { background: 'transparent' });
  const [red, green, blue, alpha] = paper.pixel(83, 66);
  expect([red, Math.round(green / 8), blue]).toEqual([255, 16, 0]);
  expect(alpha).toBeGreaterThan(40);
  expect(alpha).toBeLessThan(200);
});

test('bloom is edited live, keeps what is not named, and leaves nothing behind', async () => {
  const plain = (await disc({}, false)).channel(0);
  const wide = (await disc({}, { radius: 40, strength: 3 })).channel(0);
  const paper = await disc({}, { radius: 2, strength: 3 });
  for (const [bloom, expected] of [
    [{ radius: 40 }, wide],
    [false, plain],
    [true, wide],
  ]) {
    paper.renderer.set({ bloom });
    paper.renderer.draw();
    expect(paper.channel(0)).toEqual(expected);
  }
  expect(() => paper.renderer.set({ bloom: { radius: 0 } })).toThrow(/bloom\.radius is 0/);
});
