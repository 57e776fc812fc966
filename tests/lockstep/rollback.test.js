import { createLockstep, createSyncTest } from 'fourbeat/lockstep';
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as game from '../replay/game.js';
import { createNetwork, expectAgreement } from './network.js';

afterEach(() => vi.unstubAllGlobals());

test('four peers agree after 10,000 ticks of 200 ms delay, 10 % loss and reordering', async () => {
  const network = createNetwork({ players: 4, latency: [0, 200], loss: 0.1, repeats: 0.05 });
  const peers = await network.addAll(4);
  for (let i = 0; i < 200 && peers.some(({ session }) => session.confirmed < 10_000); i++) {
    network.run(100);
  }
  await expectAgreement(peers, 10_000);
  for (const { session } of peers) expect(session.resimulated).toBeGreaterThan(1000);
  expect(peers[0].confirmed.flatMap(({ deaths }) => deaths).length).toBeGreaterThan(1000);
});

test.each([0, 3])('an input takes effect %i ticks after it is given', async (delay) => {
  const network = createNetwork({ delay, latency: [40, 40] });
  const [{ confirmed }] = await network.addAll(2);
  network.run(100);
  const expected = (player, tick) => (tick < delay ? [0, 0] : game.inputAt(player, tick - delay));
  expect(confirmed.length).toBeGreaterThan(90);
  expect(confirmed.map(({ inputs }) => inputs)).toEqual(
    confirmed.map((_, tick) => [expected(0, tick), expected(1, tick)]),
  );
});

test.each([
  ['a delay that covers the latency', { delay: 5 }],
  ['maxRollback 0', { delay: 0, maxRollback: 0 }],
])('with %s, nothing is rolled back', async (_, options) => {
  const network = createNetwork({ latency: [40, 40], ...options });
  const peers = await network.addAll(2);
  network.run(300);
  await expectAgreement(peers, 60);
  expect(peers.map(({ session }) => session.resimulated)).toEqual([0, 0]);
});

test.each([
  [2, 8, 2],
  [0, 1, 0],
  [2, 0, 2],
  [0, 0, 1],
])(
  'with delay %i and maxRollback %i, the inputs played are those of the steps that returned true',
  async (delay, maxRollback, lag) => {
    const network = createNetwork({ delay, maxRollback, latency: [200, 300] });
    const [{ session, confirmed }] = await network.addAll(2);
    const { step } = session;
    const taken = Array(lag).fill(0);
    let calls = 0;
    session.step = () => step([++calls, 0]) && taken.push(calls);
    network.run(600);
    expect(taken.length).toBeLessThan(500);
    expect(confirmed.length).toBeGreaterThan(15);
    expect(confirmed.map(({ inputs }) => inputs[0][0])).toEqual(taken.slice(0, confirmed.length));
  },
);

test('latency within the rollback window costs no speed, and messages stay small', async () => {
  const network = createNetwork({ latency: [80, 110], loss: 0.02 });
  const peers = await network.addAll(2);
  network.run(1000);
  for (const { session } of peers) expect(session.tick).toBeGreaterThan(990);
  expect(Math.max(...network.sent)).toBeLessThan(200);
});

test('a peer waits once it is maxRollback ahead, and goes on when the other is back', async () => {
  const network = createNetwork({ maxRollback: 6 });
  const peers = await network.addAll(2);
  network.run(50);
  network.isCut = () => true;
  network.run(200);
  const { session } = peers[0];
  expect([session.status, session.tick - session.confirmed]).toEqual(['waiting', 6]);
  expect(session.step([])).toBe(false);
  network.isCut = () => false;
  network.run(100);
  await expectAgreement(peers, 140);
});

test('a clock that starts early and runs 2 % fast is held to the other', async () => {
  const network = createNetwork({ latency: [40, 70], maxRollback: 20 });
  const fast = await network.add(0, { rate: 1.02 });
  network.run(15);
  const slow = await network.add(1);
  network.run(300);
  for (let i = 0; i < 20; i++) {
    network.run(100);
    expect(Math.abs(fast.session.tick - slow.session.tick)).toBeLessThanOrEqual(3);
  }
  expect(slow.session.tick).toBeGreaterThan(2280);
});

