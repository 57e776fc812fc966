import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { sketch } from './paper.js';

async function worldOf(g, more) {
  const world = await createWorld({ groups: { g: { capacity: 200, links: 800, ...g }, ...more } });
  return [world, world.groups.g];
}

const CLOTH = { corner: [12, 52], size: [40, 40], columns: 5, rows: 5 };
const lit = (paper, ...points) => points.map(([x, y]) => paper.pixel(x, y)[0]);

test('a link is a line between its ends’ interpolated places, even across groups', async () => {
  const [world, g] = await worldOf({}, { a: { capacity: 4, links: 1 } });
  const other = world.groups.a;
  other.spawn(-50, -50);
  const link = g.link(g.spawn(10, 10, 0, 1200), other.spawn(50, 10, 0, 1200), { group: 'a' });
  world.step();
  const groups = { a: { shape: 'none' }, g: { shape: 'none', links: { color: '#fff', width: 4 } } };
  const paper = await sketch(world, {}, { alpha: 0.5, groups });
  const { x, y, area } = paper.ink();
  expect([x, y].map(Math.round)).toEqual([30, 20]);
  expect(area / (40 * 4 + Math.PI * 4)).toBeCloseTo(1, 1);
  g.unlink(link);
  paper.renderer.draw();
  expect(paper.ink().area).toBe(0);
});

test('a flat cloth is one even sheet with no seams, in its particles’ colour', async () => {
  const [world, g] = await worldOf({ attributes: ['color'] });
  g.addCloth({ ...CLOTH, color: 0x8040ffff });
  const paper = await sketch(world, { color: undefined });
  for (let i = 0; i < 1600; i++) {
    expect(paper.pixel(12 + (i % 40), 12 + Math.floor(i / 40))).toEqual([128, 64, 255, 255]);
  }
  expect(lit(paper, [10, 30], [53, 30], [30, 10], [30, 53])).toEqual([0, 0, 0, 0]);
});

test('cloth that is gathered is darker, and a dead particle leaves a hole', async () => {
  const [world, g] = await worldOf();
  const { particles } = g.addCloth(CLOTH);
  for (let slot = 4; slot < 25; slot += 5) g.x[slot] = g.prevX[slot] = 46;
  g.kill(particles[11]);
  const [flat, gathered, hole] = lit(await sketch(world), [36, 16], [44, 30], [22, 32]);
  expect([flat, hole]).toEqual([255, 0]);
  expect(gathered).toBeGreaterThan(60);
  expect(gathered).toBeLessThan(160);
});

test('without a fill, cloth shows its rows and columns but no diagonals', async () => {
  const [world, g] = await worldOf();
  g.addCloth({ ...CLOTH, shearCompliance: 0 });
  const paper = await sketch(world, { links: { fill: false, width: 3 } });
  expect(lit(paper, [17, 22], [22, 17], [17, 17])).toEqual([255, 255, 0]);
  paper.renderer.set({ groups: { g: { links: false, radius: 2 } } });
  paper.renderer.draw();
  expect(lit(paper, [17, 22], [22, 22])).toEqual([0, 255]);
});

test('a blob is solid until it bursts', async () => {
  const [world, g] = await worldOf();
  const { links } = g.addBlob({ center: [32, 32], radius: 20, segments: 24 });
  const paper = await sketch(world, { links: { width: 0 } });
  expect(Math.sqrt(paper.ink().area / Math.PI)).toBeCloseTo(20, 0);
  g.unlink(links[5]);
  paper.renderer.draw();
  expect(paper.ink().area).toBe(0);
});

test.each([0.2, -0.4, 0.8])(
  'a body that turns %d of a circle a tick is drawn on its arc',
  async (turns) => {
    const [world, g] = await worldOf({ links: 0, bodies: 1, attributes: ['color'] });
    const spin = 2 * Math.PI * turns * 60;
    g.addBody({
      points: [
        [52, 32],
        [12, 32],
      ],
      spin,
    });
    g.color.set([0xffffffff, 0]);
    const paper = await sketch(world, { radius: 3 });
    // Enough ticks to pass ±π several times.
    for (let tick = 0; tick < 8; tick++) {
      world.step();
      paper.renderer.draw(0.7);
      const angle = (spin * (tick + 0.7)) / 60;
      expect(paper.ink().x).toBeCloseTo(32 + 20 * Math.cos(angle), 0.5);
      expect(paper.ink().y).toBeCloseTo(32 + 20 * Math.sin(angle), 0.5);
    }
  },
);

test('a body’s particles share one random colour, and its squares turn with it', async () => {
  const [world, g] = await worldOf({ links: 0, bodies: 1 });
  const points = Array.from({ length: 16 }, (_, i) => [20 + 8 * (i % 4), 20 + 8 * (i >> 2)]);
  g.addBody({ points, spin: 15 * Math.PI });
  world.step();
  const look = { shape: 'square', radius: 4.6, color: { random: ['#f00', '#ff0', '#f0f'] } };
  const paper = await sketch(world, look);
  const colors = new Set();
  for (let i = -18; i < 18; i++)
    colors.add(`${paper.pixel(32 + i, 32)}`).add(`${paper.pixel(32, 32 + i)}`);
  expect([...colors]).toEqual([expect.stringMatching(/^255,/)]);
  expect(paper.ink().area / 33.2 ** 2).toBeCloseTo(1, 1);
});
