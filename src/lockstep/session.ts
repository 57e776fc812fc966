import { checkWhole } from '../definitions/rules/options.ts';
import { PHYSICS_REVISION } from '../generated/layout.ts';
import type { Scene, World } from '../index.ts';
import { type Difference, diffSnapshots } from '../replay/diff.ts';
import { describeGame, type Game, MAX_PLAYERS } from '../replay/game.ts';
import { startMatch } from '../replay/match.ts';
import { Callbacks } from './callbacks.ts';
import { decodeMessage, encodeMessage, protocolOf } from './codec.ts';
import { Download } from './download.ts';
import { Exchange } from './exchange.ts';
import { HISTORY, JOINING, type Message, Refusal } from './message.ts';
import { type LockstepOptions, readOptions } from './options.ts';
import { Pace } from './pace.ts';
import { Roster } from './roster.ts';
import { PRESENT, phaseOf } from './seat.ts';
import { Timeline } from './timeline.ts';

/** One machine's part in a game over a network. */
export interface Lockstep<S extends Scene = Scene> {
  /** Read it and draw it. Change it only in the game's `update`. */
  readonly world: World<S>;
  /** Only `'playing'` runs ticks. The last four are final. */
  readonly status:
    | 'joining'
    | 'playing'
    | 'waiting'
    | 'desynced'
    | 'dropped'
    | 'failed'
    | 'disposed';
  /** Ticks played, those on guessed inputs included. */
  readonly tick: number;
  /** Ticks that no rollback will undo. */
  readonly confirmed: number;
  /** Ticks that rollbacks have run again so far. */
  readonly resimulated: number;
  /**
   * Call it once a tick, whatever the status, with the local player's integers. It rolls back if it
   * must, runs a tick and sends. It returns whether a tick ran, and takes the input only if so.
   */
  step(input: ArrayLike<number>): boolean;
  /** Takes a message. Give `from` if the transport knows the sender, so that none can pose as another. */
  receive(bytes: ArrayBuffer | ArrayBufferView, from?: number): void;
  /** Whether a seat is taken. */
  isPresent(player: number): boolean;
  /** Puts a peer out of the game, such as when its connection closes. */
  drop(player: number): void;
  /** Says goodbye to the peers and disposes of the world. Safe to repeat. */
  dispose(): void;
}

