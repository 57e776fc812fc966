import assert from 'node:assert';
import { createPlayer, verifyReplay } from 'fourbeat/replay';
import { putTogether, replaceKeyframes, resealReplay, takeApart } from '../replay/forge.js';
import * as game from '../replay/game.js';
import { record } from '../replay/record.js';
import { assertClear } from './oracle.js';
import { mutateSnapshot } from './snapshots.js';

const LIMITS = { maxTicks: 1000, maxBytes: 2 ** 20 };

function mutateReplay(mutator, original) {
  const choice = mutator.random();
  if (choice < 0.1) return mutator.bytes(original);
  if (choice < 0.45) return resealReplay(mutator.bytes(original));
  const parts = takeApart(original);
  if (choice < 0.8) mutator.repeat(() => mutator.json(parts.header));
  else if (choice < 0.85) parts.body = mutator.bytes(parts.body);
  else if (choice < 0.95 || parts.keyframes.length === 0) {
    mutator.element(mutator.pick([parts.user, parts.hashes, parts.changes]));
  } else {
    const k = mutator.below(parts.keyframes.length);
    replaceKeyframes(parts, parts.keyframes.with(k, mutateSnapshot(mutator, parts.keyframes[k])));
  }
  return putTogether(parts);
}

export async function createFuzzer() {
  const samples = [
    await record(12, { hashEvery: 5 }),
    await record(8, { players: 2, keyframeEvery: 8 }),
  ];
  return async (mutator) => {
    const honest = mutator.pick(samples);
    const bytes = mutateReplay(mutator, honest.bytes);
    const verdict = await verifyReplay(game, bytes, LIMITS);
    assertClear(new Error(verdict.message));
    if (verdict.status === 'valid') {
      assert.deepEqual([verdict.hash, [...verdict.user]], [honest.hashes.at(-1), honest.user]);
    }
    if (verdict.status === 'unreadable' || verdict.status === 'too-large') return 'refused';
    try {
      const player = await createPlayer(game, bytes, LIMITS);
      for (const tick of [player.ticks, mutator.below(player.ticks)]) player.seek(tick);
    } catch (error) {
      assertClear(error);
    }
    return 'ran';
  };
}
