// Writes the declarations, and the JSON Schema for scenes, into dist/. Run build-js.js first.
import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createGenerator } from 'ts-json-schema-generator';
import { ROOT } from './entries.js';

process.chdir(ROOT);
rmSync('dist/types', { recursive: true, force: true });
execSync('npx tsc -p scripts/tsconfig.types.json', { stdio: 'inherit' });

const generator = createGenerator({
  path: 'dist/types/src/index.d.ts',
  skipTypeCheck: true,
  topRef: false,
});
const schema = generator.createSchema('Scene');
writeFileSync('dist/scene.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
