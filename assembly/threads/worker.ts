import {
  ASLEEP,
  hasChunks,
  PoolStatus,
  pause,
  poolStatus,
  queueOf,
  runChunks,
  SHARERS,
  SPINS,
  statusAddress,
  wake,
} from './thread-pool';

/** Each thread has its own instance of the module, and so its own copy of this. */
export let thisThread: i32 = 0;

/** A worker's whole life. Returns once the pool has stopped or failed. */
export function serve(thread: i32): void {
  thisThread = thread;
  atomic.wait<i32>(statusAddress(), PoolStatus.starting);
  const queue = queueOf(thread);
  let spins = 0;
  while (poolStatus() === PoolStatus.running) {
    if (hasChunks(queue)) {
      if (runChunks(thread)) wake(queueOf(0));
      spins = load<i32>(queue, SHARERS) > 1 ? SPINS : 0;
    } else if (spins > 0) {
      spins--;
      pause(queue);
    } else {
      // Looks once more after raising the flag, so that no wake-up is lost.
      atomic.store<i32>(queue, 1, ASLEEP);
      if (!hasChunks(queue) && poolStatus() === PoolStatus.running) {
        atomic.wait<i32>(queue + ASLEEP, 1);
      }
      atomic.store<i32>(queue, 0, ASLEEP);
      spins = SPINS;
    }
  }
}
