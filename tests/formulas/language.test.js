import { createWorld, FormulaError } from 'fourbeat';
import { beforeEach, describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { catchWarnings, createCalculator, inJavaScript } from './harness.js';

beforeEach(() => void catchWarnings());

/** JavaScript may write one 0 where a formula writes the other. */
const unsigned = (values) => values.map((value) => value + 0);

/** Writes expressions with few brackets, so that precedence decides. `==` lets true equal 1. */
function createWriter(random, { leaves, operators, functions }) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  return function write(depth, names = []) {
    const next = () => write(depth - 1, names);
    const kind = depth ? random() : 1;
    if (kind < 0.45) return `${next()}${pick([' ', '\n'])}${pick(operators)} ${next()}`;
    if (kind < 0.55) return `(${next()})`;
    if (kind < 0.62) return `${pick(['-', '!', '+'])} ${next()}`;
    if (kind < 0.69) return `${next()} ? ${next()} : ${next()}`;
    if (kind >= 0.9) return pick([...leaves, ...names]);
    const [name, count] = pick(functions);
    return `${name}(${Array.from({ length: count }, next)})`;
  };
}

const EXACT = {
  leaves: ['a', 'b', 'c', 'p', 'a', 'b', '0', '1', '2', '.5', '3e-1', 'PI', 'Math.E', 'true'],
  operators: '+ + - - * * * / % < <= > >= == != && ||'.split(' '),
  functions: Object.entries({
    ...{ abs: 1, sqrt: 1, 'Math.floor': 1, ceil: 1, trunc: 1, round: 1, sign: 1 },
    ...{ min: 2, 'Math.max': 3, clamp: 3, mix: 3, smoothstep: 3 },
  }),
};

test('random formulas of exact operations give the very numbers that JavaScript does', async () => {
  const random = createRandom(1);
  const rows = Array.from({ length: 21 }, (_, i) =>
    [0, 1, 2].map(() => (i % 3 ? 8 * random() - 4 : Math.floor(9 * random()) / 2 - 2)),
  );
  const calculate = await createCalculator(rows, 'f64');
  const write = createWriter(random, EXACT);
  let finite = 0;
  for (let trial = 0; trial < 1500; trial++) {
    const before = `const s = ${write(2)}, t = ${write(2, ['s'])}; let u = ${write(2)}\nu *= ${write(1, ['t'])};`;
    const expression = write(4, ['s', 't', 'u']);
    const expected = unsigned(inJavaScript(rows, expression, before));
    expect(unsigned(calculate(expression, before)), before + expression).toEqual(expected);
    finite += expected.filter(Number.isFinite).length;
  }
  expect(finite).toBeGreaterThan(0.6 * 1500 * rows.length);
});

test.each([
  ['f32', 2e-4],
  ['f64', 1e-12],
])('random smooth formulas agree with JavaScript in %s', async (precision, tolerance) => {
  const random = createRandom(2);
  const rows = Array.from({ length: 70 }, () => [0, 1, 2].map(() => Math.fround(2 * random() - 1)));
  const calculate = await createCalculator(rows, precision);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const forms = [
    '(# + #)',
    '(# - #)',
    '# * #',
    'sin(#)',
    'cos(#)',
    'tanh(#)',
    'atan(#)',
    'hypot(#, #)',
    'exp(sin(#))',
    'log(2 + cos(#))',
    'max(#, #)',
    '(# / (2 + (#) ** 2))',
  ];
  const write = (depth) =>
    depth ? pick(forms).replaceAll('#', () => write(depth - 1)) : pick(['a', 'b', 'c', 'p', '0.3']);
  for (let trial = 0; trial < 200; trial++) {
    const expression = write(4);
    const found = calculate(expression);
    const errors = inJavaScript(rows, expression).map(
      (value, i) => Math.abs(found[i] - value) / (1 + Math.abs(value)),
    );
    expect(Math.max(...errors), expression).toBeLessThan(tolerance);
  }
});

