import { GCProfiler, getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
export const collectGarbage = runInNewContext('gc');

const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/**
 * The bytes of new objects that `work` makes, or Infinity if it causes a collection. Measuring
 * itself makes about 2 kB, and the smallest object is 16 bytes.
 */
export function garbageOf(work) {
  collectGarbage();
  const profiler = new GCProfiler();
  profiler.start();
  const before = youngBytes();
  work();
  const made = youngBytes() - before;
  return profiler.stop().statistics.length > 0 ? Infinity : made;
}
