// The package has no dependencies, since it bundles them. So it must carry their licences.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const LEGAL_FILE = /^(licen[cs]e|notice|copying)/i;
/** The loader is published without the licence and notice of the project that it belongs to. */
const LICENSED_BY = { '@assemblyscript/loader': 'assemblyscript' };

/** Writes a file into `folder` for each package that one of the bundled `paths` is from. */
export function copyLicenses(paths, folder) {
  const bundled = paths.flatMap(
    (path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  mkdirSync(folder, { recursive: true });
  // AssemblyScript's standard library is compiled into the Wasm.
  for (const name of new Set(['assemblyscript', ...bundled])) {
    const source = `node_modules/${LICENSED_BY[name] ?? name}`;
    const files = readdirSync(source).filter((file) => LEGAL_FILE.test(file));
    if (files.length === 0) throw new Error(`${name} is bundled, and ${source} has no licence`);
    const texts = files.sort().map((file) => readFileSync(`${source}/${file}`, 'utf8'));
    writeFileSync(`${folder}/${name.replace('@', '').replace('/', '-')}.txt`, texts.join('\n'));
  }
}
