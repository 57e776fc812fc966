import { checkWhole } from '../definitions/rules/options.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { createWorld, type Scene, type World } from '../index.ts';
import {
  describeGame,
  type Game,
  type GameOptions,
  type Inputs,
  MAX_PLAYERS,
  worldOptionsOf,
} from './game.ts';

/** A game being played: its world, and the one way in which inputs reach it. */
export class Match<S extends Scene = Scene> {
  /** The inputs of the next tick, player after player. `update` gets views of them. */
  readonly pending: Int32Array;
  readonly inputs: Inputs;
  readonly inputCount: number;
  readonly version: string | null;
  readonly world: World<S>;
  readonly #game: Game<S>;
  /** The world's tick after `setup`, which may have stepped it. */
  readonly #firstTick: number;

  constructor(game: Game<S>, world: World<S>, players: number) {
    const { version, inputCount } = describeGame(game);
    this.#game = game;
    this.world = world;
    this.#firstTick = world.tick;
    this.version = version;
    this.inputCount = inputCount;
    this.pending = new Int32Array(players * inputCount);
    this.inputs = splitByPlayer(this.pending, inputCount);
  }

  /** Ticks since play began. */
  get tick(): number {
    return this.world.tick - this.#firstTick;
  }

  /** Throws unless `input` is one player's input. It may be short; the rest is zeros. */
  checkInput(player: number, input: ArrayLike<number>): void {
    if (typeof input !== 'object' || !(input?.length <= this.inputCount)) {
      throw new TypeError(
        `Player ${player}'s input must be an array of at most ${this.inputCount} integers (game.inputCount)`,
      );
    }
    for (let k = 0; k < input.length; k++) {
      if (typeof input[k] !== 'number' || input[k] !== (input[k] | 0)) {
        const fix = 'a 32-bit integer, so scale and round it';
        refuse(`Player ${player}'s input ${k}`, input[k], fix);
      }
    }
  }

  /** Checks everyone's inputs and makes them the pending ones. */
  setInputs(inputs: ArrayLike<ArrayLike<number>>): void {
    const players = this.inputs.length;
    if (inputs?.length !== players) {
      throw new TypeError(`inputs must hold one array for each of the ${players} players`);
    }
    for (let p = 0; p < players; p++) this.checkInput(p, inputs[p]);
    for (let p = 0; p < players; p++) {
      for (let k = 0; k < this.inputCount; k++) {
        this.inputs[p][k] = k < inputs[p].length ? inputs[p][k] : 0;
      }
    }
  }

  /** Runs one tick with the pending inputs. */
  advance(): void {
    const { world } = this;
    const before = world.tick;
    const result: unknown = this.#game.update(world, this.inputs);
    if (result instanceof Promise) throw new TypeError('update must not be asynchronous');
    if (world.tick !== before) {
      throw new Error('update must only apply inputs; the world is stepped for it afterwards');
    }
    world.step();
  }

  /** Throws if someone else stepped or restored the world, since no other machine would. */
  expectTick(tick: number): void {
    if (this.tick === tick) return;
    throw new Error(
      `The world is at tick ${this.tick}, not ${tick}: do not step or restore a game's world yourself`,
    );
  }
}

export const splitByPlayer = (all: Int32Array, inputCount: number): Inputs =>
  Array.from({ length: all.length / inputCount }, (_, p) =>
    all.subarray(p * inputCount, (p + 1) * inputCount),
  );

/** Makes the game's world and sets it up. */
export async function startMatch<S extends Scene>(
  game: Game<S>,
  options: GameOptions,
): Promise<Match<S>> {
  const { players, seed } = options;
  describeGame(game);
  const count = checkWhole('players', players ?? game.players ?? 1, 1, MAX_PLAYERS);
  if (count !== (game.players ?? count)) {
    throw new RangeError(`players is ${count}, but the game is for ${game.players}`);
  }
  const scene = seed === undefined ? game.scene : { ...game.scene, seed };
  const world = await createWorld<S>(scene, worldOptionsOf(options));
  try {
    const result: unknown = game.setup?.(world);
    if (result instanceof Promise) throw new TypeError('setup must not be asynchronous');
    return new Match(game, world, count);
  } catch (error) {
    world.dispose();
    throw error;
  }
}
