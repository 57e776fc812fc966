// Runs several engines side by side and measures their speed and quality. Needs nothing of Node.
import { CATALOG } from './catalog.js';
import * as metrics from './metrics.js';
import { race } from './timing.js';

const METRICS = { ...metrics };
/** Steps between two samples of the quality figures. */
const SAMPLE_EVERY = 5;

/** `fourbeat:f64,threads=2@pile/1000` is an adapter, its options, and its own scene and size. */
export function parseSpec(spec) {
  const match = /^([\w-]+)(?::([^@]+))?(?:@([a-z][\w-]*)?\/?(\d+)?)?$/.exec(spec);
  if (!match) throw new Error(`cannot read ${spec}; write adapter[:option,...][@scene/size]`);
  const [, name, list, scene, size] = match;
  const pairs = (list?.split(',') ?? []).map((option) => option.split('='));
  const options = Object.fromEntries(pairs.map(([key, text]) => [key, text ? Number(text) : true]));
  const unreadable = Object.keys(options).find((key) => Number.isNaN(options[key]));
  if (unreadable) throw new Error(`cannot read ${spec}; ${unreadable} takes a number`);
  return { name, options, scene, size: size && Number(size) };
}

export function makeScene(name, size) {
  if (!Object.hasOwn(CATALOG, name)) throw new Error(`unknown scene: ${name}`);
  return CATALOG[name].make(size ?? CATALOG[name].size);
}

async function createEntry(spec, defaults, loadAdapter) {
  const { name, options, scene: sceneName, size } = parseSpec(spec);
  const scene = makeScene(sceneName ?? defaults.scene, size ?? defaults.size);
  const adapter = await loadAdapter(name);
  if (!adapter[scene.name]) throw new Error(`${name} cannot run ${scene.name}`);
  const unknown = Object.keys(options).find((key) => !adapter.OPTIONS?.includes(key));
  if (unknown) throw new Error(`${name} has no option ${unknown}`);
  return { name: spec, scene, samples: [], ...(await adapter[scene.name](scene, options)) };
}

export function advance(entry, steps) {
  for (let i = 0; i < steps; i++) entry.step();
}

function sample({ scene, samples, read }) {
  if (read) samples.push(METRICS[scene.name](scene, read()));
}

/** Runs the settling, and samples its last fifth. */
function settle(entry) {
  const samples = Math.floor(entry.scene.settleSteps / 5 / SAMPLE_EVERY);
  advance(entry, entry.scene.settleSteps - samples * SAMPLE_EVERY);
  sample(entry);
  for (let k = 0; k < samples; k++) {
    advance(entry, SAMPLE_EVERY);
    sample(entry);
  }
}

function averageQuality({ samples }) {
  const mean = (key) => samples.reduce((sum, figures) => sum + figures[key], 0) / samples.length;
  return Object.fromEntries(Object.keys(samples[0] ?? {}).map((key) => [key, mean(key)]));
}

/**
 * Returns a row for each of `specs`. `ratio` is a row's mean time over the first row's.
 * `steps` shortens the timed phase; `timeOnly` skips the settling and the quality figures.
 */
export async function compare({ scene, size, specs, steps, timeOnly }, loadAdapter) {
  // The default engines are meant to be compared at one size, even where one has another scene.
  if (!specs) size ??= CATALOG[scene].size;
  const entries = [];
  for (const spec of specs ?? CATALOG[scene].specs) {
    entries.push(await createEntry(spec, { scene, size }, loadAdapter));
  }
  for (const entry of entries) advance(entry, entry.scene.warmupSteps);

  const times = race(entries, {
    steps: steps ?? entries[0].scene.steps,
    afterStep(entry, done) {
      if (!timeOnly && done >= entry.scene.sampleFrom && done % SAMPLE_EVERY === 0) sample(entry);
    },
  });
  return entries.map((entry, k) => {
    if (!timeOnly && entry.samples.length === 0) settle(entry);
    const row = {
      engine: entry.name,
      particles: entry.scene.n,
      medianMs: times[k].median,
      meanMs: times[k].mean,
      ratio: times[k].mean / times[0].mean,
      ...averageQuality(entry),
      ...entry.describe?.(),
    };
    entry.dispose();
    return row;
  });
}
