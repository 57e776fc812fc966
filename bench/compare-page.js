// bench.js in a browser, with the adapters that need nothing of Node.
import * as copy from './adapters/copy.js';
import * as fourbeat from './adapters/fourbeat.js';
import * as plain from './adapters/plain-js.js';
import { compare } from './compare.js';

const ADAPTERS = { fourbeat, copy, 'plain-js': plain };

function loadAdapter(name) {
  if (!Object.hasOwn(ADAPTERS, name)) throw new Error(`${name} runs only in Node`);
  return ADAPTERS[name];
}

export const run = (request) => compare(request, loadAdapter);
