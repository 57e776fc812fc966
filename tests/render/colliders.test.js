import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { sketch } from './paper.js';

const WIDTH = 4;

const worldOf = (colliders, more) =>
  createWorld({ groups: { g: { capacity: 1 } }, colliders, ...more });
const outlined = (world, options) =>
  sketch(world, {}, { colliders: { color: '#fff', width: WIDTH }, ...options });

const ZIGZAG = [
  [10, 10],
  [40, 50],
  [40, 10],
];

test.each([
  [{ shape: 'plane', point: [900, 20], normal: [0, -3] }, 64],
  [{ shape: 'circle', center: [30, 30], radius: 20 }, 40 * Math.PI],
  [{ shape: 'circle', center: [30, 30], radius: 20, container: true }, 40 * Math.PI],
  [{ shape: 'segment', a: [10, 10], b: [40, 50] }, 50],
  [{ shape: 'capsule', a: [20, 20], b: [35, 40], radius: 10 }, 50 + 20 * Math.PI],
  [{ shape: 'box', center: [32, 32], size: [40, 20], angle: 1 }, 120],
  [{ shape: 'polygon', points: ZIGZAG }, 120],
  [{ shape: 'chain', points: ZIGZAG }, 90],
  [{ shape: 'chain', points: ZIGZAG, closed: true }, 120],
])('the outline of %j is as long as its perimeter', async (collider, perimeter) => {
  // Five pixels to a unit, so that the overlap at a corner counts for little.
  const options = { size: [320, 320], view: { center: [32, 32], height: 64 } };
  const { area } = (await outlined(await worldOf({ collider }), options)).ink();
  // The smoothed edge is exact for a disc, and up to 1/(2·width) pixels thin for a straight line.
  expect(Math.abs(area / (5 * perimeter) - WIDTH)).toBeLessThan(0.51 / WIDTH);
});

test('a collider is drawn alpha of the way through its move and its turn about its pivot', async () => {
  const world = await worldOf({
    arm: { shape: 'segment', a: [20, 10], b: [40, 10], pivot: [10, 10] },
  });
  const paper = await outlined(world);
  world.colliders.arm.moveTo(30, 20, Math.PI / 2);
  world.step();
  for (const alpha of [0, 0.3, 1]) {
    paper.renderer.draw(alpha);
    const angle = (alpha * Math.PI) / 2;
    expect(paper.ink().x).toBeCloseTo(10 + 20 * alpha + 20 * Math.cos(angle), 1);
    expect(paper.ink().y).toBeCloseTo(10 + 10 * alpha + 20 * Math.sin(angle), 1);
  }
});

test('a plane turns about a pivot that is not on it', async () => {
  const world = await worldOf({
    p: { shape: 'plane', point: [0, 42], normal: [0, 1], pivot: [32, 32] },
  });
  world.colliders.p.teleport(30, 32, Math.PI / 2);
  const ink = (await outlined(world)).ink();
  expect([ink.x, ink.y, ink.area / 64].map(Math.round)).toEqual([20, 32, WIDTH]);
});

test('an edit, a teleport, a removal and a restore each show on the next frame', async () => {
  const world = await worldOf({ ring: { shape: 'circle', center: [20, 20], radius: 5 } });
  const { ring } = world.colliders;
  const saved = world.snapshot();
  const paper = await outlined(world);
  const drawn = () => {
    paper.renderer.draw();
    const { x, area } = paper.ink();
    return [Math.round(x), Math.round(area / (2 * Math.PI * WIDTH))];
  };
  ring.set({ radius: 9 });
  expect(drawn()).toEqual([20, 9]);
  ring.teleport(40, 20);
  expect(drawn()).toEqual([40, 9]);
  ring.remove();
  expect(drawn()[1]).toBe(0);
  world.restore(saved);
  expect(drawn()).toEqual([20, 5]);
  paper.renderer.set({ colliders: false });
  expect(drawn()[1]).toBe(0);
});

test('10,000 still segments and boxes are all drawn, with one call to the context', async () => {
  const world = await worldOf({}, { limits: { colliders: 10_000 } });
  const places = Array.from({ length: 10_000 }, (_, i) => [
    (i % 100) * 8 + 4,
    Math.floor(i / 100) * 8 + 4,
  ]);
  places.forEach(([x, y], i) => {
    const box = { shape: 'box', center: [x + 1, y], size: [2, 2] };
    world.addCollider(i % 3 ? { shape: 'segment', a: [x - 2, y], b: [x + 2, y] } : box);
  });
  const paper = await outlined(world, { size: [800, 800] });
  expect(places.filter(([x, y]) => paper.pixel(x, y)[0] < 200 || paper.pixel(x, y + 3)[0])).toEqual(
    [],
  );
  expect(paper.fills).toBe(1);
});

test('a removed collider is gone from the next frame, with no tick between', async () => {
  const dotAt = (x) => ({ shape: 'circle', center: [x, 30], radius: 4 });
  const world = await worldOf({ a: dotAt(10), b: dotAt(50) });
  const paper = await outlined(world);
  world.colliders.a.remove();
  paper.renderer.draw(1);
  expect(paper.ink().x).toBeCloseTo(50, 0);
});
