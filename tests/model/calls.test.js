// For a longer search: MODEL_RUNS=20000 MODEL_SEED=2 npx vitest run --project node tests/model/calls
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CALLS, invoke } from './calls.js';
import { createDice } from './dice.js';
import { openSession, pickTarget, playSession } from './session.js';

const { MODEL_RUNS = 50, MODEL_SEED = 1 } = process.env;
const seed = fc.noShrink(fc.noBias(fc.integer()));

/** The first has the test below, and the other is internal. */
const UNMODELLED = ['dispose', 'place'];

function methodsOf(object) {
  if (object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([name, { value }]) => typeof value === 'function' && name !== 'constructor')
    .map(([name]) => name);
  return [...new Set([...own, ...methodsOf(Object.getPrototypeOf(object))])];
}

test('random calls, good and bad, keep to the model and repeat exactly', { timeout: 0 }, () =>
  fc.assert(
    fc.asyncProperty(
      seed,
      fc.array(seed, { minLength: 1, maxLength: 150, size: 'max' }),
      playSession,
    ),
    {
      numRuns: Number(MODEL_RUNS),
      seed: Number(MODEL_SEED),
    },
  ),
);

test.each(Object.keys(CALLS))('the model covers every method of %s', async (kind) => {
  const { target } = pickTarget(createDice(1), kind, await openSession(1));
  const methods = methodsOf(target).filter((name) => !UNMODELLED.includes(name));
  const modelled = Object.keys(CALLS[kind]).filter((name) => !CALLS[kind][name].run);
  expect(modelled.sort()).toEqual(methods.sort());
});

test.each(Object.keys(CALLS))('every method of %s throws after dispose', async (kind) => {
  const session = await openSession(1);
  const dice = createDice(1);
  const { target } = pickTarget(dice, kind, session);
  const calls = Object.entries(CALLS[kind]).map(([method, { args }]) => [
    method,
    args(dice, { ...session, target }),
  ]);
  session.world.dispose();
  session.world.dispose();
  for (const [method, args] of calls) {
    expect(() => invoke(kind, method, target, args), method).toThrow(
      'this world has been disposed',
    );
  }
});
