import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import scenes from '../scenes/links.js';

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
