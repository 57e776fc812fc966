// Compiles targets of asconfig.json into build/, and embeds the shipped ones in src/generated/.
// Usage: node scripts/build-wasm.js [--all] [--text] [target ...]
// With no target, the shipped ones are built. --all adds the debug ones.
// build/<target>.named.wasm is the same code with its function names, for profiling.
// --text also writes build/<target>.wat.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import { packShaders } from './pack-shaders.js';
import { packWasm } from './pack-wasm.js';
import { findSolver, splitSolver } from './split-solver.js';
import { CUSTOM_SECTION, withoutSections } from './wasm-sections.js';

process.chdir(join(import.meta.dirname, '..'));
const CACHE = process.env.FOURBEAT_CACHE ?? 'node_modules/.cache/fourbeat';
const RASTER = 'assembly/raster';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'boolean' }, text: { type: 'boolean' } },
});
const config = JSON.parse(fs.readFileSync('asconfig.json', 'utf8'));
const targets = Object.keys(config.targets);
const shipped = targets.filter((target) => !target.endsWith('-debug'));

function entryOf(target) {
  if (target === 'raster') return `${RASTER}/index.ts`;
  return target.endsWith('-threads') ? 'assembly/threaded.ts' : 'assembly/index.ts';
}

/** A digest of everything that decides a target's bytes. */
function fingerprint(target) {
  const sources = fs
    .readdirSync('assembly', { recursive: true })
    .map((file) => join('assembly', file).replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && file.startsWith(RASTER) === (target === 'raster'));
  const steps = ['compile-wasm', 'describe-layout', 'split-solver'];
  const tools = [
    ...steps.map((name) => `scripts/${name}.js`),
    'node_modules/assemblyscript/package.json',
  ];
  const hash = createHash('sha256').update(
    JSON.stringify([config.options, config.targets[target]]),
  );
  for (const file of [...sources.sort(), ...tools]) hash.update(file).update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 20);
}

/** Returns a target's module with function names, its text, and the description of its layout. */
async function compile(target) {
  const stem = `${CACHE}/${target}-${fingerprint(target)}`;
  if (!fs.existsSync(`${stem}.wasm`)) {
    console.error(`Compiling ${target}.wasm`);
    // A new thread each time: the compiler remembers the first `Real` that it is given.
    const workerData = [entryOf(target), '--target', target];
    const worker = new Worker(new URL('compile-wasm.js', import.meta.url), { workerData });
    const [{ error, log, ...files }] = await once(worker, 'message');
    process.stderr.write(log);
    if (error) throw new Error(`${target} did not compile: ${error}`);
    for (const kind of ['ts', 'wat', 'wasm']) fs.writeFileSync(`${stem}.${kind}`, files[kind]);
  }
  const text = (kind) => fs.readFileSync(`${stem}.${kind}`, 'utf8');
  return { named: fs.readFileSync(`${stem}.wasm`), wat: text('wat'), layout: text('ts') };
}

/** Leaves an unchanged file alone, so that a running dev server does not reload. */
function generate(name, text) {
  const path = `src/generated/${name}.ts`;
  if (!fs.existsSync(path) || fs.readFileSync(path, 'utf8') !== text) fs.writeFileSync(path, text);
}

/** A module as a TypeScript expression. */
async function pack(bytes, tightly = true) {
  const hash = createHash('sha256').update(fs.readFileSync('scripts/pack-wasm.js')).update(bytes);
  const path = `${CACHE}/${hash.digest('hex').slice(0, 20)}.txt`;
  if (!fs.existsSync(path)) fs.writeFileSync(path, await packWasm(bytes, tightly));
  return `'${fs.readFileSync(path, 'utf8')}' as string`;
}

async function build(target) {
  const { named, wat, layout } = await compile(target);
  const wasm = withoutSections(named, CUSTOM_SECTION);
  fs.writeFileSync(`build/${target}.wasm`, wasm);
  fs.writeFileSync(`build/${target}.named.wasm`, named);
  if (flags.text) fs.writeFileSync(`build/${target}.wat`, wat);
  if (!shipped.includes(target)) return;
  if (target === 'f32') {
    const { free, solver } = splitSolver(wasm, findSolver(wat));
    generate('f32', `export default ${await pack(free)};\n`);
    const parts = `[free, ${await pack(solver)}]`;
    generate('f32-solver', `import free from './f32.ts';\nexport default ${parts};\n`);
  } else generate(target, `export default ${await pack(wasm, target === 'raster')};\n`);
  const layoutName = { f32: 'layout', raster: 'raster-layout' }[target];
  if (layoutName) generate(layoutName, layout);
  if (target === 'raster') generate('shaders', await packShaders(layout));
}

for (const folder of [CACHE, 'build', 'src/generated']) fs.mkdirSync(folder, { recursive: true });
const queue = positionals.length > 0 ? positionals : [...(flags.all ? targets : shipped)];
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (queue.length > 0) await build(queue.shift());
  }),
);

// Bundlers do not all follow a worker's URL, so its program is embedded like the Wasm.
const options = { bundle: true, minify: true, target: 'es2022', write: false };
const [worker] = buildSync({ entryPoints: ['src/threads/worker.ts'], ...options }).outputFiles;
generate('worker', `export default ${JSON.stringify(worker.text)} as string;\n`);

// After a build of some targets only, imports of the others must still resolve.
for (const target of shipped.filter((name) => !fs.existsSync(`src/generated/${name}.ts`))) {
  const advice = `run node scripts/build-wasm.js ${target}`;
  generate(target, `export default '' as string;\nthrow new Error('not built: ${advice}');\n`);
}
