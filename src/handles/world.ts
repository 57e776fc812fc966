import { buildContent } from '../builders/contents.ts';
import type { ColliderDefinition } from '../definitions/collider.ts';
import type { EmitterDefinition } from '../definitions/emitter.ts';
import type { ForceDefinition } from '../definitions/force.ts';
import { isSolved } from '../definitions/group.ts';
import type { Weave } from '../definitions/link.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { inOrder, object, optional, type Vector, vector } from '../definitions/rules/rules.ts';
import type { Scene } from '../definitions/scene.ts';
import {
  MAX_COUNT,
  PHYSICS_REVISION,
  PoolLayout,
  SubstepsLayout,
  WorldLayout,
} from '../generated/layout.ts';
import { BodyPool } from '../store/body-pool.ts';
import { addGroupTables } from '../store/columns.ts';
import type { Engine } from '../store/engine.ts';
import { GroupStore } from '../store/group-store.ts';
import { addLinkTables } from '../store/link-tables.ts';
import { Pool } from '../store/pool.ts';
import { ShapeData } from '../store/shape-data.ts';
import { SpringBound } from '../store/stability.ts';
import { createSnapshotter, type Snapshotter } from '../store/state/snapshot.ts';
import type { Table } from '../store/state/table.ts';
import { stateColumns } from '../store/state/table.ts';
import { type Body, bodyFamily } from './body.ts';
import { type Collider, colliderFamily } from './collider.ts';
import { type Emitter, emitterFamily } from './emitter.ts';
import { Events } from './events.ts';
import { type Force, forceFamily } from './force.ts';
import { Group } from './group.ts';
import type { Changes } from './handle.ts';

/** A `T` for each name that the scene gives. */
export type Named<Definitions, T> = { readonly [Name in keyof NonNullable<Definitions>]: T };

/** What the builder of a content returns. */
export type Built<Content> = Content extends { kind: 'fill' }
  ? number[]
  : Content extends { kind: 'body' }
    ? Body
    : Weave;

type Given<S, Key> = Key extends keyof S ? S[Key] : Record<never, never>;

type RealsOf<S> = S extends { precision: 'f64' }
  ? Float64Array
  : 'f64' extends S['precision' & keyof S]
    ? Float32Array | Float64Array
    : Float32Array;

const settingsRule = object<{ gravity: Vector }>({ gravity: optional(vector, [0, 0]) });

const checkCounts: Table['check'] = (incoming) =>
  ['tick', 'draws', 'nextId'].some((name) => incoming('world').column(name)[0] % 1)
    ? 'a count is not whole'
    : undefined;

function mapNamed<D, T, Result>(
  definitions: Record<string, D>,
  make: (definition: D, name: string) => T,
): Result {
  const entries = inOrder(definitions).map(([name, definition]) => [name, make(definition, name)]);
  return Object.freeze(Object.fromEntries(entries));
}

/** A running simulation. All its state is in one block of Wasm memory, which never grows. */
export class World<S extends Scene = Scene> {
  /** The tick, in seconds. */
  readonly dt: number;
  /** The scene's groups, by name. */
  readonly groups: Named<Given<S, 'groups'>, Group<RealsOf<S>>>;
  /** Handles to the scene's forces, by name. */
  readonly forces: Named<Given<S, 'forces'>, Force>;
  /** Handles to the scene's colliders, by name. */
  readonly colliders: Named<Given<S, 'colliders'>, Collider>;
  /** Handles to the scene's emitters, by name. */
  readonly emitters: Named<Given<S, 'emitters'>, Emitter>;
  /** What each builder of the scene's `contents` returned. */
  readonly contents: {
    readonly [Name in keyof NonNullable<Given<S, 'contents'>>]: Built<
      NonNullable<Given<S, 'contents'>>[Name]
    >;
  };
  /** The last tick's events, and readers of them. */
  readonly events: Events;
  /** The game's own numbers. They are state. */
  readonly user: Float64Array;

  /** @internal */
  readonly engine: Engine;
  readonly #forces: Pool<ForceDefinition, Force>;
  readonly #colliders: Pool<ColliderDefinition, Collider>;
  readonly #emitters: Pool<EmitterDefinition, Emitter>;
  readonly #bodies: BodyPool<Body> | undefined;
  readonly #snapshotter: Snapshotter;
  readonly #sceneText: string;

