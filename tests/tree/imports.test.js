import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = new URL('../../', import.meta.url);

/** A part is a folder or a file at the top of `side`. Returns the other parts that each imports. */
function importsOf(side, pattern) {
  const parts = new Map();
  const partOf = (path) => path.split('/')[0].replace(/\.ts$/, '');
  for (const entry of readdirSync(new URL(side, ROOT), { recursive: true })) {
    const file = entry.replaceAll('\\', '/');
    if (!file.endsWith('.ts') || file.startsWith('generated/')) continue;
    const text = readFileSync(new URL(`${side}/${file}`, ROOT), 'utf8');
    const targets = Array.from(text.matchAll(pattern), ([, path]) =>
      partOf(posix.join(posix.dirname(file), path)),
    );
    const part = partOf(file);
    parts.set(part, [...(parts.get(part) ?? []), ...targets.filter((other) => other !== part)]);
  }
  return parts;
}

function reachedFrom(parts, start) {
  const reached = new Set(parts.get(start));
  for (const part of reached) for (const next of parts.get(part) ?? []) reached.add(next);
  return [...reached];
}

const VALUES = /^(?:import|export) (?!type )[^;']*from '(\.[^']*)'/gm;

// The linter checks the host's layers. It cannot read these folders' order from their names.
test('no part of assembly imports a value from one that leads back to it', () => {
  const parts = importsOf('assembly', VALUES);
  expect(reachedFrom(parts, 'index')).toContain('memory');
  expect([...parts.keys()].filter((part) => reachedFrom(parts, part).includes(part))).toEqual([]);
});
