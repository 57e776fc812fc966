// What the player and the verifier share: whether a game can reproduce a replay, and one tick of it.
import { PHYSICS_REVISION } from '../generated/layout.ts';
import type { Group, Scene } from '../index.ts';
import { hashOfMark, markAt, type Replay, type ReplayHeader } from './format.ts';
import { describeGame, type Game } from './game.ts';
import type { Match } from './match.ts';

/** The likely cause, when a replay has the game's version and does not even start as the game does. */
export const OTHER_GAME = 'It is of another game, or this one has changed and kept its version';

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : `${error}`;

export interface Incompatibility {
  readonly status: 'other-version' | 'wrong-players';
  readonly message: string;
}

/** Why this game cannot be expected to reproduce the replay, on any release. */
export function findIncompatibility<S extends Scene>(
  game: Game<S>,
  header: ReplayHeader,
): Incompatibility | undefined {
  const { version, inputCount } = describeGame(game);
  const comparisons = [
    ['other-version', 'game version', header.gameVersion, version, ''],
    ['other-version', 'input count', header.inputCount, inputCount, `. ${OTHER_GAME}`],
    ['wrong-players', 'player count', header.players, game.players ?? header.players, ''],
  ] as const;
  for (const [status, what, theirs, ours, cause] of comparisons) {
    if (theirs === ours) continue;
    const [had, has] = [theirs, ours].map((value) => JSON.stringify(value));
    return { status, message: `The replay has ${what} ${had}, and this is ${has}${cause}` };
  }
  return undefined;
}

/** Names both physics revisions, if the replay's is not this release's. */
export function describeOtherRevision({ revision }: ReplayHeader): string | undefined {
  if (revision === PHYSICS_REVISION) return undefined;
  return `The replay has physics revision ${revision}, and this is ${PHYSICS_REVISION}`;
}

/** Makes a tick's recorded inputs the pending ones. Those of another version are cut or padded. */
export function loadInputs<S extends Scene>(match: Match<S>, replay: Replay, tick: number): void {
  const { players, inputCount } = replay.header;
  for (let p = 0; p < match.inputs.length; p++) {
    for (let k = 0; k < match.inputCount; k++) {
      const isRecorded = p < players && k < inputCount;
      match.inputs[p][k] = isRecorded ? replay.inputs[(tick * players + p) * inputCount + k] : 0;
    }
  }
}

/**
 * Revision 1 kept 0 where a particle with no lifetime now has its birth, which only formulas read. Call this
 * before the world is compared with the replay.
 */
export function forgetBirths<S extends Scene>(match: Match<S>, replay: Replay, tick: number): void {
  const { revision, ticks, hashEvery } = replay.header;
  if (revision > 1 || (markAt(tick, ticks, hashEvery) < 0 && !keyframeAt(replay, tick))) return;
  for (const { deathTick, lifeTicks } of Object.values<Group>(match.world.groups)) {
    lifeTicks.forEach((life, slot) => {
      if (life === Infinity) deathTick[slot] = 0;
    });
  }
}

/** Whether the world has the recorded hash, or `undefined` if this tick has none. */
export function hashAgrees<S extends Scene>(
  match: Match<S>,
  replay: Replay,
  tick: number,
): boolean | undefined {
  const mark = markAt(tick, replay.header.ticks, replay.header.hashEvery);
  return mark < 0 ? undefined : hashOfMark(replay, mark) === match.world.hash();
}

export function keyframeAt({ header, keyframes }: Replay, tick: number): Uint8Array | undefined {
  const mark = markAt(tick, header.ticks, header.keyframeEvery);
  return mark < 0 ? undefined : keyframes[mark];
}
