import { checkOptions, checkWhole } from '../definitions/rules/options.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import type { Difference } from '../replay/diff.ts';
import { GAME_OPTIONS, type GameOptions } from '../replay/game.ts';
import type { RosterListener } from './roster.ts';
import type { ConfirmedTick } from './timeline.ts';

/** Two machines have come to different states. */
export interface Desync {
  /** The first tick after which the two worlds differ. */
  readonly tick: number;
  /** The peer that disagrees with this machine. Either may be at fault. */
  readonly player: number;
  /** `a` is this machine's value. Missing if the peer left before it had sent its state. */
  readonly difference: Difference | undefined;
  /** All of this as a sentence. */
  readonly message: string;
}

/** The options of `createLockstep`. */
export interface LockstepOptions extends GameOptions, RosterListener {
  /** The number of seats, from 1 to 16. Default: the game's, or 2. */
  readonly players?: number;
  /** This machine's seat, from 0. */
  readonly player: number;
  /** Sends bytes toward one player. They may be lost, repeated, reordered or sent to all. A throw counts as a loss. */
  send(bytes: Uint8Array<ArrayBuffer>, to: number): void;
  /** The seats taken at the start, the same on each machine. Default: all. */
  readonly present?: readonly number[];
  /** Enter a game that is under way, from a peer's snapshot. */
  readonly join?: boolean;
  /** Ticks before a local input takes effect, from 0 to 30. Default 2. */
  readonly delay?: number;
  /** Ticks that may run on guessed inputs, from 0 to 30. Default 8. */
  readonly maxRollback?: number;
  /** Seconds without an answer after which a peer is dropped. Default 10. */
  readonly timeout?: number;
  /** Called once for each tick, in order, when it is final. Play sounds from here. */
  onConfirm?(confirmed: ConfirmedTick): void;
  /** Called once. Without it, `step` throws instead. */
  onDesync?(desync: Desync): void;
  /** Called for each message that is malformed, or of another game. */
  onRefuse?(reason: string): void;
}

const CALLBACKS = ['send', 'onConfirm', 'onDesync', 'onRefuse', 'onJoin', 'onLeave'] as const;
const SETTINGS = ['player', 'present', 'join', 'delay', 'maxRollback', 'timeout'];

interface Settings {
  readonly me: number;
  readonly present: readonly number[];
  readonly timeout: number;
  readonly delay: number;
  readonly maxRollback: number;
}

/** Checks the options, and fills in the defaults. */
export function readOptions(options: LockstepOptions, players: number): Settings {
  checkOptions(options, [...SETTINGS, ...CALLBACKS, ...GAME_OPTIONS]);
  for (const name of CALLBACKS) {
    if (typeof options[name] !== 'function' && (name === 'send' || options[name] !== undefined)) {
      refuse(name, options[name], 'a function');
    }
  }
  if (typeof (options.join ?? false) !== 'boolean') refuse('join', options.join, 'true or false');
  const me = checkWhole('player', options.player, 0, players - 1);
  const { present = Array.from({ length: players }, (_, p) => p), timeout = 10 } = options;
  if (!Array.isArray(present) || !(options.join || present.includes(me))) {
    refuse('present', present, `a list that holds player ${me}, unless join is true`);
  }
  for (const player of present) checkWhole('a seat in present', player, 0, players - 1);
  if (typeof timeout !== 'number' || !(timeout > 0)) {
    refuse('timeout', timeout, 'a number of seconds above 0');
  }
  const maxRollback = checkWhole('maxRollback', options.maxRollback ?? 8, 0, 30);
  // An input is sent by the tick that takes it, so a tick cannot also wait for its own.
  const delay = Math.max(checkWhole('delay', options.delay ?? 2, 0, 30), maxRollback ? 0 : 1);
  return { me, present: present as readonly number[], timeout, delay, maxRollback };
}
