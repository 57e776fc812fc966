// Runs the benchmarks, and writes their tables and chart into docs/performance.md.
// bench/results.json keeps every run's rows, so that one section can be measured again by itself.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { drawChart } from './report/chart.js';
import { listHeadlines } from './report/headlines.js';
import { listRuns, PANELS } from './report/runs.js';
import { formatTable } from './table.js';

process.chdir(join(import.meta.dirname, '..'));
const [PAGE, CHART, RESULTS] = [
  'docs/performance.md',
  'docs/images/cost.svg',
  'bench/results.json',
];
const RUN_LIMIT_MS = 300_000;

const { values: flags, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: { tiny: { type: 'boolean' }, 'write-only': { type: 'boolean' } },
});
const runs = listRuns(flags.tiny);
const isIn = (section) => (name) => `${name}-`.startsWith(`${section}-`);

if (!asked.every((section) => Object.keys(runs).some(isIn(section)))) {
  const sections = new Set(Object.keys(runs).map((name) => name.split('-')[0]));
  console.error(`usage: npm run bench:report -- [section or run ...]
  sections:      ${[...sections].join(', ')}
  --tiny         try every command at a tiny size, and write under build/report/
  --write-only   measure nothing, and write the page from ${RESULTS}`);
  process.exit(1);
}

const outputFor = (path) => (flags.tiny ? join('build/report', path) : path);

function write(path, text) {
  mkdirSync(dirname(outputFor(path)), { recursive: true });
  writeFileSync(outputFor(path), text);
}

function describeMachine() {
  const cores = `${availableParallelism()} cores of ${cpus()[0].model.trim()}`;
  return `${cores}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}, Node ${process.version}`;
}

function measure(command) {
  const words = command.split(/ +/);
  const { stdout } = spawnSync(process.execPath, [...words, '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    timeout: RUN_LIMIT_MS,
  });
  // Some peers print a greeting first.
  const last = stdout.trim().split('\n').at(-1);
  if (!/^[[{]/.test(last)) return;
  const printed = JSON.parse(last);
  return { command: words.join(' '), machine: describeMachine(), rows: printed.stages ?? printed };
}

function writePage(results) {
  // The download's size is the same on every machine.
  const timed = Object.entries(results).filter(([name]) => name !== 'size');
  const machines = new Set(timed.map(([, { machine }]) => machine));
  const blocks = {
    machine: `Measured on ${[...machines].join('; and on ')}.`,
    headlines: formatTable(listHeadlines(results)),
  };
  for (const [name, { command, rows }] of Object.entries(results)) {
    blocks[name] = `\`node ${command}\`\n\n${formatTable(rows)}`;
  }
  const page = readFileSync(PAGE, 'utf8').replace(
    /<!-- ([\w-]+) -->\r?\n[\s\S]*?<!-- end -->/g,
    (_, name) => `<!-- ${name} -->\n\n${blocks[name] ?? 'Unmeasured.'}\n\n<!-- end -->`,
  );
  write(PAGE, page);
  const rowsOf = (scene, sizes) => sizes.flatMap((n) => results[`chart-${scene}-${n}`]?.rows ?? []);
  const panels = PANELS.map(([scene, , , sizes]) => [scene, rowsOf(scene, sizes)]);
  write(CHART, drawChart(panels.filter(([, rows]) => rows.length > 0)));
  return blocks.headlines;
}

const saved = outputFor(RESULTS);
const results = existsSync(saved) ? JSON.parse(readFileSync(saved, 'utf8')) : {};
const isAsked = (name) => asked.length === 0 || asked.some((section) => isIn(section)(name));
const failed = [];
for (const name of flags['write-only'] ? [] : Object.keys(runs).filter(isAsked)) {
  console.log(`\n${name} (at ${Math.round(performance.now() / 1000)} s): node ${runs[name]}`);
  // A run that fails leaves no older figures standing.
  delete results[name];
  const result = measure(runs[name]);
  if (result) {
    results[name] = result;
    console.log(formatTable(result.rows));
  } else failed.push(name);
  write(RESULTS, `${JSON.stringify(results, null, 2)}\n`);
}
console.log(`\n${writePage(results)}\n\nWrote ${outputFor(PAGE)}`);
if (failed.length > 0) {
  console.error(`These runs failed: ${failed.join(' ')}`);
  process.exitCode = 1;
}
