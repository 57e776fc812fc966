// Type-checks each ```ts block of the README and docs/ as a module of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { ROOT } from './entries.js';

process.chdir(ROOT);
const OUT = 'build/docs';
const markdownIn = (folder) => readdirSync(folder).filter((file) => file.endsWith('.md'));
const pages = [...markdownIn('.'), ...markdownIn('docs').map((file) => `docs/${file}`)];

rmSync(OUT, { recursive: true, force: true });
mkdirSync(`${OUT}/docs`, { recursive: true });
let blocks = 0;
for (const page of pages) {
  const text = readFileSync(page, 'utf8');
  for (const { 1: code, index } of text.matchAll(/^ *```ts(\r?\n[\s\S]*?)^ *```/gm)) {
    // Blank lines first, so that an error's line is its line on the page.
    const padding = text.slice(0, index).replace(/[^\n]/g, '');
    writeFileSync(`${OUT}/${page}.${blocks++}.ts`, padding + code);
  }
}
const compilerOptions = { moduleDetection: 'force' };
const config = { extends: '../../tsconfig.json', compilerOptions, include: ['.'] };
writeFileSync(`${OUT}/tsconfig.json`, JSON.stringify(config));

const { stdout, status } = spawnSync(`npx tsc -p ${OUT}`, { shell: true, encoding: 'utf8' });
const report = stdout.replaceAll(`${OUT}/`, '').replace(/\.md\.\d+\.ts/g, '.md');
console.log(status === 0 ? `${blocks} blocks of code in the docs compile` : report);
process.exitCode = status ?? 1;
