import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { readSnapshot } from '../../src/replay/read-snapshot.ts';
import scenes from '../scenes/links.js';
import { rewriteBody } from '../state/reseal.js';

const cases = scenes.flatMap((one) =>
  ['f32', 'f64'].map((precision) => [one.name, precision, one]),
);

test.each(cases)(
  '%s in %s runs the same when saved and restored between edits and ticks',
  async (_, precision, { scene, ticks, update }) => {
    const [plain, ...pair] = await Promise.all(
      [0, 1, 2].map(() => createWorld({ ...scene, precision })),
    );
    for (let tick = 0; tick < ticks; tick++) {
      const [from, to] = tick % 2 ? pair : pair.toReversed();
      update(plain);
      plain.step();
      update(from);
      to.restore(from.snapshot());
      to.step();
    }
    expect(pair[(ticks + 1) % 2 ? 1 : 0].hash()).toBe(plain.hash());
  },
);

test('reading the links between two cuts changes nothing', async () => {
  const hashes = [];
  for (const looks of [false, true]) {
    const world = await createWorld(scenes[0].scene);
    const { cape } = world.groups;
    const { links } = world.contents.cape;
    const answers = [];
    for (let i = 0; i < 200; i++) {
      answers.push(cape.unlink(links[(i * 97) % links.length]), cape.kill(i * 7));
      if (looks) world.hash();
    }
    world.step(2);
    hashes.push([answers, world.hash()]);
  }
  expect(hashes[0]).toEqual(hashes[1]);
});

test.each(['f32', 'f64'])(
  'in %s, links act alike wherever their particles lie in memory',
  async (precision) => {
    // Solids are solved in the order of space, so their links need a gather.
    const [inRows, scattered] = await Promise.all(
      ['none', 'solid'].map(async (contact) => {
        const cape = { capacity: 200, links: 1200, contact, radius: 0.01, meets: [] };
        const world = await createWorld({ precision, gravity: [3, -9.81], groups: { cape } });
        const material = {
          compliance: 1e-4,
          damping: 5,
          slack: true,
          tear: 1.2,
          bendCompliance: 0.1,
        };
        const shape = { corner: [0, 0], size: [1, 1], columns: 15, rows: 11, pin: 'corners' };
        world.groups.cape.addCloth({ ...shape, ...material });
        const before = world.groups.cape.links.count;
        world.step(40);
        expect(world.groups.cape.links.count).toBeLessThan(before);
        return [world.groups.cape.x, world.groups.cape.y];
      }),
    );
    expect(scattered).toEqual(inRows);
  },
);

test('a stored bend goes with its third particle, even one that its links do not hold', async () => {
  const world = await createWorld({ groups: { rope: { capacity: 4, links: 3 } } });
  const { rope } = world.groups;
  const [a, b, c, stranger] = [0, 1, 2, 3].map((x) => rope.spawn(x, 0, 0, 0));
  rope.bend(rope.link(a, b), rope.link(b, c));
  const saved = world.snapshot();
  const { tables } = readSnapshot(saved);
  tables.get('links.rope').columns.get('c')[2] = rope.slotOf(stranger);
  world.restore(rewriteBody(saved, tables));
  rope.kill(stranger);
  world.step();
  expect(rope.links.count).toBe(2);
  world.restore(world.snapshot());
});
