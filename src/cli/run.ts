import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { createWorld, type Group, type World } from '../index.ts';
import { REPLAY_MAGIC } from '../replay/format.ts';
import { parseScene } from '../scene/index.ts';
import { SNAPSHOT_MAGIC } from '../store/state/format.ts';
import { readArguments } from './arguments.ts';
import { MAX_FILE, readBytes, startsWith, withFile } from './files.ts';
import { checkOutput, isSameFile } from './output.ts';
import { Exit, Failure, Progress, print, printJson } from './terminal.ts';

const MAX_SCENE = 2 ** 27;
const CSV_PIECE = 65536;

async function openWorld(file: string, seed?: number, snapshot?: string): Promise<World> {
  const bytes = await readBytes(file, MAX_FILE);
  if (startsWith(bytes, REPLAY_MAGIC)) throw new Error('it is a replay, which verify plays');
  if (startsWith(bytes, SNAPSHOT_MAGIC)) {
    if (seed === undefined) return createWorld(bytes);
    throw new Failure(Exit.usage, '--seed is for a scene; a snapshot keeps its own');
  }
  if (isSameFile(file, snapshot)) {
    throw new Failure(
      Exit.usage,
      `--snapshot would overwrite the scene ${file}; name another file`,
    );
  }
  if (bytes.length > MAX_SCENE) throw new Error('a scene file can have 128 MiB at most');
  const scene = parseScene(legacyHookDecode(bytes));
  return createWorld(seed === undefined ? scene : { ...scene, seed });
}

const csvField = (text: string): string =>
  /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

function* particlesAsCsv(world: World): Generator<string> {
  let piece = 'group,id,x,y,vx,vy\n';
  for (const group of Object.values<Group>(world.groups)) {
    const { x, y, vx, vy, alive } = group;
    const name = csvField(group.name);
    for (let i = alive.indexOf(1); i >= 0; i = alive.indexOf(1, i + 1)) {
      piece += `${name},${group.idAt(i)},${x[i]},${y[i]},${vx[i]},${vy[i]}\n`;
      if (piece.length < CSV_PIECE) continue;
      yield piece;
      piece = '';
    }
  }
  yield piece;
}

async function writeCsv(world: World, path: string): Promise<void> {
  try {
    await pipeline(particlesAsCsv(world), path === '-' ? process.stdout : createWriteStream(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

export async function run(args: string[]): Promise<number> {
  const { files, json, text, whole } = readArguments(args, ['ticks', 'seed', 'snapshot', 'csv']);
  const { snapshot, csv } = text;
  const ticks = whole('ticks');
  const seed = whole('seed', -Number.MAX_SAFE_INTEGER);
  if (files.length !== 1 || ticks === undefined) {
    throw new Failure(Exit.usage, 'use it as: fourbeat run FILE --ticks N');
  }
  if (csv === '-' && json) throw new Failure(Exit.usage, '--csv - and --json cannot both print');
  const [file] = files;
  if (snapshot !== undefined) checkOutput('--snapshot', snapshot);
  if (csv !== undefined && csv !== '-') checkOutput('--csv', csv);
  if (csv !== '-' && (isSameFile(csv, file) || isSameFile(csv, snapshot))) {
    throw new Failure(Exit.usage, `--csv would overwrite ${csv}; name another file`);
  }
  const world = await withFile(file, () => openWorld(file, seed, snapshot));

  const progress = new Progress(file);
  for (let tick = 1; tick <= ticks; tick++) {
    world.step();
    progress.update(tick, ticks);
  }
  progress.end();

  if (snapshot !== undefined) await withFile(snapshot, () => writeFile(snapshot, world.snapshot()));
  if (csv !== undefined) await withFile(csv, () => writeCsv(world, csv));
  const counts = Object.values<Group>(world.groups).map(({ name, count }) => [name, count]);
  if (json) printJson({ tick: world.tick, hash: world.hash(), groups: Object.fromEntries(counts) });
  else if (csv !== '-') print(world.hash());
  return Exit.success;
}
