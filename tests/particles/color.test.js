import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { groupOf, sketch } from '../render/paper.js';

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

// The values are those of CSS.
const COLORS = [
  ['#f80', 0xff8800ff],
  ['#F804', 0xff880044],
  ['#00ff7f', 0x00ff7fff],
  ['#12345600', 0x12345600],
  ['red', 0xff0000ff],
  ['green', 0x008000ff],
  ['RebeccaPurple', 0x663399ff],
  ['transparent', 0],
  ['rgb(1, 2, 3)', 0x010203ff],
  ['rgb(255 128 0 / 20%)', 0xff800033],
  ['hsl(120 100% 25%)', 0x008000ff],
  ['hsla(-90, 50%, 40%, 0.2)', 0x66339933],
  ['hsl(20deg 100% 50%)', 0xff5500ff],
  ['rgb(50%, 90%, 10%)', 0x80e61aff],
  ['rgb(100% 0 51)', 0xff0033ff],
  ['rgba(1, 2, 3, 1e-7)', 0x01020300],
  ['hsl(120 100% 25% / 20%)', 0x00800033],
  ['hsl(3620.0, 100%, 50%)', 0xff5500ff],
];

test.each(COLORS.filter(([, number]) => number % 256 === 255))(
  '%s is that colour in a look',
  async (text, number) => {
    const dot = groupOf([{ x: 8, y: 8 }]);
    const paper = await sketch(dot, { color: text, radius: 6 }, { background: text });
    const expected = [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
    expect([paper.pixel(8, 8), paper.pixel(40, 40)]).toEqual([expected, expected]);
  },
);

test('a misspelt name in a look is refused where there is no canvas to ask', async () => {
  await expect(sketch(groupOf([{ x: 8, y: 8 }]), { color: 'bleu' })).rejects.toThrow(
    'must be a CSS colour',
  );
});

test.each(COLORS)('%s is its number in a spawn, an emitter and a builder', async (text, number) => {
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

test.each([
  'reed',
  'constructor',
  'rgb(1 2)',
  'rgb(.% 0% 0%)',
  'ff8800',
  '#ff880',
  '#ff8800f',
  '#ggg',
  '#f80\n',
  -1,
  0.5,
  2 ** 32,
  null,
])('%j is told the forms that a colour has', async (color) => {
  const advice = /color is .*; it must be '#rrggbb', '#rrggbbaa' or a number 0xRRGGBBAA/;
  await expect(createWorld(sceneOf(color))).rejects.toThrow(advice);
  const { g } = (await createWorld({ groups })).groups;
  expect(() => g.spawn(0, 0, 0, 0, { color })).toThrow(advice);
  expect(g.count).toBe(0);
});
