import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const groups = { g: { capacity: 8, links: 4, radius: 0.5, attributes: ['color'] } };
const region = { shape: 'box', size: [1, 1] };
const sceneOf = (color) => ({
  groups,
  emitters: { e: { group: 'g', rate: 60, color } },
  contents: {
    dot: { kind: 'fill', group: 'g', region, color },
    rope: { kind: 'rope', group: 'g', from: [0, 0], to: [1, 0], segments: 1, color },
  },
});

test.each([
  ['#f80', 0xff8800ff],
  ['#F804', 0xff880044],
  ['#00ff7f', 0x00ff7fff],
  ['#12345600', 0x12345600],
])('%s is its number in a spawn, an emitter and a builder', async (text, number) => {
  const [written, numbered] = await Promise.all([text, number].map((c) => createWorld(sceneOf(c))));
  written.groups.g.spawn(0, 0, 0, 0, { color: text });
  numbered.groups.g.spawn(0, 0, 0, 0, { color: number });
  for (const world of [written, numbered]) world.step();
  const { color, count } = written.groups.g;
  expect([...color.subarray(0, count)]).toEqual(Array(5).fill(number));
  expect(written.snapshot()).toEqual(numbered.snapshot());
});

test('a palette may mix text and numbers', async () => {
  const world = await createWorld({ groups });
  const emitter = world.addEmitter({ group: 'g', color: ['#f00', 0x00ff00ff] });
  expect(emitter.get().color).toEqual([0xff0000ff, 0x00ff00ff]);
});

test.each(['red', 'ff8800', '#ff880', '#ff8800f', '#ggg', '#f80\n', -1, 0.5, 2 ** 32, null])(
  '%j is told the forms that a colour has',
  async (color) => {
    const advice = /color is .*; it must be '#rrggbb', '#rrggbbaa' or a number 0xRRGGBBAA/;
    await expect(createWorld(sceneOf(color))).rejects.toThrow(advice);
    const { g } = (await createWorld({ groups })).groups;
    expect(() => g.spawn(0, 0, 0, 0, { color })).toThrow(advice);
    expect(g.count).toBe(0);
  },
);
