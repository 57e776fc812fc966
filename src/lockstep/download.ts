import { CHUNK_BYTES, type Chunk, MAX_REQUEST, type SeatReport } from './message.ts';

/** Steps to let answers arrive, once every missing chunk has been asked for. */
const PATIENCE = 8;

/** A snapshot on its way from a peer. The receiver asks again for what was lost. */
export class Download {
  tick = 0;
  /** As the newest chunk reported them. */
  seats: readonly SeatReport[] = [];
  #length = 0;
  /** By index, so that memory follows what has arrived and not what a peer claims. */
  readonly #chunks = new Map<number, Uint8Array>();
  #cursor = 0;
  #pause = 0;

  /** The chunks to ask for in this step. Until the length is known, that is the first. */
  nextWanted(): number[] {
    if (this.#pause-- > 0) return [];
    const count = Math.max(1, Math.ceil(this.#length / CHUNK_BYTES));
    const wanted = [];
    for (; this.#cursor < count && wanted.length < MAX_REQUEST; this.#cursor++) {
      if (!this.#chunks.has(this.#cursor)) wanted.push(this.#cursor);
    }
    if (this.#cursor === count) {
      this.#cursor = 0;
      this.#pause = PATIENCE;
    }
    return wanted;
  }

  add({ tick, length, index, seats, bytes }: Chunk): void {
    if (tick !== this.tick || length !== this.#length) {
      this.#chunks.clear();
      this.tick = tick;
      this.#length = length;
      this.#cursor = this.#pause = 0;
    }
    this.seats = seats;
    this.#chunks.set(index, bytes.slice());
  }

  /** Hands over the snapshot if it is all here, and starts afresh. */
  take(): Uint8Array | undefined {
    if (this.#length === 0 || this.#chunks.size * CHUNK_BYTES < this.#length) return undefined;
    const snapshot = new Uint8Array(this.#length);
    for (const [index, bytes] of this.#chunks) snapshot.set(bytes, index * CHUNK_BYTES);
    this.#chunks.clear();
    this.#length = this.#cursor = 0;
    return snapshot;
  }
}
