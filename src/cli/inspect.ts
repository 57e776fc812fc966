import { diffSnapshots } from '../replay/diff.ts';
import { REPLAY_MAGIC } from '../replay/format.ts';
import {
  inspectReplay,
  inspectSnapshot,
  type ReplaySummary,
  type SnapshotSummary,
} from '../replay/inspect.ts';
import { SNAPSHOT_MAGIC } from '../store/state/format.ts';
import { readArguments } from './arguments.ts';
import { MAX_FILE, readBytes, startsWith, withFile } from './files.ts';
import { Exit, Failure, print, printJson, showNumbers, warn } from './terminal.ts';

type Summary = { file: string; bytes: number } & (
  | ({ kind: 'snapshot' } & SnapshotSummary)
  | ({ kind: 'replay' } & ReplaySummary)
);

async function summarize(file: string): Promise<Summary> {
  const content = await readBytes(file, MAX_FILE);
  const bytes = content.length;
  if (startsWith(content, SNAPSHOT_MAGIC)) {
    return { file, kind: 'snapshot', bytes, ...inspectSnapshot(content) };
  }
  if (!startsWith(content, REPLAY_MAGIC)) throw new Error('it is neither a replay nor a snapshot');
  const limits = { maxTicks: Number.MAX_SAFE_INTEGER, maxBytes: MAX_FILE };
  return { file, kind: 'replay', bytes, ...(await inspectReplay(content, limits)) };
}

function printSummary(summary: Summary): void {
  const row = (name: string, value: unknown): void => print(`  ${name.padEnd(20)} ${value}`);
  print(`${summary.file}: a ${summary.kind} of ${summary.bytes} bytes`);
  row('physics revision', summary.revision);
  if (summary.kind === 'snapshot') {
    row('tick', summary.tick);
    row('hash', summary.hash);
    for (const [table, rows] of Object.entries(summary.rows)) {
      if (table !== 'world' && (rows > 0 || table.startsWith('groups.'))) row(table, rows);
    }
    return;
  }
  row('game version', summary.gameVersion ?? 'none');
  row('ticks', summary.ticks);
  row('seed', summary.seed);
  row('players', `${summary.players}, with ${summary.inputCount} inputs each`);
  row('hashes', `every ${summary.hashEvery} ticks`);
  row('keyframes', summary.keyframeEvery > 0 ? `every ${summary.keyframeEvery} ticks` : 'none');
  row('claimed hash', summary.claimed.hash);
  row('claimed user', showNumbers(summary.claimed.user));
}

export async function inspect(args: string[]): Promise<number> {
  const { files, json } = readArguments(args, []);
  if (files.length === 0) throw new Failure(Exit.usage, 'use it as: fourbeat inspect FILE...');
  const results = [];
  for (const file of files) {
    try {
      const summary = await summarize(file);
      results.push(summary);
      if (!json) printSummary(summary);
    } catch (error) {
      const { message } = error as Error;
      results.push({ file, kind: 'unreadable', message });
      warn(`${file}: ${message}`);
    }
  }
  if (json) printJson(results);
  return results.some(({ kind }) => kind === 'unreadable') ? Exit.unusable : Exit.success;
}

export async function diff(args: string[]): Promise<number> {
  const { files, json } = readArguments(args, []);
  if (files.length !== 2) throw new Failure(Exit.usage, 'use it as: fourbeat diff FIRST SECOND');
  const [a, b] = await Promise.all(
    files.map((file) =>
      withFile(file, async () => {
        const bytes = await readBytes(file, MAX_FILE);
        inspectSnapshot(bytes);
        return bytes;
      }),
    ),
  );
  const difference = diffSnapshots(a, b);
  if (json) printJson(difference ?? null);
  else print(difference?.message ?? 'The snapshots hold the same state');
  return difference ? Exit.rejected : Exit.success;
}
