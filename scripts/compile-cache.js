// Compiles the targets of asconfig.json, and keeps each result under a digest of its inputs.
// Paths are relative to the project's root. Any number of builds may share the cache at once.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { zlibAsync } from '@gfx/zopfli';

const CACHE = process.env.FOURBEAT_CACHE ?? 'node_modules/.cache/fourbeat';
const RASTER = 'assembly/raster';
/** The one source that both the rasteriser and the core compile. */
const HISTOGRAM = 'assembly/histogram.ts';
const TOOLS = [
  'asconfig.json',
  'scripts/compile-wasm.js',
  'scripts/describe-layout.js',
  'node_modules/assemblyscript/package.json',
];

/** No reader ever sees half a file. An unchanged one is left alone, or a dev server would reload. */
export function writeWhole(path, contents) {
  if (fs.existsSync(path) && fs.readFileSync(path).equals(Buffer.from(contents))) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  fs.writeFileSync(draft, contents);
  fs.renameSync(draft, path);
}

function entryOf(target) {
  if (target === 'raster') return `${RASTER}/index.ts`;
  return target.endsWith('-threads') ? 'assembly/threaded.ts' : 'assembly/index.ts';
}

function argumentsFor(target, named) {
  const plain = [entryOf(target), '--target', target, '--outFile', 'wasm'];
  return named ? [...plain, '--debug', '--textFile', 'wat'] : plain;
}

function stemOf(target, named) {
  const sources = fs
    .readdirSync('assembly', { recursive: true })
    .map((file) => join('assembly', file).replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts'))
    .filter((file) => file === HISTOGRAM || file.startsWith(RASTER) === (target === 'raster'));
  const hash = createHash('sha256').update(argumentsFor(target, named).join(' '));
  for (const file of [...sources.sort(), ...TOOLS]) hash.update(file).update(fs.readFileSync(file));
  return `${CACHE}/${target}-${hash.digest('hex').slice(0, 20)}`;
}

/** Whether the cache holds a target as today's source compiles it. */
export const isCompiled = (target) => fs.existsSync(`${stemOf(target, false)}.wasm`);

/** A target's module and the description of its layout. `named` adds function names, and its text. */
export async function compile(target, named = false) {
  const stem = stemOf(target, named);
  if (!fs.existsSync(`${stem}.wasm`)) {
    console.error(`Compiling ${target}.wasm${named ? ' with function names' : ''}`);
    // A new thread each time: the compiler remembers the first `Real` that it is given.
    const workerData = argumentsFor(target, named);
    const worker = new Worker(new URL('compile-wasm.js', import.meta.url), { workerData });
    const [{ error, log, files }] = await once(worker, 'message');
    process.stderr.write(log);
    if (error) throw new Error(`${target} did not compile: ${error}`);
    // The module comes last, since it marks the entry as complete.
    for (const kind of ['ts', 'wat', 'wasm']) {
      if (files[kind]) writeWhole(`${stem}.${kind}`, files[kind]);
    }
  }
  return {
    wasm: fs.readFileSync(`${stem}.wasm`),
    layout: fs.readFileSync(`${stem}.ts`, 'utf8'),
    wat: named ? fs.readFileSync(`${stem}.wat`, 'utf8') : undefined,
  };
}

/** A module as a zlib stream. Zopfli's is a twentieth smaller than zlib's best, and takes a second to find. */
export async function deflate(wasm) {
  const path = `${CACHE}/${createHash('sha256').update(wasm).digest('hex').slice(0, 20)}.zlib`;
  if (!fs.existsSync(path)) writeWhole(path, await zlibAsync(wasm, { numiterations: 2 }));
  return fs.readFileSync(path);
}
