// The first release, as git history holds it.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../../scripts/entries.js';
import { run } from '../package/project.js';

/** The commit of 0.1.0, which has physics revision 1. A shallow clone lacks it. */
const COMMIT = '126bbdb';

const git = (...args) => execFileSync('git', args, { cwd: ROOT, maxBuffer: 2 ** 28 });

/** The README and the pages of docs/, as `[path, text]`. */
export function releasedManual() {
  const paths = `${git('ls-tree', '--name-only', COMMIT, 'README.md', 'docs/')}`.split('\n');
  return paths
    .filter((path) => path.endsWith('.md'))
    .map((path) => [path, `${git('show', `${COMMIT}:${path}`)}`]);
}

/** The folder of the package, built once with its own scripts and lockfile. It has only f32. */
export async function buildRelease() {
  const cache = process.env.FOURBEAT_CACHE ?? join(ROOT, 'node_modules/.cache/fourbeat');
  const built = join(cache, `release-${COMMIT}`);
  if (existsSync(built)) return built;
  const source = mkdtempSync(join(tmpdir(), 'fourbeat-release-'));
  try {
    execFileSync('tar', ['-x'], { cwd: source, input: git('archive', COMMIT) });
    const quietly = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
    await run(source, 'npm', 'ci', '--include=dev', ...quietly);
    mkdirSync(dirname(built), { recursive: true });
    await run(source, process.execPath, 'scripts/build-wasm.js', 'f32', 'raster');
    await run(source, process.execPath, 'scripts/build-js.js');
    // Renamed into place, so that a build that is cut short is never taken for a whole one.
    const staged = mkdtempSync(`${built}-`);
    for (const part of ['dist', 'package.json']) {
      cpSync(join(source, part), join(staged, part), { recursive: true });
    }
    if (existsSync(built)) rmSync(staged, { recursive: true });
    else renameSync(staged, built);
    return built;
  } finally {
    rmSync(source, { recursive: true, force: true });
  }
}
