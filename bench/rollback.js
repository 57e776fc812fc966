// Finds the largest pile that can be rolled back eight ticks within one 60 Hz frame, beside
// Rapier's deterministic build. Usage: node bench/rollback.js [--json]
//
// A rollback is one restore and eight ticks. fourbeat saves after each of them, as its lockstep
// does. Rapier saves only once, the least that any rollback scheme needs.
import * as fourbeat from './adapters/fourbeat.js';
import * as rapier from './adapters/rapier.js';
import { printRows, readArguments } from './command.js';
import { pile } from './scenes.js';
import { race } from './timing.js';

const { values: flags } = readArguments();

const FRAME = 1000 / 60;
const TICKS = 8;
const SETTLING_TICKS = 120;
const TRIALS = 7;

const contenders = [
  { name: 'fourbeat', saves: TICKS, n: 4000, create: fourbeat.pile },
  {
    name: 'rapier:deterministic',
    saves: 1,
    n: 400,
    create: (scene) => rapier.pile(scene, { deterministic: true }),
  },
];

async function prepare({ name, saves, n, create }) {
  const engine = await create(pile(n));
  for (let tick = 0; tick < SETTLING_TICKS; tick++) engine.step();
  const start = engine.save();
  const frames = Array.from({ length: saves }, () => engine.save());
  function step() {
    engine.restore(start);
    for (let tick = 0; tick < TICKS; tick++) {
      engine.step();
      if (tick < saves) frames[tick] = engine.save(frames[tick]);
    }
  }
  return { name, step, dispose: engine.dispose };
}

// Each trial scales the pile by the time left over, aiming just under the frame. Only a size that
// was measured to fit is reported.
for (let trial = 0; trial < TRIALS; trial++) {
  const entries = [];
  for (const contender of contenders) entries.push(await prepare(contender));
  race(entries, { steps: 20, round: 5 }).forEach(({ median }, i) => {
    const contender = contenders[i];
    const { n, best } = contender;
    if (median <= FRAME && n > (best?.n ?? 0)) contender.best = { n, median };
    contender.n = Math.max(10, 10 * Math.floor((n * 0.98 * FRAME) / median / 10));
    entries[i].dispose();
  });
}

const rows = contenders.map(({ name, saves, best }) => ({
  engine: name,
  'particles that fit': best?.n ?? 0,
  'ms a rollback': best?.median,
  saves,
  ratio: (best?.n ?? 0) / contenders[0].best?.n,
}));
printRows(rows, flags);
