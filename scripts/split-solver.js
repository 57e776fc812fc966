// The solver is half of the core's code, and a world of free particles never runs it. So the
// embedded core has the solver's functions blanked out, and src/wasm/load.ts fetches them, for a
// scene that needs them, before it compiles. Together the two parts are f32.wasm, byte for byte.
import { bodiesOf } from './wasm-sections.js';

/** The ways into the solver. Each is called only in a world that has a solved group. */
export const GATES = [
  'assembly/solver/index/solve',
  'assembly/lay-out/layOutSolving',
  'assembly/links/ties/closeUp',
  'assembly/links/ties/rebuildTies',
  'assembly/links/ties/layOutTies',
  'assembly/links/link/appendLink',
  'assembly/links/link/cutLink',
];

/** Stages are called through the table. Those with these names are the solver's. */
const SOLVER_STAGE = /^assembly\/(solver|neighbours|contacts|links|pins|bodies|fluid)\/|Solved$/;

const namesIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, name]) => name);

/** The indices of the functions that can be reached only through a gate, from a module's text. */
export function findSolver(wat) {
  const [head, ...functions] = wat.split(/^ \(func \$/m);
  const names = functions.map((text) => /^[^\s)]+/.exec(text)[0]);
  const missing = GATES.filter((gate) => !names.includes(gate));
  if (missing.length > 0) throw new Error(`split-solver.js names no function by ${missing}`);

  const stages = namesIn(/^ \(elem .*\)(.*)\)$/m.exec(head)[1], /\$(\S+)/g);
  const entries = namesIn(head, /\((?:func|start) \$([^\s)]+)\)/g);
  const reached = new Set([...entries, ...stages.filter((name) => !SOLVER_STAGE.test(name))]);
  for (const name of reached) {
    if (GATES.includes(name)) continue;
    for (const callee of namesIn(functions[names.indexOf(name)], /call \$(\S+)/g)) {
      reached.add(callee);
    }
  }
  return names.flatMap((name, k) => (reached.has(name) && !GATES.includes(name) ? [] : [k]));
}

/** Two arrays as long as the module, whose bitwise or is the module. `free` is a module too. */
export function splitSolver(wasm, indices) {
  const free = Uint8Array.from(wasm);
  const bodies = bodiesOf(free);
  // Zeros read as no locals, and then `unreachable` up to the body's `end`.
  for (const index of indices) bodies[index].fill(0, 0, -1);
  return { free, solver: free.map((byte, at) => byte ^ wasm[at]) };
}
