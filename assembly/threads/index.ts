// The entry of the threads builds: the whole core, and what runs a pool.
export * from '../index';
export { shareEveryStage, startCrew } from './caller';
export { failCrew, hasFailed, stopCrew } from './crew';
export { serve } from './worker';
