export type { Desync, LockstepOptions } from './options.ts';
export { createLockstep, type Lockstep } from './session.ts';
export { createSyncTest, type SyncTest, type SyncTestOptions } from './sync-test.ts';
export type { ConfirmedTick } from './timeline.ts';
