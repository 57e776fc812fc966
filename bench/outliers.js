// What one far or fast solid adds to the cost of many that keep still.
// Usage: node bench/outliers.js [--json] (after npm run build)

import { createWorld } from '../dist/index.js';
import { plane } from './colliders.js';
import { printRows, readArguments } from './command.js';
import { pile } from './scenes.js';
import { race } from './timing.js';

const { values: flags } = readArguments();
const solids = (n) => ({ discs: { capacity: n + 1, contact: 'solid', radius: 0.05 } });

async function tray(spills) {
  const { n, width, x, y } = pile(5000);
  const points = [0, 10, 0, 0, width, 0, width, 10];
  const chain = Array.from({ length: 4 }, (_, k) => points.slice(2 * k, 2 * k + 2));
  const colliders = { tray: { shape: 'chain', points: chain } };
  const gravity = [0, -9.81];
  const world = await createWorld({ gravity, sleep: false, groups: solids(n), colliders });
  for (let i = 0; i < n; i++) world.groups.discs.spawn(x[i], y[i], 0, 0);
  if (spills) world.groups.discs.spawn(-1, 0, -1, 0);
  world.step(600);
  return world;
}

async function field(shoots) {
  const colliders = { floor: plane([0, -1], [0, 1]) };
  const world = await createWorld({ sleep: false, groups: solids(20_000), colliders });
  for (let i = 0; i < 20_000; i++)
    world.groups.discs.spawn(0.11 * (i % 200), 0.11 * Math.floor(i / 200), 0, 0);
  if (shoots) world.groups.discs.spawn(100, 100, 1000, 0);
  return world;
}

const rows = [];
for (const [scene, make] of [
  ['A tray of 5,000, and a grain that falls for ever', tray],
  ['20,000 still solids, and one at 1,000 m/s', field],
]) {
  const worlds = [await make(false), await make(true)];
  const [plain, withOne] = race(worlds.map(({ step }) => ({ name: scene, step: () => step() })));
  rows.push({ scene, ms: plain.mean, withOneMs: withOne.mean, ratio: withOne.mean / plain.mean });
}
printRows(rows, flags);
