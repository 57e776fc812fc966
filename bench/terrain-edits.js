// One tile of a hilly terrain is edited on each tick. The figure is what that adds to the tick, beside
// a twin that is left alone. If the cost follows the change, it is the same on ten times the terrain.
// Usage: node bench/terrain-edits.js [--json]
import { createWorld } from '../dist/index.js';
import { printRows, readArguments } from './command.js';
import { median } from './timing.js';

const { values: flags } = readArguments();

const DEPTH = 10;
const TICKS = 100;

const heightAt = (column) => Math.round(4 * Math.sin(column / 8));
const tile = (x, y) => ({ shape: 'box', center: [x, y], size: [1, 1] });

/** All of it is in the valley round x = 38. */
const LOADS = {
  nothing: {},
  sparks: {
    groups: { sparks: { capacity: 10_000, restitution: 0.5 } },
    emitters: {
      rain: { group: 'sparks', position: [38, 2], rate: 4000, speed: [2, 10], lifetime: 2 },
    },
  },
  solids: { groups: { grains: { capacity: 1000, contact: 'solid', radius: 0.1 } } },
  water: { groups: { grains: { capacity: 1000, contact: 'fluid', radius: 0.1 } } },
  bodies: { bodies: 50 },
};

/** The k-th is on the surface, within 50 columns of the load but not under it. */
const columnOf = (k) => (k % 50 < 25 ? k % 50 : (k % 50) + 27);
const EDITS = {
  none: () => {},
  remove: ({ columns }, k) => columns[columnOf(k)].shift().remove(),
  add: ({ world }, k) =>
    world.addCollider(tile(columnOf(k), heightAt(columnOf(k)) + 1 + Math.floor(k / 50))),
  teleport({ columns }, k) {
    const [top] = columns[columnOf(k)];
    top.teleport(top.x, top.y + 0.25);
  },
};

async function build({ bodies = 0, ...load }, tiles) {
  const limits = { colliders: tiles + TICKS, bodies };
  const world = await createWorld({ gravity: [0, -9.81], sleep: false, limits, ...load });
  const columns = Array.from({ length: tiles / DEPTH }, (_, x) =>
    Array.from({ length: DEPTH }, (_, k) => world.addCollider(tile(x, heightAt(x) - k))),
  );
  world.groups.grains?.fill({ region: { shape: 'box', center: [38, -1.5], size: [8, 3.6] } });
  for (let k = 0; k < bodies; k++) {
    const position = [34 + (k % 10) * 0.8, -2 + Math.floor(k / 10)];
    world.addBody({ shapes: [{ shape: 'box', size: [0.6, 0.6] }], position });
  }
  world.step(120);
  return { world, columns, times: [] };
}

/** The median tick under each edit, in ms. The worlds take their ticks in turn. */
async function measure(load, tiles) {
  const runs = [];
  for (const edit of Object.values(EDITS)) runs.push({ edit, ...(await build(load, tiles)) });
  for (let k = 0; k < TICKS; k++) {
    for (const run of runs) {
      const start = performance.now();
      run.edit(run, k);
      run.world.step();
      run.times.push(performance.now() - start);
    }
  }
  for (const { world } of runs) world.dispose();
  return runs.map(({ times }) => median(times));
}

const rows = [];
for (const [on, load] of Object.entries(LOADS)) {
  for (const tiles of [3000, 30_000]) {
    const [plain, ...edited] = await measure(load, tiles);
    const added = edited.map((ms, k) => [`+ ${Object.keys(EDITS)[k + 1]}`, ms - plain]);
    rows.push({ on, tiles, 'ms a tick': plain, ...Object.fromEntries(added) });
  }
}
printRows(rows, flags);
