import { afterEach, expect, test, vi } from 'vitest';
import { createRandom } from '../random.js';
import { createNetwork, expectAgreement } from './network.js';

afterEach(() => vi.unstubAllGlobals());

const ROUGH = { latency: [10, 120], loss: 0.1, repeats: 0.05 };

test('a player joins from a snapshot, and all agree on the tick', async () => {
  const network = createNetwork({ ...ROUGH, players: 3, present: [1, 2] });
  const peers = [await network.add(1), await network.add(2)];
  network.run(200);
  const joiner = await network.add(0, { join: true });
  expect([joiner.session.status, joiner.session.step([])]).toEqual(['joining', false]);
  network.run(400);
  await expectAgreement([...peers, joiner], 400);
  const since = joiner.confirmed[0].tick - 1;
  for (const { news } of peers) expect(news).toEqual([['join', 0, since]]);
  const aims = peers[0].confirmed.map(({ inputs }) => inputs[0][0]);
  expect(aims.findIndex(Boolean)).toBe(since + 2);
});

test('a player joins 10,000 solids, and after that only inputs cross the network', async () => {
  const game = {
    inputCount: 2,
    scene: {
      gravity: [0, -9.81],
      substeps: 2,
      user: 1,
      groups: { sand: { capacity: 10_000, contact: 'solid', radius: 0.5 } },
      colliders: { floor: { shape: 'plane', point: [0, -10], normal: [0, 1] } },
      contents: { bed: { kind: 'fill', group: 'sand', region: { shape: 'box', size: [500, 20] } } },
    },
    update({ groups: { sand }, user }, inputs) {
      for (const [aim] of inputs) sand.vx[aim] += 1;
      user[0] = sand.x.reduce((sum, x, slot) => sum + x * slot);
    },
  };
  const network = createNetwork({ ...ROUGH, game, present: [0] });
  const host = await network.add(0);
  network.run(10);
  const guest = await network.add(1, { join: true });
  for (let frame = 0; frame < 300 && guest.confirmed.length === 0; frame++) network.run(1);
  network.sent.length = 0;
  network.run(50);
  const [{ tick: first }] = guest.confirmed;
  expect(guest.session.world.groups.sand.count).toBe(10_000);
  expect(guest.confirmed.slice(0, 30)).toEqual(host.confirmed.slice(first - 1, first + 29));
  expect([guest.confirmed.length > 30, guest.desyncs, host.desyncs]).toEqual([true, [], []]);
  expect(Math.max(...network.sent.slice(-40))).toBeLessThan(200);
});

test('one who says goodbye is not waited for, and their inputs become zeros', async () => {
  const network = createNetwork({ players: 3, latency: [30, 30] });
  const [first, second, leaver] = await network.addAll(3);
  network.run(100);
  leaver.session.dispose();
  leaver.session.dispose();
  network.run(100);
  await expectAgreement([first, second], 190);
  expect(first.news).toEqual([['leave', 2, 102]]);
  expect(second.news).toEqual(first.news);
  expect(first.confirmed.findLast(({ inputs }) => inputs[2][0]).tick).toBe(102);
  expect(first.session.isPresent(2)).toBe(false);
  expect(() => leaver.session.step([])).toThrow('disposed');
});

test("a crashed peer's last inputs count for all, though only one received them", async () => {
  const network = createNetwork({ players: 3, timeout: 1 });
  const [first, second, crashed] = await network.addAll(3);
  network.run(100);
  network.isCut = (from, to) => from === 2 && to === 0;
  network.run(5);
  crashed.rate = 0;
  network.run(200);
  await expectAgreement([first, second], 200);
  expect(first.news).toEqual([['leave', 2, 107]]);
  expect(second.news).toEqual(first.news);
});

test('a peer that was dropped learns it, and can join again', async () => {
  const network = createNetwork({ ...ROUGH });
  const [host, guest] = await network.addAll(2);
  network.run(100);
  host.session.drop(1);
  network.run(60);
  expect([guest.session.status, guest.session.step([])]).toEqual(['dropped', false]);
  guest.session.dispose();
  const again = await network.add(1, { join: true });
  network.run(300);
  await expectAgreement([host, again], 300);
  expect(host.news.map(([what]) => what)).toEqual(['leave', 'join']);
});

