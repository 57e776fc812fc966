// Bundles src/ into dist/, and copies the raw Wasm beside it. Run build-wasm.js first.
import { cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { copyLicenses } from './copy-licenses.js';
import { ENTRIES, ROOT } from './entries.js';

process.chdir(ROOT);
for (const folder of ['chunks', 'licenses', 'wasm']) {
  rmSync(`dist/${folder}`, { recursive: true, force: true });
}

// One build for all entries, so that they share one copy of the core and one compiled module.
const { metafile } = await build({
  entryPoints: [
    ...ENTRIES.map(({ source, module }) => ({ in: source, out: basename(module, '.js') })),
    { in: 'src/cli/main.ts', out: 'cli' },
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  external: ['node:*'],
  format: 'esm',
  target: 'es2022',
  bundle: true,
  splitting: true,
  metafile: true,
});

copyLicenses(Object.keys(metafile.inputs), 'dist/licenses');

cpSync('build', 'dist/wasm', {
  recursive: true,
  filter: (path) => /^build(.(f32|f64)(-threads)?\.wasm)?$/.test(path),
});