test('every peer reports a desync once, with its tick and first differing field', async () => {
  const update = (world, inputs) => {
    game.update(world, inputs);
    if (world.tick === 119) world.user[3] = 0.5;
  };
  const network = createNetwork({ players: 3, latency: [10, 150], loss: 0.2 });
  const peers = await network.addAll(3, (player) => player === 2 && { game: { ...game, update } });
  network.run(600);
  for (const [player, { session, desyncs }] of peers.entries()) {
    const [a, b] = player === 2 ? [0.5, 0] : [0, 0.5];
    expect(session.status).toBe('desynced');
    expect(desyncs).toMatchObject([{ tick: 120, difference: { table: 'user', row: 3, a, b } }]);
  }
  expect(peers[0].desyncs[0].message).toBe(
    'Players 0 and 2 are out of sync at tick 120: user[3] is 0 against 0.5',
  );
});

test('a desync that nobody listens for is thrown', async () => {
  const network = createNetwork({ onDesync: undefined });
  await network.addAll(2, (player) => player === 1 && { game: { ...game, setup() {} } });
  expect(() => network.run(20)).toThrow('out of sync at tick 0');
});

describe('a message is refused, and play goes on, when', () => {
  async function firstMessage(options, rules = game) {
    const send = vi.fn();
    (await createLockstep(rules, { player: 1, send, ...options })).step([]);
    return send.mock.calls[0][0];
  }

  test.each([
    ['a byte is changed', async () => [(await firstMessage()).with(12, 99)], 'checksum'],
    ['it is cut short', async () => [(await firstMessage()).slice(0, 12)], 'checksum'],
    ['it is text', () => ['hello'], 'binaryType'],
    ['it is of another seed', async () => [await firstMessage({ seed: 2 })], 'another scene, seed'],
    [
      'it is of another version',
      async () => [await firstMessage({}, { ...game, version: 2 })],
      'version',
    ],
    ['its sender poses as another', async () => [await firstMessage(), 0], 'posed as player 1'],
  ])('%s', async (_, make, reason) => {
    const network = createNetwork({});
    const peers = await network.addAll(2);
    peers[0].session.receive(...(await make()));
    expect(peers[0].refusals.splice(0)).toEqual([expect.stringContaining(reason)]);
    network.run(30);
    await expectAgreement(peers, 25);
  });
});

test('a transport may send every message to everyone, at once', async () => {
  const sessions = [];
  const send = (bytes) => sessions.map((session) => session.receive(bytes.buffer));
  for (const player of [0, 1, 2]) {
    sessions.push(await createLockstep(game, { player, players: 3, send }));
  }
  for (let tick = 0; tick < 100; tick++) {
    for (const [player, session] of sessions.entries()) session.step(game.inputAt(player, tick));
  }
  expect(sessions.map(({ confirmed }) => confirmed)).toEqual([100, 100, 100]);
  expect(new Set(sessions.map(({ world }) => world.hash())).size).toBe(1);
});

test.each([
  [{ player: 2 }, 'player is 2; it must be a whole number from 0 to 1'],
  [{ send: undefined }, 'send is'],
  [{ delay: 31 }, 'delay is 31'],
  [{ join: 'false' }, 'join is "false"'],
  [{ present: [1] }, 'present'],
  [{ timeout: 0 }, 'timeout is 0'],
  [{ onconfirm() {} }, 'onconfirm'],
])('the option %o is refused by name', async (option, message) => {
  await expect(createLockstep(game, { player: 0, send() {}, ...option })).rejects.toThrow(message);
});

describe('the sync test', () => {
  async function play(rules) {
    const syncTest = await createSyncTest(rules, { players: 2 });
    for (let tick = 0; tick < 100; tick++) {
      syncTest.step([game.inputAt(0, tick), game.inputAt(1, tick)]);
    }
    return syncTest.tick;
  }

  test('passes a game that keeps its state in the world', async () => {
    expect(await play(game)).toBe(100);
  });

  test('catches a counter that is kept outside', async () => {
    let shots = 0;
    const update = (world, inputs) => {
      if (inputs[1][1]) world.user[3] = ++shots;
    };
    await expect(play({ ...game, update })).rejects.toThrow(
      'Tick 11 came out differently after a rollback to tick 3: user[3] is 1 against 2',
    );
  });
});
