// Compiles targets of asconfig.json into build/, and embeds the shipped ones in src/generated/.
// Usage: node scripts/build-wasm.js [--text] [target ...]
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { deflateSync } from 'node:zlib';
import { describeLayout } from './describe-layout.js';

process.chdir(join(import.meta.dirname, '..'));
const CACHE = 'node_modules/.cache/fourbeat';
const RASTER = 'assembly/raster';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { text: { type: 'boolean' } },
});
const config = JSON.parse(fs.readFileSync('asconfig.json', 'utf8'));
const entryOf = (target) => `${target === 'raster' ? RASTER : 'assembly'}/index.ts`;

/** A digest of everything that decides a target's bytes. */
function fingerprint(target) {
  const sources = fs
    .readdirSync('assembly', { recursive: true })
    .map((file) => join('assembly', file).replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && file.startsWith(RASTER) === (target === 'raster'));
  const tools = ['scripts/describe-layout.js', 'node_modules/assemblyscript/package.json'];
  const hash = createHash('sha256').update(
    JSON.stringify([config.options, config.targets[target]]),
  );
  for (const file of [...sources.sort(), ...tools]) hash.update(file).update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 20);
}

async function compile(target, stem) {
  const { default: asc } = await import('assemblyscript/asc');
  const layout = describeLayout(await import('assemblyscript'));
  const out = `build/${target}`;
  const text = flags.text ? ['--textFile', `${out}.wat`, '--debug'] : [];
  const { error } = await asc.main(
    [entryOf(target), '--target', target, '--outFile', `${out}.wasm`, ...text],
    { stdout: process.stdout, stderr: process.stderr, transforms: [layout] },
  );
  if (error) throw new Error(`${target} did not compile: ${error.message}`);
  fs.writeFileSync(`${stem}.ts`, layout.source);
  fs.copyFileSync(`${out}.wasm`, `${stem}.wasm`);
}

/** Leaves an unchanged file alone, so that a running dev server does not reload. */
function update(path, text) {
  if (!fs.existsSync(path) || fs.readFileSync(path, 'utf8') !== text) fs.writeFileSync(path, text);
}

for (const folder of [CACHE, 'build', 'src/generated']) fs.mkdirSync(folder, { recursive: true });
for (const target of positionals.length > 0 ? positionals : Object.keys(config.targets)) {
  if (!fs.existsSync(entryOf(target))) continue;
  // --text keeps function names for reading and profiling, so its output is cached apart.
  const stem = `${CACHE}/${target}-${flags.text ? 'named' : fingerprint(target)}`;
  if (flags.text || !fs.existsSync(`${stem}.wasm`)) await compile(target, stem);
  const wasm = fs.readFileSync(`${stem}.wasm`);
  fs.writeFileSync(`build/${target}.wasm`, wasm);
  if (target.endsWith('-debug')) continue;
  // Deflated before base64: gzip does a third worse on the base64 of plain Wasm.
  const packed = deflateSync(wasm, { level: 9 }).toString('base64');
  update(`src/generated/${target}.ts`, `export default '${packed}' as string;\n`);
  const layout = { f32: 'layout', raster: 'raster-layout' }[target];
  if (layout) update(`src/generated/${layout}.ts`, fs.readFileSync(`${stem}.ts`, 'utf8'));
}
