// What the threads of a pool share. Thread 0 is the one that calls `step`.

export const MAX_THREADS: i32 = 64;

/** Polls before a thread sleeps: about 100 µs, longer than most gaps between a tick's stages. */
export const SPINS: i32 = 16384;

export enum CrewStatus {
  starting,
  running,
  failed,
  stopped,
}

/** One thread's share of a stage. Processors fetch cache lines in pairs, hence the spacing. */
const DESK_BYTES: i32 = 384;
const desks = memory.data(ASC_FEATURE_THREADS ? (MAX_THREADS + 2) * DESK_BYTES : 1, 16);

/** Addresses within a desk: the unclaimed chunks, as `first | end << 32`, and what to do with them. */
export const RANGE: usize = 0;
export const WORK: usize = 8;
/** How many desks its thread may take chunks from. */
export const SHARERS: usize = 12;
/** 1 while the desk's thread sleeps, or is about to. */
export const ASLEEP: usize = 128;
const PAUSES: usize = 256;

export function deskOf(thread: i32): usize {
  return ((desks + 127) & ~127) + <usize>(thread * DESK_BYTES);
}

/** The address of the number of this stage's chunks that have not been reported done. */
export function unfinished(): usize {
  return deskOf(MAX_THREADS);
}

/** The address of the pool's `CrewStatus`. */
export function statusAddress(): usize {
  return deskOf(MAX_THREADS) + 128;
}

export function crewStatus(): i32 {
  return atomic.load<i32>(statusAddress());
}

/** Wasm has no pause instruction. A locked write, too, spares the core's other hardware thread. */
export function pause(desk: usize): void {
  atomic.add<i32>(desk, 1, PAUSES);
}

export function wake(desk: usize): void {
  if (!atomic.load<i32>(desk, ASLEEP)) return;
  atomic.store<i32>(desk, 0, ASLEEP);
  atomic.notify(desk + ASLEEP, 1);
}

/** Any thread may call this. Every sleeper wakes to see the new status. */
export function setCrewStatus(status: i32): void {
  atomic.store<i32>(statusAddress(), status);
  atomic.notify(statusAddress(), MAX_THREADS);
  for (let thread = 0; thread < MAX_THREADS; thread++) wake(deskOf(thread));
}

export function stopCrew(): void {
  setCrewStatus(CrewStatus.stopped);
}

export function failCrew(): void {
  setCrewStatus(CrewStatus.failed);
}

export function hasFailed(): bool {
  return crewStatus() === CrewStatus.failed;
}

/** Takes the first or the last of a desk's unclaimed chunks. Returns −1 if there is none. */
function claimChunk(desk: usize, last: bool): i32 {
  let range = atomic.load<u64>(desk, RANGE);
  while (<i32>range < <i32>(range >> 32)) {
    const rest = last ? range - ((<u64>1) << 32) : range + 1;
    const found = atomic.cmpxchg<u64>(desk, range, rest, RANGE);
    if (found === range) return last ? <i32>(rest >> 32) : <i32>range;
    range = found;
  }
  return -1;
}

export function hasChunks(desk: usize): bool {
  const range = atomic.load<u64>(desk, RANGE);
  return <i32>range < <i32>(range >> 32);
}

/**
 * Runs a thread's own chunks from the front, then others' from the back, so that a chunk mostly
 * meets the same core's cache in every stage. Returns whether that finished the stage.
 */
export function runChunks(thread: i32): bool {
  const sharers = load<i32>(deskOf(thread), SHARERS);
  let done = 0;
  for (let k = 0; k < sharers; k++) {
    const desk = deskOf(k ? (thread + k) % sharers : thread);
    for (let chunk = claimChunk(desk, k > 0); chunk >= 0; chunk = claimChunk(desk, k > 0)) {
      // Read after the claim: a thread that was held up may have claimed from a later stage.
      const work = changetype<(chunk: i32) => void>(load<usize>(desk, WORK));
      work(chunk);
      done++;
    }
  }
  return done > 0 && atomic.sub<i32>(unfinished(), done) === done;
}
