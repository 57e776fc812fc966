// The entry of the threads builds: the whole core, and what runs a pool.
export * from './index';
export { countCrowd, histogramStride } from './shared-crowd';
export { shareEveryStage, startThreadPool } from './threads/caller';
export { failThreadPool, hasFailed, stopThreadPool } from './threads/thread-pool';
export { serve } from './threads/worker';
