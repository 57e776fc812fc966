// Who is in the game, agreed on with no server.
//
// Leaving: whoever learns that a player is gone stops listening to them, says so, and passes on the
// inputs of theirs that others lack. Once all say the same and hold the same inputs, those are final.
//
// Joining: the lowest present player picks a first tick for which its own input is not yet sent.
// Nobody can confirm that tick without that input, and every message that carries it has the news.
import { HISTORY, Refusal, type SeatReport } from './message.ts';
import { Peer } from './peer.ts';
import { EMPTY, LEAVING, PRESENT, phaseOf, Seat } from './seat.ts';

/** Hears of players who come and go. All peers name the same tick. */
export interface RosterListener {
  /** A player's inputs count from `tick` on. */
  onJoin?(player: number, tick: number): void;
  /** A player's inputs are zeros from `tick` on. */
  onLeave?(player: number, tick: number): void;
}

const startsStay = (seat: Seat, { epoch }: SeatReport): boolean =>
  Math.ceil(epoch / 3) > Math.ceil(seat.epoch / 3);

export class Roster {
  readonly seats: Seat[];
  readonly peers: Peer[];
  readonly me: number;
  readonly #listener: RosterListener;

  constructor(me: number, players: number, inputCount: number, listener: RosterListener) {
    this.me = me;
    this.#listener = listener;
    this.seats = Array.from({ length: players }, () => new Seat(inputCount));
    this.peers = this.seats.map(() => new Peer(0));
  }

  /** Takes up the game at `tick`, as another peer reports its seats. */
  enter(tick: number, reports: readonly SeatReport[]): void {
    reports.forEach(({ epoch, since }, player) => {
      Object.assign(this.seats[player], { epoch, since: Math.min(since, tick), have: tick });
      this.peers[player] = new Peer(tick);
      this.peers[player].silence = 0;
    });
  }

  isPresent(player: number): boolean {
    return this.seats[player].phase === PRESENT;
  }

  isPeer(player: number): boolean {
    return player !== this.me && this.isPresent(player);
  }

  /** Every input of all earlier ticks is known. */
  complete(): number {
    let tick = this.seats[this.me].have;
    for (const seat of this.seats) if (seat.phase !== EMPTY) tick = Math.min(tick, seat.have);
    return tick;
  }

  /** Whether a player has a seat, and has yet to send an input. */
  isArriving(player: number): boolean {
    return this.isPresent(player) && this.seats[player].have === this.seats[player].since;
  }

  /** Whether it falls to this machine to let `joiner` in. */
  sponsors(joiner: number): boolean {
    return this.me === this.seats.findIndex((_, p) => p !== joiner && this.isPresent(p));
  }

  /** Seats a joiner, unless someone else is still arriving or leaving. */
  admit(joiner: number): void {
    const { seats } = this;
    if (seats[joiner].phase !== EMPTY || !this.sponsors(joiner)) return;
    if (seats.some(({ phase }, player) => phase === LEAVING || this.isArriving(player))) return;
    const since = Math.max(...seats.map(({ have }) => have));
    this.#change(joiner, { epoch: seats[joiner].epoch + 1, since, have: since });
  }

  drop(player: number): void {
    if (this.isPresent(player)) this.seats[player].epoch++;
  }

  /** Whether a peer has dropped more of the present players than it has kept, itself included. */
  outnumbers(reports: readonly SeatReport[]): boolean {
    let lead = 0;
    this.seats.forEach(({ phase, epoch }, player) => {
      if (phase === PRESENT) lead += reports[player].epoch > epoch ? 1 : -1;
    });
    return lead > 0;
  }

  /** Takes what is newer in a peer's reports, or throws a `Refusal` if no honest peer could send them. */
  adopt(reports: readonly SeatReport[], confirmed: number, tick: number): void {
    reports.forEach((report, player) => {
      const seat = this.seats[player];
      const { epoch, since } = report;
      const isTimely = since >= Math.max(seat.have, confirmed) && since < tick + HISTORY / 2;
      if (epoch > seat.epoch + 3 || (startsStay(seat, report) && !isTimely)) {
        throw new Refusal(`what it says of player ${player} is impossible`);
      }
    });
    reports.forEach((report, player) => {
      if (report.epoch > this.seats[player].epoch) this.#change(player, report);
    });
  }

  /** Empties each seat whose last inputs everyone now has. */
  settleLeavers(): void {
    for (let player = 0; player < this.seats.length; player++) {
      const seat = this.seats[player];
      if (seat.phase === LEAVING && this.#allHoldInputsOf(player)) {
        this.#change(player, { epoch: seat.epoch + 1, since: seat.since, have: seat.have });
      }
    }
  }

  #allHoldInputsOf(leaver: number): boolean {
    const { have } = this.seats[leaver];
    return this.peers.every(({ latest }, player) => {
      // One who joins later needs none of them, and cannot answer before this is settled.
      if (!this.isPeer(player) || have < this.seats[player].since) return true;
      const seesTheSame = latest?.seats.every(({ epoch }, p) => epoch === this.seats[p].epoch);
      return seesTheSame && latest?.seats[leaver].have === have;
    });
  }

  #change(player: number, report: SeatReport): void {
    const seat = this.seats[player];
    const joins = startsStay(seat, report);
    const leaves = seat.phase !== EMPTY && (joins || phaseOf(report.epoch) === EMPTY);
    const end = seat.have;
    seat.epoch = report.epoch;
    if (joins) {
      seat.occupy(report.since);
      this.peers[player] = new Peer(report.since);
      this.peers[player].silence = 0;
    }
    if (leaves) this.#listener.onLeave?.(player, end);
    if (joins) this.#listener.onJoin?.(player, report.since);
  }
}
