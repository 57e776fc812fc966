import { checkOptions, checkWhole } from '../definitions/rules/options.ts';
import type { Scene, World } from '../index.ts';
import { diffSnapshots } from '../replay/diff.ts';
import { GAME_OPTIONS, type Game, type GameOptions } from '../replay/game.ts';
import { startMatch } from '../replay/match.ts';

/** The options of `createSyncTest`. */
export interface SyncTestOptions extends GameOptions {
  /** Ticks to roll back on every tick, from 1 to 30. Default 8. */
  readonly maxRollback?: number;
}

/** A game on one machine that rolls back on every tick. */
export interface SyncTest<S extends Scene = Scene> {
  /** Read it. Change it only in the game's `update`. */
  readonly world: World<S>;
  /** Ticks played so far. */
  readonly tick: number;
  /** Runs a tick, rolls back, and throws if the same inputs then give another state. */
  step(inputs: ArrayLike<ArrayLike<number>>): void;
  /** Disposes of the world. Safe to repeat. */
  dispose(): void;
}

/** Plays a game on one machine as the worst network would, to catch state kept outside the world. */
export async function createSyncTest<const S extends Scene>(
  game: Game<S>,
  options: SyncTestOptions = {},
): Promise<SyncTest<S>> {
  checkOptions(options, ['maxRollback', ...GAME_OPTIONS]);
  const depth = checkWhole('maxRollback', options.maxRollback ?? 8, 1, 30);
  const match = await startMatch(game, options);
  const { world, pending } = match;
  const frames = Array.from({ length: depth + 1 }, () => ({
    snapshot: world.snapshot(),
    inputs: pending.slice(),
  }));
  const frame = (tick: number) => frames[tick % frames.length];
  let again = world.snapshot();
  let ticks = 0;

  function playTwice(): void {
    const newest = frame(ticks + 1);
    newest.inputs.set(pending);
    match.advance();
    ticks++;
    newest.snapshot = world.snapshot(newest.snapshot);

    const from = Math.max(0, ticks - depth);
    world.restore(frame(from).snapshot);
    for (let tick = from + 1; tick <= ticks; tick++) {
      pending.set(frame(tick).inputs);
      match.advance();
      again = world.snapshot(again);
      const difference = diffSnapshots(frame(tick).snapshot, again);
      if (!difference) continue;
      throw new Error(
        `Tick ${tick} came out differently after a rollback to tick ${from}: ${difference.message}. Keep all of the game's state in the world, and take random numbers from world.random()`,
        { cause: difference },
      );
    }
  }

  return {
    world,
    get tick() {
      return ticks;
    },
    step(inputs) {
      match.expectTick(ticks);
      match.setInputs(inputs);
      try {
        playTwice();
      } catch (error) {
        // Back to the last whole tick, so that a throw in `update` leaves nothing half done.
        if (!world.disposed) world.restore(frame(ticks).snapshot);
        throw error;
      }
    },
    dispose: () => world.dispose(),
  };
}
