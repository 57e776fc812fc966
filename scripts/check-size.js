// Measures what a user's bundler would ship from dist/, minified and gzipped, Wasm included.
// One budget is for what every user downloads, and one adds the solver's chunks, which a scene with
// contacts, links or bodies fetches. Those for f64 and threads are left out.
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { formatTable } from '../bench/table.js';
import { ROOT } from './entries.js';

const CORE = `export { createLoop, createWorld } from './dist/index.js';`;
/** What the solver may add, in kB. */
const SOLVER_KB = 25;
const BUDGETS = [
  { name: 'createWorld and createLoop', kB: 50, contents: CORE },
  {
    name: 'with createRenderer',
    kB: 70,
    contents: `${CORE} export { createRenderer } from './dist/render.js';`,
  },
];

async function measure(contents, withSolver) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    outdir: 'out',
    format: 'esm',
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const loaded = new Set(['out/stdin.js']);
  for (const output of loaded) {
    for (const { path, kind } of metafile.outputs[output].imports) {
      if (kind === 'import-statement' || (withSolver && path.includes('solver-'))) loaded.add(path);
    }
  }
  return outputFiles
    .filter(({ path }) => loaded.has(relative(ROOT, path).replaceAll('\\', '/')))
    .reduce((bytes, file) => bytes + gzipSync(file.contents, { level: 9 }).length, 0);
}

const rows = [];
for (const { name, kB, contents } of BUDGETS) {
  rows.push({
    imports: name,
    kB: (await measure(contents)) / 1000,
    'at most': kB,
    'kB with the solver': (await measure(contents, true)) / 1000,
  });
}
console.log(process.argv.includes('--json') ? JSON.stringify(rows) : formatTable(rows));
if (
  rows.some(
    (row) => row.kB > row['at most'] || row['kB with the solver'] > row['at most'] + SOLVER_KB,
  )
) {
  console.error('The package is too large.');
  process.exitCode = 1;
}
