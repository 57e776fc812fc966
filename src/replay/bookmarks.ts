import type { World } from '../index.ts';

/** Snapshots that the player takes as it goes, so that going back is quick without keyframes. */
export class Bookmarks {
  static readonly #MAX_BYTES = 2 ** 26;
  /** Entry n is the state at tick n · `every`. */
  #saved: (Uint8Array | undefined)[] = [];
  #every = 30;
  #bytes = 0;

  visit(tick: number, world: Pick<World, 'snapshot'>): void {
    if (tick % this.#every > 0 || this.#saved[tick / this.#every]) return;
    const snapshot = world.snapshot();
    this.#saved[tick / this.#every] = snapshot;
    this.#bytes += snapshot.length;
    if (this.#bytes <= Bookmarks.#MAX_BYTES) return;
    this.#every *= 2;
    this.#saved = Array.from(this.#saved).filter((_, n) => n % 2 === 0);
    this.#bytes = this.#saved.reduce((sum, kept) => sum + (kept?.length ?? 0), 0);
  }

  /** The latest one at or before `tick`. There is always one at tick 0. */
  before(tick: number): [tick: number, snapshot: Uint8Array] {
    let n = Math.floor(tick / this.#every);
    while (!this.#saved[n]) n--;
    return [n * this.#every, this.#saved[n] as Uint8Array];
  }
}
