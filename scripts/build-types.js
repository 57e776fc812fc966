// Writes the declarations, and the JSON Schema for scenes, into dist/. Run build-js.js first.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ROOT } from './entries.js';

process.chdir(ROOT);
if (existsSync('src/index.ts'))
  execSync('npx tsc -p scripts/tsconfig.types.json', { stdio: 'inherit' });
