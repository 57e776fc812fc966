// Serves pages on loopback and drives real browsers and Bun, for tests and benchmarks.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join, posix } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { ROOT } from '../../scripts/entries.js';

export const BROWSERS = ['chromium', 'firefox'];

/** The headers that give a page SharedArrayBuffer. */
export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Chromium arguments for WebGL2 without a GPU. The rest of the page stays off the slow driver. */
export const SOFTWARE_WEBGL = [
  '--enable-unsafe-swiftshader',
  '--use-angle=swiftshader',
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
];

const CONTENT_TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Bundles modules by name. esbuild finds 'fourbeat' in src/ through tsconfig.json. */
async function bundle(entryPoints) {
  const { outputFiles } = await build({
    entryPoints,
    absWorkingDir: ROOT,
    outdir: '/',
    format: 'esm',
    bundle: true,
    splitting: true,
    write: false,
    logLevel: 'silent',
  });
  return Object.fromEntries(outputFiles.map((file) => [file.path, file.contents]));
}

/**
 * Serves a site until `close()`. `requests` lists the paths asked for. Every option is optional.
 * - `main`: a module's path, from the project's root. It is bundled as /main.js, which / loads.
 * - `modules`: more of them by name, such as `{ worker: path }` for /worker.js.
 * - `body`: the HTML of /. `files`: contents by URL path. `folder`: files on disk.
 * - `headers`: sent with every response.
 */
export async function serve({ main, modules, body = '', files, folder, headers } = {}) {
  const script = main ? '<script type="module" src="/main.js"></script>' : '';
  const index = `<!doctype html><link rel="icon" href="/favicon.ico"><body>${body}${script}`;
  const entries = { ...modules, ...(main && { main }) };
  const contents = {
    '/favicon.ico': '',
    ...(!folder && { '/index.html': index }),
    ...(Object.keys(entries).length > 0 && (await bundle(entries))),
    ...files,
  };
  const requests = [];
  const server = createServer((request, response) => {
    const path = posix.normalize(request.url.split('?')[0]).replace(/\/$/, '/index.html');
    requests.push(path);
    const onDisk = folder && existsSync(join(folder, path));
    const content = contents[path] ?? (onDisk ? readFileSync(join(folder, path)) : undefined);
    const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(content === undefined ? 404 : 200, { 'Content-Type': type, ...headers });
    response.end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    hasMain: Boolean(main),
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function findProgram(setting, names) {
  const folders = process.env.PATH.split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? candidates.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH; install it or set ${setting}`);
  return found;
}

/** Starts 'chromium' or 'firefox', headless, and returns Puppeteer's browser. Close it. */
export function launch(name, args = []) {
  if (name === 'firefox') {
    const executablePath = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
    return puppeteer.launch({ browser: 'firefox', executablePath, args, timeout: 120_000 });
  }
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const offline = ['--disable-quic', '--disable-component-update'];
  // Preloading the address bar's pages is half the cost of starting.
  const lean = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';
  return puppeteer.launch({
    executablePath,
    args: [...asRoot, ...offline, lean, ...args],
    timeout: 120_000,
  });
}

/**
 * Opens a site, or anything with a `url`, in a new tab and returns Puppeteer's page. In it, the
 * global `main` holds the main module's exports. `page.errors` collects uncaught and logged errors.
 */
export async function open(browser, site, { path = '', viewport } = {}) {
  const page = await browser.newPage();
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (line) => line.type() === 'error' && page.errors.push(line.text()));
  if (viewport) await page.setViewport(viewport);
  await page.goto(new URL(path, site.url).href);
  // As text, because Vitest rewrites import() in functions.
  if (site.hasMain) await page.evaluate(`import('/main.js').then((m) => { globalThis.main = m; })`);
  return page;
}

/** Calls an export of the page's main module. Arguments and the result travel as JSON does. */
export function call(page, name, ...args) {
  return page.evaluate((name, args) => globalThis.main[name](...args), name, args);
}

/**
 * As `call`, but once Puppeteer has let go of the browser, whose process the caller must then end.
 * While Firefox is driven, `new Worker` within a worker never returns about once in 100 times.
 */
export async function callUndriven(page, name, ...args) {
  const headers = { 'Access-Control-Allow-Origin': '*' };
  const gate = createServer((_, response) => response.writeHead(200, headers));
  await once(gate.listen(0, '127.0.0.1'), 'listening');
  const start = (url, name, args) => {
    fetch(url)
      .then(() => globalThis.main[name](...args))
      .then((result) => fetch(url, { method: 'POST', body: JSON.stringify(result) }));
  };
  try {
    const [[, go]] = await Promise.all([
      once(gate, 'request'),
      page.evaluate(start, `http://127.0.0.1:${gate.address().port}/`, name, args),
    ]);
    await page.browser().disconnect();
    go.end();
    const [answer] = await once(gate, 'request');
    return await json(answer);
  } finally {
    gate.close().closeAllConnections();
  }
}

/** Calls an export of a module under Bun. Arguments and the result travel as JSON. */
export async function callInBun(path, name, ...args) {
  const program = `const [path, name, args] = await Bun.stdin.json();
    const result = await (await import(path))[name](...args);
    await Bun.write(Bun.stdout, JSON.stringify(result ?? null));`;
  const bun = process.env.BUN ?? join(import.meta.dirname, 'node_modules/.bin/bun');
  const run = promisify(execFile)(bun, ['--no-install', '--eval', program], {
    cwd: ROOT,
    maxBuffer: 2 ** 28,
  });
  run.child.stdin.end(JSON.stringify([posix.resolve(ROOT, path), name, args]));
  return JSON.parse((await run).stdout);
}
