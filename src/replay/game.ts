import { checkWhole } from '../definitions/rules/options.ts';
import type { Scene, World, WorldOptions } from '../index.ts';

/** One tick's inputs: `inputs[player][k]`. They are reused, so copy what you keep. */
export type Inputs = readonly Int32Array[];

/** A game, usually a module. All that it remembers must be in the world, such as in `world.user`. */
export interface Game<S extends Scene = Scene> {
  /** What its world starts from. */
  readonly scene: S;
  /** Change it with the rules or the scene, so that older replays are not taken for forgeries. */
  readonly version?: string | number;
  /** The number of players, if the game fixes it. */
  readonly players?: number;
  /** Integers for each player and tick, from 1 to 32. Default 4. */
  readonly inputCount?: number;
  /** Runs once, on the new world. */
  setup?(world: World<S>): void;
  /** Applies one tick's inputs. The tick itself runs afterwards. */
  update(world: World<S>, inputs: Inputs): void;
}

/** How to start a game. */
export interface GameOptions extends WorldOptions {
  /** From 1 to 16. Default: the game's, or 1. */
  readonly players?: number;
  /** Replaces the scene's seed. */
  readonly seed?: number;
}

export const MAX_PLAYERS = 16;
export const MAX_INPUT_COUNT = 32;
export const WORLD_OPTIONS = ['threads', 'wasm', 'signal'];
export const GAME_OPTIONS = ['players', 'seed', ...WORLD_OPTIONS];

/** Those of some options that are for `createWorld`. */
export const worldOptionsOf = (options: WorldOptions): WorldOptions =>
  Object.fromEntries(Object.entries(options).filter(([key]) => WORLD_OPTIONS.includes(key)));

/** Checks a game's exports, and returns what replays and peers must agree on. */
export function describeGame<S extends Scene>(
  game: Game<S>,
): { version: string | null; inputCount: number } {
  if (typeof game?.update !== 'function' || !game.scene) {
    throw new TypeError('A game must export `scene` and `update(world, inputs)`');
  }
  const version = game.version === undefined ? null : String(game.version);
  if (version && version.length > 256) {
    throw new RangeError(`game.version has ${version.length} characters; the limit is 256`);
  }
  const inputCount = checkWhole('game.inputCount', game.inputCount ?? 4, 1, MAX_INPUT_COUNT);
  return { version, inputCount };
}
