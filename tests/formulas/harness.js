import { createWorld } from 'fourbeat';
import { onTestFinished, vi } from 'vitest';

/** Keeps `console.warn` quiet for the rest of a test, and returns the list of what it is given. */
export function catchWarnings() {
  const warnings = [];
  const spy = vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
  onTestFinished(() => spy.mockRestore());
  return warnings;
}

/** Returns a function that gives an expression's value for each row of [a, b, c], or NaN if it is not finite. */
export async function createCalculator(rows, precision, seed = 1) {
  const world = await createWorld({
    precision,
    seed,
    groups: { g: { capacity: rows.length, fields: ['a', 'b', 'c', 'out'], params: { p: 0.75 } } },
  });
  const { g } = world.groups;
  for (const [a, b = 0, c = 0] of rows) g.spawn(0, 0, 0, 0, { fields: { a, b, c } });
  return (expression, before = '') => {
    g.fields.out.fill(Number.NaN);
    g.set({ onTick: `${before}\nout = ${expression}` });
    world.step();
    return [...g.fields.out];
  };
}

const clamp = (x, least, most) => Math.min(Math.max(x, least), most);
const EXTRAS = {
  clamp,
  mix: (a, b, share) => a + (b - a) * share,
  smoothstep(from, to, x) {
    const t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
  },
};

/** The same, by JavaScript's own evaluation. */
export function inJavaScript(rows, expression, before = '') {
  const body = `with (Math) with (extras) { ${before}\nreturn +(${expression}) }`;
  const evaluate = new Function('extras', 'a', 'b', 'c', 'p', body);
  const values = rows.map(([a, b = 0, c = 0]) => evaluate(EXTRAS, a, b, c, 0.75));
  return values.map((value) => (Number.isFinite(value) ? value : Number.NaN));
}
