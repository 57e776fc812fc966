import { writeFile } from 'node:fs/promises';
import { DEFAULT_MAX_BYTES, openReplay, type Replay } from '../replay/format.ts';
import type { Game } from '../replay/game.ts';
import type { createRecorder } from '../replay/index.ts';
import { splitByPlayer } from '../replay/match.ts';
import { readArguments } from './arguments.ts';
import { loadEngine } from './engine.ts';
import { readBytes, withFile } from './files.ts';
import { loadGame } from './game.ts';
import { checkOutput, isSameFile } from './output.ts';
import { Exit, Failure, Progress, print, printJson } from './terminal.ts';
import { EXITS } from './verify.ts';

const USAGE = 'use it as: fourbeat upgrade REPLAY --game GAME.js --engine PACKAGE --out FILE';

/** Ticks between keyframes, where they fit: a second, at the default tick. */
const KEYFRAME_EVERY = 60;

/** Records a replay's inputs again, with another release's recorder. */
async function recordAgain(
  create: typeof createRecorder,
  game: Game,
  { header, inputs }: Replay,
  keyframeEvery: number,
  progress: Progress,
): Promise<Uint8Array> {
  const { seed, players, inputCount, hashEvery, ticks } = header;
  const recorder = await create(game, { seed, players, hashEvery, keyframeEvery });
  const width = players * inputCount;
  for (let tick = 0; tick < ticks; tick++) {
    recorder.step(splitByPlayer(inputs.subarray(tick * width, (tick + 1) * width), inputCount));
    progress.update(tick + 1, ticks);
  }
  progress.end();
  const bytes = await recorder.save();
  recorder.dispose();
  return bytes;
}

export async function upgrade(args: string[]): Promise<number> {
  const names = ['game', 'engine', 'out', 'keyframe-every', 'max-ticks', 'max-bytes'] as const;
  const { files, json, text, whole } = readArguments(args, names);
  const { out } = text;
  if (files.length !== 1 || !text.game || !text.engine || out === undefined) {
    throw new Failure(Exit.usage, USAGE);
  }
  const [file] = files;
  const givenEvery = whole('keyframe-every', 1);
  const maxBytes = whole('max-bytes', 0, 2 ** 31 - 1) ?? DEFAULT_MAX_BYTES;
  const limits = { maxTicks: whole('max-ticks'), maxBytes };
  checkOutput('--out', out);
  if (isSameFile(out, file) || isSameFile(out, text.game)) {
    throw new Failure(Exit.usage, `--out would overwrite ${out}; name another file`);
  }
  const bytes = await withFile(file, () => readBytes(file, maxBytes));
  const replay = await withFile(file, async () => openReplay(bytes, limits).unpack());
  const engine = await loadEngine(text.engine, text.game);
  const game = await loadGame(text.game);

  // Keyframes are trusted by whoever plays them, so only a replay that holds up is given any.
  const { seed, players, ticks } = replay.header;
  const progress = new Progress(file);
  const options = { ...limits, seed, players, onProgress: progress.update };
  const verdict = await engine.verifyReplay(game, bytes, options);
  progress.end();
  if (verdict.status !== 'valid') {
    const { status, message } = verdict;
    throw new Failure(EXITS[status], `${file}: ${status} under ${text.engine}: ${message}`);
  }

  // Half the limit, since the last state need not be the largest.
  const room = Math.max(1, Math.floor(maxBytes / 2 / verdict.snapshot.length) - 1);
  const keyframeEvery = givenEvery ?? Math.max(KEYFRAME_EVERY, Math.ceil(ticks / room));
  const upgraded = await recordAgain(engine.createRecorder, game, replay, keyframeEvery, progress);
  let again: Replay;
  try {
    again = await openReplay(upgraded, limits).unpack();
  } catch (error) {
    const fix = 'raise --keyframe-every or --max-bytes';
    throw new Failure(Exit.unusable, `${out}: ${(error as Error).message}; ${fix}`);
  }
  if (again.hashes.some((lane, i) => lane !== replay.hashes[i])) {
    const cause = 'the game keeps state outside its world';
    throw new Failure(Exit.rejected, `${file} played differently the second time: ${cause}`);
  }
  await withFile(out, () => writeFile(out, upgraded));
  if (json) printJson({ file: out, ticks, keyframeEvery, bytes: upgraded.length });
  else print(`${out}: ${ticks} ticks, a keyframe every ${keyframeEvery}, ${upgraded.length} bytes`);
  return Exit.success;
}
