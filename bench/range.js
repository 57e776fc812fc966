// How far from the origin a pile keeps its quality, in f32 and in f64.
// Usage: node bench/range.js [--json] (after npm run build)

import { createWorld } from '../dist/index.js';
import { boxPlanes } from './colliders.js';
import { printRows, readArguments } from './command.js';
import * as metrics from './metrics.js';
import { pile } from './scenes.js';

const scene = pile(2000);
const { values: flags } = readArguments();

async function settle(precision, radii) {
  const offset = radii * scene.radius;
  const world = await createWorld({
    sleep: false,
    precision,
    gravity: [0, -scene.gravity],
    groups: { discs: { capacity: scene.n, contact: 'solid', radius: scene.radius } },
    colliders: boxPlanes(scene, offset),
  });
  const { discs } = world.groups;
  for (let i = 0; i < scene.n; i++) discs.spawn(offset + scene.x[i], offset + scene.y[i], 0, 0);
  world.step(2 * scene.steps);
  const [x, y] = [discs.x, discs.y].map((view) => Float64Array.from(view, (at) => at - offset));
  const quality = metrics.pile(scene, { x, y, vx: discs.vx, vy: discs.vy });
  world.dispose();
  return { precision, radiiFromOrigin: radii, ...quality };
}

const rows = [];
for (const radii of [0, 1e3, 1e4, 3e4, 1e5, 1e6]) rows.push(await settle('f32', radii));
rows.push(await settle('f64', 1e8));
printRows(rows, flags);
