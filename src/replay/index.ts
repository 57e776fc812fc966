export { type Difference, diffSnapshots } from './diff.ts';
export type { ReplayLimits } from './format.ts';
export type { Game, Inputs } from './game.ts';
export {
  inspectReplay,
  inspectSnapshot,
  type ReplaySummary,
  type SnapshotSummary,
} from './inspect.ts';
export { createPlayer, type Player, type PlayerOptions } from './player.ts';
export { createRecorder, type Recorder, type RecorderOptions } from './recorder.ts';
export { type Verdict, type VerifyOptions, verifyReplay } from './verify.ts';
