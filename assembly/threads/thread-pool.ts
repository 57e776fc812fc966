// What the threads of a pool share. Thread 0 is the one that calls `step`.

export const MAX_THREADS: i32 = 64;

/** Polls before a thread sleeps: about 100 µs, longer than most gaps between a tick's stages. */
export const SPINS: i32 = 16384;

export enum PoolStatus {
  starting,
  running,
  failed,
  stopped,
}

/** One thread's share of a stage. Processors fetch cache lines in pairs, hence the spacing. */
const QUEUE_BYTES: i32 = 384;
const queues = memory.data(ASC_FEATURE_THREADS ? (MAX_THREADS + 2) * QUEUE_BYTES : 1, 16);

/** Addresses within a queue: the unclaimed chunks, as `first | end << 32`, and what to do with them. */
export const RANGE: usize = 0;
export const WORK: usize = 8;
/** How many queues its thread may take chunks from. */
export const SHARERS: usize = 12;
/** 1 while the queue's thread sleeps, or is about to. */
export const ASLEEP: usize = 128;
const PAUSES: usize = 256;

export function queueOf(thread: i32): usize {
  return ((queues + 127) & ~127) + <usize>(thread * QUEUE_BYTES);
}

/** The address of the number of this stage's chunks that have not been reported done. */
export function unfinished(): usize {
  return queueOf(MAX_THREADS);
}

/** The address of the pool's `PoolStatus`. */
export function statusAddress(): usize {
  return queueOf(MAX_THREADS) + 128;
}

export function poolStatus(): i32 {
  return atomic.load<i32>(statusAddress());
}

/** Wasm has no pause instruction. A locked write, too, spares the core's other hardware thread. */
export function pause(queue: usize): void {
  atomic.add<i32>(queue, 1, PAUSES);
}

export function wake(queue: usize): void {
  if (!atomic.load<i32>(queue, ASLEEP)) return;
  atomic.store<i32>(queue, 0, ASLEEP);
  atomic.notify(queue + ASLEEP, 1);
}

/** Any thread may call this. Every sleeper wakes to see the new status. */
export function setPoolStatus(status: i32): void {
  atomic.store<i32>(statusAddress(), status);
  atomic.notify(statusAddress(), MAX_THREADS);
  for (let thread = 0; thread < MAX_THREADS; thread++) wake(queueOf(thread));
}

export function stopThreadPool(): void {
  setPoolStatus(PoolStatus.stopped);
}

export function failThreadPool(): void {
  setPoolStatus(PoolStatus.failed);
}

export function hasFailed(): bool {
  return poolStatus() === PoolStatus.failed;
}

/** Takes the first or the last of a queue's unclaimed chunks. Returns −1 if there is none. */
function claimChunk(queue: usize, last: bool): i32 {
  let range = atomic.load<u64>(queue, RANGE);
  while (<i32>range < <i32>(range >> 32)) {
    const rest = last ? range - ((<u64>1) << 32) : range + 1;
    const found = atomic.cmpxchg<u64>(queue, range, rest, RANGE);
    if (found === range) return last ? <i32>(rest >> 32) : <i32>range;
    range = found;
  }
  return -1;
}

export function hasChunks(queue: usize): bool {
  const range = atomic.load<u64>(queue, RANGE);
  return <i32>range < <i32>(range >> 32);
}

/**
 * Runs a thread's own chunks from the front, then others' from the back, so that a chunk mostly
 * meets the same core's cache in every stage. Returns whether that finished the stage.
 */
export function runChunks(thread: i32): bool {
  const sharers = load<i32>(queueOf(thread), SHARERS);
  let done = 0;
  for (let k = 0; k < sharers; k++) {
    const queue = queueOf(k ? (thread + k) % sharers : thread);
    for (let chunk = claimChunk(queue, k > 0); chunk >= 0; chunk = claimChunk(queue, k > 0)) {
      // Read after the claim: a thread that was held up may have claimed from a later stage.
      const work = changetype<(chunk: i32) => void>(load<usize>(queue, WORK));
      work(chunk);
      done++;
    }
  }
  return done > 0 && atomic.sub<i32>(unfinished(), done) === done;
}
