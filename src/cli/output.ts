// Output paths are checked before the work that fills them, so that no result is lost to a typo.
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Exit, Failure } from './terminal.ts';

const FAULTS: Record<string, string> = {
  ENOENT: 'its folder does not exist; make it first',
  ENOTDIR: 'a part of its path is a file, not a folder',
  EISDIR: 'it is a folder; name a file',
};

/** Throws unless a file can be written at `path`, and leaves what is there as it was. */
export function checkOutput(option: string, path: string): void {
  if (path === '' || path === '-') {
    throw new Failure(Exit.usage, `${option} is "${path}"; it must name a file`);
  }
  try {
    const found = fs.statSync(path, { throwIfNoEntry: false });
    // Opening a pipe and closing it would end its reader's input.
    if (found && !found.isDirectory()) fs.accessSync(path, fs.constants.W_OK);
    else {
      fs.closeSync(fs.openSync(path, 'a'));
      fs.unlinkSync(fs.realpathSync.native(path));
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Failure(
      Exit.unusable,
      `${option} ${path} cannot be written: ${FAULTS[code] ?? message}`,
    );
  }
}

/** What tells a file from all others, whatever link or spelling leads to it, even before it exists. */
function identityOf(path: string): string {
  try {
    const found = fs.statSync(path, { throwIfNoEntry: false, bigint: true });
    if (found) return found.isFile() ? `${found.dev}:${found.ino}` : path;
    const folder = fs.realpathSync.native(dirname(path));
    const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink
      ? identityOf(resolve(folder, fs.readlinkSync(path)))
      : join(folder, basename(path));
  } catch {
    return path;
  }
}

export const isSameFile = (a?: string, b?: string): boolean =>
  a !== undefined && b !== undefined && identityOf(a) === identityOf(b);
