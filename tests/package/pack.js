// Packs the built package once, before the package tests. They find it with inject('tarball').
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../scripts/entries.js';

export default function pack({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'fourbeat-pack-'));
  const args = ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder];
  execFileSync('npm', args, { cwd: ROOT });
  provide('tarball', join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true });
}
