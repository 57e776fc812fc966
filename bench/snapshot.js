// Saves and restores a settled pile, beside Rapier. Usage: node bench/snapshot.js [n] [--json]
import * as fourbeat from './adapters/fourbeat.js';
import * as rapier from './adapters/rapier.js';
import { printRows, readArguments, readCount } from './command.js';
import { pile } from './scenes.js';
import { race } from './timing.js';

/** By now every disc rests on others, though the pile still moves. */
const SETTLING_TICKS = 120;

const { values: flags, positionals } = readArguments();
const scene = pile(readCount('n', positionals[0]) ?? 10_000);
const engines = Object.entries({
  fourbeat: await fourbeat.pile(scene),
  rapier: await rapier.pile(scene),
  'rapier:deterministic': await rapier.pile(scene, { deterministic: true }),
});

const sizes = new Map();
const entries = engines.flatMap(([name, engine]) => {
  for (let tick = 0; tick < SETTLING_TICKS; tick++) engine.step();
  let saved = engine.save();
  sizes.set(name, saved.length);
  const save = () => {
    saved = engine.save(saved);
  };
  const restore = () => engine.restore(saved);
  // The same warm-up for each: a second, as a second of rollback would give it.
  for (const end = performance.now() + 1000; performance.now() < end; restore()) save();
  return [save, restore].map((step) => ({ name, step }));
});

const times = race(entries, { steps: 40, round: 10 }).map(({ median }) => median);
const rows = engines.map(([name], i) => ({
  engine: name,
  n: scene.n,
  'save ms': times[2 * i],
  'restore ms': times[2 * i + 1],
  'time ratio': (times[2 * i] + times[2 * i + 1]) / (times[0] + times[1]),
  bytes: sizes.get(name),
  'size ratio': sizes.get(name) / sizes.get('fourbeat'),
}));
printRows(rows, flags);
