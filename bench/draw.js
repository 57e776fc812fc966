// Times the whole frame of a fountain, tick and draw, at 1280 × 720 in a browser, beside plain JavaScript.
import { callInTabs } from './browser.js';
import { printRows, readArguments, readCount } from './command.js';
import { LOOKS } from './draw-page.js';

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
  const { values, positionals } = readArguments({
    gpu: flag,
    firefox: flag,
    look: { type: 'string', default: 'sparks' },
    frames: { type: 'string' },
  });
  if (!Object.hasOwn(LOOKS, values.look)) throw new Error(`unknown look: ${values.look}`);
  const count = readCount('count', positionals[0]) ?? 1e6;
  const frames = readCount('--frames', values.frames) ?? 200;
  const ways = ['plain-js', 'fourbeat', 'fourbeat:threads=2', 'fourbeat:bloom'];
  if (values.gpu) ways.push('fourbeat:webgl2', 'fourbeat:webgl2,bloom');
  return { ...values, count, frames, ways };
}

async function run(request) {
  const hardware = [...HARDWARE, ...(process.platform === 'linux' ? LINUX_HARDWARE : [])];
  const browser = request.firefox ? 'firefox' : 'chromium';
  const switches = request.gpu && !request.firefox ? hardware : [];
  const [rows] = await callInTabs(
    { browser, switches, main: 'bench/draw-page.js' },
    'measure',
    request,
  );
  return rows;
}

try {
  const request = readRequest();
  printRows(await run(request), request);
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 1;
}