/** Starts or joins a game in which each machine simulates, and only inputs are sent. */
export async function createLockstep<const S extends Scene>(
  game: Game<S>,
  options: LockstepOptions,
): Promise<Lockstep<S>> {
  const { version, inputCount } = describeGame(game);
  const players = checkWhole('players', options?.players ?? game.players ?? 2, 1, MAX_PLAYERS);
  const { me, present, timeout, delay, maxRollback } = readOptions(options ?? {}, players);
  const match = await startMatch(game, { ...options, players });
  const { world } = match;
  const protocol = protocolOf(players, inputCount, [PHYSICS_REVISION, version, world.scene]);
  const callbacks = new Callbacks(options);
  const { onRefuse } = callbacks;
  const roster = new Roster(me, players, inputCount, callbacks);
  const download = new Download();
  const pace = new Pace();
  let status: Lockstep['status'] = 'joining';
  let timeline: Timeline<S>;
  let exchange: Exchange<S>;
  let isReported = false;
  let isStepping = false;
  /** Steps in a row on which `update` has thrown with no guess to blame, and its last error. */
  let failures = 0;
  let failure: unknown;
  /** The newest sequence number from each player, until this one has joined. */
  const heard = new Array<number>(players).fill(0);

  const send = (to: number, message: Message): void =>
    callbacks.send(encodeMessage(protocol, me, to, message), to);

  function begin(): void {
    timeline = new Timeline(match, roster.seats, Boolean(options.onConfirm));
    exchange = new Exchange(roster, timeline, send);
    status = 'waiting';
  }

  function join(): void {
    const snapshot = download.take();
    if (snapshot) {
      try {
        world.restore(snapshot);
        match.expectTick(download.tick);
        roster.enter(download.tick, download.seats);
        begin();
        return;
      } catch (error) {
        onRefuse(`A snapshot was refused: ${(error as Error).message}`);
      }
    }
    const chunks = download.nextWanted();
    for (let player = 0; player < players && chunks.length > 0; player++) {
      if (player !== me)
        send(player, { kind: 'request', tick: JOINING, heard: heard[player], chunks });
    }
  }

  /** Fetches the other side's state, and reports once it is here or the peer is gone. */
  function investigate({ tick, player }: { tick: number; player: number }): void {
    const theirs = download.take();
    if (!theirs && roster.isPresent(player)) {
      const chunks = download.nextWanted();
      if (chunks.length > 0) send(player, { kind: 'request', tick, heard: 0, chunks });
      return;
    }
    isReported = true;
    let difference: Difference | undefined;
    try {
      difference = theirs && diffSnapshots(timeline.frame(tick).snapshot, theirs);
    } catch (error) {
      onRefuse(`A snapshot was refused: ${(error as Error).message}`);
    }
    const detail = difference ? `: ${difference.message}` : '';
    const message = `Players ${me} and ${player} are out of sync at tick ${tick}${detail}`;
    callbacks.onDesync({ tick, player, difference, message });
  }

  function confirm(): void {
    const end = Math.min(timeline.simulated, roster.complete());
    while (timeline.confirmed < end && !world.disposed) {
      timeline.confirmed++;
      callbacks.onConfirm(timeline.frame(timeline.confirmed));
    }
  }

  /** Runs the next tick, unless that would go too far ahead of some peer. */
  function play(input: ArrayLike<number>): boolean {
    const { tick } = timeline;
    if (pace.shouldWait(roster, tick)) return false;
    const seat = roster.seats[me];
    while (seat.have < tick + delay) seat.push([]);
    const isTooFar =
      tick - roster.complete() >= maxRollback || tick - timeline.oldest >= HISTORY / 2;
    status = isTooFar ? 'waiting' : 'playing';
    if (isTooFar) return false;
    seat.push(input);
    timeline.advance();
    return true;
  }

  /** Ends the session, and tells the peers so that they need not wait. */
  function leave(end: 'failed' | 'disposed'): void {
    status = end;
    if (!roster.isPresent(me)) return;
    roster.drop(me);
    exchange.sendUpdates();
  }

  /** Rolls back and plays on. A tick whose `update` throws is undone, for the next step to retry. */
  function simulate(input: ArrayLike<number>): boolean {
    try {
      timeline.correct();
      failures = 0;
      return play(input);
    } catch (error) {
      callbacks.defer(error);
      failure = error;
      if (timeline.simulated < roster.complete()) failures++;
      if (!world.disposed) status = 'waiting';
      return false;
    }
  }

  function step(input: ArrayLike<number>): boolean {
    if (status === 'joining') join();
    if (status === 'joining' || status === 'dropped' || world.disposed) return false;
    match.expectTick(timeline.simulated);
    pace.dropSilent(roster, timeout);
    roster.settleLeavers();
    let ran = false;
    if (status !== 'desynced' && !world.disposed) {
      ran = simulate(input);
      confirm();
    }
    // Any of the game's callbacks may have disposed of the session.
    if (world.disposed) return ran;
    // The peers wait for a player who is stuck no longer than for one who is silent.
    if (failures * world.dt > timeout) {
      leave('failed');
      return false;
    }
    exchange.compareHashes();
    if (exchange.mismatch) status = 'desynced';
    else timeline.forget(exchange.oldestNeeded());
    exchange.sendUpdates();
    if (exchange.mismatch && !isReported) investigate(exchange.mismatch);
    return ran;
  }

  function dispatch(from: number, message: Message): void {
    if (status === 'joining') {
      if (message.kind === 'update') heard[from] = message.sequence;
      if (message.kind !== 'chunk') return;
      const { epoch, since } = message.seats[me];
      if (phaseOf(epoch) === PRESENT && since === message.tick) download.add(message);
    } else if (message.kind === 'update') {
      exchange.receiveUpdate(from, message);
      if (!roster.isPresent(me) && !world.disposed) status = 'dropped';
    } else if (message.kind === 'request') {
      exchange.receiveRequest(from, message);
    } else if (from === exchange.mismatch?.player && message.tick === exchange.mismatch.tick) {
      download.add(message);
    }
  }

  function accept(bytes: ArrayBuffer | ArrayBufferView, sender?: number): void {
    if (status === 'disposed' || status === 'dropped' || status === 'failed') return;
    try {
      const received = decodeMessage(protocol, me, bytes);
      if (!received) return;
      const { from, message } = received;
      if (from !== (sender ?? from)) throw new Refusal(`player ${sender} posed as player ${from}`);
      dispatch(from, message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onRefuse(`A message was refused: ${error.message}`);
    }
  }

  if (!options.join) {
    for (const player of present) roster.seats[player].epoch = PRESENT;
    begin();
  }
  return {
    world,
    get status() {
      return status;
    },
    get tick() {
      return timeline?.tick ?? 0;
    },
    get confirmed() {
      return timeline?.confirmed ?? 0;
    },
    get resimulated() {
      return timeline?.resimulated ?? 0;
    },
    step(input) {
      if (status === 'disposed') throw new Error('This lockstep session has been disposed of');
      if (status === 'failed') {
        const why = `update kept throwing at tick ${timeline.simulated}`;
        throw new Error(`This player has left the game, since ${why}`, { cause: failure });
      }
      if (isStepping) throw new Error('step must not be called from update or from a callback');
      match.checkInput(me, input);
      isStepping = true;
      try {
        return callbacks.run(step, input);
      } finally {
        isStepping = false;
      }
    },
    receive(bytes, from) {
      if (from !== undefined) checkWhole('from', from, 0);
      callbacks.run((message) => accept(message, from), bytes);
    },
    isPresent: (player) => roster.isPresent(checkWhole('player', player, 0, players - 1)),
    drop(player) {
      if (player === me) throw new RangeError('To leave the game yourself, call dispose()');
      roster.drop(checkWhole('player', player, 0, players - 1));
    },
    dispose() {
      world.dispose();
      leave('disposed');
    },
  };
}
