// A quick, seeded share of what scripts/mix.js runs by the thousand.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { checkStory } from './campaign.js';
import { createStory } from './story.js';

const folder = fileURLToPath(new URL('../../build', import.meta.url));
/** In this one, a body that is lifted as a tick ends carries water to a wall. */
const CARRIED_WATER = 80107;
/** In these, a pinned cloth of elastic solids that touch is shaken. The second's links are slack. */
const ELASTIC_CLOTHS = [120855, 600939];
/** In these, bodies strike each other beside a rope, and under a blob. */
const AMONG_LINKS = [300114, 301053];
/** In this one, water pins a light, elastic body against a wall. */
const ELASTIC_BODY = 501309;
/** In this one, a link to a body creeps while the count of substeps is fixed. */
const FIXED_COUNT = 2700500;
/** In this one, light grains bounce off still water. */
const LIGHT_GRAINS = 2204217;
const FOUND = [
  LIGHT_GRAINS,
  CARRIED_WATER,
  ...ELASTIC_CLOTHS,
  ...AMONG_LINKS,
  ELASTIC_BODY,
  FIXED_COUNT,
];
const SEEDS = [...Array(30).keys(), ...FOUND];

test.each(SEEDS)('the story of seed %i keeps to physics, and has one hash', async (seed) => {
  const fault = await checkStory(createStory(seed), { folder, shrinkSeconds: 10 });
  expect(fault?.text).toBeUndefined();
});
