import { createWorld } from 'fourbeat';
import { createLockstep } from 'fourbeat/lockstep';
import { expect, vi } from 'vitest';
import { createRandom } from '../random.js';
import * as cannons from '../replay/game.js';

const FRAME = 1000 / 60;

/**
 * Peers on a simulated network, with a simulated clock. `latency` is `[least, most]` ms, drawn for
 * each message, which reorders them. `loss` and `repeats` are shares of the messages.
 */
export function createNetwork({
  seed = 1,
  latency = [0, 0],
  loss = 0,
  repeats = 0,
  game: common = cannons,
  ...shared
}) {
  const random = createRandom(seed);
  let now = 0;
  let inFlight = [];
  vi.stubGlobal('performance', { now: () => now });

  function post(from, to, bytes) {
    network.sent.push(bytes.length);
    if (network.isCut(from, to) || random() < loss) return;
    do {
      const at = now + latency[0] + random() * (latency[1] - latency[0]);
      inFlight.push({ at, from, to, bytes });
    } while (random() < repeats);
  }

  function attempt(peer, call) {
    try {
      call();
    } catch (error) {
      if (!network.catches) throw error;
      peer.errors.push(error);
    }
  }

  const network = {
    peers: [],
    sent: [],
    isCut: () => false,
    /** Whether what `step` and `receive` throw goes to the peer's `errors`. */
    catches: false,
    post,
    /** `rate` is the peer's ticks for each frame, and 0 once it has crashed. */
    async add(player, { game = common, rate = 1, ...options } = {}) {
      const lists = { confirmed: [], news: [], desyncs: [], refusals: [], errors: [] };
      const peer = { rate, owed: 0, ...lists };
      peer.session = await createLockstep(game, {
        player,
        send: (bytes, to) => post(player, to, bytes),
        onConfirm({ tick, inputs, user, events }) {
          const deaths = events.map(({ particle, cause }) => `${particle} ${cause}`);
          const copies = inputs.map((input) => [...input]);
          peer.confirmed.push({ tick, inputs: copies, user: [...user], deaths });
        },
        onJoin: (who, tick) => peer.news.push(['join', who, tick]),
        onLeave: (who, tick) => peer.news.push(['leave', who, tick]),
        onDesync: (desync) => peer.desyncs.push(desync),
        onRefuse: (reason) => peer.refusals.push(reason),
        ...shared,
        ...options,
      });
      network.peers[player] = peer;
      return peer;
    },
    async addAll(count, optionsOf) {
      for (let player = 0; player < count; player++) await network.add(player, optionsOf?.(player));
      return [...network.peers];
    },
    run(frames) {
      for (let frame = 0; frame < frames; frame++) {
        now += FRAME;
        const due = inFlight.filter(({ at }) => at <= now).sort((a, b) => a.at - b.at);
        inFlight = inFlight.filter(({ at }) => at > now);
        for (const { from, to, bytes } of due) {
          const peer = network.peers[to];
          if (peer?.rate > 0) attempt(peer, () => peer.session.receive(bytes, from));
        }
        network.peers.forEach((peer, player) => {
          const { session } = peer;
          for (peer.owed += peer.rate; peer.owed >= 1; peer.owed--) {
            if (session.status === 'disposed') continue;
            attempt(peer, () => session.step(cannons.inputAt(player, session.tick)));
          }
        });
      }
    },
  };
  return network;
}

/** Plays the first peer's confirmed inputs with no rollback, and holds every peer to the result. */
export async function expectAgreement(peers, leastTicks) {
  const world = await createWorld(cannons.scene);
  cannons.setup(world);
  const truth = peers[0].confirmed.map(({ inputs }) => {
    cannons.update(world, inputs);
    world.step();
    const deaths = Array.from({ length: world.events.count }, (_, i) => {
      const { particle, cause } = world.events.at(i);
      return `${particle} ${cause}`;
    });
    return JSON.stringify({ tick: world.tick, inputs, user: [...world.user], deaths });
  });
  for (const { session, confirmed, desyncs, refusals } of peers) {
    expect({ desyncs, refusals }).toEqual({ desyncs: [], refusals: [] });
    expect(session.confirmed).toBeGreaterThanOrEqual(leastTicks);
    const first = session.confirmed - confirmed.length;
    const shared = confirmed.slice(0, truth.length - first).map((tick) => JSON.stringify(tick));
    expect(shared).toEqual(truth.slice(first, first + shared.length));
  }
}
