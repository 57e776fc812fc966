import {
  ASLEEP,
  CrewStatus,
  crewStatus,
  deskOf,
  hasChunks,
  pause,
  runChunks,
  SHARERS,
  SPINS,
  statusAddress,
  wake,
} from './crew';

/** Each thread has its own instance of the module, and so its own copy of this. */
export let thisThread: i32 = 0;

/** A worker's whole life. Returns once the pool has stopped or failed. */
export function serve(thread: i32): void {
  thisThread = thread;
  atomic.wait<i32>(statusAddress(), CrewStatus.starting);
  const desk = deskOf(thread);
  let spins = 0;
  while (crewStatus() === CrewStatus.running) {
    if (hasChunks(desk)) {
      if (runChunks(thread)) wake(deskOf(0));
      spins = load<i32>(desk, SHARERS) > 1 ? SPINS : 0;
    } else if (spins > 0) {
      spins--;
      pause(desk);
    } else {
      // Looks once more after raising the flag, so that no wake-up is lost.
      atomic.store<i32>(desk, 1, ASLEEP);
      if (!hasChunks(desk) && crewStatus() === CrewStatus.running) {
        atomic.wait<i32>(desk + ASLEEP, 1);
      }
      atomic.store<i32>(desk, 0, ASLEEP);
      spins = SPINS;
    }
  }
}
