import { createLoop, type Loop } from 'fourbeat';
import { type Control, Controls } from './controls.ts';
import { byId } from './element.ts';
import { hint, say } from './notice.ts';
import { Pointer } from './pointer.ts';
import { disposeRun, drawRun, stepRun } from './run.ts';
import type { Pace, Run, Start } from './stage.ts';
import { Timings } from './timings.ts';

const SLOW_MOTION = 1 / 8;

function chooseThreads(controls: Controls): Control<number> {
  if (crossOriginIsolated) {
    return controls.choice<number>('Threads', {
      of: { 1: 1, 2: 2, 4: 4, 8: 8 },
      value: 1,
      restarts: true,
    });
  }
  controls.note('One thread: more need a host that sends the cross-origin isolation headers.');
  return { value: 1 };
}

/** Runs one scene: starts it, loops it, times it, and starts it again when asked. */
export class Player {
  readonly #start: Start;
  readonly #canvas = byId<HTMLCanvasElement>('picture');
  readonly #controls = new Controls(byId('controls'), () => this.restart());
  readonly #overlay = new Controls(byId('overlay'), () => this.restart());
  readonly #pointer = new Pointer(this.#canvas);
  readonly #threads = chooseThreads(new Controls(byId('threads'), () => this.restart()));
  readonly #timings = new Timings();
  #current: { run: Run; loop: Loop; step(): unknown } | undefined;
  #starting = false;
  #outdated = false;
  #paused = false;
  #slow = false;

  constructor(start: Start) {
    this.#start = start;
  }

  /** What the scene gave back, unless it is starting or has failed to. */
  get run(): Run | undefined {
    return this.#current?.run;
  }

  get pace(): Pace {
    if (this.#paused) return 'paused';
    return this.#slow ? 'slow' : 'normal';
  }

  /** Starts afresh, `skip` seconds in. Calls that come while one is under way count as one. */
  async restart(skip = 0): Promise<void> {
    this.#outdated = true;
    if (this.#starting) return;
    this.#starting = true;
    while (this.#outdated) {
      this.#outdated = false;
      await this.#begin(skip).catch(reportError);
    }
    this.#starting = false;
  }

  /** Runs some seconds of the scene at once, and draws none of them. */
  skip(seconds: number): void {
    const ticks = Math.round(seconds / (this.run?.world.dt ?? Infinity));
    // A tick may end the run, by asking for a restart.
    for (let tick = 0; tick < ticks; tick++) this.#current?.step();
  }

  async #begin(skip: number): Promise<void> {
    this.#end();
    byId('failure').hidden = true;
    const run = await this.#start({
      canvas: this.#canvas,
      controls: this.#controls,
      overlay: this.#overlay,
      pointer: this.#pointer,
      options: { threads: this.#threads.value },
      say,
      hint,
      pace: () => this.pace,
    });
    const step = (): unknown => {
      this.#pointer.sample(run.renderer);
      run.update?.();
      this.#timings.follow(run.renderer);
      const start = performance.now();
      const result = stepRun(run);
      this.#timings.tick.add(start);
      return result;
    };
    const render = (alpha: number): void => {
      this.#timings.follow(run.renderer);
      const start = performance.now();
      if (this.#paused || !run.skips?.(alpha)) {
        drawRun(run, alpha);
        this.#timings.draw.add(start);
      }
      this.#timings.show(run);
    };
    const loop = createLoop({ dt: run.world.dt, step, render });
    this.#current = { run, loop, step };
    this.skip(skip);
    this.#setPace();
    render(0);
    loop.start();
    document.body.dataset.state = 'running';
    this.#controls.resume();
  }

  #end(): void {
    document.body.dataset.state = 'starting';
    if (!this.#current) return;
    const { run, loop } = this.#current;
    this.#current = undefined;
    this.#controls.release();
    loop.stop();
    disposeRun(run);
  }

  #setPace(): void {
    byId('pause').ariaPressed = String(this.#paused);
    byId('slow').ariaPressed = String(this.#slow);
    if (!this.#current) return;
    this.#current.loop.paused = this.#paused;
    this.#current.loop.timeScale = this.#slow ? SLOW_MOTION : 1;
  }

  togglePause(): void {
    this.#paused = !this.#paused;
    this.#setPace();
  }

  toggleSlowMotion(): void {
    this.#slow = !this.#slow;
    this.#setPace();
  }

  stepOnce(): void {
    this.#paused = true;
    this.#setPace();
    this.#current?.loop.stepOnce();
  }
}
