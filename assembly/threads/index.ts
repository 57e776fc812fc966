// The entry of the threads builds: the whole core, and what runs a pool.
export * from '../index';
export { shareEveryStage, startCrew } from './caller';
export { crewStatus, setCrewStatus } from './crew';
export { serve } from './worker';
