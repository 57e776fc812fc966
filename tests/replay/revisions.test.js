// A replay is given an earlier revision's number, and other rules stand in for other physics.
import { createPlayer, verifyReplay } from 'fourbeat/replay';
import { expect, test } from 'vitest';
import { PHYSICS_REVISION } from '../../src/generated/layout.ts';
import { forge } from './forge.js';
import * as game from './game.js';
import { record } from './record.js';

const revision = PHYSICS_REVISION - 1;
const { bytes, hashes } = await record(200, { keyframeEvery: 50 });
const earlier = forge(bytes, ({ header }) => Object.assign(header, { revision }));

const atTick70 = (change) => ({
  ...game,
  update(world, inputs) {
    game.update(world, inputs);
    if (world.tick === 70) change(world);
  },
});
const drifting = atTick70((world) => world.user[3]++);
const throwing = atTick70((world) => world.groups.absent.clear());

test('it is valid, and plays with no warning, while every hash agrees', async () => {
  expect(await verifyReplay(game, earlier)).toMatchObject({ status: 'valid', hash: hashes[200] });
  const player = await createPlayer(game, earlier);
  while (player.step());
  expect(player.warning).toBeUndefined();
});

test.each([
  ['a hash disagrees', drifting, 100, 100],
  ['update throws', throwing, 71, 71],
])('once %s it is of another revision, and follows its keyframes', async (_, rules, to, warns) => {
  expect(await verifyReplay(rules, earlier)).toEqual({
    status: 'other-revision',
    message: expect.stringMatching(`physics revision ${revision}.* by tick ${to};`),
  });
  const player = await createPlayer(rules, earlier);
  while (!player.warning) player.step();
  expect([player.tick, player.warning]).toEqual([warns, expect.stringContaining('revision')]);
  while (player.tick < 100) player.step();
  expect(player.world.hash()).toBe(hashes[100]);
});

test('its number gains a forger nothing', async () => {
  const richer = forge(earlier, ({ user }) => user.fill(99));
  expect(await verifyReplay(game, richer)).toMatchObject({ status: 'other-revision' });
  expect(await verifyReplay(game, earlier, { seed: 2 })).toMatchObject({ status: 'wrong-seed' });
});
