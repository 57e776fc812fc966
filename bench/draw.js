// Times the whole frame of a fountain, tick and draw, at 1280 × 720 in a browser, beside plain JavaScript.
import { parseArgs } from 'node:util';
import { call, ISOLATED, launch, open, serve } from '../tests/browser/harness.js';
import { LOOKS } from './draw-page.js';
import { formatTable } from './table.js';

const USAGE = `usage: node bench/draw.js [count]     (after npm run build; default 1000000)
  --gpu       also time WebGL2, on real graphics hardware only
  --look L    ${Object.keys(LOOKS).join(', ')}
  --frames N  time N frames of each
  --firefox   in place of Chromium
  --json      print the rows as JSON`;

/** Headless Chromium leaves the graphics card alone unless it is told otherwise. */
const HARDWARE = ['--enable-gpu', '--ignore-gpu-blocklist'];
const LINUX_HARDWARE = [
  '--use-angle=vulkan',
  '--enable-features=Vulkan',
  '--disable-vulkan-surface',
];

function readRequest() {
  const flag = { type: 'boolean' };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      gpu: flag,
      firefox: flag,
      json: flag,
      look: { type: 'string', default: 'sparks' },
      frames: { type: 'string' },
    },
  });
  if (!Object.hasOwn(LOOKS, values.look)) throw new Error(`unknown look: ${values.look}`);
  const [count, frames] = [positionals[0] ?? 1e6, values.frames ?? 200].map((text) => {
    if (!/^[1-9]\d*$/.test(text)) throw new Error(`not a whole number above 0: ${text}`);
    return Number(text);
  });
  const ways = ['plain-js', 'fourbeat', 'fourbeat:threads=2', 'fourbeat:bloom'];
  if (values.gpu) ways.push('fourbeat:webgl2', 'fourbeat:webgl2,bloom');
  return { ...values, count, frames, ways };
}

async function run(request) {
  const hardware = [...HARDWARE, ...(process.platform === 'linux' ? LINUX_HARDWARE : [])];
  // Isolation gives the page a fine clock, and threads.
  const site = await serve({ main: 'bench/draw-page.js', headers: ISOLATED });
  let browser;
  try {
    browser = await (request.firefox
      ? launch('firefox')
      : launch('chromium', request.gpu ? hardware : []));
    return await call(await open(browser, site), 'measure', request);
  } finally {
    await browser?.close();
    site.close();
  }
}

try {
  const request = readRequest();
  const rows = await run(request);
  console.log(request.json ? JSON.stringify(rows) : formatTable(rows));
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 1;
}
