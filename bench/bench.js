// Runs several engines on one scene, interleaved, and prints their speed and quality.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { CATALOG } from './catalog.js';
import { compare } from './compare.js';
import { formatTable } from './table.js';

const ADAPTERS = readdirSync(new URL('adapters', import.meta.url)).map((file) => file.slice(0, -3));
const USAGE = `usage: npm run bench -- [scene] [size] [adapter[:option,...][@scene/size] ...]
  scenes:      ${Object.keys(CATALOG).join(', ')}
  adapters:    ${ADAPTERS.join(', ')}
  --steps N    time N steps, not five seconds' worth
  --time-only  skip the settling and the quality figures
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
    timeOnly: flags['time-only'],
  };
}

try {
  const request = readRequest();
  const rows = await compare(request, loadAdapter);
  console.log(request.json ? JSON.stringify(rows) : `${request.scene}\n\n${formatTable(rows)}`);
} catch (error) {
  console.error(error, `\n\n${USAGE}`);
  process.exitCode = 1;
}
