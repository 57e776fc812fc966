// What sleep saves on a pile that has settled, and what it adds where nothing sleeps.
// Usage: node bench/sleep.js [size] [--json]
import * as fourbeat from './adapters/fourbeat.js';
import { printRows, readArguments, readCount } from './command.js';
import { cloth, pile } from './scenes.js';
import { race } from './timing.js';

const { values: flags, positionals } = readArguments();
const size = readCount('size', positionals[0]) ?? 30_000;
/** The settled pile is timed after this many ticks, however much of it sleeps by then. */
const SETTLING_TICKS = 1800;
/** Nothing sleeps in the first two seconds of a fall. */
const FALLING_TICKS = 120;

async function prepare(name, scene, sleep, ticks = 0) {
  const create = scene.name === 'pile' ? fourbeat.pile : fourbeat.cloth;
  const engine = await create(scene, { sleep });
  for (let tick = 0; tick < ticks; tick++) engine.step();
  return { name, ...engine };
}

/** Rows whose `ratio` is their mean time over the first one's. */
function measure(entries, steps) {
  const times = race(entries, { steps });
  return entries.map((entry, i) => {
    const { vx, vy } = entry.read();
    entry.dispose();
    return {
      scene: entry.name,
      'ms a tick': times[i].mean,
      ratio: times[i].mean / times[0].mean,
      'still at the end': Array.from(vx).filter((_, k) => !vx[k] && !vy[k]).length,
    };
  });
}

const heap = pile(size);
const net = cloth(Math.round(Math.sqrt(size / 3)));
const rows = [
  ...measure(
    [
      await prepare('pile, first five seconds', heap, true),
      await prepare('pile, after thirty', heap, true, SETTLING_TICKS),
    ],
    heap.steps,
  ),
  ...measure(
    [await prepare('falling pile, sleep off', heap, false), await prepare('sleep on', heap, true)],
    FALLING_TICKS,
  ),
  ...measure(
    [await prepare('swinging cloth, sleep off', net, false), await prepare('sleep on', net, true)],
    net.steps,
  ),
];
printRows(rows, flags);
