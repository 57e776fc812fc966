// Scenes that 0.1.0 accepted, and that today's shapes or defaults could easily refuse.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createWorld } from 'fourbeat';
import { beforeAll, expect, test } from 'vitest';
import { buildRelease } from './release.js';

const pairs = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));

const droppedBody = (points) => ({
  gravity: [0, -9.81],
  groups: { matter: { capacity: 100, bodies: 1, contact: 'solid', radius: 0.2 } },
  colliders: { floor: { shape: 'plane', point: [0, -0.2], normal: [0, 1] } },
  contents: { body: { kind: 'body', group: 'matter', region: { shape: 'polygon', points } } },
});

const onSpring = (contact, stiffness) => ({
  groups: { matter: { capacity: 1, contact, radius: 0.05 } },
  forces: { spring: { kind: 'spring', anchor: [0, 1], stiffness } },
  contents: {
    one: {
      kind: 'fill',
      group: 'matter',
      region: { shape: 'circle', center: [0, 1.1], radius: 0.06 },
    },
  },
});

let release;
beforeAll(async () => {
  release = await import(pathToFileURL(join(await buildRelease(), 'dist/index.js')));
});

const heights = ({ groups: { matter } }) => [...matter.y.subarray(0, matter.count)];

test.each([
  ['a body that crosses itself', droppedBody(pairs(0, 0, 3, 3, 3, 0, 0, 3))],
  [
    'a frame drawn in one stroke',
    droppedBody(pairs(0, 0, 3, 0, 3, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1)),
  ],
  ['a solid on a spring that needs 12 substeps', onSpring('solid', 1.8e6)],
  ['fluid on such a spring', onSpring('fluid', 4e5)],
])('%s opens as a scene and as a snapshot, and stays in place', async (_, scene) => {
  const then = await release.createWorld(scene);
  then.step(2);
  const worlds = [await createWorld(then.snapshot()), await createWorld(scene)];
  expect(heights(worlds[0])).toEqual(heights(then));
  for (const world of worlds) {
    world.step(30);
    expect(heights(world).length).toBe(heights(then).length);
    expect(heights(world).filter((y) => y < -0.1 || y > 3.1)).toEqual([]);
  }
});

test.each([
  ['solid', 1.8e6],
  ['fluid', 4e5],
])(
  'a %s stays on a stiff spring that was added before it was saved',
  async (contact, stiffness) => {
    const { forces, ...scene } = onSpring(contact, stiffness);
    const then = await release.createWorld(scene);
    then.addForce(forces.spring);
    const world = await createWorld(then.snapshot());
    world.step(30);
    expect(heights(world)).toEqual([expect.closeTo(1, 0)]);
  },
);

test('a body that falls so fast that its squared speed overflows is lost, and leaves no NaN', async () => {
  const scene = { ...droppedBody(pairs(0, 0, 1, 0, 0, 1)), precision: 'f64' };
  const world = await createWorld(scene);
  world.contents.body.set({ position: [0, 5], velocity: [0, -1e200] });
  world.step();
  expect(world.groups.matter.count).toBe(0);
  world.restore(world.snapshot());
});

test('a stack of planks of 44,000 discs has room for its contacts', async () => {
  const { contents, groups, ...scene } = droppedBody();
  const matter = { ...groups.matter, capacity: 44_000, bodies: 400 };
  const world = await createWorld({ ...scene, groups: { matter } });
  const points = Array.from({ length: 110 }, (_, k) => [0.4 * k, 0]);
  for (let row = 0; row < 400; row++)
    world.groups.matter.addBody({ points, position: [0.2 * (row % 2), 0.3464 * row] });
  world.step();
  expect(world.contactOverflow).toBe(0);
});
