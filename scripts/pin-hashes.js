// Pins the hash of every scene in tests/scenes/, as the build in dist/ gives it.
// Usage: npm run pin [-- --unreleased]
// A replay is valid for one physics revision, so a hash may change only if the revision rises.
// --unreleased waives that while no release has the current revision.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { AREAS, PINS_FILE, readPins } from '../tests/determinism/pins.js';
import { hashAll } from '../tests/determinism/play.js';

const { unreleased } = parseArgs({ options: { unreleased: { type: 'boolean' } } }).values;
const layout = readFileSync(new URL('../src/generated/layout.ts', import.meta.url), 'utf8');
const revision = Number(/PHYSICS_REVISION = (\d+)/.exec(layout)[1]);

const pinned = readPins();
const hashes = await hashAll(AREAS);
const changed = Object.keys(hashes).filter(
  (name) => name in pinned.hashes && hashes[name] !== pinned.hashes[name],
);

if (changed.length > 0 && revision <= pinned.revision && !unreleased) {
  console.error(`These hashes changed:\n  ${changed.join('\n  ')}`);
  console.error(`Raise PHYSICS_REVISION in assembly/constants.ts to ${pinned.revision + 1},`);
  console.error(`or pass --unreleased if no release has revision ${revision}.`);
  process.exit(1);
}
writeFileSync(PINS_FILE, `${JSON.stringify({ revision, hashes }, null, 2)}\n`);
console.log(`Pinned revision ${revision}; ${changed.length} hashes changed.`);
