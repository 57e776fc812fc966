// A large world has addresses past 2³¹. Here small ones are moved up to them, behind room that is never touched.
import { expect, test, vi } from 'vitest';
import { PoolLayout } from '../../src/generated/layout.ts';
import { open, playTo } from '../mixed/play.js';
import { createStory } from '../mixed/story.js';

let offset = 0;

vi.mock(import('../../src/store/sizing.ts'), async (original) => {
  const sizing = await original();
  const sizePools = (engine) => {
    sizing.sizePools(engine);
    // The user's numbers are laid out first, and the host takes their count from the scene.
    engine.record(PoolLayout, engine.core.user.value).capacity += offset / 8;
  };
  return { ...sizing, sizePools };
});

async function play(story, at, threads = 1) {
  offset = at;
  const world = await open(story.scene, { threads });
  playTo(story, world, story.ticks >> 1);
  world.restore(world.snapshot());
  playTo(story, world, story.ticks);
  const ending = { hash: world.hash(), buffer: world.engine.buffer };
  world.dispose();
  return ending;
}

/** The address of one of the cache lines that are in use. */
function usedLine(buffer, seed) {
  const words = new Int32Array(buffer);
  const lines = [];
  for (let k = 0; k < words.length; k += 16) if (words[k] | words[k + 1]) lines.push(4 * k);
  return lines[(seed * 7919) % lines.length];
}

/** The last two have gravitation, in each precision. */
const SEEDS = [0, 1, 2, 3, 187, 43];

test.each(SEEDS)(
  'the story of seed %i has one hash at the bottom of memory, across its middle and near its top',
  async (seed) => {
    const story = createStory(seed);
    const { hash, buffer } = await play(story, 0);
    expect((await play(story, 2 ** 31 - usedLine(buffer, seed))).hash).toBe(hash);
    const top = await play(story, 3.5 * 2 ** 30, seed % 4 ? 1 : 2);
    expect(top.hash).toBe(hash);
    expect(top.buffer.byteLength).toBeGreaterThan(3.5 * 2 ** 30);
  },
);
