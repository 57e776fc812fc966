// Edits a cloth and reads it back after each edit, at two sizes. If the cost follows the change, the
// larger cloth costs no more. Usage: node bench/link-edits.js [--json]
//
// `links.count` is the exception: the views are dense and in order, so it moves their later rows.
import { createWorld } from '../dist/index.js';
import { printRows, readArguments } from './command.js';

const { values: flags } = readArguments();

const SIDES = [50, 200];
const EDITS = 200;
const TRIALS = 7;

/** A cloth that fills its table of links, beside a body. */
async function createCloth(side) {
  const links = 2 * side * (side - 1);
  const world = await createWorld({
    groups: { cloth: { capacity: side * side + 2 * EDITS, links, bodies: 1 } },
  });
  const { cloth } = world.groups;
  const made = cloth.addCloth({ corner: [0, 0], size: [1, 1], columns: side, rows: side });
  const body = cloth.addBody({ points: [[5, 5]] });
  const spread = (ids) =>
    Array.from({ length: EDITS }, (_, i) => ids[Math.floor((i * ids.length) / EDITS)]);
  return { world, cloth, body, particles: spread(made.particles), links: spread(made.links) };
}

const kill = ({ cloth, particles }, i) => cloth.kill(particles[i]);
const unlink = ({ cloth, links }, i) => cloth.unlink(links[i]);
const relink = ({ cloth, particles }, i) => cloth.link(particles[i], particles[i] + 1);

const pairs = {
  'kill, world.find': [kill, ({ world, body }) => world.find(body.id)],
  'kill, body.exists': [kill, ({ body }) => body.exists],
  'kill, addRope': [kill, ({ cloth }) => cloth.addRope({ from: [0, 0], to: [1, 0], segments: 1 })],
  'unlink, link': [unlink, relink],
  'unlink, links.count': [unlink, ({ cloth }) => cloth.links.count],
};

async function time(side, [edit, next]) {
  let least = Infinity;
  for (let trial = 0; trial < TRIALS; trial++) {
    const scene = await createCloth(side);
    const start = performance.now();
    for (let i = 0; i < EDITS; i++) {
      edit(scene, i);
      next(scene, i);
    }
    least = Math.min(least, performance.now() - start);
    scene.world.dispose();
  }
  return least;
}

const rows = [];
for (const [calls, pair] of Object.entries(pairs)) {
  const row = { [`${EDITS} times`]: calls };
  for (const side of SIDES) row[`ms, ${side} × ${side}`] = await time(side, pair);
  rows.push(row);
}
printRows(rows, flags);
