// Runs several engines on one scene, interleaved, and prints their speed and quality.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { BROWSERS } from '../tests/browser/harness.js';
import { callInTabs } from './browser.js';
import { CATALOG } from './catalog.js';
import { compare } from './compare.js';
import { timeStages } from './stages.js';
import { formatTable } from './table.js';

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
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      steps: { type: 'string' },
      'time-only': { type: 'boolean' },
      stages: { type: 'boolean' },
      skip: { type: 'string' },
      in: { type: 'string' },
      json: { type: 'boolean' },
    },
  });
  const [scene = 'sparks', ...specs] = positionals;
  if (!Object.hasOwn(CATALOG, scene)) throw new Error(`unknown scene: ${scene}`);
  return {
    ...flags,
    scene,
    size: /^[1-9]\d*$/.test(specs[0]) ? Number(specs.shift()) : undefined,
    specs: specs.length > 0 ? specs : undefined,
    steps: flags.steps && Number(flags.steps),
    skip: flags.skip && Number(flags.skip),
    timeOnly: flags['time-only'],
  };
}

async function run(request) {
  if (!request.in) return (request.stages ? timeStages : compare)(request, loadAdapter);
  if (!BROWSERS.includes(request.in)) throw new Error(`unknown browser: ${request.in}`);
  if (request.stages) throw new Error('--stages works in Node only');
  return (await callInTabs(request.in, 'bench/compare-page.js', 1, 'run', request))[0];
}

try {
  const request = readRequest();
  const result = await run(request);
  const tables = (request.stages ? Object.values(result) : [result]).map(formatTable);
  console.log(request.json ? JSON.stringify(result) : [request.scene, ...tables].join('\n\n'));
} catch (error) {
  console.error(error, `\n\n${USAGE}`);
  process.exitCode = 1;
}
