import { abortSignal, accept, object } from './definitions/rules/rules.ts';
import type { Scene } from './definitions/scene.ts';
import { needsSolver, scopeOf, validateScene } from './definitions/validate.ts';
import { LAYOUT_ID, MAX_THREADS, PHYSICS_REVISION } from './generated/layout.ts';
import { World } from './handles/world.ts';
import { loadCore, refuseModule } from './load-core.ts';
import { sizeGroups } from './store/columns.ts';
import { Engine } from './store/engine.ts';
import { EventStore } from './store/event-store.ts';
import { type PageStores, pageImports } from './store/pages.ts';
import { checkSize, sizeEvents, sizePools } from './store/sizing.ts';
import { growWithSpareRoom } from './store/spare-room.ts';
import { decodePrefix } from './store/state/format.ts';
import { migrate } from './store/state/migrate.ts';

/** How to run a world. No option changes a result. */
export interface WorldOptions {
  /**
   * How many threads run a tick, the caller included: 1 (the default) to 64. More than one needs a
   * cross-origin isolated page. `'auto'` is one for each core up to eight, or 1 on another page.
   */
  readonly threads?: number | 'auto';
  /**
   * The core for the scene's precision, from `fourbeat/wasm/`, in place of the embedded one: a
   * `WebAssembly.Module` or its bytes. Node's types name neither.
   */
  readonly wasm?: object;
  /** Abandons a creation that is still pending. */
  readonly signal?: AbortSignal;
}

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
  signal: abortSignal,
});

/** The scene travels in the snapshot. The bytes are copied, as the caller may reuse them at once. */
async function createFromSnapshot(snapshot: Uint8Array, options: WorldOptions): Promise<World> {
  const [scene] = migrate(decodePrefix(snapshot), PHYSICS_REVISION);
  const bytes = new Uint8Array(snapshot);
  const world = await createWorld<Scene>(JSON.parse(scene), options);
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
  const stores: PageStores = new Map();
  const imports = pageImports(stores);
  const { core, threadPool } = await loadCore(
    valid.precision,
    needsSolver(valid),
    threads,
    imports,
    wasm,
  );
  signal?.throwIfAborted();
  if (
    wasm &&
    (core.layoutId?.value !== LAYOUT_ID || `f${8 * core.realBytes.value}` !== valid.precision)
  ) {
    refuseModule(valid.precision + (threadPool ? '-threads' : ''));
  }
  const engine = new Engine(core, valid);
  const { dt, seed, substeps, maxSubsteps, gravity } = valid;
  Object.assign(engine.world, {
    dt,
    seed,
    gravityX: gravity[0],
    gravityY: gravity[1],
    threads: threadPool?.size ?? 1,
    // No handle or link has the id 0, which is what an unused number of `world.user` holds.
    nextId: 1,
  });
  Object.assign(engine.substeps, { least: substeps, most: maxSubsteps });
  sizeGroups(engine);
  sizePools(engine);
  growWithSpareRoom(engine);
  sizeEvents(engine);
  engine.events = new EventStore(core, engine, stores);
  const world = new World<S>(engine);
  engine.threadPool = threadPool;
  if (threadPool) await threadPool.start(engine, engine.world.threads, signal);
  return world;
}
