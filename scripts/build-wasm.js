// Compiles targets of asconfig.json into build/, and embeds the shipped ones in src/generated/.
// Usage: node scripts/build-wasm.js [--all] [target ...]
//        node scripts/build-wasm.js --names target ...
// With no target, the shipped ones are built. --all adds the debug ones. Naming targets is quicker:
// of the others, those that the source has outdated are removed, so that no test can run old code.
// --names writes only build/<target>.named.wasm, for a profiler, and build/<target>.wat, to read.
import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { compile, deflate, isCompiled, writeWhole } from './compile-cache.js';
import { embedShaders } from './embed-shaders.js';
import { ROOT } from './entries.js';

process.chdir(ROOT);
const TARGETS = Object.keys(JSON.parse(readFileSync('asconfig.json', 'utf8')).targets);
const SHIPPED = TARGETS.filter((target) => !target.endsWith('-debug'));
/** The host is compiled against the layouts of these two, so every build includes them. */
const LAYOUTS = { f32: 'layout', raster: 'raster-layout' };

const generate = (name, text) => writeWhole(`src/generated/${name}.ts`, text);

async function build(target) {
  const { wasm, layout } = await compile(target);
  writeWhole(`build/${target}.wasm`, wasm);
  if (target in LAYOUTS) generate(LAYOUTS[target], layout);
  if (target === 'raster') generate('shaders', await embedShaders(layout));
  if (!SHIPPED.includes(target)) return;
  // Deflated first: a server's gzip does a third worse on the base64 of a plain module.
  const deflated = (await deflate(wasm)).toString('base64');
  generate(target, `export default { size: ${wasm.length}, deflated: '${deflated}' };\n`);
}

/** Imports of a target that is not built must still resolve. */
function remove(target) {
  rmSync(`build/${target}.wasm`, { force: true });
  if (target === 'f32-free') {
    console.error('f32-free is not built: the whole engine stands in for it');
    generate(target, `export { default } from './f32.ts';\n`);
  } else if (SHIPPED.includes(target)) {
    const refusal = `throw new Error('not built: run node scripts/build-wasm.js ${target}');`;
    generate(target, `export default { size: 0, deflated: '' };\n${refusal}\n`);
  }
}

async function buildNamed(target) {
  const { wasm, wat } = await compile(target, true);
  writeWhole(`build/${target}.named.wasm`, wasm);
  writeWhole(`build/${target}.wat`, wat);
}

/** Bundlers do not all follow a worker's URL, so its program is embedded like the Wasm. */
function embedWorker() {
  const options = { bundle: true, minify: true, target: 'es2022', write: false };
  const [worker] = buildSync({ entryPoints: ['src/threads/worker.ts'], ...options }).outputFiles;
  generate('worker', `export default ${JSON.stringify(worker.text)} as string;\n`);
}

async function onEveryCore(targets, work) {
  const queue = [...targets];
  const drain = async () => {
    while (queue.length > 0) await work(queue.shift());
  };
  await Promise.all(Array.from({ length: availableParallelism() }, drain));
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'boolean' }, names: { type: 'boolean' } },
});
const unknown = positionals.find((target) => !TARGETS.includes(target));
if (unknown) throw new Error(`${unknown} is not a target; they are ${TARGETS.join(', ')}`);
const asked = positionals.length > 0 ? positionals : flags.all ? TARGETS : SHIPPED;

if (flags.names) await onEveryCore(asked, buildNamed);
else {
  const isWanted = (target) => asked.includes(target) || target in LAYOUTS || isCompiled(target);
  const wanted = TARGETS.filter(isWanted);
  for (const target of TARGETS) if (!wanted.includes(target)) remove(target);
  await onEveryCore(wanted, build);
  embedWorker();
}
