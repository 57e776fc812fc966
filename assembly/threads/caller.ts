// The calling thread's side: how many threads a tick gets, and how a stage is shared among them.
import {
  ASLEEP,
  hasFailed,
  PoolStatus,
  pause,
  queueOf,
  RANGE,
  runChunks,
  SHARERS,
  SPINS,
  setPoolStatus,
  unfinished,
  WORK,
  wake,
} from './thread-pool';

/** The work that repays waking a thread, in ticks of a free particle: some 20 µs. */
const WORK_PER_THREAD: f64 = 32768;
const CHUNKS_PER_THREAD: i32 = 2;
const NAP_NANOSECONDS: i64 = 50_000_000;

/** Throws if the pool has failed, or if a wait, now in this round, has outlasted the deadline. */
declare function checkThreadPool(round: i32): void;

let usable: i32 = 1;
let maySleep: bool = false;
let active: i32 = 1;
let sharesEveryStage: bool = false;

/** Lets the workers begin. A page's main thread may not sleep, and has to spin when it waits. */
export function startThreadPool(threads: i32, callerMaySleep: bool): void {
  usable = threads;
  maySleep = callerMaySleep;
  setPoolStatus(PoolStatus.running);
}

/** For tests of determinism: however small a stage is, each thread must run its own part of it. */
export function shareEveryStage(): void {
  sharesEveryStage = true;
}

/** Chooses the number of threads for this tick. */
export function chooseActiveThreads(work: f64): void {
  if (hasFailed()) checkThreadPool(0);
  active = <i32>Math.min(usable, work / WORK_PER_THREAD);
}

/** Runs a stage on several threads. Returns false, having done nothing, if it is too small. */
export function shareStage(count: i32, work: (chunk: i32) => void): bool {
  const sharers = sharesEveryStage
    ? min(usable, count + 1)
    : min(active, count / CHUNKS_PER_THREAD);
  if (sharers < 2) return false;
  atomic.store<i32>(unfinished(), count);
  for (let thread = sharers - 1, end = count; thread >= 0; thread--) {
    const queue = queueOf(thread);
    const first = (count * thread) / sharers;
    store<usize>(queue, changetype<usize>(work), WORK);
    store<i32>(queue, sharesEveryStage ? 1 : sharers, SHARERS);
    atomic.store<u64>(queue, <u64>first | ((<u64>end) << 32), RANGE);
    wake(queue);
    end = first;
  }
  if (!runChunks(0)) awaitClaimed();
  return true;
}

/** Waits only for chunks that a worker has begun: one that is slow to wake holds nothing up. */
function awaitClaimed(): void {
  const queue = queueOf(0);
  for (let round = 0; ; round++) {
    for (let spins = sharesEveryStage && maySleep ? 1 : SPINS; spins > 0; spins--) {
      if (!atomic.load<i32>(unfinished())) return;
      pause(queue);
    }
    checkThreadPool(round);
    if (!maySleep) continue;
    // The worker may have lost its core to another program. Sleeping offers it this one.
    atomic.store<i32>(queue, 1, ASLEEP);
    if (atomic.load<i32>(unfinished())) atomic.wait<i32>(queue + ASLEEP, 1, NAP_NANOSECONDS);
    atomic.store<i32>(queue, 0, ASLEEP);
  }
}
