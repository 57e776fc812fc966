import { refuse } from './definitions/rules/refuse.ts';

/** The options of `createLoop`. */
export interface LoopOptions {
  /** The length of a tick, in seconds. */
  readonly dt: number;
  /** Runs one tick. Returning `false` says that none happened, and drops the rest of the frame. */
  step(): unknown;
  /** Draws, `alpha` of the way from the previous tick to the latest. */
  render?(alpha: number): void;
  /** Seconds of one frame that count; never less than `dt`. Default 0.25. */
  readonly maxFrame?: number;
  /** Seconds of work after which a frame under `start()` begins no more ticks. Default 0.02. */
  readonly budget?: number;
}

/** Turns frames of any length into ticks of one length. */
export interface Loop {
  /** Runs a frame on each `requestAnimationFrame`. Safe to repeat. */
  start(): void;
  /** Undoes `start`. Nothing is called after it, even in the frame under way. Safe to repeat. */
  stop(): void;
  /** Runs the ticks that `seconds` pay for, renders once, and returns how many ran. */
  advance(seconds: number): number;
  /** Runs one tick and renders, paused or not. Returns how many ran: 0 if `step` declined. */
  stepOnce(): number;
  /** While true, frames are drawn and no time passes. */
  paused: boolean;
  /** Simulated seconds for each real one, from 0 to 1000. The tick keeps its length. */
  timeScale: number;
  /** Whether the loop is between `start` and `stop`. */
  readonly running: boolean;
  /** The leftover fraction of a tick, in [0, 1). */
  readonly alpha: number;
  /** Simulated seconds discarded so far. */
  readonly dropped: number;
}

/** In ticks. Time this close to a whole tick buys it, so rounding never gives a 0 and then a 2. */
const ROUNDING = 1e-6;

const isPositive = (value: unknown): boolean => typeof value === 'number' && value > 0;

/** A fixed-step loop: frames of any length pay into an accumulator, and whole ticks spend it. */
export function createLoop(options: LoopOptions): Loop {
  const { dt, step, render, maxFrame = 0.25, budget = 0.02, ...unknown } = options ?? {};
  for (const key in unknown) {
    refuse('a loop option', key, 'dt, step, render, maxFrame or budget');
  }
  if (!isPositive(dt) || dt === Infinity) refuse('dt', dt, 'a finite number of seconds above 0');
  if (!isPositive(maxFrame)) refuse('maxFrame', maxFrame, 'a number of seconds above 0');
  if (!isPositive(budget)) refuse('budget', budget, 'a number of seconds above 0');
  if (typeof step !== 'function') refuse('step', step, 'a function');
  if (render !== undefined && typeof render !== 'function') refuse('render', render, 'a function');

  // Fields hold fractions in place, where a closure's variables would box each new value.
  // The accumulator counts ticks, not seconds, so that a frame of exactly dt adds exactly 1.
  const clock = { leftover: 0, dropped: 0, scale: 1, lastFrame: Number.NaN };
  let request: number | undefined;
  let inFrame = false;
  let stopped = false;

  /** Spends `owed` ticks, or as many as begin before `deadline`, and renders. */
  function runFrame(owed: number, deadline: number): number {
    if (inFrame) throw new Error('A loop cannot be advanced from inside its own step or render');
    inFrame = true;
    stopped = false;
    try {
      const due = Math.floor(clock.leftover + owed + ROUNDING);
      let fraction = owed - due;
      let ran = 0;
      while (ran < due) {
        if (step() === false) {
          // The fraction goes too: alpha stays as it was, so the picture holds still.
          clock.dropped += fraction * dt;
          fraction = 0;
          break;
        }
        ran++;
        if (stopped || loop.paused || (deadline < Infinity && performance.now() >= deadline)) break;
      }
      clock.leftover += fraction;
      clock.dropped += (due - ran) * dt;
      if (!stopped) render?.(loop.alpha);
      return ran;
    } catch (error) {
      loop.stop();
      throw error;
    } finally {
      inFrame = false;
    }
  }

  function spend(seconds: number, deadline: number): number {
    if (loop.paused || !(seconds > 0)) return runFrame(0, deadline);
    const counted = Math.min(seconds, Math.max(maxFrame, dt));
    clock.dropped += (seconds - counted) * clock.scale;
    return runFrame((counted / dt) * clock.scale, deadline);
  }

  function onFrame(now: number): void {
    request = requestAnimationFrame(onFrame);
    const seconds = (now - clock.lastFrame) / 1000;
    clock.lastFrame = now;
    spend(seconds, performance.now() + budget * 1000);
  }

  const loop: Loop = {
    start() {
      if (loop.running) return;
      if (typeof requestAnimationFrame !== 'function') {
        throw new Error('start() needs requestAnimationFrame; here, call advance(seconds) instead');
      }
      // The first frame only sets the clock: time spent stopped is not owed.
      clock.lastFrame = Number.NaN;
      request = requestAnimationFrame(onFrame);
    },
    stop() {
      if (request !== undefined) cancelAnimationFrame(request);
      request = undefined;
      stopped = true;
    },
    advance(seconds) {
      if (!Number.isFinite(seconds)) refuse('seconds', seconds, 'a finite number');
      return spend(seconds, Infinity);
    },
    stepOnce: () => runFrame(1, Infinity),
    paused: false,
    get timeScale() {
      return clock.scale;
    },
    set timeScale(scale) {
      if (scale !== 0 && !(isPositive(scale) && scale <= 1000)) {
        refuse('timeScale', scale, 'between 0 and 1000');
      }
      clock.scale = scale;
    },
    get running() {
      return request !== undefined;
    },
    get alpha() {
      return Math.max(clock.leftover, 0);
    },
    get dropped() {
      return clock.dropped;
    },
  };
  return loop;
}
