import { checkOptions, checkWhole } from '../definitions/rules/options.ts';
import { createWorld, type Scene, type World } from '../index.ts';
import { Bookmarks } from './bookmarks.ts';
import { diffSnapshots } from './diff.ts';
import { LIMIT_OPTIONS, openReplay, type Replay, type ReplayLimits } from './format.ts';
import { type Game, type GameOptions, type Inputs, WORLD_OPTIONS, worldOptionsOf } from './game.ts';
import { inspectSnapshot } from './inspect.ts';
import { Match, startMatch } from './match.ts';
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
import { storedHash } from './read-snapshot.ts';

/** The options of `createPlayer`. */
export type PlayerOptions = Omit<GameOptions, 'players' | 'seed'> & ReplayLimits;

/** A replay that is being watched. */
export interface Player<S extends Scene = Scene> {
  /** Read it and draw it. */
  readonly world: World<S>;
  /** The position in the replay, from 0 to `ticks`. */
  readonly tick: number;
  /** The length of the replay. */
  readonly ticks: number;
  /** The inputs of the tick that led here. */
  readonly inputs: Inputs;
  /** Why what plays is not what was recorded: another game version, or a hash that has disagreed. */
  readonly warning: string | undefined;
  /** Plays one tick. At the end it returns `false`, which holds a loop's picture still. */
  step(): boolean;
  /** Goes to any tick, earlier or later. */
  seek(tick: number): void;
  /** Disposes of the world. Safe to repeat. */
  dispose(): void;
}

/** The parts of a scene whose names a program uses. */
const NAMED = [
  'groups',
  'forces',
  'colliders',
  'emitters',
  'bodies',
  'joints',
  'contents',
] as const;

/** Throws if a world of the replay's scene would lack something that the game's has by name. */
function checkNames(ours: Scene, theirs: Scene): void {
  for (const part of NAMED) {
    const name = Object.keys(ours[part] ?? {}).find(
      (key) => !Object.hasOwn(theirs[part] ?? {}, key),
    );
    if (name === undefined) continue;
    throw new Error(`The replay's scene has no ${part}.${name}. ${OTHER_GAME}`);
  }
}

/** The match to play in, and why it does not follow the replay, if that is known already. */
async function startPlayback<S extends Scene>(
  game: Game<S>,
  { header, keyframes: [first] }: Replay,
  options: PlayerOptions,
): Promise<[match: Match<S>, warning: string | undefined]> {
  const players = game.players ?? header.players;
  const how = worldOptionsOf(options);
  let warning = findIncompatibility(game, header)?.message;
  if (!warning || !first) {
    const match = await startMatch(game, { ...how, players, seed: header.seed });
    try {
      const difference = first && diffSnapshots(first, match.world.snapshot());
      if (difference?.table !== 'scene') return [match, warning];
      checkNames(game.scene, inspectSnapshot(first).scene);
      warning = `The game no longer matches the replay at tick 0: ${difference.message}. ${OTHER_GAME}`;
    } catch (error) {
      match.world.dispose();
      throw error;
    }
    match.world.dispose();
  }
  // The scene has changed since, and the keyframes fit only their own.
  return [new Match(game, await createWorld<S>(first, how), players), warning];
}

/** Opens a replay to watch. It trusts the keyframes; `verifyReplay` does not. */
export async function createPlayer<const S extends Scene>(
  game: Game<S>,
  bytes: Uint8Array,
  options: PlayerOptions = {},
): Promise<Player<S>> {
  checkOptions(options, [...LIMIT_OPTIONS, ...WORLD_OPTIONS]);
  const replay = await openReplay(bytes, options).unpack();
  const { ticks, keyframeEvery } = replay.header;
  let [match, warning] = await startPlayback(game, replay, options);
  const { world } = match;
  const bookmarks = new Bookmarks();
  let tick = 0;
  const otherRevision = describeOtherRevision(replay.header);
  /** Whether `update` has thrown, and may have left the world half changed. */
  let isSpoilt = false;

  function describeDeparture(): string {
    if (otherRevision) return `${otherRevision}, which departs from it by tick ${tick}`;
    const cause = tick === 0 ? `. ${OTHER_GAME}` : '';
    return `The game no longer matches the replay at tick ${tick}${cause}`;
  }

  function arrive(): void {
    forgetBirths(match, replay, tick);
    const keyframe = keyframeAt(replay, tick);
    const departs = (): boolean =>
      hashAgrees(match, replay, tick) === false ||
      (keyframe !== undefined && storedHash(keyframe) !== world.hash());
    if (!warning && departs()) warning = describeDeparture();
    // Once the simulation cannot be relied on, each keyframe puts it back on track.
    if (warning && keyframe) world.restore(keyframe);
    bookmarks.visit(tick, world);
  }

  function step(): boolean {
    if (isSpoilt) seek(tick);
    if (tick === ticks) return false;
    if (!warning) match.expectTick(tick);
    loadInputs(match, replay, tick);
    try {
      match.advance();
    } catch (cause) {
      if (otherRevision) warning ??= describeDeparture();
      if (!warning) {
        isSpoilt = true;
        const fault = `The game threw on the inputs of tick ${tick}: ${messageOf(cause)}`;
        throw new Error(`${fault}. It did so when recorded, or the replay is of another game`, {
          cause,
        });
      }
      // Today's rules need not fit an older world, whose physics can run without them.
      world.step();
    }
    tick++;
    arrive();
    return true;
  }

  function seek(target: number): void {
    checkWhole('tick', target, 0, ticks);
    let [from, snapshot] = bookmarks.before(target);
    const keyframeTick = target === ticks ? ticks : target - (target % (keyframeEvery || Infinity));
    const keyframe = keyframeAt(replay, keyframeTick);
    if (keyframe && keyframeTick > from) [from, snapshot] = [keyframeTick, keyframe];
    if (target < tick || from > tick || isSpoilt) {
      world.restore(snapshot);
      isSpoilt = false;
      tick = from;
      if (tick > 0) loadInputs(match, replay, tick - 1);
      else match.pending.fill(0);
    }
    while (tick < target) step();
  }

  try {
    arrive();
  } catch (error) {
    world.dispose();
    throw error;
  }
  return {
    world,
    ticks,
    inputs: match.inputs,
    get tick() {
      return tick;
    },
    get warning() {
      return warning;
    },
    step,
    seek,
    dispose: () => world.dispose(),
  };
}
