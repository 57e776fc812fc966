// Scenes of rigid squares of one `side`, at a density of 1. A square is { x, y, angle, spin }.
// The pyramid and the tumbler have the dimensions of Box2D's own benchmarks of those names.
import { common, createRandom, openBox, pile } from './scenes.js';

const squares = (side, friction, boxes) => ({
  ...common,
  name: 'bodies',
  n: boxes.length,
  restitution: 0,
  walls: [],
  side,
  friction,
  boxes,
});

/** `n` squares, each turned and spinning at random, falling into a heap about ten deep. */
export function heap(n) {
  const pitch = 0.6;
  const columns = Math.ceil(n / 15);
  const random = createRandom(3);
  const boxes = Array.from({ length: n }, (_, i) => {
    const row = Math.floor(i / columns);
    const x = ((i % columns) + 0.5 + (row % 2) / 2) * pitch;
    return { x, y: (row + 1) * pitch, angle: 2 * Math.PI * random(), spin: 10 * random() - 5 };
  });
  return { ...squares(0.4, 0.4, boxes), ...openBox((columns + 0.5) * pitch, 30 * pitch) };
}

/** Unit squares, `base` of them in the lowest row. */
export function pyramid(base) {
  const boxes = [];
  for (let row = 0; row < base; row++) {
    for (let k = 0; k < base - row; k++) boxes.push({ x: k + (row + 1 - base) / 2, y: row + 0.5 });
  }
  return { ...squares(1, 0.6, boxes), walls: [{ x: 0, y: -1, halfWidth: base, halfHeight: 1 }] };
}

/** `across`² small squares in a drum of four boxes, which a motor turns about the origin. */
export function tumbler(across) {
  const at = (k) => 0.4 * k - 0.2 * across;
  const boxes = Array.from({ length: across ** 2 }, (_, i) => ({
    x: at(i % across),
    y: at(Math.floor(i / across)),
  }));
  const sides = [-10, 10].flatMap((offset) => [
    { x: offset, y: 0, halfWidth: 0.5, halfHeight: 10 },
    { x: 0, y: offset, halfWidth: 10, halfHeight: 0.5 },
  ]);
  const drum = { sides, density: 50, speed: (25 * Math.PI) / 180, maxTorque: 1e8 };
  return { ...squares(0.25, 0.6, boxes), sampleFrom: 120, drum };
}

/** A loose grid of `n` rough grains, with a square in a gap for each hundred, collapsing into a pile. */
export function rubble(n) {
  const loose = pile(Math.ceil(1.4 * n), Math.max(2, n / 400));
  const [pitch, random] = [1.1, createRandom(5)];
  const columns = Math.floor(loose.width / pitch);
  const boxes = Array.from({ length: Math.ceil(n / 100) }, (_, i) => ({
    x: ((i % columns) + 0.5) * pitch,
    y: (Math.floor(i / columns) + 0.5) * pitch,
    angle: 2 * Math.PI * random(),
  }));
  const isClear = (i) =>
    boxes.every(({ x, y }) => Math.hypot(loose.x[i] - x, loose.y[i] - y) > 0.34);
  const kept = [...loose.x.keys()].filter(isClear).slice(0, n);
  const [x, y] = [loose.x, loose.y].map((values) => Float64Array.from(kept, (i) => values[i]));
  return {
    ...squares(0.4, 0.5, boxes),
    n,
    walls: loose.walls,
    grains: { ...loose, n: kept.length, x, y },
  };
}
