import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

const { name, exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The package's modules, as package.json lists them: what users import, and its three files. */
export const ENTRIES = Object.entries(exports)
  .filter(([, target]) => target.types)
  .map(([path, target]) => ({
    specifier: name + path.slice(1),
    source: `src${path.slice(1)}/index.ts`,
    module: target.default,
    types: target.types,
  }));