  /** @internal */
  constructor(engine: Engine) {
    const { scene, tables, buffer, core } = engine;
    this.engine = engine;
    this.dt = scene.dt;
    this.#sceneText = JSON.stringify(scene);

    const hasSolver = Object.values(scene.groups).some(isSolved);
    const address = engine.record(PoolLayout, core.user.value).base;
    this.user = new Float64Array(buffer, address, scene.user);
    tables.push(
      {
        name: 'world',
        capacity: 1,
        columns: [
          ...stateColumns(WorldLayout, engine.world.at),
          ...(hasSolver ? stateColumns(SubstepsLayout, engine.substeps.at) : []),
        ],
        check: checkCounts,
      },
      {
        name: 'user',
        capacity: scene.user,
        columns: [{ name: 'value', type: 'f64', address, stride: 8 }],
      },
    );
    addGroupTables(engine);
    addLinkTables(engine);
    const shapeData = new ShapeData(engine);
    shapeData.addTable();
    const springBounds = engine.scope.groups.map((_, g) => new SpringBound(engine, g));
    this.#forces = new Pool(engine, shapeData, forceFamily(springBounds));
    this.#colliders = new Pool(engine, shapeData, colliderFamily);
    this.#emitters = new Pool(engine, shapeData, emitterFamily(springBounds));
    if (hasSolver) this.#bodies = new BodyPool(engine, shapeData, bodyFamily);
    this.events = new Events(engine);

    const stores: Record<string, GroupStore> = Object.create(null);
    this.groups = mapNamed(scene.groups, (_, name) => {
      stores[name] = new GroupStore(engine, name, stores, springBounds, this.#bodies);
      return new Group(stores[name]);
    });
    this.forces = mapNamed(scene.forces, (force, name) => this.#forces.add(force, name));
    this.colliders = mapNamed(scene.colliders, (collider, name) =>
      this.#colliders.add(collider, name),
    );
    this.emitters = mapNamed(scene.emitters, (emitter, name) => this.#emitters.add(emitter, name));
    engine.namedIds = engine.world.nextId;
    this.contents = mapNamed(scene.contents, (content, name) =>
      buildContent(stores, content, `contents.${name}`),
    );
    this.#snapshotter = createSnapshotter({
      core,
      tables,
      scene: this.#sceneText,
      revision: PHYSICS_REVISION,
    });
    Object.freeze(this);
  }

  /** A copy of the scene that the world was made from, with its defaults filled in. */
  get scene(): Scene {
    return JSON.parse(this.#sceneText);
  }

  /** Whole ticks so far. */
  get tick(): number {
    return this.engine.world.tick;
  }

  /** How many substeps the last tick took: from the scene's `substeps` to its `maxSubsteps`. */
  get substeps(): number {
    const { scene, substeps } = this.engine;
    return Math.min(Math.max(substeps.lastCount << substeps.halved, scene.substeps), scene.maxSubsteps);
  }

  /** Simulated seconds so far: `tick · dt`. */
  get time(): number {
    return this.tick * this.dt;
  }

  /** An acceleration, in units of length a second squared. */
  get gravity(): Vector {
    return [this.engine.world.gravityX, this.engine.world.gravityY];
  }

  /** The size of the world's block of memory, in bytes. */
  get byteLength(): number {
    return this.engine.buffer.byteLength;
  }

  /** The size of the thread pool, the caller included. */
  get threads(): number {
    return this.engine.world.threads;
  }

  /** Whether `dispose` has been called. */
  get disposed(): boolean {
    return this.engine.disposed;
  }

  /** Runs a whole number of ticks. It works detached from the world. */
  readonly step = (ticks = 1): void => {
    const { core } = this.engine;
    if (!(Number.isInteger(ticks) && ticks >= 0 && ticks <= MAX_COUNT)) {
      refuse(
        'the argument of step',
        ticks,
        'a whole number of ticks; createLoop turns seconds into ticks',
      );
    }
    this.engine.compact();
    for (let i = 0; i < ticks; i++) core.step();
  };

  /** Changes gravity from the next tick on. `undefined` returns it to its default, which is none. */
  set(changes: Changes<{ readonly gravity: Vector }>): void {
    const { world, scope } = this.engine.live;
    const { gravity } = settingsRule.read(changes, 'world', scope);
    if ('gravity' in changes) [world.gravityX, world.gravityY] = gravity;
  }

  /** The next number in [0, 1) from the world's generator, which is state. */
  random(): number {
    return this.engine.core.random();
  }

  /** Adds a force, within `limits.forces`. It acts from the next tick on. */
  addForce(definition: ForceDefinition): Force {
    return this.#forces.add(definition);
  }

  /** Adds a collider, within `limits.colliders`. */
  addCollider(definition: ColliderDefinition): Collider {
    return this.#colliders.add(definition);
  }

  /** Adds an emitter, within `limits.emitters`. Its schedule starts now. */
  addEmitter(definition: EmitterDefinition): Emitter {
    return this.#emitters.add(definition);
  }

  /** The force, collider, emitter or body with this id, if it exists. */
  find(id: number): Force | Collider | Emitter | Body | undefined {
    const bodies = this.engine.settled && this.#bodies;
    if (typeof id !== 'number') refuse('id', id, 'a number');
    return (
      this.#forces.find(id) ??
      this.#colliders.find(id) ??
      this.#emitters.find(id) ??
      bodies?.find(id)
    );
  }

  /** How many colliders there are, named or added. */
  get colliderCount(): number {
    return this.#colliders.count;
  }

  /** The collider at an index, in order of id. */
  colliderAt(index: number): Collider {
    const { count } = this.engine.live && this.#colliders;
    if (!(Number.isInteger(index) && index >= 0 && index < count)) {
      refuse('the index of a collider', index, `a whole number under colliderCount, ${count}`);
    }
    return this.#colliders.handleAt(this.#colliders.nth(index));
  }

  /** Sixteen hex digits over all state. Equal worlds give equal hashes. */
  hash(): string {
    this.engine.core.settle();
    this.engine.compact();
    return this.#snapshotter.hash();
  }

  /** All state, with the scene, as bytes. They are written to `into` if they fit there. */
  snapshot(into?: Uint8Array): Uint8Array {
    this.engine.core.settle();
    this.engine.compact();
    return this.#snapshotter.snapshot(into);
  }

  /** Returns to a snapshot of any world made from the same scene, or throws and changes nothing. */
  restore(snapshot: Uint8Array): void {
    const { core, afterRestore } = this.engine;
    this.engine.compact();
    this.#snapshotter.restore(snapshot);
    core.rebuild();
    for (const refresh of afterRestore) refresh();
  }

  /** Ends the world. Safe to repeat; any other call then throws. */
  dispose(): void {
    this.engine.dispose();
  }
}
