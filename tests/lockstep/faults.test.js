// Callbacks and transports that throw, and connections that work one way.
import { createSyncTest } from 'fourbeat/lockstep';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createRandom } from '../random.js';
import * as game from '../replay/game.js';
import { createNetwork, expectAgreement } from './network.js';

let warn;
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
});
afterEach(() => {
  warn.mockRestore();
  vi.unstubAllGlobals();
});

const ROUGH = { latency: [10, 120], loss: 0.1, repeats: 0.05 };
const catching = (options) => Object.assign(createNetwork(options), { catches: true });
const without = (list, player) => list.filter((_, p) => p !== player);

/** The game, but where `fails` says so its update spoils the world and throws. */
const faulty = (fails) => ({
  ...game,
  update(world, inputs) {
    game.update(world, inputs);
    if (!fails(world.tick, inputs)) return;
    world.user[3] += 1000;
    world.groups.balls.spawn(0, 9, world.random(), 0);
    throw new Error('a bug');
  },
});

describe('a send that throws', () => {
  const throwing = (network, fails) => (player) => ({
    send(bytes, to) {
      if (fails(player, to)) throw new Error('the channel is closed');
      network.post(player, to, bytes);
    },
  });

  test.each([0, 1, 2])('for player %i, who has gone, keeps the rest together', async (gone) => {
    const network = createNetwork({ ...ROUGH, players: 3, timeout: 1 });
    const isClosed = (_, to) => network.peers[to].rate === 0;
    const peers = await network.addAll(3, throwing(network, isClosed));
    network.run(50);
    peers[gone].rate = 0;
    network.run(300);
    const [a, b] = without(peers, gone);
    await expectAgreement([a, b], 200);
    expect([a.news, b.news]).toEqual([[['leave', gone, expect.any(Number)]], a.news]);
    expect(warn.mock.calls).toEqual(
      Array(2).fill([expect.stringContaining(`to player ${gone} is lost`), expect.any(Error)]),
    );
  });

  test('now and then is a lost message, to a joiner too', async () => {
    const random = createRandom(2);
    const network = createNetwork({ players: 3, present: [0, 1] });
    const optionsOf = throwing(network, () => random() < 0.3);
    const peers = await network.addAll(2, optionsOf);
    network.run(30);
    peers.push(await network.add(2, { ...optionsOf(2), join: true }));
    network.run(300);
    await expectAgreement(peers, 200);
  });

  test('in dispose does not keep the goodbye from the others', async () => {
    const network = createNetwork({ players: 3 });
    const isClosed = (from, to) => to === 0 && network.peers[from].session.status === 'disposed';
    const [a, b, leaver] = await network.addAll(3, throwing(network, isClosed));
    network.run(20);
    leaver.session.dispose();
    network.run(40);
    await expectAgreement([a, b], 50);
  });
});

describe('an update that changes the world and throws', () => {
  test.each([
    ['a step', 0, 1],
    ['a step', 2, 1],
    ['a rollback', 0, 2],
    ['a rollback', 2, 2],
  ])('once, in %s with delay %i, is undone and tried again', async (_, delay, visit) => {
    const network = catching({ latency: [80, 80], delay });
    let visits = 0;
    const once = faulty((tick) => tick === 66 + delay && ++visits === visit);
    const peers = await network.addAll(2, (player) => player === 1 && { game: once });
    network.run(200);
    expect(peers.map(({ errors }) => errors)).toEqual([[], [new Error('a bug')]]);
    await expectAgreement(peers, 180);
    const given = (tick) => (tick < delay ? [0, 0] : game.inputAt(1, tick - delay));
    const played = peers[0].confirmed.map(({ inputs }) => inputs[1]);
    expect(played).toEqual(played.map((_, tick) => given(tick)));
  });

  test('at random on every peer leaves them agreed', async () => {
    const random = createRandom(3);
    const network = catching({ ...ROUGH, players: 3, game: faulty(() => random() < 0.05) });
    const peers = await network.addAll(3);
    network.run(400);
    for (const { errors } of peers) expect(errors.length).toBeGreaterThan(10);
    await expectAgreement(peers, 250);
  });

  test('on a wrong guess stops nobody, however late the true input is', async () => {
    const isGuess = (tick, inputs) =>
      tick === 40 && inputs.some(([aim], player) => aim !== game.inputAt(player, tick)[0]);
    const network = catching({ latency: [100, 100], delay: 0, game: faulty(isGuess) });
    const peers = await network.addAll(2);
    network.run(150);
    for (const { errors } of peers) expect(errors.length).toBeGreaterThan(1);
    await expectAgreement(peers, 120);
  });

  test('every time takes that peer out after the timeout, and it says why', async () => {
    const network = catching({ players: 3, timeout: 1 });
    const broken = { game: faulty((tick) => tick === 30) };
    const [a, b, stuck] = await network.addAll(3, (player) => player === 2 && broken);
    network.run(85);
    expect([stuck.session.status, a.news]).toEqual(['waiting', []]);
    network.run(100);
    await expectAgreement([a, b], 120);
    expect([stuck.session.status, stuck.session.world.user[3]]).toEqual(['failed', 0]);
    expect(stuck.errors.at(-1)).toMatchObject({
      message: expect.stringContaining('update kept throwing at tick 30'),
      cause: new Error('a bug'),
    });
  });

  test.each([1, 3])('on run %i of a tick is undone by the sync test too', async (visit) => {
    let visits = 0;
    const once = faulty((tick) => tick === 5 && ++visits === visit);
    const [spoilt, clean] = [await createSyncTest(once), await createSyncTest(game)];
    const play = (run) => {
      while (run.tick < 20) run.step([game.inputAt(0, run.tick)]);
      return run.world.hash();
    };
    expect(() => play(spoilt)).toThrow('a bug');
    expect(play(spoilt)).toBe(play(clean));
  });
});

