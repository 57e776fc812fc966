// Where a tick's time goes. V8's sampling profiler watches a compile that keeps its function
// names, so the engine needs no clock and no markers. With threads, it watches the caller.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { fileURLToPath } from 'node:url';
import { advance, makeScene, parseSpec } from './compare.js';

const SAMPLE_MICROSECONDS = 200;
/** Rows under this share of the tick are summed as one. */
const LEAST_SHARE = 0.005;

function compileWithNames(target) {
  const script = fileURLToPath(new URL('../scripts/build-wasm.js', import.meta.url));
  execFileSync(process.execPath, [script, '--names', target], { stdio: 'inherit' });
  return readFileSync(new URL(`../build/${target}.named.wasm`, import.meta.url));
}

async function sample(run) {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
  await session.post('Profiler.start');
  const start = performance.now();
  run();
  const ms = performance.now() - start;
  const { profile } = await session.post('Profiler.stop');
  session.disconnect();
  return { nodes: profile.nodes, ms };
}

/** Every stack of Wasm functions that was sampled, outermost first, and how often. */
function listStacks(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const visit = ({ callFrame, hitCount, children = [] }, outer) => {
    const name = /^\$?assembly\/(.+)/.exec(callFrame.functionName)?.[1].replace('/index/', '/');
    const stack = name ? [...outer, name] : outer;
    const inner = children.flatMap((id) => visit(byId.get(id), stack));
    return stack.length > 0 ? [{ stack, hitCount }, ...inner] : inner;
  };
  return visit(nodes[0], []);
}

/** A stage is a folder of assembly/. What `math/` does counts for its caller. */
const stageOf = (stack) => stack.findLast((name) => !name.startsWith('math/')).split('/')[0];

const isShared = ({ stack }) => stack.some((name) => name.startsWith('threads/'));
const countHits = (stacks) => stacks.reduce((sum, { hitCount }) => sum + hitCount, 0);

function addUp(stacks, column, nameOf, tickMs) {
  const total = countHits(stacks);
  const groups = [...new Set(stacks.map(({ stack }) => nameOf(stack)))]
    .map((name) => [name, stacks.filter(({ stack }) => nameOf(stack) === name)])
    .sort(([, a], [, b]) => countHits(b) - countHits(a));
  const large = groups.filter(([, group]) => countHits(group) >= LEAST_SHARE * total);
  const rest = groups.slice(large.length).flatMap(([, group]) => group);
  const threaded = stacks.some(isShared);
  return [...large, ['the rest', rest], ['the whole tick', stacks]].map(([name, group]) => {
    const share = countHits(group) / total;
    const serial = countHits(group.filter((one) => !isShared(one))) / total;
    const row = { [column]: name, ms: share * tickMs, percent: 100 * share };
    return threaded ? { ...row, serialMs: serial * tickMs } : row;
  });
}

/** The mean time of each stage of the first of `specs`, and of each function less what it calls. */
export async function timeStages({ scene: name, size, specs, steps, skip }, loadAdapter) {
  const spec = parseSpec(specs?.[0] ?? 'fourbeat');
  if (spec.name !== 'fourbeat') throw new Error(`--stages times fourbeat only, not ${spec.name}`);
  const scene = makeScene(spec.scene ?? name, spec.size ?? size);
  const target = `${spec.options.f64 ? 'f64' : 'f32'}${spec.options.threads > 1 ? '-threads' : ''}`;
  const wasm = compileWithNames(target);
  const entry = await (await loadAdapter(spec.name))[scene.name](scene, { ...spec.options, wasm });
  const ticks = steps ?? scene.steps;
  advance(entry, skip ?? scene.warmupSteps);
  const { nodes, ms } = await sample(() => advance(entry, ticks));
  entry.dispose();
  const stacks = listStacks(nodes);
  return {
    stages: addUp(stacks, 'stage', stageOf, ms / ticks),
    functions: addUp(stacks, 'function', (stack) => stack.at(-1), ms / ticks),
  };
}
