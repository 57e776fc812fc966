import type { Scene } from '../index.ts';
import {
  CHUNK_BYTES,
  HISTORY,
  JOINING,
  type Message,
  Refusal,
  type Request,
  type Series,
  type Update,
} from './message.ts';
import type { Roster } from './roster.ts';
import { LEAVING, PRESENT, phaseOf } from './seat.ts';
import type { Timeline } from './timeline.ts';

const NOTHING: Series = { first: 0, values: [] };

/** What a player in the game says to the others, and makes of what they say. */
export class Exchange<S extends Scene> {
  /** The first tick at which a peer's hash was not ours. */
  mismatch: { tick: number; player: number } | undefined;
  #sequence = 0;
  readonly #roster: Roster;
  readonly #timeline: Timeline<S>;
  readonly #send: (to: number, message: Message) => void;

  constructor(roster: Roster, timeline: Timeline<S>, send: (to: number, message: Message) => void) {
    this.#roster = roster;
    this.#timeline = timeline;
    this.#send = send;
  }

  /** The earliest tick whose hash or snapshot a peer may yet need. */
  oldestNeeded(): number {
    const roster = this.#roster;
    let tick = this.#timeline.confirmed;
    for (let player = 0; player < roster.peers.length; player++) {
      const { agreed, acknowledged } = roster.peers[player];
      if (roster.isPeer(player)) tick = Math.min(tick, agreed, acknowledged);
    }
    return tick;
  }

  sendUpdates(): void {
    const roster = this.#roster;
    this.#sequence++;
    for (let player = 0; player < roster.peers.length; player++) {
      const peer = roster.peers[player];
      const isDue = roster.isPeer(player) || peer.needsTelling;
      peer.needsTelling = false;
      if (isDue) this.#send(player, this.#updateFor(player));
    }
  }

  #updateFor(player: number): Update {
    const { seats, peers, me } = this.#roster;
    const { tick, confirmed, oldest } = this.#timeline;
    const peer = peers[player];
    const isSeated = this.#roster.isPresent(player);
    const inputs = seats.map((seat, p) => {
      if (!isSeated || (p !== me && seat.phase !== LEAVING)) return NOTHING;
      return seat.seriesFrom(Math.max(peer.latest?.seats[p].have ?? 0, seats[player].since));
    });
    const first = Math.max(peer.acknowledged, oldest);
    const values = [];
    for (let t = first; isSeated && t <= confirmed; t++) values.push(this.#timeline.hash(t));
    return {
      kind: 'update',
      sequence: this.#sequence,
      heard: peer.latest?.sequence ?? 0,
      tick,
      lead: peer.leadAt(tick),
      agreed: peer.agreed,
      seats,
      inputs,
      hashes: { first, values },
    };
  }

  receiveUpdate(from: number, update: Update): void {
    const roster = this.#roster;
    const timeline = this.#timeline;
    const { seats, me } = roster;
    const theirs = update.seats;
    if (theirs[from].epoch < seats[from].epoch || !roster.isPresent(from)) {
      if (theirs[from].epoch > seats[from].epoch + 1 || seats[from].epoch === 0) {
        throw new Refusal(`player ${from} is not in this game, and must pass join: true`);
      }
      roster.peers[from].needsTelling = [from, me].every(
        (player) => phaseOf(theirs[player].epoch) === PRESENT,
      );
      return;
    }
    const peer = roster.peers[from];
    if (update.sequence <= (peer.latest?.sequence ?? 0)) return;
    if (theirs[me].epoch > seats[me].epoch) {
      roster.drop(roster.outnumbers(theirs) ? from : me);
      return;
    }
    if (update.tick < (peer.latest?.tick ?? 0)) {
      throw new Refusal(`player ${from} has started again, and must pass join: true`);
    }
    if (theirs[me].have > seats[me].have || update.agreed > timeline.confirmed + 1) {
      throw new Refusal('the game is already under way; pass join: true to enter it');
    }
    roster.adopt(theirs, timeline.confirmed, timeline.tick);
    if (!peer.latest) peer.silence = 0;
    peer.latest = update;
    this.#takeEcho(from, update);
    seats.forEach((seat, player) => {
      const isTheirsToTell = player === from || seat.phase === LEAVING;
      if (isTheirsToTell && seat.epoch === theirs[player].epoch) {
        seat.extend(update.inputs[player], timeline.tick + HISTORY / 2 - 1);
      }
    });
  }

  /** Compares each peer's newest hashes with those of the ticks confirmed here. */
  compareHashes(): void {
    const roster = this.#roster;
    const timeline = this.#timeline;
    for (let player = 0; player < roster.peers.length; player++) {
      const peer = roster.peers[player];
      if (!roster.isPeer(player) || !peer.latest) continue;
      const { first, values } = peer.latest.hashes;
      const end = Math.min(first + values.length, timeline.confirmed + 1);
      while (peer.agreed >= first && peer.agreed < end) {
        if (values[peer.agreed - first] !== timeline.hash(peer.agreed)) {
          this.mismatch ??= { tick: peer.agreed, player };
          break;
        }
        peer.agreed++;
      }
    }
  }

  receiveRequest(from: number, request: Request): void {
    const { oldest, confirmed } = this.#timeline;
    const tick = request.tick === JOINING ? this.#welcome(from, request) : request.tick;
    if (!this.#roster.isPresent(from) || tick < oldest || tick > confirmed) return;
    const { snapshot } = this.#timeline.frame(tick);
    const { length } = snapshot;
    for (const index of request.chunks) {
      const bytes = snapshot.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
      if (bytes.length === 0) continue;
      this.#send(from, { kind: 'chunk', tick, length, index, seats: this.#roster.seats, bytes });
    }
  }

  /** Whether a message shows that its sender has heard from us lately. */
  #takeEcho(from: number, { heard }: Update | Request): boolean {
    // A larger number is of an earlier player in our seat.
    return heard <= this.#sequence && this.#roster.peers[from].takeEcho(heard);
  }

  /** Moves a joiner along. Returns the tick of its snapshot, or −1 if this machine is not to send it. */
  #welcome(joiner: number, request: Request): number {
    const roster = this.#roster;
    // Everyone waits for a seated joiner, so it must first show that it hears us.
    roster.peers[joiner].needsTelling = true;
    if (!roster.isPresent(joiner) || roster.isArriving(joiner)) {
      if (this.#takeEcho(joiner, request) && !this.mismatch) roster.admit(joiner);
    }
    if (!roster.isArriving(joiner)) return -1;
    // Everyone must have reached that state, so that the game goes on if this machine then fails.
    const { since } = roster.seats[joiner];
    const isAgreed = roster.peers.every(
      ({ agreed }, player) => player === joiner || !roster.isPeer(player) || agreed > since,
    );
    return isAgreed && roster.sponsors(joiner) ? since : -1;
  }
}
