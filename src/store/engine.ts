import type { Scope } from '../definitions/rules/rules.ts';
import { scopeOf, type ValidScene } from '../definitions/validate.ts';
import { type Exports, PoolLayout, SubstepsLayout, WorldLayout } from '../generated/layout.ts';
import type { ThreadPool } from '../threads/thread-pool.ts';
import { type Fields, type Layout, offsetOf, recordAt } from '../wasm/record.ts';
import type { EventStore } from './event-store.ts';
import type { Table } from './state/table.ts';
import { stateColumns } from './state/table.ts';

/** Just short of all that 32 bits address, so that the end of an array never wraps round. */
export const MAX_MEMORY = 4095 * 2 ** 20;

export function refuseSize(
  bytes: number,
  limit = 'a world can have 4095 MiB',
  cause?: unknown,
): never {
  const needs = `the scene needs ${Math.ceil(bytes / 2 ** 20)} MiB of memory or more`;
  throw new RangeError(`${needs}, and ${limit}; lower its capacity, links or limits`, { cause });
}

/** One world's instance of the core, as the rest of the host sees it. */
export class Engine {
  readonly scene: ValidScene;
  readonly scope: Scope;
  readonly Real: Float32ArrayConstructor | Float64ArrayConstructor;
  readonly world: Fields<typeof WorldLayout>;
  readonly substeps: Fields<typeof SubstepsLayout>;
  /** All state. Each part of the host adds its own while the world is made. */
  readonly tables: Table[] = [];
  /** Run after a restore, once the core has rebuilt what it derives. */
  readonly afterRestore: (() => void)[] = [];
  /** Each closes the gaps that removals have left in a pool. See `compact`. */
  readonly compactors: (() => void)[] = [];
  /** Those of the pools whose gaps a tick cannot pass over. */
  readonly tickCompactors: (() => void)[] = [];
  /** The ids below this belong to the scene's own forces, colliders, emitters, bodies and joints. */
  namedIds = 0;
  /** How many of the numbers that `shapeData` has room for are for emitters alone. */
  emitterRoom = 0;
  /** Whether a collider has this id. The world sets it. */
  hasCollider: (id: number) => boolean = () => false;
  /** Warns of any formula that has just had its first fault. The world sets it. */
  reportFaults = (): void => {};
  /** The paths of the formulas that it has warned of, so that a rollback does not repeat that. */
  readonly warnedOfFaults = new Set<string>();
  view: DataView;
  /** It exists once memory has grown. */
  events!: EventStore;
  threadPool: ThreadPool | undefined;
  #core: Exports | undefined;

  constructor(core: Exports, scene: ValidScene) {
    this.#core = core;
    this.scene = scene;
    this.scope = scopeOf(scene);
    this.Real = scene.precision === 'f32' ? Float32Array : Float64Array;
    this.view = new DataView(core.memory.buffer);
    this.world = this.record(WorldLayout, core.world.value);
    this.substeps = this.record(SubstepsLayout, core.substeps.value);
  }

  /** The Wasm exports. Reading this is also the check that the world is not disposed. */
  get core(): Exports {
    if (!this.#core) throw new Error('this world has been disposed; create another');
    return this.#core;
  }

  /** The engine itself, once it is known not to be disposed. */
  get live(): this {
    return this.core && this;
  }

  /** The live engine, once it has closed up the rows of bodies and joints that are gone. */
  get settled(): this {
    this.core.closeUpBodies();
    return this;
  }

  get disposed(): boolean {
    return !this.#core;
  }

  get buffer(): ArrayBuffer {
    return this.view.buffer as ArrayBuffer;
  }

  /**
   * Closes the gaps that removed forces, colliders and emitters have left, all in one pass. Call it
   * before anything reads a whole pool. When it is called changes no result.
   */
  compact(compactors = this.compactors): void {
    for (let k = 0; k < compactors.length; k++) compactors[k]();
  }

  dispose(): void {
    this.#core = undefined;
    this.threadPool?.stop();
    this.threadPool = undefined;
  }

  record<L extends Layout>(layout: L, at: number): Fields<L> {
    return recordAt(this, layout, at);
  }

  /** Grows memory to hold so many bytes, or throws and changes nothing. */
  grow(bytes: number): void {
    const { memory } = this.core;
    if (bytes > MAX_MEMORY) refuseSize(bytes);
    try {
      memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / 65536)));
    } catch (cause) {
      refuseSize(bytes, 'this device cannot give that much', cause);
    }
    this.view = new DataView(memory.buffer);
  }

  /** Declares the records of a pool to be state. */
  addPoolTable(name: string, layout: Layout, at: number, check?: Table['check']): void {
    const { base, capacity } = this.record(PoolLayout, at);
    const count = at + offsetOf(PoolLayout, 'count');
    this.tables.push({ name, capacity, count, columns: stateColumns(layout, base), check });
  }
}
