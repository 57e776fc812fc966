// What the commands of this folder share: their arguments, and how they print.
import { parseArgs } from 'node:util';
import { formatTable } from './table.js';

/** The flags and positional arguments of this process. Every command takes --json. */
export function readArguments(options = {}) {
  return parseArgs({ allowPositionals: true, options: { json: { type: 'boolean' }, ...options } });
}

/** An argument as a whole number of at least `least`, or `undefined` if it was not given. */
export function readCount(name, text, least = 1) {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new RangeError(`${name} must be a whole number of at least ${least}, not ${text}`);
}

/** Prints a list of rows, or an object of such lists, as tables or as one line of JSON. */
export function printRows(result, { json }) {
  const lists = Array.isArray(result) ? [result] : Object.values(result);
  console.log(json ? JSON.stringify(result) : lists.map(formatTable).join('\n\n'));
}
