// Installs a folder's dependencies if any is missing, so that commands work on a fresh clone.
// Usage: node scripts/install.js [folder ...]
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

for (const folder of ['.', ...process.argv.slice(2)]) {
  const cwd = join(import.meta.dirname, '..', folder);
  const manifest = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  const names = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  if (!names.every((name) => existsSync(join(cwd, 'node_modules', name)))) {
    execSync('npm ci --include=dev --no-audit --no-fund', { cwd, stdio: 'inherit' });
  }
}
