// The entry of the threads builds: the whole core, and what runs a pool.
export * from './index';
export { shareEveryStage, startCrew } from './threads/caller';
export { failCrew, hasFailed, stopCrew } from './threads/crew';
export { serve } from './threads/worker';
