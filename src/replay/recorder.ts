import { checkOptions, checkWhole } from '../definitions/rules/options.ts';
import { PHYSICS_REVISION } from '../generated/layout.ts';
import type { Scene, World } from '../index.ts';
import { encodeReplay } from './format.ts';
import { GAME_OPTIONS, type Game, type GameOptions } from './game.ts';
import { startMatch } from './match.ts';

/** The options of `createRecorder`. */
export interface RecorderOptions extends GameOptions {
  /** Ticks from one hash to the next. Default 60. */
  readonly hashEvery?: number;
  /** Ticks from one keyframe to the next. Default 0, for none. */
  readonly keyframeEvery?: number;
}

/** A game that is being recorded. */
export interface Recorder<S extends Scene = Scene> {
  /** Read it and draw it. Change it only in the game's `update`. */
  readonly world: World<S>;
  /** Ticks recorded so far. */
  readonly tick: number;
  /** Records one array of integers for each player, applies them, and runs the tick. */
  step(inputs: ArrayLike<ArrayLike<number>>): void;
  /** The replay up to now. Recording can go on. */
  save(): Promise<Uint8Array<ArrayBuffer>>;
  /** Disposes of the world. Safe to repeat. */
  dispose(): void;
}

/** Ticks of inputs that there is room for at first. The room doubles when it runs out. */
const FIRST_ROOM = 4096;

/** Starts a game and records it. */
export async function createRecorder<const S extends Scene>(
  game: Game<S>,
  options: RecorderOptions = {},
): Promise<Recorder<S>> {
  checkOptions(options, ['hashEvery', 'keyframeEvery', ...GAME_OPTIONS]);
  const hashEvery = checkWhole('hashEvery', options.hashEvery ?? 60, 1);
  const keyframeEvery = checkWhole('keyframeEvery', options.keyframeEvery ?? 0, 0);
  const match = await startMatch(game, options);
  const { world, pending } = match;
  const hashes = [world.hash()];
  const keyframes = keyframeEvery > 0 ? [world.snapshot()] : [];
  let log = new Int32Array(FIRST_ROOM * pending.length);
  let ticks = 0;
  let hasThrown = false;

  return {
    world,
    get tick() {
      return ticks;
    },
    step(inputs) {
      if (hasThrown) throw new Error('The recording ended when update threw; save() still works');
      match.expectTick(ticks);
      match.setInputs(inputs);
      if (ticks * pending.length === log.length) {
        const full = log;
        log = new Int32Array(2 * full.length);
        log.set(full);
      }
      log.set(pending, ticks * pending.length);
      try {
        match.advance();
      } catch (error) {
        // The world is half updated, so nothing can follow. The tick is kept, to show the fault again.
        hasThrown = true;
        throw error;
      } finally {
        ticks++;
        if (ticks % hashEvery === 0) hashes.push(world.hash());
        if (keyframeEvery > 0 && ticks % keyframeEvery === 0) keyframes.push(world.snapshot());
      }
    },
    async save() {
      if (!hasThrown) match.expectTick(ticks);
      const digits = hashes.join('') + (ticks % hashEvery > 0 ? world.hash() : '');
      return encodeReplay({
        header: {
          revision: PHYSICS_REVISION,
          gameVersion: match.version,
          seed: world.scene.seed as number,
          players: match.inputs.length,
          inputCount: match.inputCount,
          ticks,
          hashEvery,
          keyframeEvery,
        },
        user: world.user.slice(),
        hashes: Int32Array.from(digits.match(/.{8}/g) ?? [], (lane) => Number.parseInt(lane, 16)),
        inputs: log.subarray(0, ticks * pending.length),
        keyframes: ticks % keyframeEvery > 0 ? [...keyframes, world.snapshot()] : keyframes,
      });
    },
    dispose: () => world.dispose(),
  };
}
