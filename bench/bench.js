// Runs several engines on one scene, interleaved, and prints their speed and quality.
import { readdirSync } from 'node:fs';
import { BROWSERS } from '../tests/browser/harness.js';
import { callInTabs } from './browser.js';
import { CATALOG } from './catalog.js';
import { printRows, readArguments, readCount } from './command.js';
import { compare } from './compare.js';
import { timeStages } from './stages.js';

const ADAPTERS = readdirSync(new URL('adapters', import.meta.url)).map((file) => file.slice(0, -3));
const USAGE = `usage: npm run bench -- [scene] [size] [adapter[:option,...][@scene/size] ...]
  scenes:      ${Object.keys(CATALOG).join(', ')}
  adapters:    ${ADAPTERS.join(', ')}
  --steps N    time N steps, not five seconds' worth
  --time-only  skip the settling and the quality figures
  --stages     instead, time each stage of fourbeat's tick, and each function
  --skip N     with --stages, run N steps first
  --in NAME    run in chromium or firefox, with fourbeat, plain-js and copy only
  --json       print the rows as JSON`;

function loadAdapter(name) {
  if (!ADAPTERS.includes(name)) throw new Error(`unknown adapter: ${name}`);
  return import(`./adapters/${name}.js`);
}

function readRequest() {
  const { values: flags, positionals } = readArguments({
    steps: { type: 'string' },
    'time-only': { type: 'boolean' },
    stages: { type: 'boolean' },
    skip: { type: 'string' },
    in: { type: 'string' },
  });
  const [scene = 'sparks', ...specs] = positionals;
  if (!Object.hasOwn(CATALOG, scene)) throw new Error(`unknown scene: ${scene}`);
  return {
    ...flags,
    scene,
    size: /^\d/.test(specs[0]) ? readCount('size', specs.shift()) : undefined,
    specs: specs.length > 0 ? specs : undefined,
    steps: readCount('--steps', flags.steps),
    skip: readCount('--skip', flags.skip, 0),
    timeOnly: flags['time-only'],
  };
}

async function run(request) {
  if (!request.in) return (request.stages ? timeStages : compare)(request, loadAdapter);
  if (!BROWSERS.includes(request.in)) throw new Error(`unknown browser: ${request.in}`);
  if (request.stages) throw new Error('--stages works in Node only');
  const [rows] = await callInTabs(
    { browser: request.in, main: 'bench/compare-page.js' },
    'run',
    request,
  );
  return rows;
}

try {
  const request = readRequest();
  const result = await run(request);
  if (!request.json) console.log(`${request.scene}\n`);
  printRows(result, request);
} catch (error) {
  console.error(error, `\n\n${USAGE}`);
  process.exitCode = 1;
}
