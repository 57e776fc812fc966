import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { createWorld } from 'fourbeat';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/entries.js';
import { forge } from '../replay/forge.js';
import { scene } from '../replay/game.js';
import { record } from '../replay/record.js';

const folder = mkdtempSync(join(tmpdir(), 'fourbeat-command-'));
const put = (name, content) => writeFileSync(join(folder, name), content);
const honest = await record(100, { seed: 5 });

/** Runs the command as it ships. */
function fourbeat(line) {
  const args = [join(ROOT, 'dist/cli.js'), ...line.split(' ').filter(Boolean)];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: folder }, (error, out, err) => {
      resolve({ exit: error?.code ?? 0, out, err });
    });
  });
}

async function stepped(ticks, changes) {
  const world = await createWorld({ ...scene, ...changes });
  world.step(ticks);
  return world;
}

beforeAll(async () => {
  const entryPoints = [join(ROOT, 'tests/replay/game.js')];
  await build({ entryPoints, bundle: true, format: 'esm', outfile: join(folder, 'game.mjs') });
  const edits = {
    good: () => {},
    forged: ({ user }) => user.fill(99),
    old: ({ header }) => (header.gameVersion = '\x1b[2J'),
  };
  for (const [name, edit] of Object.entries(edits)) put(name, forge(honest.bytes, edit));
  put('scene.json', JSON.stringify(scene));
  symlinkSync('scene.json', join(folder, 'link'));
  symlinkSync('unwritten', join(folder, 'dangling'));
  put('at10', (await stepped(10)).snapshot());
  put('at11', (await stepped(11)).snapshot());
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('verify', () => {
  test('prints the true result', async () => {
    expect(await fourbeat('verify good --game game.mjs --seed 5')).toEqual({
      exit: 0,
      out: `good: valid: 100 ticks, seed 5, hash ${honest.hashes[100]}, user [${honest.user.join(', ')}]\n`,
      err: '',
    });
  });

  test('gives each of many files a verdict, and a forgery decides the exit status', async () => {
    const { exit, out } = await fourbeat(
      'verify old good absent forged --game game.mjs --seed 5 --json',
    );
    expect(exit).toBe(1);
    expect(JSON.parse(out)).toMatchObject([
      { file: 'old', status: 'other-version' },
      { file: 'good', status: 'valid', user: honest.user },
      { file: 'absent', status: 'unreadable' },
      { file: 'forged', status: 'mismatch', from: 60, to: 100 },
    ]);
  });

  test('is not disturbed by a game that logs, or leaves a timer running', async () => {
    put('noisy.mjs', `export * from './game.mjs'; console.log('hi'); setInterval(() => {}, 99);`);
    const { exit, out, err } = await fourbeat('verify good --game noisy.mjs --seed 5 --json');
    expect([exit, JSON.parse(out)[0].status, err]).toEqual([0, 'valid', 'hi\n']);
  });

  test('shows progress on standard error when it takes long', async () => {
    const pause = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12)';
    const update = `export function update(...args) { ${pause}; fast(...args); }`;
    put(
      'slow.mjs',
      `export * from './game.mjs'; import { update as fast } from './game.mjs'; ${update}`,
    );
    const { exit, err } = await fourbeat('verify good --game slow.mjs --seed 5');
    expect([exit, err]).toEqual([0, expect.stringMatching(/^good: tick \d+ of 100 \(\d+ %\)\n/)]);
  });
});

test.each([
  ['verify good --game game.mjs --seed -5', 1, 'wrong-seed'],
  ['verify good --game game.mjs', 1, 'must have 1, the default'],
  ['verify good --game game.mjs --seed any --players any', 0, 'valid'],
  ['verify good --game game.mjs --seed all', 2, ', or any'],
  ['verify old --game game.mjs', 3, 'game version "\\u001b[2J"'],
  ['verify good --game game.mjs --max-bytes 50', 4, 'too-large'],
  ['verify good --game absent.mjs', 2, 'the game absent.mjs cannot be used'],
  ['verify good', 2, '--game GAME.js'],
  ['inspect old', 0, 'game version         \\u001b[2J'],
  ['inspect scene.json', 4, 'neither a replay nor a snapshot'],
  ['diff at10 at10', 0, 'the same state'],
  ['diff at10 at11', 1, 'world.tick is 10 against 11'],
  ['diff at10 good', 4, 'good: These bytes are not a fourbeat snapshot'],
  ['run scene.json --ticks 1.5', 2, '--ticks is "1.5"; it must be a whole number'],
  ['run scene.json --tick 1', 2, 'did you mean "--ticks"?'],
  ['run scene.json --ticks -1', 2, '--ticks is "-1"'],
  ['run scene.json --ticks 1 --csv --json', 2, '--csv needs a value'],
  ['run scene.json --ticks 1 --snapshot -', 2, 'must name a file'],
  ['run scene.json --ticks 1 --snapshot ./scene.json', 2, 'would overwrite the scene'],
  ['run scene.json --ticks 1 --csv scene.json', 2, 'would overwrite scene.json'],
  ['run scene.json --ticks 1 --csv out --snapshot out', 2, 'would overwrite out'],
  ['run scene.json --ticks 1 --snapshot link', 2, 'would overwrite the scene'],
  ['run scene.json --ticks 1 --snapshot dangling --csv unwritten', 2, 'would overwrite unwritten'],
  // These would run for years, were they not refused first.
  ['run scene.json --ticks 1e15 --snapshot no/saved', 4, 'its folder does not exist'],
  ['run scene.json --ticks 1e15 --csv no/out.csv', 4, '--csv no/out.csv cannot be written'],
  ['run scene.json --ticks 1e15 --snapshot .', 4, 'it is a folder'],
  ['run scene.json --ticks 1e15 --snapshot new/', 4, 'it is a folder'],
  ['run scene.json --ticks 1e15 --csv good/out', 4, 'is a file, not a folder'],
  ['run scene.json --ticks 1e15 --csv=', 2, 'must name a file'],
  ['run good --ticks 1', 4, 'it is a replay'],
  ['fly', 2, 'there is no command "fly"'],
  ['--help', 0, 'Exit status'],
])('fourbeat %s exits with %i', async (line, status, text) => {
  const { exit, out, err } = await fourbeat(line);
  expect([exit, out + err]).toEqual([status, expect.stringContaining(text)]);
});

test('inspect describes replays and snapshots', async () => {
  expect(JSON.parse((await fourbeat('inspect good at10 --json')).out)).toMatchObject([
    { kind: 'replay', ticks: 100, seed: 5, claimed: { user: honest.user } },
    { kind: 'snapshot', tick: 10, rows: { 'groups.dust': 3 } },
  ]);
});

describe('run', () => {
  test('saves a snapshot, from which it can go on', async () => {
    const first = await fourbeat('run scene.json --ticks 20 --seed 3 --snapshot saved');
    expect(first.out).toBe(`${(await stepped(20, { seed: 3 })).hash()}\n`);
    const second = await fourbeat('run saved --ticks 25 --json');
    const { tick, hash } = JSON.parse(second.out);
    expect([tick, hash]).toEqual([45, (await stepped(45, { seed: 3 })).hash()]);
  });

  test('writes a row of CSV for each live particle', async () => {
    const group = 'a, "b"';
    const emitter = { group, position: [1, 2], rate: 1 };
    put(
      'one.json',
      JSON.stringify({
        dt: 1,
        gravity: [3, -2],
        groups: { [group]: { capacity: 9 } },
        emitters: { emitter },
      }),
    );
    const csv = 'group,id,x,y,vx,vy\n"a, ""b""",0,4,0,3,-2\n"a, ""b""",1,1,2,0,0\n';
    expect((await fourbeat('run one.json --ticks 2 --csv -')).out).toBe(csv);
    await fourbeat('run one.json --ticks 2 --csv out.csv');
    expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toBe(csv);
  });

  test('a byte-order mark, CRLF and reversed keys change nothing', async () => {
    const reverse = (_, value) =>
      value.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    put('saved.json', `\ufeff${JSON.stringify(scene, reverse, '\t').replaceAll('\n', '\r\n')}\r\n`);
    expect((await fourbeat('run saved.json --ticks 30')).out).toBe(
      `${(await stepped(30)).hash()}\n`,
    );
  });

  test.each(['utf8', 'utf16le'])(
    'comments and trailing commas change nothing, in %s',
    async (encoding) => {
      const text = JSON.stringify(scene, null, 1).replace(/([^[{,])\n/g, '$1, // é\n');
      put('noted.jsonc', Buffer.from(`\ufeff/* a scene */${text}`, encoding));
      expect((await fourbeat('run noted.jsonc --ticks 30')).out).toBe(
        `${(await stepped(30)).hash()}\n`,
      );
    },
  );

  test('a run that fails leaves its outputs as they were', async () => {
    put('kept', 'old');
    expect((await fourbeat('run good --ticks 1 --snapshot kept --csv fresh')).exit).toBe(4);
    expect([`${readFileSync(join(folder, 'kept'))}`, existsSync(join(folder, 'fresh'))]).toEqual([
      'old',
      false,
    ]);
  });

  test('a fault in a scene names the file and the field', async () => {
    put('typo.json', '{ "gravty": [0, -1] }');
    const { exit, err } = await fourbeat('run typo.json --ticks 1');
    expect([exit, err]).toEqual([4, expect.stringMatching(/typo.json: gravty .*"gravity"/)]);
  });
});
