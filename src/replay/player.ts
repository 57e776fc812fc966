import { checkOptions, checkWhole } from '../definitions/rules/options.ts';
import { createWorld, type Scene, type World } from '../index.ts';
import { Bookmarks } from './bookmarks.ts';
import { diffSnapshots } from './diff.ts';
import { LIMIT_OPTIONS, openReplay, type Replay, type ReplayLimits } from './format.ts';
import { type Game, type GameOptions, type Inputs, WORLD_OPTIONS, worldOptionsOf } from './game.ts';
import { Match, startMatch } from './match.ts';
import { findIncompatibility, hashAgrees, keyframeAt, loadInputs } from './playback.ts';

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
  /** Why what plays may not be what was recorded: another revision or version, or a wrong hash. */
  readonly warning: string | undefined;
  /** Plays one tick. At the end it returns `false`, which holds a loop's picture still. */
  step(): boolean;
  /** Goes to any tick, earlier or later. */
  seek(tick: number): void;
  /** Disposes of the world. Safe to repeat. */
  dispose(): void;
}

/** The match to play in, and why it may not follow the replay. */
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
      if (!difference) return [match, warning];
      warning = `The game no longer matches the replay at tick 0: ${difference.message}`;
    } catch (error) {
      match.world.dispose();
      throw error;
    }
    match.world.dispose();
  }
  // The scene may have changed since, and the keyframes fit only their own.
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

  function arrive(): void {
    if (!warning && hashAgrees(match, replay, tick) === false) {
      warning = `The game no longer matches the replay at tick ${tick}`;
    }
    // Once the simulation cannot be relied on, each keyframe puts it back on track.
    const keyframe = warning && keyframeAt(replay, tick);
    if (keyframe) world.restore(keyframe);
    bookmarks.visit(tick, world);
  }

  function step(): boolean {
    if (tick === ticks) return false;
    if (!warning) match.expectTick(tick);
    loadInputs(match, replay, tick);
    try {
      match.advance();
    } catch (error) {
      if (!warning) throw error;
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
    if (target < tick || from > tick) {
      world.restore(snapshot);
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
