import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { AREAS } from '../determinism/pins.js';
import { loadRuns } from '../determinism/play.js';

const schema = readFileSync(new URL('../../dist/scene.schema.json', import.meta.url), 'utf8');
const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(schema));

function faultsIn(scene) {
  validate(JSON.parse(JSON.stringify(scene)));
  return validate.errors ?? [];
}

const runs = (await loadRuns(AREAS)).filter(({ scene }) => scene.precision === 'f32');

test.each(runs)('the schema accepts $name, as written and with its defaults', async ({ scene }) => {
  const world = await createWorld(scene);
  expect(faultsIn({ $schema: './scene.schema.json', ...scene })).toEqual([]);
  expect(faultsIn(world.scene)).toEqual([]);
  world.dispose();
});

const withGroup = (fields) => ({ groups: { sparks: { capacity: 1, ...fields } } });

test.each([
  ['an unknown key', { gravty: [0, -1] }],
  ['a vector of three', { gravity: [0, -1, 0] }],
  ['a tick of no length', { dt: 0 }],
  ['an unknown precision', { precision: 'f16' }],
  ['a group without a capacity', { groups: { sparks: {} } }],
  ['a capacity that is not whole', withGroup({ capacity: 1.5 })],
  ['a number in quotes', withGroup({ drag: '0.5' })],
  ['a restitution over 1', withGroup({ restitution: 1.5 })],
  ['an unknown shape', { colliders: { floor: { shape: 'plain' } } }],
  ['the key of another kind', { forces: { sun: { kind: 'attractor', anchor: [0, 0] } } }],
  ['an emitter without a group', { emitters: { fountain: { rate: 1 } } }],
])('the schema and the engine both refuse %s', async (_, scene) => {
  expect(faultsIn(scene)).not.toEqual([]);
  await expect(createWorld(scene)).rejects.toThrow();
});
