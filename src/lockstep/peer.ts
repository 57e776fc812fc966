import { HISTORY, type Update } from './message.ts';

/** The share of each new sample in `skew`. Small, so that jitter is not mistaken for drift. */
const SMOOTHING = 0.05;

/** What has passed between this machine and one other player, during that player's stay. */
export class Peer {
  /** Its newest update. */
  latest: Update | undefined;
  /** Our hashes and its hashes are known to be equal for all earlier ticks. */
  agreed: number;
  /** Seconds since it last answered us. It is waited for without end until it is first heard. */
  silence = Number.NEGATIVE_INFINITY;
  /** How many ticks our clock is ahead of its clock. */
  skew = 0;
  /** Whether it has no seat and waits for an update: it wants to join, or missed being dropped. */
  needsTelling = false;
  /** The newest of our sequence numbers that it has echoed. */
  #echoed = 0;
  /** The first tick that both of us played. */
  readonly #firstShared: number;

  constructor(firstShared: number) {
    this.#firstShared = firstShared;
    this.agreed = firstShared;
  }

  /** The next of our hashes that it needs. */
  get acknowledged(): number {
    return Math.max(this.#firstShared, this.latest?.agreed ?? 0);
  }

  /** Takes a message's `heard`. Only a new one ends the silence, so a deaf peer times out too. */
  takeEcho(sequence: number): boolean {
    if (sequence <= this.#echoed) return false;
    this.#echoed = sequence;
    this.silence = 0;
    return true;
  }

  /** How far ahead we seem at `tick`: the true lead, plus the time that its news took to arrive. */
  leadAt(tick: number): number {
    return Math.max(-HISTORY, Math.min(HISTORY, tick - (this.latest?.tick ?? tick)));
  }

  /** Each side's lead holds the same latency, so half their difference is the true one. */
  sampleClock(tick: number): void {
    if (this.latest)
      this.skew += SMOOTHING * ((this.leadAt(tick) - this.latest.lead) / 2 - this.skew);
  }
}
