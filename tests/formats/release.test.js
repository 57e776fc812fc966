// Replays and snapshots that the real 0.1.0 writes, in this release, whatever its physics revision.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'fourbeat';
import { createPlayer, inspectReplay, verifyReplay } from 'fourbeat/replay';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/entries.js';
import { install, run, scratchFolder } from '../package/project.js';
import { forge } from '../replay/forge.js';
import * as cannons from '../replay/game.js';
import { record } from '../replay/record.js';
import * as heap from './heap-game.js';
import { buildRelease } from './release.js';

const TICKS = 150;
const DEALT = { seed: 7, players: 2 };

/** In `project` this release is installed, and 0.1.0 under an alias. `then` has only 0.1.0. */
const [project, then] = [scratchFolder(), scratchFolder()];
const read = (name) => fs.readFileSync(join(project, name));
const past = {};

/** Records each game, noting every tick's hash and what a player would see. */
const RECORD = `
  import { writeFileSync } from 'node:fs';
  import { createRecorder } from 'fourbeat/replay';
  import { inputAt } from './cannons.mjs';
  const past = {};
  for (const name of ['cannons', 'heap']) {
    const recorder = await createRecorder(await import('./' + name + '.mjs'), ${JSON.stringify(DEALT)});
    const { world } = recorder;
    const look = () => ({ hash: world.hash(), user: [...world.user], y: [...Object.values(world.groups).at(-1).y] });
    past[name] = [look()];
    for (let tick = 0; tick < ${TICKS}; tick++) {
      recorder.step([inputAt(0, tick), inputAt(1, tick)]);
      past[name].push(look());
    }
    writeFileSync(process.argv[2] + '/' + name + '.replay', await recorder.save());
    writeFileSync(process.argv[2] + '/' + name + '.snapshot', world.snapshot());
  }
  console.log(JSON.stringify(past));`;

beforeAll(async () => {
  const release = await buildRelease();
  for (const [folder, name] of [
    [then, 'fourbeat'],
    [project, 'fourbeat-0.1'],
  ]) {
    fs.cpSync(release, join(folder, 'node_modules', name), { recursive: true });
    fs.cpSync(join(ROOT, 'tests/replay/game.js'), join(folder, 'cannons.mjs'));
    fs.cpSync(join(ROOT, 'tests/formats/heap-game.js'), join(folder, 'heap.mjs'));
  }
  fs.symlinkSync(ROOT, join(project, 'node_modules/fourbeat'));
  fs.writeFileSync(join(then, 'record.mjs'), RECORD);
  Object.assign(past, JSON.parse(await run(then, process.execPath, 'record.mjs', project)));
});

function fourbeat(line) {
  const args = [join(ROOT, 'dist/cli.js'), ...line.split(' ')];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: project }, (error, out, err) => {
      resolve({ exit: error?.code ?? 0, out, err });
    });
  });
}

/** The first hashed tick on which this release plays the heap otherwise, if there is one. */
async function firstDeparture() {
  const { hashes } = await record(TICKS, DEALT, heap);
  return [0, 60, 120, TICKS].find((tick) => hashes[tick] !== past.heap[tick].hash);
}

const seen = ({ user, groups }) => ({ user: [...user], y: [...groups.sand.y] });
const seenThen = (tick) => ({ user: past.heap[tick].user, y: past.heap[tick].y });

test('a replay of free particles is valid, and plays with no warning', async () => {
  const { hash, user } = past.cannons[TICKS];
  const verdict = await verifyReplay(cannons, read('cannons.replay'), DEALT);
  expect(verdict).toMatchObject({ status: 'valid', hash, user: Float64Array.from(user) });
  const player = await createPlayer(cannons, read('cannons.replay'));
  player.seek(TICKS);
  expect([player.warning, player.world.hash()]).toEqual([undefined, hash]);
});

test('a replay of solids is valid if they move as they did, and never a forgery', async () => {
  const departure = await firstDeparture();
  const { status } = await verifyReplay(heap, read('heap.replay'), DEALT);
  expect(status).toBe(departure === undefined ? 'valid' : 'other-revision');
  const player = await createPlayer(heap, read('heap.replay'));
  while (!player.warning && player.step());
  expect(player.warning && player.tick).toBe(departure);
});

test('a snapshot of a scene that gave no substeps opens alone, and in that scene', async () => {
  const restored = await createWorld({ ...heap.scene, seed: DEALT.seed });
  restored.restore(read('heap.snapshot'));
  const alone = await createWorld(read('heap.snapshot'));
  expect([seen(restored), seen(alone)]).toEqual([seenThen(TICKS), seenThen(TICKS)]);
  for (const world of [restored, alone]) world.step(30);
  expect([alone.hash(), alone.scene]).toEqual([restored.hash(), restored.scene]);
});

