import { HISTORY, type SeatReport, type Series } from './message.ts';

export const EMPTY = 0;
export const PRESENT = 1;
/** The player is gone, and the rest have yet to agree on which input was their last. */
export const LEAVING = 2;

export const phaseOf = (epoch: number): number => epoch % 3;

/** One player's place in the game: whether it is taken, and the inputs known for it. */
export class Seat implements SeatReport {
  /** Rises by one through empty, present and leaving, round and round, so newer news is larger. */
  epoch = EMPTY;
  /** The first tick of the latest player to sit here. */
  since = 0;
  /** The inputs of all earlier ticks are known. */
  have = 0;
  readonly #ring: Int32Array;
  readonly #width: number;

  constructor(inputCount: number) {
    this.#width = inputCount;
    this.#ring = new Int32Array(HISTORY * inputCount);
  }

  get phase(): number {
    return phaseOf(this.epoch);
  }

  /** Input `k` of a tick. An empty seat's is zero, and one yet to arrive is taken to be the last. */
  input(tick: number, k: number): number {
    const isUnknown = tick >= this.have;
    if (isUnknown && (this.phase === EMPTY || this.have === this.since)) return 0;
    return this.#ring[((isUnknown ? this.have - 1 : tick) % HISTORY) * this.#width + k];
  }

  /** Adds the next tick's input, which starts at `offset`. What is missing is zero. */
  push(values: ArrayLike<number>, offset = 0): void {
    const at = (this.have++ % HISTORY) * this.#width;
    for (let k = 0; k < this.#width; k++) {
      this.#ring[at + k] = offset + k < values.length ? values[offset + k] : 0;
    }
  }

  /** Begins a new player's stay, after zeros for the ticks in which the seat was empty. */
  occupy(since: number): void {
    this.have = Math.max(this.have, since - HISTORY);
    while (this.have < since) this.push([]);
    this.since = since;
  }

  /** The known inputs from a tick on. */
  seriesFrom(tick: number): Series {
    const first = Math.max(tick, this.since, this.have - HISTORY);
    const values = [];
    for (let t = first; t < this.have; t++) {
      for (let k = 0; k < this.#width; k++) values.push(this.input(t, k));
    }
    return { first, values };
  }

  /** Takes those of a series' inputs that continue the known ones, up to the tick before `end`. */
  extend({ first, values }: Series, end: number): void {
    const last = Math.min(end, first + values.length / this.#width);
    while (first <= this.have && this.have < last) {
      this.push(values, (this.have - first) * this.#width);
    }
  }
}
