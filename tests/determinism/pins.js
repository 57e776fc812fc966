import { readdirSync, readFileSync } from 'node:fs';

/** The names of the files in tests/scenes/. */
export const AREAS = readdirSync(new URL('../scenes', import.meta.url))
  .map((file) => file.replace(/\.js$/, ''))
  .sort();

export const PINS_FILE = new URL('hashes.json', import.meta.url);

/** `{ revision, hashes }`: the physics revision, and the hashes that it gives by name. */
export const readPins = () => JSON.parse(readFileSync(PINS_FILE, 'utf8'));
