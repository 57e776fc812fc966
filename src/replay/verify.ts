import { checkOptions, isWhole } from '../definitions/rules/options.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { validateScene } from '../definitions/validate.ts';
import { MAX_COUNT, PHYSICS_REVISION } from '../generated/layout.ts';
import type { Scene, WorldOptions } from '../index.ts';
import { diffSnapshots } from './diff.ts';
import {
  LIMIT_OPTIONS,
  openReplay,
  type Replay,
  ReplayError,
  type ReplayHeader,
  type ReplayLimits,
} from './format.ts';
import { describeGame, GAME_OPTIONS, type Game, MAX_PLAYERS } from './game.ts';
import { type Match, startMatch } from './match.ts';
import {
  describeOtherRevision,
  findIncompatibility,
  forgetBirths,
  hashAgrees,
  keyframeAt,
  loadInputs,
  messageOf,
  OTHER_GAME,
} from './playback.ts';

/** The options of `verifyReplay`. */
export interface VerifyOptions extends WorldOptions, ReplayLimits {
  /**
   * The seed that the player was given. Default: the scene's. With `'any'`, a player is free to try
   * many and keep the luckiest.
   */
  readonly seed?: number | 'any';
  /** How many players there must be, or `'any'`. Default: the game's, or 1. */
  readonly players?: number | 'any';
  /** Called about twenty times a second while a long replay is simulated. */
  onProgress?(tick: number, ticks: number): void;
}

/** What `verifyReplay` finds. Only `'valid'` carries a score to trust. */
export type Verdict =
  | {
      /** The inputs lead to exactly what the replay claims. */
      readonly status: 'valid';
      readonly message: string;
      readonly ticks: number;
      readonly seed: number;
      readonly players: number;
      /** The final state as the verifier's own simulation found it. */
      readonly hash: string;
      readonly user: Float64Array;
      readonly snapshot: Uint8Array;
    }
  | {
      /** The replay claims what its inputs do not give, or its inputs make the game throw. */
      readonly status: 'mismatch' | 'game-error';
      readonly message: string;
      /** The last tick known to agree, or 0, and the first known not to. */
      readonly from: number;
      readonly to: number;
    }
  | {
      /** The replay cannot be judged, or is not the one asked for. */
      readonly status:
        | 'wrong-seed'
        | 'wrong-players'
        | 'other-revision'
        | 'other-version'
        | 'too-large'
        | 'unreadable';
      readonly message: string;
    };

/** Milliseconds of simulation between two turns of the event loop. */
const SLICE = 50;

/** What, of all that the replay says about this tick, is not so. */
function findFalseClaim<S extends Scene>(
  match: Match<S>,
  replay: Replay,
  tick: number,
): string | undefined {
  const { world } = match;
  const keyframe = keyframeAt(replay, tick);
  if (keyframe) {
    // Value by value, since a forger can make a hash come out as they like.
    try {
      const difference = diffSnapshots(keyframe, world.snapshot());
      if (difference) return `between its keyframe and the simulation, ${difference.message}`;
    } catch (error) {
      return `its keyframe cannot be read (${messageOf(error)})`;
    }
  }
  if (hashAgrees(match, replay, tick) === false) return 'its hash is wrong';
  if (tick < replay.header.ticks) return undefined;
  const { user } = world;
  if (replay.user.length !== user.length) return 'its final user numbers have the wrong length';
  const k = user.findIndex((value, i) => !Object.is(value, replay.user[i]));
  return k < 0 ? undefined : `it claims that user[${k}] is ${replay.user[k]}, and it is ${user[k]}`;
}

