// Writes this version's samples of the stored formats, as the build in dist/ gives them.
// Usage: npm run samples
// Run it for each release. The samples of a version that has been released must never change.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWorld, SAMPLES, TICKS_LATER } from '../tests/formats/samples.js';
import { playScene, SCENES } from '../tests/fuzz/corpus.js';
import { record } from '../tests/replay/record.js';
import { ROOT } from './entries.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const folder = join(SAMPLES, version);
if (existsSync(folder)) throw new Error(`${version} has its samples; raise the version first`);
mkdirSync(folder, { recursive: true });

function write(name, kind, bytes, expected) {
  writeFileSync(join(folder, `${name}.${kind}`), bytes);
  writeFileSync(join(folder, `${name}.${kind}.json`), `${JSON.stringify(expected)}\n`);
}

for (const [name, scene] of Object.entries(SCENES)) {
  const world = await playScene(scene);
  const [bytes, hash, state] = [world.snapshot(), world.hash(), describeWorld(world)];
  world.step(TICKS_LATER);
  write(name, 'snapshot', bytes, { scene, state, hashes: [hash, world.hash()] });
}

const { bytes, hashes, user } = await record(150, { players: 2, seed: 7, keyframeEvery: 100 });
write('cannons', 'replay', bytes, { ticks: 150, hash: hashes.at(-1), user });
console.log(`Wrote the samples of ${version}.`);