describe.each([
  ['f32', 2 ** -23],
  ['f64', 2 ** -52],
])('in %s', (precision, epsilon) => {
  // The range of each argument, and the error allowed in epsilons of the result, or of 1 if that is more.
  test.each([
    ['sin(a)', 1000, 2],
    ['cos(a)', 1000, 2],
    ['tan(a)', 1.4, 8],
    ['asin(a)', 1, 4],
    ['acos(a)', 1, 4],
    ['atan(a)', 20, 4],
    ['atan2(a, b)', 5, 4],
    ['exp(a)', 80, 4],
    ['log(abs(a))', 1e6, 4],
    ['log2(abs(a))', 3, 4],
    ['log10(abs(a))', 1e6, 4],
    ['sinh(a)', 9, 4],
    ['cosh(a)', 9, 4],
    ['tanh(a)', 9, 4],
    ['cbrt(a)', 100, 8],
    ['abs(a) ** b', 4, 32],
    ['a ** round(b)', 4, 32],
    ['a ** -3 + b ** 5', 0.5, 4],
    ['a % b', 100, 0],
    ['a * 2 ** 40 % b', 100, 0],
  ])('%s is right to a few last bits', async (expression, reach, allowed) => {
    const random = createRandom(3);
    const rows = Array.from({ length: 3000 }, () =>
      [0, 1].map(() => Math.fround(reach * (2 * random() - 1))),
    );
    const found = (await createCalculator(rows, precision))(expression);
    const errors = inJavaScript(rows, expression).map(
      (value, i) => Math.abs(found[i] - value) / Math.max(1, Math.abs(value)),
    );
    expect(Math.max(...errors) / epsilon).toBeLessThanOrEqual(allowed);
  });

  test('zeros, infinities and NaN come out of each function as in JavaScript', async () => {
    const special = [0, 1, -1, 2, -2, 0.5, -0.5, 3];
    const rows = special.flatMap((a) => special.map((b) => [a, b]));
    const calculate = await createCalculator(rows, precision);
    const classify = (value) => `(${value}) != (${value}) ? 9 : clamp(${value}, -8, 8)`;
    const ones = 'sin cos exp log log2 sqrt cbrt atan asin acos tanh sinh cosh sign round'.split(
      ' ',
    );
    const twos = ['pow', 'atan2', 'min', 'max'].flatMap((name) => [
      `${name}(a, b)`,
      `${name}(a / 0, b)`,
      `${name}(a, b / 0)`,
      `${name}(a / 0, b / 0)`,
    ]);
    for (const value of [
      ...ones.flatMap((name) => [`${name}(a)`, `${name}(a / 0)`]),
      ...twos,
      'a % b',
      'a % (b / 0)',
      'a / 0 % b',
    ]) {
      const expected = inJavaScript(rows, classify(value)).map((number) =>
        expect.closeTo(number, 5),
      );
      expect(calculate(classify(value)), value).toEqual(expected);
    }
  });

  test('random() is even, and unrelated between calls, particles, ticks and seeds', async () => {
    const rows = Array(20_000).fill([0]);
    const calculate = await createCalculator(rows, precision);
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const [first, second] = [calculate('random() - 0.5'), calculate('random() - 0.5')];
    const reseeded = (await createCalculator(rows, precision, 2))('random() - 0.5');
    // Four standard errors of a mean of products, each of variance 1/144.
    const noise = 4 / 12 / Math.sqrt(rows.length);
    expect(Math.abs(mean(first))).toBeLessThan(3.5 * noise);
    expect(Math.abs(mean(first.map((value) => value * value)) - 1 / 12)).toBeLessThan(noise);
    for (const other of [second, reseeded, [...first.slice(1), 0]]) {
      expect(Math.abs(mean(first.map((value, i) => value * other[i])))).toBeLessThan(noise);
    }
    expect(Math.abs(mean(calculate('(random() - 0.5) * (random() - 0.5)')))).toBeLessThan(noise);
  });

  test('noise is smooth, even-handed, within ±1, and the plane z = 0 in two dimensions', async () => {
    const random = createRandom(4);
    const rows = Array.from({ length: 20_000 }, () => [0, 1, 2].map(() => 100 * random() - 50));
    const calculate = await createCalculator(rows, precision);
    for (const call of ['noise(a#, b#)', 'noise(a#, b#, c#)']) {
      const values = calculate(call.replaceAll('#', ''));
      const near = calculate(call.replaceAll('#', ' + 0.01'));
      const rms = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / rows.length);
      expect(Math.abs(values.reduce((sum, value) => sum + value)) / rows.length).toBeLessThan(0.02);
      expect(rms > 0.25 && rms < 0.45).toBe(true);
      expect(
        values.every((value, i) => Math.abs(value) < 1 && Math.abs(value - near[i]) < 0.1),
      ).toBe(true);
    }
    expect(unsigned(calculate('noise(a, b, 0)'))).toEqual(unsigned(calculate('noise(a, b)')));
  });
});

