import { instantiate } from '../wasm/instantiate.ts';
import { countCores, maySleep, START_ADVICE, startWorker } from './platform.ts';
import type { ThreadedExports } from './worker.ts';

/** Pages of 64 KiB: the first hold the module's static data, and all fit in 4 GiB. */
const STATIC_PAGES = 8;
const MAX_PAGES = 65536;

/** How long a worker may take to start, or to finish a chunk that takes microseconds. */
const START_MS = 30_000;
const STALL_MS = 10_000;
/** A caller that cannot sleep comes back every 100 µs or so. Reading the clock may allocate. */
const ROUNDS_PER_CLOCK = 256;
/** A longer gap on the clock means that the whole program was suspended, the workers too. */
const LONGEST_GAP_MS = 250;

/** Ends the workers of a world that was dropped without a dispose. */
const abandoned = new FinalizationRegistry<ThreadPool>((pool) => pool.stop());

/** Shared memory reserves its maximum at once, and iOS refuses a large one. */
function reserveShared(maximum: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: STATIC_PAGES, maximum, shared: true });
  } catch (cause) {
    if (maximum > 1024) return reserveShared(maximum >> 1);
    throw new RangeError('This device has no room for shared memory; use threads: 1', { cause });
  }
}

/** A world's core on shared memory, and the worker threads that help it. */
export class ThreadPool {
  /** The number of threads, the caller included. */
  size: number;
  core!: ThreadedExports;
  readonly #module: WebAssembly.Module;
  readonly #maySleep = maySleep();
  readonly #enders: (() => void)[] = [];
  #cause: unknown;
  #waited = 0;
  #lastClock = 0;

  private constructor(module: WebAssembly.Module, size: number) {
    this.#module = module;
    this.size = size;
  }

  /** No worker exists until `start`. */
  static async create(
    module: WebAssembly.Module,
    size: number,
    imports: object,
  ): Promise<ThreadPool> {
    const pool = new ThreadPool(module, size);
    const env = { memory: reserveShared(MAX_PAGES) };
    const caller = { checkThreadPool: (round: number) => pool.#check(round) };
    pool.core = await instantiate<ThreadedExports>(module, { ...imports, env, caller });
    return pool;
  }

  /** Starts as many workers as memory was laid out for. They end when `owner` is collected. */
  async start(owner: object, size: number, signal?: AbortSignal): Promise<void> {
    this.size = size;
    // Each worker's instantiation resets the static data, which by now describes the world.
    const statics = new Uint8Array(this.core.memory.buffer, 0, STATIC_PAGES << 16);
    const saved = statics.slice();
    try {
      await this.#startWorkers(signal);
      signal?.throwIfAborted();
    } catch (cause) {
      this.stop();
      signal?.throwIfAborted();
      const reason = cause ? ` (${cause})` : '';
      throw new Error(`fourbeat could not start a worker${reason}${START_ADVICE}`, { cause });
    }
    statics.set(saved);
    // Threads beyond the cores would only take turns, and every stage would wait for the last.
    this.core.startThreadPool(Math.min(this.size, countCores()), this.#maySleep);
    if (this.#cause) this.#fail(this.#cause);
    abandoned.register(owner, this, this);
  }

  stop(): void {
    abandoned.unregister(this);
    this.core.stopThreadPool();
    for (const end of this.#enders.splice(0)) end();
  }

  async #startWorkers(signal?: AbortSignal): Promise<void> {
    let giveUp = (_: unknown): void => {};
    const failure = new Promise((_, reject) => {
      giveUp = reject;
    });
    const fail = (cause: unknown): void => {
      giveUp(cause);
      this.#fail(cause);
    };
    const startOne = (thread: number): Promise<void> =>
      new Promise((ready) => {
        const job = { module: this.#module, memory: this.core.memory, thread };
        this.#enders.push(startWorker(job, ready, fail));
      });
    const timer = setTimeout(giveUp, START_MS, 'no answer');
    signal?.addEventListener('abort', giveUp);
    try {
      const started = Array.from({ length: this.size - 1 }, (_, k) => startOne(k + 1));
      await Promise.race([Promise.all(started), failure]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    }
  }

  #fail(cause: unknown): void {
    this.#cause ??= cause;
    this.core.failThreadPool();
  }

  /** Called by the core while it waits for a worker, and before a tick once one has failed. */
  #check(round: number): void {
    if (round === 0) this.#waited = 0;
    else if (this.#maySleep || round % ROUNDS_PER_CLOCK === 0) {
      const now = performance.now();
      this.#waited += Math.min(now - this.#lastClock, LONGEST_GAP_MS);
      this.#lastClock = now;
      if (this.#waited > STALL_MS) this.#fail(`no answer for ${STALL_MS / 1000} s`);
    }
    if (!this.core.hasFailed()) return;
    const cause = this.#cause;
    throw new Error(
      `a worker thread failed${cause ? ` (${cause})` : ''}, perhaps within a tick; dispose of this world and restore a snapshot into a new one`,
      { cause },
    );
  }
}
