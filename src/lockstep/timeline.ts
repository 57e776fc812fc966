import type { Scene, WorldEvent } from '../index.ts';
import type { Inputs } from '../replay/game.ts';
import { type Match, splitByPlayer } from '../replay/match.ts';
import { AT_HASH } from '../store/state/format.ts';
import { EventCopies } from './event-copies.ts';
import { HISTORY } from './message.ts';
import type { Seat } from './seat.ts';

/** A tick that no rollback will undo. It is reused, so copy what you keep. */
export interface ConfirmedTick {
  /** Ticks played, this one included. */
  readonly tick: number;
  /** What each player gave for it. */
  readonly inputs: Inputs;
  /** `world.user` after it. */
  readonly user: Float64Array;
  /** Its events, in order. */
  readonly events: readonly WorldEvent[];
}

/** The state after some ticks, and what led to it. */
interface Frame extends ConfirmedTick {
  tick: number;
  readonly copies: EventCopies;
  /** The storage of `inputs`. */
  readonly used: Int32Array;
  snapshot: Uint8Array;
}

/** The world's recent past, which is played again whenever a guessed input turns out wrong. */
export class Timeline<S extends Scene> {
  /** Frames are kept from `oldest` to `simulated`, and are final up to `confirmed`. */
  oldest: number;
  confirmed: number;
  /** The world's tick. It is behind `tick` only after `update` has thrown. */
  simulated: number;
  /** Ticks for which the local input has been taken. It never falls. */
  tick: number;
  /** Ticks simulated again. */
  resimulated = 0;
  readonly #frames: (Frame | undefined)[] = new Array(HISTORY).fill(undefined);
  readonly #spare: Frame[] = [];
  readonly #match: Match<S>;
  readonly #seats: readonly Seat[];
  readonly #keepsEvents: boolean;

  constructor(match: Match<S>, seats: readonly Seat[], keepsEvents: boolean) {
    this.#match = match;
    this.#seats = seats;
    this.#keepsEvents = keepsEvents;
    this.oldest = this.confirmed = this.simulated = this.tick = match.tick;
    this.#open(this.tick);
    this.#save(this.frame(this.tick));
  }

  frame(tick: number): Frame {
    return this.#frames[tick % HISTORY] as Frame;
  }

  /** The first lane of the hash, which a snapshot holds anyway. */
  hash(tick: number): number {
    const { snapshot } = this.frame(tick);
    let lane = 0;
    for (let k = 0; k < 4; k++) lane |= snapshot[AT_HASH + k] << (8 * k);
    return lane;
  }

  /** Plays one more tick. If `update` throws, the tick is left for `correct` to try again. */
  advance(): void {
    this.tick++;
    this.#simulate();
  }

  /** Goes back to the first tick that ran with other inputs than the best now known, and returns. */
  correct(): void {
    let from = this.confirmed;
    while (from < this.simulated && this.#ranAsKnown(from)) from++;
    if (from < this.simulated) this.#rewind(from);
    for (; this.simulated < this.tick; this.resimulated++) this.#simulate();
  }

  /** Lets the frames before `tick` be reused. */
  forget(tick: number): void {
    for (; this.oldest < tick; this.oldest++) {
      this.#spare.push(this.frame(this.oldest));
      this.#frames[this.oldest % HISTORY] = undefined;
    }
  }

  /** Runs the world's next tick with the best inputs known, or throws and leaves the world as it was. */
  #simulate(): void {
    const match = this.#match;
    const seats = this.#seats;
    const tick = this.simulated;
    for (let p = 0; p < seats.length; p++) {
      for (let k = 0; k < match.inputCount; k++) match.inputs[p][k] = seats[p].input(tick, k);
    }
    const frame = this.#open(tick + 1);
    frame.used.set(match.pending);
    try {
      match.advance();
    } catch (error) {
      if (!match.world.disposed) this.#rewind(tick);
      throw error;
    }
    this.simulated++;
    this.#save(frame);
  }

  #rewind(tick: number): void {
    this.#match.world.restore(this.frame(tick).snapshot);
    this.simulated = tick;
  }

  #ranAsKnown(tick: number): boolean {
    const { inputs } = this.frame(tick + 1);
    for (let p = 0; p < inputs.length; p++) {
      for (let k = 0; k < inputs[p].length; k++) {
        if (inputs[p][k] !== this.#seats[p].input(tick, k)) return false;
      }
    }
    return true;
  }

  #open(tick: number): Frame {
    const frame = this.#frames[tick % HISTORY] ?? this.#spare.pop() ?? this.#newFrame();
    this.#frames[tick % HISTORY] = frame;
    frame.tick = tick;
    return frame;
  }

  #newFrame(): Frame {
    const { pending, inputCount, world } = this.#match;
    const used = new Int32Array(pending.length);
    const inputs = splitByPlayer(used, inputCount);
    const snapshot = new Uint8Array(0);
    const copies = new EventCopies();
    return {
      tick: 0,
      used,
      inputs,
      user: world.user.slice(),
      copies,
      events: copies.list,
      snapshot,
    };
  }

  #save(frame: Frame): void {
    const { world } = this.#match;
    frame.snapshot = world.snapshot(frame.snapshot);
    frame.user.set(world.user);
    if (this.#keepsEvents) frame.copies.take(world.events);
  }
}
