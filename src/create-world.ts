import { colliderRule } from './colliders/definition.ts';
import { emitterRule } from './emitters/definition.ts';
import { Engine, MAX_MEMORY, refuseSize } from './engine.ts';
import { forceRule } from './forces/definition.ts';
import { LAYOUT_ID, MAX_THREADS, PoolLayout } from './generated/layout.ts';
import { sizeGroups } from './particles/columns.ts';
import { isSolved } from './particles/definition.ts';
import { refuse } from './scene/refuse.ts';
import { encode, object, optional, type Rule } from './scene/rules.ts';
import type { Scene } from './scene/scene.ts';
import { scopeOf, type ValidScene, validateScene } from './scene/validate.ts';
import { decodePrefix, parseScene } from './state/format.ts';
import { loadCore, refuseModule } from './wasm/load.ts';
import { World } from './world.ts';

/** How to run a world. No option changes a result. */
export interface WorldOptions {
  /**
   * How many threads run a tick, the caller included: 1 (the default) to 64. More than one needs a
   * cross-origin isolated page. `'auto'` is one for each core up to eight, or 1 on another page.
   */
  readonly threads?: number | 'auto';
  /** The core for the scene's precision, from `fourbeat/wasm/`, in place of the embedded one. */
  readonly wasm?: WebAssembly.Module | BufferSource;
  /** Abandons a creation that is still pending. */
  readonly signal?: AbortSignal;
}

const accept = (test: (value: unknown) => boolean, expected: string): Rule =>
  optional({ read: (value, path) => (test(value) ? value : refuse(path, value, expected)) });

const optionsRule = object<WorldOptions>({
  threads: accept(
    (value) =>
      value === 'auto' ||
      (typeof value === 'number' && value % 1 === 0 && value >= 1 && value <= MAX_THREADS),
    `'auto' or a whole number from 1 to ${MAX_THREADS}`,
  ),
  wasm: accept(
    (value) =>
      value instanceof WebAssembly.Module ||
      value instanceof ArrayBuffer ||
      ArrayBuffer.isView(value),
    'a WebAssembly.Module or its bytes',
  ),
  signal: accept((value) => value instanceof AbortSignal, 'an AbortSignal'),
});

/** Refuses a scene that is far too large, before its counts reach 32-bit fields. */
function checkSize(scene: ValidScene): void {
  let bytes = 0;
  for (const { capacity, links, bodies } of Object.values(scene.groups)) {
    bytes += 32 * (capacity + links + bodies);
  }
  if (bytes > MAX_MEMORY) refuseSize(bytes, 'a world can have 2048 MiB');
}

/** Tells the core how much room each pool needs. */
function sizePools(engine: Engine): void {
  const { scene, scope, core } = engine;
  const size = (pool: WebAssembly.Global, capacity: number): void => {
    engine.record(PoolLayout, pool.value).capacity = capacity;
  };
  let numbers = 0;
  for (const [name, rule, spare] of [
    ['forces', forceRule, 64],
    ['colliders', colliderRule, 128],
    ['emitters', emitterRule, 64],
  ] as const) {
    const definitions = Object.values(scene[name]);
    size(core[name], scene.limits[name] ?? definitions.length + spare);
    for (const one of definitions)
      numbers += encode(rule as Required<Rule>, one, scope).data.length;
  }
  size(core.shapeData, 2 * (scene.limits.points ?? Math.ceil(numbers / 2) + 1024));
  size(
    core.cells,
    scene.limits.points ??
      numbers / 2 + (scene.limits.colliders ?? Object.keys(scene.colliders).length),
  );
  const watched = Object.values(scene.emitters).flatMap(({ trigger }) => trigger?.group ?? []);
  let [reporting, triggering] = [256, 1024];
  const senses = Object.values(scene.colliders).some(({ response }) => response === 'sense');
  for (const [name, group] of Object.entries(scene.groups)) {
    if (group.deathEvents || group.contactEvents || senses) reporting += group.capacity;
    reporting += Math.min(group.links, 1024);
    if (watched.includes(name)) triggering += group.capacity;
  }
  const room = (wanted: number): number => scene.limits.events ?? Math.min(wanted, 65536);
  size(core.events, room(reporting));
  size(core.journal, 4 * room(reporting));
  size(core.triggers, room(triggering));
  size(core.user, scene.user);
}

/** The scene travels in the snapshot. The bytes are copied, as the caller may reuse them at once. */
async function createFromSnapshot(snapshot: Uint8Array, options: WorldOptions): Promise<World> {
  const { scene } = decodePrefix(snapshot);
  const bytes = new Uint8Array(snapshot);
  const world = await createWorld<Scene>(parseScene(scene), options);
  try {
    world.restore(bytes);
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

/** Makes a world of a scene, or of a snapshot alone. Everything after this is synchronous. */
export async function createWorld<const S extends Scene = Scene>(
  scene: S | Uint8Array,
  options: WorldOptions = {},
): Promise<World<S>> {
  if (ArrayBuffer.isView(scene)) return createFromSnapshot(scene as Uint8Array, options) as never;
  const valid = validateScene(scene);
  const { threads = 1, wasm, signal } = optionsRule.read(options, 'options', scopeOf(valid));
  checkSize(valid);
  signal?.throwIfAborted();
  const needsSolver = Object.values(valid.groups).some(isSolved);
  const [{ core, crew }, solver] = await Promise.all([
    loadCore(valid.precision, needsSolver, threads, wasm),
    needsSolver ? import('./solver-host.ts') : undefined,
  ]);
  signal?.throwIfAborted();
  if (
    wasm &&
    (core.layoutId?.value !== LAYOUT_ID || `f${8 * core.realBytes.value}` !== valid.precision)
  ) {
    refuseModule(valid.precision + (crew ? '-threads' : ''));
  }
  const engine = new Engine(core, valid);
  engine.solver = solver;
  const { dt, seed, substeps, gravity } = valid;
  Object.assign(engine.world, {
    dt,
    seed,
    substeps,
    gravityX: gravity[0],
    gravityY: gravity[1],
    threads: crew?.size ?? 1,
  });
  sizeGroups(engine);
  sizePools(engine);
  engine.allocate();
  const world = new World<S>(engine);
  engine.crew = crew;
  if (crew) await crew.start(engine, signal);
  return world;
}
