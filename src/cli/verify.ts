import { ReplayError } from '../replay/format.ts';
import { type Game, MAX_PLAYERS } from '../replay/game.ts';
import { type Verdict, type VerifyOptions, verifyReplay } from '../replay/verify.ts';
import { readArguments } from './arguments.ts';
import { readBytes } from './files.ts';
import { loadGame } from './game.ts';
import { Exit, Failure, Progress, print, printJson, showNumbers } from './terminal.ts';

export const EXITS: Record<Verdict['status'], number> = {
  valid: Exit.success,
  mismatch: Exit.rejected,
  'game-error': Exit.rejected,
  'wrong-seed': Exit.rejected,
  'wrong-players': Exit.rejected,
  'other-revision': Exit.incompatible,
  'other-version': Exit.incompatible,
  'too-large': Exit.unusable,
  unreadable: Exit.unusable,
};

async function verifyFile(game: Game, file: string, options: VerifyOptions): Promise<Verdict> {
  let bytes: Uint8Array;
  try {
    bytes = await readBytes(file, options.maxBytes);
  } catch (error) {
    const status = error instanceof ReplayError ? error.status : 'unreadable';
    return { status, message: (error as Error).message };
  }
  const progress = new Progress(file);
  const verdict = await verifyReplay(game, bytes, { ...options, onProgress: progress.update });
  progress.end();
  return verdict;
}

function summarize(verdict: Verdict): string {
  if (verdict.status !== 'valid') return `${verdict.status}: ${verdict.message}`;
  const { ticks, seed, hash, user } = verdict;
  return `valid: ${ticks} ticks, seed ${seed}, hash ${hash}, user ${showNumbers(user)}`;
}

export async function verify(args: string[]): Promise<number> {
  const names = ['game', 'seed', 'players', 'max-ticks', 'max-bytes'] as const;
  const { files, json, text, whole, wholeOrAny } = readArguments(args, names);
  if (files.length === 0 || !text.game) {
    throw new Failure(Exit.usage, 'use it as: fourbeat verify REPLAY... --game GAME.js');
  }
  const options = {
    seed: wholeOrAny('seed', -Number.MAX_SAFE_INTEGER),
    players: wholeOrAny('players', 1, MAX_PLAYERS),
    maxTicks: whole('max-ticks'),
    maxBytes: whole('max-bytes', 0, 2 ** 31 - 1),
  };
  const game = await loadGame(text.game);
  const results = [];
  for (const file of files) {
    const verdict = await verifyFile(game, file, options);
    results.push({ file, ...verdict, snapshot: undefined });
    if (!json) print(`${file}: ${summarize(verdict)}`);
  }
  if (json) printJson(results);
  // The lowest is the gravest: one forgery among files that merely cannot be judged must show.
  const exits = new Set(results.map(({ status }) => EXITS[status]).filter(Boolean));
  return exits.size > 0 ? Math.min(...exits) : Exit.success;
}
