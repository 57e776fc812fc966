// The entry of the threads builds: the whole core, and what runs a pool.
export * from './index';
export { shareEveryStage, startThreadPool } from './threads/caller';
export { countCrowd, histogramStride } from './threads/crowd';
export { failThreadPool, hasFailed, stopThreadPool } from './threads/thread-pool';
export { serve } from './threads/worker';
