// What the README tells a user to type, so that the tests run those very words.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect } from 'vitest';
import { ROOT } from '../../scripts/entries.js';

const README = readFileSync(join(ROOT, 'README.md'), 'utf8');
const blocksOf = (language) =>
  Array.from(
    README.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm')),
    ([, code]) => code,
  );

/** The first example, in TypeScript. */
export const [EXAMPLE] = blocksOf('ts');

/** The commands that install from git, with `url` for the README's placeholder. */
export const gitInstall = (url) =>
  blocksOf('sh')
    .find((block) => block.includes('git+'))
    .replace(/git\+\S+/, url);

/** Runs after the example: skips to the full fountain, and lets the loop step and draw it. */
async function watch(world, canvas) {
  world.step(120);
  const { tick } = world;
  while (world.tick === tick) await new Promise(requestAnimationFrame);
  // Ends the loop, whose frames would slow the rest of the test.
  globalThis.requestAnimationFrame = () => 0;
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height / 2);
  const pixels = new Uint32Array(data.buffer);
  const lit = pixels.filter((pixel) => pixel !== pixels[0]).length;
  return { count: world.groups.sparks.count, lit };
}

export const CANVAS = '<canvas style="width: 640px; height: 360px"></canvas>';

/** The example as a module of JavaScript, which ends with what it drew in `globalThis.sparks`. */
export const ON_A_PAGE = `${transformSync(EXAMPLE, { loader: 'ts' }).code}
globalThis.sparks = await (${watch})(world, canvas);
`;

/** The same for a worker, which has no document, and posts what it drew. */
export const IN_A_WORKER = `${ON_A_PAGE}postMessage(sparks);\n`.replace(
  'document.querySelector("canvas")',
  'new OffscreenCanvas(640, 360)',
);

/** 500,000 are born a second, and each lives for two. A tick's births are the only slack. */
export function expectMillionSparks({ count, lit }) {
  expect(count).toBeGreaterThanOrEqual(1_000_000 - 500_000 / 60);
  expect(lit).toBeGreaterThan(1000);
}