describe('fourbeat upgrade', () => {
  const upgrade = (rest) => fourbeat(`upgrade ${rest}`);
  const USUAL = '--game heap.mjs --engine fourbeat-0.1';
  const installed = scratchFolder();

  test('gives keyframes at which this release shows just what was played', async () => {
    const { exit, out, err } = await upgrade(`heap.replay ${USUAL} --out new --keyframe-every 25`);
    expect([exit, err, out]).toEqual([0, '', expect.stringContaining('a keyframe every 25')]);
    const before = await inspectReplay(read('heap.replay'));
    expect(await inspectReplay(read('new'))).toEqual({ ...before, keyframeEvery: 25 });

    const player = await createPlayer(heap, read('new'));
    do {
      if (player.tick % 25 === 0) expect(seen(player.world)).toEqual(seenThen(player.tick));
    } while (player.step());
    player.seek(75);
    expect(seen(player.world)).toEqual(seenThen(75));
    const verdictOf = async (name) => (await verifyReplay(heap, read(name), DEALT)).status;
    expect(await verdictOf('new')).toBe(await verdictOf('heap.replay'));
  });

  test('keeps a valid replay valid, and takes the engine as a folder too', async () => {
    const rest = '--game cannons.mjs --engine ./node_modules/fourbeat-0.1 --out keyed --json';
    expect(JSON.parse((await upgrade(`cannons.replay ${rest}`)).out).keyframeEvery).toBe(60);
    expect((await verifyReplay(cannons, read('keyed'), DEALT)).status).toBe('valid');
  });

  test('runs as the manual says, once npm has installed 0.1.0 beside this release', async () => {
    for (const [name, source] of Object.entries({ new: ROOT, old: await buildRelease() })) {
      for (const part of ['dist', 'package.json']) {
        fs.cpSync(join(source, part), join(installed, name, 'package', part), { recursive: true });
      }
      await run(installed, 'tar', '-czf', `${name}.tgz`, '-C', name, 'package');
    }
    fs.writeFileSync(join(installed, 'package.json'), '{}');
    for (const name of ['heap.replay', 'heap.mjs'])
      fs.writeFileSync(join(installed, name), read(name));
    await install(installed, './new.tgz');
    await install(installed, 'fourbeat-0.1@file:old.tgz');
    await run(installed, 'npm', 'rebuild', 'fourbeat');
    const line = `--no -- fourbeat upgrade heap.replay ${USUAL} --out new.replay`;
    expect(await run(installed, 'npx', ...line.split(' '))).toContain('a keyframe every 60');
  });

  test('spaces the keyframes to fit the limit', async () => {
    const maxBytes = Math.ceil(3.5 * read('heap.snapshot').length);
    expect((await upgrade(`heap.replay ${USUAL} --out small --max-bytes ${maxBytes}`)).exit).toBe(
      0,
    );
    expect((await inspectReplay(read('small'), { maxBytes })).keyframeEvery).toBe(TICKS);
  });

  test.each([
    [`forged ${USUAL} --out no`, 1, 'mismatch under fourbeat-0.1'],
    [`later ${USUAL} --out no`, 3, 'physics revision 99'],
    [`cannons.replay ${USUAL} --out no`, 3, 'game version "cannons 1"'],
    [`heap.snapshot ${USUAL} --out no`, 4, 'not a fourbeat replay'],
    [`heap.replay ${USUAL} --out no --keyframe-every 1 --max-bytes 99999`, 4, 'raise --keyframe'],
    [`heap.replay ${USUAL} --out no/file`, 4, 'its folder does not exist'],
    [`heap.replay ${USUAL} --out ./heap.replay`, 2, 'would overwrite'],
    ['heap.replay --game heap.mjs --engine absent --out no', 2, 'under an alias'],
    ['heap.replay --game heap.mjs --out no', 2, '--engine PACKAGE'],
  ])('%s exits with %i, and writes nothing', async (rest, status, text) => {
    const edits = {
      forged: ({ user }) => user.fill(9),
      later: ({ header }) => (header.revision = 99),
    };
    for (const [name, edit] of Object.entries(edits)) {
      fs.writeFileSync(join(project, name), forge(read('heap.replay'), edit));
    }
    const { exit, err } = await upgrade(rest);
    expect([exit, err]).toEqual([status, expect.stringContaining(text)]);
    expect(fs.existsSync(join(project, 'no'))).toBe(false);
  });
});
