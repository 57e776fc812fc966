import type { Roster } from './roster.ts';

/** Seconds of one gap between steps that count as silence: a sleeping tab blames nobody else. */
const LONGEST_GAP = 0.25;
/** Ticks of lead that are put up with, and steps between two waits to shed one. */
const TOLERATED_SKEW = 1;
const STEPS_BETWEEN_WAITS = 6;

/** The two things that depend on time: dropping the silent, and letting the slow catch up. */
export class Pace {
  #lastStep = performance.now();
  #stepsSinceWait = 0;

  dropSilent(roster: Roster, timeout: number): void {
    const now = performance.now();
    const gap = Math.min((now - this.#lastStep) / 1000, LONGEST_GAP, timeout / 4);
    this.#lastStep = now;
    let hasTimedOut = false;
    for (let player = 0; player < roster.peers.length; player++) {
      roster.peers[player].silence += gap;
      hasTimedOut ||= roster.isPeer(player) && roster.peers[player].silence > timeout;
    }
    // All at once, or a machine that has gone deaf would get the rest to drop each other.
    for (let player = 0; hasTimedOut && player < roster.peers.length; player++) {
      if (roster.isPeer(player) && roster.peers[player].silence > timeout / 2) roster.drop(player);
    }
  }

  /** Whether to sit this step out. Whoever is ahead does all the rolling back, which is unfair. */
  shouldWait(roster: Roster, tick: number): boolean {
    let skew = 0;
    for (let player = 0; player < roster.peers.length; player++) {
      if (!roster.isPeer(player)) continue;
      roster.peers[player].sampleClock(tick);
      skew = Math.max(skew, roster.peers[player].skew);
    }
    if (++this.#stepsSinceWait <= STEPS_BETWEEN_WAITS || skew <= TOLERATED_SKEW) return false;
    this.#stepsSinceWait = 0;
    for (const peer of roster.peers) peer.skew -= 1;
    return true;
  }
}
