import type { Inputs, Recorder } from 'fourbeat/replay';

/** A run of ticks' inputs, as one tab hands them to the other. */
export interface Page {
  from: number;
  inputs: number[][][];
}

/** The ticks on a page, which keeps it under the relay's largest message. */
const PAGE = 900;
/** Milliseconds of catching up after which a save lets the tab draw. */
const SLICE = 30;

/**
 * A match's inputs from its first tick, which are all that a replay is, and a recorder that follows
 * them. A player who joins late asks the other for those that came before.
 */
export class InputLog {
  /** By the tick that they were applied to. It has a gap until the earlier ones arrive. */
  readonly #inputs: number[][][] = [];
  readonly #recorder: Recorder;
  #known = 0;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** The first tick whose inputs are missing, if later ones are here. */
  get gap(): number | undefined {
    while (this.#inputs[this.#known]) this.#known++;
    return this.#known < this.#inputs.length ? this.#known : undefined;
  }

  add(tick: number, inputs: Inputs): void {
    this.#inputs[tick] = Array.from(inputs, (player) => Array.from(player));
  }

  pageFrom(from: number): Page {
    const end = Math.min(from + PAGE, this.gap ?? Infinity);
    return { from, inputs: this.#inputs.slice(from, end) };
  }

  addPage({ from, inputs }: Page): void {
    for (const [i, tick] of inputs.entries()) this.#inputs[from + i] ??= tick;
  }

  /** Records one more tick, and returns whether there was one. */
  advance(): boolean {
    const inputs = this.#inputs[this.#recorder.tick];
    if (inputs) this.#recorder.step(inputs);
    return Boolean(inputs);
  }

  /** The replay up to now, or up to the gap. It is `undefined` if the match is disposed of first. */
  async save(onWait: (share: number) => void): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const recorder = this.#recorder;
    const end = this.gap ?? this.#inputs.length;
    while (!recorder.world.disposed) {
      const deadline = performance.now() + SLICE;
      while (recorder.tick < end && performance.now() < deadline) this.advance();
      if (recorder.tick >= end) return recorder.save();
      onWait(recorder.tick / end);
      await new Promise((resolve) => setTimeout(resolve));
    }
    return undefined;
  }
}
