// Loads another release of this package, and makes it the one that a game imports.
import { createRequire, register } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as replay from '../replay/index.ts';
import { Exit, Failure } from './terminal.ts';

/** A module hook. A package can import itself by its own name, whatever alias it is installed under. */
const hookFor = (manifest: string): string => `
  export const resolve = (specifier, context, next) =>
    /^fourbeat(\\/|$)/.test(specifier)
      ? next(specifier, { ...context, parentURL: ${JSON.stringify(pathToFileURL(manifest).href)} })
      : next(specifier, context);`;

/** `name` is a package or its folder, as seen from the working folder or from the game's. */
export async function loadEngine(name: string, gamePath: string): Promise<typeof replay> {
  try {
    const require = createRequire(import.meta.url);
    const paths = [process.cwd(), dirname(resolve(gamePath))];
    const manifest = require.resolve(`${name}/package.json`, { paths });
    if (require(manifest).name !== 'fourbeat') throw new Error('it is another package');
    register(`data:text/javascript,${encodeURIComponent(hookFor(manifest))}`);
    // Not a literal, which a bundler would replace with this release's own module.
    const entry = ['fourbeat', 'replay'].join('/');
    return await import(entry);
  } catch (error) {
    const [fault] = (error as Error).message.split('\n');
    // npm gives the command to the package that it installed last, which a rebuild undoes.
    const steps = 'npm install fourbeat-old@TARBALL_OR_GIT_URL && npm rebuild fourbeat';
    const fix = `install the release under an alias: ${steps}`;
    throw new Failure(Exit.usage, `the engine ${name} cannot be used: ${fault}; ${fix}`);
  }
}