describe('a callback that always throws', () => {
  const fail = () => {
    throw new Error('a bug');
  };

  test.each(['onConfirm', 'onJoin', 'onLeave'])('as %s holds up no peer', async (name) => {
    const network = catching({ ...ROUGH, players: 4, present: [0, 1, 2], timeout: 1 });
    const callback = vi.fn(fail);
    const [host, other, leaver] = await network.addAll(3, (p) => p === 0 && { [name]: callback });
    network.run(40);
    leaver.session.dispose();
    const joiner = await network.add(3, { join: true });
    network.run(300);
    await expectAgreement([other, joiner, host], 200);
    expect(other.news.map(([what, who]) => what + who)).toEqual(['leave2', 'join3']);
    expect(callback).toHaveBeenCalledTimes(name === 'onConfirm' ? host.session.confirmed : 1);
    const thrown = host.errors.flatMap((error) => error.errors ?? error);
    expect(thrown).toEqual(callback.mock.results.map(({ value }) => value));
  });

  test('as onDesync or onRefuse is heard, and the other peer still gets its report', async () => {
    const network = catching({});
    const odd = { game: { ...game, setup() {} }, onDesync: fail, onRefuse: fail };
    const [peer, other] = await network.addAll(2, (player) => player === 0 && odd);
    expect(() => peer.session.receive('text')).toThrow('a bug');
    network.run(40);
    expect(peer.errors).toEqual([new Error('a bug')]);
    expect(other.desyncs).toMatchObject([{ tick: 0, difference: { table: 'world' } }]);
  });

  test('by calling step changes nothing', async () => {
    const network = catching({});
    const onLeave = () => network.peers[0].session.step([]);
    const [peer, leaver] = await network.addAll(2, () => ({ onLeave }));
    network.run(10);
    leaver.session.dispose();
    network.run(20);
    expect(peer.errors).toEqual([
      new Error('step must not be called from update or from a callback'),
    ]);
    await expectAgreement([peer], 30);
  });
});

describe('one-way silence', () => {
  test.each([
    ['receives', 2, (_, to) => to === 1],
    ['receives', 3, (_, to) => to === 1],
    ['sends', 2, (from) => from === 1],
    ['sends', 3, (from) => from === 1],
  ])('a peer that no longer %s is dropped after the timeout, of %i', async (_, players, isCut) => {
    const network = createNetwork({ players, timeout: 2, latency: [20, 40] });
    const rest = without(await network.addAll(players), 1);
    network.run(50);
    network.isCut = isCut;
    network.run(115);
    for (const { session } of rest) expect(session.isPresent(1)).toBe(true);
    network.run(15);
    for (const { session } of rest) expect(session.isPresent(1)).toBe(false);
    network.run(100);
    await expectAgreement(rest, 140);
  });

  test('between two of three puts one of them out, and tells it', async () => {
    const network = createNetwork({ ...ROUGH, players: 3, timeout: 1 });
    const peers = await network.addAll(3);
    network.run(50);
    network.isCut = (from, to) => from === 0 && to === 1;
    network.run(250);
    const playing = peers.filter(({ session }) => session.status !== 'dropped');
    expect([playing.length, playing.includes(peers[2])]).toEqual([2, true]);
    await expectAgreement(playing, 150);
  });

  test('a joiner that hears nothing is never waited for', async () => {
    const network = createNetwork({ present: [0], timeout: 1 });
    const host = await network.add(0);
    network.isCut = (_, to) => to === 1;
    await network.add(1, { join: true });
    network.run(200);
    expect([host.session.tick, host.news]).toEqual([200, []]);
  });

  test('a joiner that goes deaf is waited for once', async () => {
    const network = createNetwork({ present: [0], timeout: 1, latency: [30, 30] });
    const host = await network.add(0);
    network.isCut = (_, to) => to === 1 && host.news.length > 0;
    await network.add(1, { join: true });
    network.run(400);
    expect(host.news.map(([what]) => what)).toEqual(['join', 'leave']);
    expect(host.session.tick).toBeGreaterThan(300);
  });
});
