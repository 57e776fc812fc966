import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { distanceTo, encloses, randomStar, unposed } from './geometry.js';
import { worldOf } from './worlds.js';

const SEEDS = 18;

/** Each holds the disc of radius `0.3 · size` about its centre. */
const CONTAINERS = [
  (random, [x, y], size) => {
    const [count, lobes] = [50 + Math.floor(400 * random()), 2 + Math.floor(6 * random())];
    const points = Array.from({ length: count }, (_, k) => {
      const angle = (2 * Math.PI * k) / count;
      const reach = size * (0.8 + 0.2 * Math.sin(lobes * angle));
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
    return random() < 0.5
      ? { shape: 'chain', closed: true, points }
      : { shape: 'polygon', container: true, points };
  },
  (random, center, size) => ({
    shape: 'polygon',
    container: true,
    points: randomStar(random, center, size),
  }),
  (random, center, size) => ({
    shape: 'chain',
    closed: true,
    points: randomStar(random, center, size),
  }),
  (_, center, size) => ({ shape: 'circle', container: true, center, radius: size }),
  (random, center, size) => ({
    shape: 'box',
    container: true,
    center,
    size: [size * (1 + random()), size],
  }),
  (_, [x, y], size) => ({
    shape: 'capsule',
    container: true,
    a: [x - size, y],
    b: [x + size, y + size / 9],
    radius: size / 2,
  }),
];

async function findEscape(seed, precision, contact, moving) {
  const random = createRandom(seed);
  const signed = () => 2 * random() - 1;
  const size = 10 ** (3 * signed());
  const center = [20 * size * signed(), 20 * size * signed()];
  const definition = CONTAINERS[seed % CONTAINERS.length](random, center, size);
  const radius = contact === 'none' && random() < 0.5 ? 0 : size * 0.03 * (0.1 + random());
  const restitution = [0, 1, random()][Math.floor(3 * random())];
  const peg = {
    shape: 'capsule',
    a: center,
    b: [center[0] + size / 9, center[1]],
    radius: size / 20,
  };
  const pose = { pivot: center, angle: 7 * random(), spin: moving ? 100 * signed() ** 3 : 0 };
  const { world, dots } = await worldOf(
    { jar: { ...definition, ...pose }, peg: { ...peg, ...pose } },
    { capacity: 32, contact, radius, restitution, friction: random() < 0.5 ? 0 : random() },
    { precision, substeps: 4, gravity: [0, -20 * size] },
  );
  const { jar } = world.colliders;
  const speed = () => size * signed() * 10 ** (4 * random() ** 2);
  for (let i = 0; i < 32; i++) {
    dots.spawn(
      center[0] + 0.2 * size * signed(),
      center[1] + 0.2 * size * signed(),
      speed(),
      speed(),
    );
  }
  const holds = (point) =>
    definition.closed ? encloses(definition.points, point) : distanceTo(definition, point) >= 0;
  for (let tick = 0; tick < 40; tick++) {
    if (moving && random() < 0.5) {
      const [x, y] = [jar.x + 3 * size * signed() ** 3, jar.y + 3 * size * signed() ** 3];
      for (const collider of Object.values(world.colliders)) collider.moveTo(x, y);
    }
    dots.vx[tick % 32] = speed();
    world.step();
    if (dots.count < 32) return { seed, tick, lost: dots.lost };
    for (let i = 0; i < 32; i++) {
      if (!holds(unposed(jar, [dots.x[i], dots.y[i]])))
        return { seed, tick, i, radius, shape: definition.shape };
    }
  }
}

describe.each(['f32', 'f64'])('in %s', (precision) => {
  test.each([
    ['none', false],
    ['none', true],
    ['solid', false],
    ['solid', true],
  ])('random particles never leave a random container (contact %s, moving %s)', async (...how) => {
    const escapes = [];
    for (let seed = 1; seed <= SEEDS; seed++)
      escapes.push(await findEscape(seed, precision, ...how));
    expect(escapes.filter(Boolean)).toEqual([]);
  });
});
