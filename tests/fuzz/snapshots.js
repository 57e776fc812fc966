import assert from 'node:assert';
import { diffSnapshots, inspectSnapshot } from 'fourbeat/replay';
import { readSnapshot } from '../../src/replay/read-snapshot.ts';
import { resealSnapshot, rewriteBody, rewriteDescription } from '../state/reseal.js';
import { playScene, SCENES } from './corpus.js';
import { assertClear, exercise } from './oracle.js';

/** A damaged copy, nearly always with true checksums, so that it reaches the checks behind them. */
export function mutateSnapshot(mutator, original) {
  const choice = mutator.random();
  if (choice < 0.02) return mutator.bytes(original);
  if (choice < 0.15) return resealSnapshot(mutator.bytes(original));
  if (choice < 0.22) {
    return rewriteDescription(original, (lines) => {
      const description = lines.map((line) => JSON.parse(line));
      mutator.repeat(() => mutator.json(description));
      return description.map((part) => JSON.stringify(part));
    });
  }
  const bytes = Uint8Array.from(original);
  const stored = readSnapshot(bytes).tables;
  const tables = [...stored.values()].filter(({ rows }) => rows > 0);
  mutator.repeat(() => {
    const { columns, ...table } = mutator.pick(tables);
    const name = mutator.pick([...columns.keys()]);
    // A column that is stored as one value, or left out, is as much a target as any other.
    const values = columns.get(name);
    if (values.length === 1) columns.set(name, new values.constructor(table.rows).fill(values[0]));
    mutator.element(mutator.random() < 0.05 ? table.runs : columns.get(name));
  });
  return rewriteBody(bytes, stored);
}

export async function createFuzzer() {
  const samples = [];
  for (const scene of Object.values(SCENES)) {
    const world = await playScene(scene);
    samples.push({ world, original: world.snapshot(), hash: world.hash() });
  }
  return (mutator) => {
    const { world, original, hash } = mutator.pick(samples);
    const bytes = mutateSnapshot(mutator, original);
    try {
      diffSnapshots(original, bytes);
      inspectSnapshot(bytes);
      world.restore(bytes);
    } catch (error) {
      assertClear(error);
      assert.equal(world.hash(), hash, 'a refused snapshot changed the world');
      return 'refused';
    }
    try {
      exercise(world);
    } finally {
      world.restore(original);
    }
    assert.equal(world.hash(), hash, 'a forged snapshot left something behind');
    return 'ran';
  };
}