describe('a mistake', () => {
  const scene = (code) => ({
    groups: { dots: { capacity: 4, fields: ['homeX'] } },
    forces: { f: { kind: 'formula', params: { stiffness: 1 }, code } },
  });
  const errorOf = (code) =>
    createWorld(scene(code)).then(
      () => undefined,
      (error) => error,
    );

  test.each([
    ['ax = 1\nay = homX', 2, 6, 'did you mean "homeX"'],
    ['ax = 1\r\n\r\n  ay = stifness', 3, 8, 'did you mean "stiffness"'],
    ['ax = Math.sqr(x)', 1, 6, 'did you mean "sqrt"'],
    ['ax = Math.pi', 1, 6, 'did you mean "PI"'],
    ['vx = 3', 1, 1, 'read-only here; use one of ax, ay (did you mean "ax"?)'],
    ['const k = 1; k = 2', 1, 14, 'read-only'],
    ['const x = 1', 1, 7, 'has a meaning already'],
    ['ax = tag', 1, 6, 'add "tag" to groups.dots.attributes'],
    ['ax = (1 + x', 1, 12, 'the formula ends; ")" should come here'],
    ['ax = x ^ 2', 1, 8, 'a power is written **'],
    ['ax = -x ** 2', 1, 9, 'brackets'],
    ['ax = 2x', 1, 6, 'a product needs *'],
    ['ax = 010', 1, 6, 'not a number'],
    ['ax = x --y', 1, 8, '"--" is unexpected'],
    ['ax = −x', 1, 6, '"−" is unexpected'],
    ['ax = 1 ay = 2', 1, 8, 'a new line'],
    ['if (x) ax = 1', 1, 1, 'condition ? a : b'],
    ['ax = min(x)', 1, 6, 'min takes 2 or more arguments, not 1'],
    ['ax = sin', 1, 6, 'is a function'],
    ['ax = 1 /* x', 1, 8, 'never ends'],
    ['ax = constructor', 1, 6, 'unknown name'],
    ['ax = toString()', 1, 6, 'unknown function'],
    ['ax = globalThis.process', 1, 6, 'unknown name'],
  ])('%j is at line %i, column %i', async (code, line, column, words) => {
    const error = await errorOf(code);
    expect(error).toBeInstanceOf(FormulaError);
    expect(error).toMatchObject({ path: 'forces.f.code', line, column });
    expect(error.message).toContain(`forces.f.code, line ${line}, column ${column}: `);
    expect(error.message).toContain(words);
  });

  test('is none in a text as editors save it', async () => {
    const world = await createWorld(
      scene('\ufeffconst θ = 1_000 // é\r\n\tax\u00a0= ay = /* 💫 */ θ;;\r\n'),
    );
    world.groups.dots.spawn(0, 0);
    world.step();
    expect(world.groups.dots.vx[0]).toBeCloseTo(1000 / 60, 4);
    expect(world.groups.dots.vy[0]).toBeCloseTo(1000 / 60, 4);
    expect(world.forces.f.get().code).toBe(world.scene.forces.f.code);
  });

  test('leaves the old formula running', async () => {
    const world = await createWorld(scene('ax = stiffness'));
    world.groups.dots.set({ onTick: 'homeX += 1' });
    const hash = world.hash();
    expect(() => world.forces.f.set({ code: 'ax = ' })).toThrow(FormulaError);
    expect(() => world.forces.f.set({ params: {} })).toThrow('"stiffness" is an unknown name');
    expect(() => world.groups.dots.set({ drag: 1, onTick: 'age = 0' })).toThrow(
      'groups.dots.onTick, line 1',
    );
    expect(() => world.forces.f.setParam('stiff', 1)).toThrow('one of stiffness');
    expect(() => world.forces.f.setParam('stiffness', Number.NaN)).toThrow(
      'params.stiffness is NaN',
    );
    expect(world.hash()).toBe(hash);
  });

  test('past a limit is refused, and up to it is not', async () => {
    const nested = (depth) => `ax = ${'('.repeat(depth)}x${')'.repeat(depth)}`;
    const names = (count) => Array.from({ length: count }, (_, i) => `k${i}`);
    const held = (count) =>
      `const ${names(count).map((name, i) => `${name} = x + ${i}`)}\nax = ${names(count).join('+')}`;
    for (const code of [nested(199), held(120), `ax = x${'+x'.repeat(9997)}`])
      expect(await errorOf(code)).toBeUndefined();
    for (const code of [
      nested(5000),
      `ax = ${'!'.repeat(9000)}x`,
      `${'ax='.repeat(6000)}1`,
      `ax = ${'x**'.repeat(6000)}x`,
      `ax = ${'x?1:'.repeat(4000)}x`,
    ]) {
      expect((await errorOf(code)).message).toContain('nested over 200 deep');
    }
    expect((await errorOf(held(130))).message).toContain('over 128 values at once');
    expect((await errorOf('('.repeat(1e7))).message).toContain('at most 20000');
  });

  test('in damaged text is a FormulaError, or else JavaScript reads the same', async () => {
    const random = createRandom(5);
    const rows = [
      [0.5, -2, 3],
      [0, 1, -1.5],
    ];
    const calculate = await createCalculator(rows, 'f64');
    const write = createWriter(random, EXACT);
    const scraps = [...'()?:.-+*/%!<>=&| \n0a_e', '**', '/*', '*/', '1e', '0x', ''];
    let accepted = 0;
    for (let trial = 0; trial < 4000; trial++) {
      const text = write(3);
      const at = Math.floor(random() * text.length);
      const scrap = scraps[Math.floor(random() * scraps.length)];
      const expression = `(${text.slice(0, at)}${scrap}${text.slice(at + Math.floor(2 * random()))}\n)`;
      let found;
      try {
        found = calculate(expression);
      } catch (error) {
        expect(error, expression).toBeInstanceOf(FormulaError);
        continue;
      }
      const expected = inJavaScript(rows, expression.replaceAll(/([=!]=)=/g, '$1'));
      const close = expected.map((value) =>
        Number.isNaN(value) ? value : expect.closeTo(value, 9 - Math.log10(1 + Math.abs(value))),
      );
      expect(found, expression).toEqual(close);
      accepted++;
    }
    expect(accepted).toBeGreaterThan(400);
  });
});