async function simulate<S extends Scene>(
  match: Match<S>,
  replay: Replay,
  { onProgress, signal }: VerifyOptions,
): Promise<Verdict> {
  const { ticks, hashEvery, seed, players } = replay.header;
  const { world } = match;
  let from = 0;
  let pauseAt = performance.now() + SLICE;
  for (let tick = 0; ; tick++) {
    forgetBirths(match, replay, tick);
    const claim = findFalseClaim(match, replay, tick);
    if (claim) {
      const message =
        tick > 0
          ? `The replay goes wrong between ticks ${from} and ${tick}: ${claim}`
          : `The replay does not start as this game does: ${claim}. ${OTHER_GAME}`;
      return { status: 'mismatch', message, from, to: tick };
    }
    if (tick === ticks) break;
    if (tick % hashEvery === 0 || keyframeAt(replay, tick)) from = tick;
    loadInputs(match, replay, tick);
    try {
      match.advance();
    } catch (error) {
      const message = `The game threw on the inputs of tick ${tick}: ${messageOf(error)}`;
      return { status: 'game-error', message, from, to: tick + 1 };
    }
    if (performance.now() >= pauseAt) {
      onProgress?.(tick + 1, ticks);
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      pauseAt = performance.now() + SLICE;
    }
  }
  const state = { hash: world.hash(), user: world.user.slice(), snapshot: world.snapshot() };
  return { status: 'valid', message: `All ${ticks} ticks agree`, ticks, seed, players, ...state };
}

function checkRequired(name: string, value: unknown, min: number, max: number): void {
  if (value === undefined || value === 'any' || isWhole(value, min, max)) return;
  refuse(name, value, `a whole number from ${min} to ${max}, or 'any'`);
}

/** Rejects a seed or a number of players that the player chose, unless the caller allows any. */
function findWrongSetup<S extends Scene>(
  game: Game<S>,
  header: ReplayHeader,
  options: VerifyOptions,
): Verdict | undefined {
  const defaults = { seed: validateScene(game.scene).seed, players: game.players ?? 1 };
  for (const name of ['seed', 'players'] as const) {
    const required = options[name] ?? defaults[name];
    if (required === 'any' || required === header[name]) continue;
    const fix =
      options[name] === undefined
        ? `, the default; set ${name} to what you gave out, or to 'any'`
        : '';
    const message = `The replay has ${name} ${header[name]}, and must have ${required}${fix}`;
    return { status: `wrong-${name}`, message };
  }
  return undefined;
}

/**
 * Plays a replay's inputs in a world of your own game, and compares all that it claims. Any bytes
 * give a verdict; the promise rejects only for a fault of the caller's, or an aborted `signal`.
 */
export async function verifyReplay<const S extends Scene>(
  game: Game<S>,
  bytes: Uint8Array,
  options: VerifyOptions = {},
): Promise<Verdict> {
  checkOptions(options, [...GAME_OPTIONS, ...LIMIT_OPTIONS, 'onProgress']);
  describeGame(game);
  checkRequired('seed', options.seed, -MAX_COUNT, MAX_COUNT);
  checkRequired('players', options.players, 1, MAX_PLAYERS);
  let match: Match<S> | undefined;
  try {
    const { header, unpack } = openReplay(bytes, options);
    const otherRevision = describeOtherRevision(header);
    if (header.revision > PHYSICS_REVISION) {
      return { status: 'other-revision', message: `${otherRevision}; it needs a newer fourbeat` };
    }
    const rejection = findIncompatibility(game, header) ?? findWrongSetup(game, header, options);
    if (rejection) return rejection;
    const replay = await unpack();
    match = await startMatch(game, { ...options, seed: header.seed, players: header.players });
    const verdict = await simulate(match, replay, options);
    if (!otherRevision || !('to' in verdict)) return verdict;
    // The physics may be all that differs, so this is no evidence of a forgery.
    const message = `${otherRevision}, which departs from it by tick ${verdict.to}; verify it with the release that recorded it`;
    return { status: 'other-revision', message };
  } catch (error) {
    if (error instanceof ReplayError) return { status: error.status, message: error.message };
    throw error;
  } finally {
    match?.world.dispose();
  }
}
