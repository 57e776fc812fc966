import { describe, expect, test } from 'vitest';
import { particlesOf } from '../particles/slots.js';
import { emitting, UNIFORM, unevenness } from './emitting.js';

const COUNT = 4000;

/** Pearson's correlation times √n, which for independent values is a standard normal. */
function dependence(as, bs) {
  const centered = (values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
  const [a, b] = [centered(as), centered(bs)];
  return Math.abs(dot(a, b)) * Math.sqrt(a.length / (dot(a, a) * dot(b, b)));
}

describe.each(['f32', 'f64'])('in %s', (precision) => {
  async function draw(emitter, group) {
    const { p, e } = await emitting(emitter, { capacity: COUNT, ...group }, { precision });
    e.burst(COUNT);
    return particlesOf(p).map((particle) => ({ ...particle, life: p.lifeTicks[particle.slot] }));
  }

  function expectUniform(particles, ...measures) {
    const lists = measures.map(([measure]) => particles.map(measure));
    measures.forEach(([measure, least, most], m) => {
      expect(unevenness(lists[m], least, most), `${measure}`).toBeLessThan(UNIFORM);
      expect(dependence(lists[m].slice(1), lists[m].slice(0, -1))).toBeLessThan(4);
      for (const other of lists.slice(0, m)) expect(dependence(lists[m], other)).toBeLessThan(4);
    });
  }

  test('every range is drawn uniformly, and independently of the rest', async () => {
    const ranges = {
      speed: [2, 5],
      angle: [-1, 2],
      lifetime: [100, 300],
      radius: [1, 2],
      mass: [3, 4],
      rotation: [-2, 0],
      spin: [-9, 9],
    };
    expectUniform(
      await draw(ranges, { attributes: ['radius', 'mass', 'spin'] }),
      [({ vx, vy }) => Math.hypot(vx, vy), 2, 5],
      [({ vx, vy }) => Math.atan2(vy, vx), -1, 2],
      [({ life }) => life, 6000, 18_001],
      [({ radius }) => radius, 1, 2],
      [({ mass }) => mass, 3, 4],
      [({ angle }) => angle, -2, 0],
      [({ spin }) => spin, -9, 9],
    );
  });

  test('tags and colours are picked evenly, with both ends included', async () => {
    const color = [0xff0000ff, 0x00ff00ff, 0x0000ffff];
    const particles = await draw({ tag: [-1, 1], color }, { attributes: ['tag', 'color'] });
    for (const tag of [-1, 0, 1]) {
      for (const one of color) {
        const count = particles.filter((p) => p.tag === tag && p.color === one).length;
        expect(Math.abs(count - COUNT / 9)).toBeLessThan(4 * Math.sqrt(COUNT / 9));
      }
    }
  });

  test('a line is covered evenly', async () => {
    const particles = await draw({ region: { shape: 'line', a: [-1, 4], b: [3, -4] } });
    expectUniform(particles, [({ x }) => x, -1, 3]);
    expect(particles.every(({ x, y }) => Math.abs(y + 2 * x - 2) < 1e-5)).toBe(true);
  });

  test('a box is covered evenly, about the position', async () => {
    const particles = await draw({ position: [10, 0], region: { shape: 'box', size: [4, 2] } });
    expectUniform(particles, [({ x }) => x, 8, 12], [({ y }) => y, -1, 1]);
  });

  test.each([
    [{ shape: 'circle', radius: 3 }, 0],
    [{ shape: 'ring', radius: 3, innerRadius: 2 }, 4],
  ])('%j is covered evenly by area', async (region, hole) => {
    const square = [({ x, y }) => x * x + y * y, hole, 9];
    expectUniform(await draw({ region }), square, [
      ({ x, y }) => Math.atan2(y, x),
      -Math.PI,
      Math.PI,
    ]);
  });

  test('a ring with no inner radius is an outline', async () => {
    const particles = await draw({ region: { shape: 'ring', radius: 3 } });
    expect(particles.every(({ x, y }) => Math.abs(Math.hypot(x, y) - 3) < 1e-5)).toBe(true);
  });

  test('a concave polygon of either winding is covered evenly', async () => {
    // A chevron: one unit thick everywhere, above y = |x|.
    const chevron = [
      [-2, 2],
      [0, 0],
      [3, 3],
      [3, 4],
      [0, 1],
      [-2, 3],
    ];
    for (const points of [chevron, chevron.toReversed()]) {
      const particles = await draw({ region: { shape: 'polygon', points } });
      expectUniform(particles, [({ x }) => x, -2, 3], [({ x, y }) => y - Math.abs(x), 0, 1]);
    }
  });

  test('points are used in turn', async () => {
    const points = [
      [1, 2],
      [3, 4],
      [5, 6],
    ];
    const particles = await draw({ region: { shape: 'points', points } });
    expect(particles.every(({ x, y }, i) => x === points[i % 3][0] && y === points[i % 3][1])).toBe(
      true,
    );
  });
});

test("an emitter's numbers depend on the seed and its name, and on no other emitter", async () => {
  const e = { group: 'p', rate: 600, speed: [0, 1], angle: 0 };
  async function speeds(scene) {
    const groups = { p: { capacity: 50 }, q: { capacity: 50 } };
    const { world, p } = await emitting(e, {}, { groups, ...scene });
    world.step(5);
    return [...p.vx];
  }
  const alone = await speeds({});
  expect(await speeds({ emitters: { a: { ...e, group: 'q' }, e } })).toEqual(alone);
  expect(await speeds({ seed: 2 })).not.toEqual(alone);
  expect(await speeds({ emitters: { f: e } })).not.toEqual(alone);
});

test('every field can be changed while running, with the effect of having started so', async () => {
  const attributes = ['radius', 'mass', 'spin', 'color', 'tag'];
  const changes = {
    heading: 1,
    position: [1, 2],
    region: {
      shape: 'polygon',
      points: [
        [0, 0],
        [1, 0],
        [0, 1],
      ],
    },
    speed: [1, 2],
    angle: [0, 1],
    radialSpeed: 2,
    lifetime: [1, 2],
    radius: [1, 2],
    mass: 3,
    rotation: [0, 1],
    spin: 4,
    color: [1, 2],
    tag: [5, 9],
  };
  const results = [];
  for (const first of [changes, { region: { shape: 'circle', radius: 1 }, color: [7, 8, 9] }]) {
    const { world, p, e } = await emitting({ rate: 600, ...first }, { attributes });
    world.step(3);
    e.set(changes);
    expect(e.get()).toMatchObject(changes);
    world.step();
    p.clear();
    world.step(2);
    results.push(particlesOf(p));
  }
  expect(results[0]).toHaveLength(20);
  expect(results[1]).toEqual(results[0]);
});