test('a peer that restarts without join is told to use it', async () => {
  const network = createNetwork({});
  await network.addAll(2);
  network.run(100);
  const restarted = await network.add(1);
  network.run(3);
  expect(restarted.refusals[0]).toContain('pass join: true');
});

test('a peer that restarts without join is timed out, though it goes on sending', async () => {
  const network = createNetwork({ timeout: 3 });
  const [host] = await network.addAll(2);
  network.run(100);
  await network.add(1);
  network.run(300);
  expect(host.news).toEqual([['leave', 1, 102]]);
  expect(host.session.status).toBe('playing');
});

test.each([
  ['hears nothing', (_, to) => to === 2, 3],
  ['is cut off, and has the shortest timeout', (from, to) => from === 2 || to === 2, 1],
])('when one of three %s, the other two play on together', async (_, isCut, timeout) => {
  const network = createNetwork({ ...ROUGH, players: 3, timeout: 3 });
  const [first, second] = await network.addAll(3, (player) => player === 2 && { timeout });
  network.run(100);
  network.isCut = isCut;
  network.run(80 * timeout);
  network.isCut = () => false;
  network.run(400);
  await expectAgreement([first, second], 300);
  expect(first.news).toEqual([['leave', 2, expect.any(Number)]]);
  expect(second.news).toEqual(first.news);
});

test('a sleep of all machines drops nobody, however short the timeout', async () => {
  const network = createNetwork({ timeout: 0.2 });
  const [first] = await network.addAll(2);
  network.run(10);
  const { now } = performance;
  vi.stubGlobal('performance', { now: () => now() + 60_000 });
  network.run(10);
  expect(first.session.isPresent(1)).toBe(true);
});

test('without onRefuse, each side warns once of a peer with another seed', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const network = createNetwork({ onRefuse: undefined });
  await network.addAll(2, (seed) => ({ seed }));
  network.run(10);
  expect(warn.mock.calls).toEqual(Array(2).fill([expect.stringContaining('another scene, seed')]));
  warn.mockRestore();
});

test('a peer that has never been heard from is waited for past the timeout', async () => {
  const network = createNetwork({ timeout: 1 });
  const early = await network.add(0);
  network.run(300);
  const late = await network.add(1);
  network.run(100);
  await expectAgreement([early, late], 90);
  expect(early.news).toEqual([]);
});

test('a session can be disposed of from its own callback', async () => {
  const network = createNetwork({});
  const onConfirm = ({ tick }) => tick === 20 && network.peers[0].session.dispose();
  const peers = await network.addAll(2, (player) => player === 0 && { onConfirm });
  network.run(60);
  expect([peers[0].session.status, peers[1].session.tick]).toEqual(['disposed', 60]);
});

const SEEDS = Array.from({ length: Number(process.env.CHURN_SEEDS ?? 6) }, (_, seed) => seed);

test.each(SEEDS)('peers who come, go and crash at random still agree (seed %i)', async (seed) => {
  const random = createRandom(seed);
  const pick = (count) => Math.floor(random() * count);
  const network = createNetwork({ ...ROUGH, seed, players: 4, timeout: 1.5 });
  const settings = () => ({ delay: pick(6), maxRollback: pick(12) });
  const witness = pick(4);
  const all = await network.addAll(4, settings);
  network.run(30);
  for (let turn = 0; turn < 16; turn++) {
    const player = pick(4);
    const peer = network.peers[player];
    if (player === witness) continue;
    if (peer.rate === 0) all.push(await network.add(player, { ...settings(), join: true }));
    else {
      if (random() < 0.5) peer.session.dispose();
      peer.rate = 0;
    }
    network.run(pick(4) ? pick(25) : 200);
  }
  network.run(600);
  const staying = network.peers.filter(({ rate }) => rate > 0);
  const reached = network.peers[witness].session.confirmed;
  network.run(200);
  await expectAgreement([network.peers[witness], ...staying], reached + 10);
  expect(all.flatMap(({ desyncs }) => desyncs)).toEqual([]);
});
