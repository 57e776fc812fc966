import { buildContent } from '../builders/contents.ts';
import type { BodyDefinition } from '../definitions/body.ts';
import type { ColliderDefinition } from '../definitions/collider.ts';
import type { EmitterDefinition } from '../definitions/emitter.ts';
import type { ForceDefinition } from '../definitions/force.ts';
import type { JointDefinition } from '../definitions/joint.ts';
import type { Weave } from '../definitions/link.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { inOrder, object, optional, type Vector, vector } from '../definitions/rules/rules.ts';
import type { Scene } from '../definitions/scene.ts';
import { needsSolver } from '../definitions/validate.ts';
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
import { createFaultReporter } from '../store/faults.ts';
import { GroupStore } from '../store/group-store.ts';
import { JointPool } from '../store/joint-pool.ts';
import { addLinkTables } from '../store/link-tables.ts';
import { Pool } from '../store/pool.ts';
import { Poses } from '../store/poses.ts';
import { ShapeData } from '../store/shape-data.ts';
import { SpringBound } from '../store/stability.ts';
import { createSnapshotter, type Snapshotter } from '../store/state/snapshot.ts';
import type { Table } from '../store/state/table.ts';
import { stateColumns } from '../store/state/table.ts';
import { idleSwarmBytes } from '../store/swarms.ts';
import { Body } from './body.ts';
import type { Collider } from './collider.ts';
import { colliderSpec } from './collider-spec.ts';
import type { Emitter } from './emitter.ts';
import { emitterSpec } from './emitter-spec.ts';
import { Events } from './events.ts';
import type { Force } from './force.ts';
import { forceSpec } from './force-spec.ts';
import { Group } from './group.ts';
import type { Changes } from './handle.ts';
import { Joint } from './joint.ts';

/** A `T` for each name that the scene gives. */
export type Named<Definitions, T> = { readonly [Name in keyof NonNullable<Definitions>]: T };

/** What the builder of a content returns. */
export type Built<Content> = Content extends { kind: 'fill' }
  ? number[]
  : Content extends { kind: 'body' }
    ? Body
    : Weave;

type Given<S, Key> = Key extends keyof S ? S[Key] : Record<never, never>;

type Part<S, Key> = NonNullable<Given<S, Key>>;

/** The names that a definition gives to fields, or to parameters. Where it gives none, any may come later. */
type FieldOf<D> = D extends { fields: readonly (infer Name extends string)[] } ? Name : string;
type ParamOf<D> = D extends { params: infer Params } ? keyof Params & string : string;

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

function checkIndex(kind: string, index: number, count: number): void {
  if (Number.isInteger(index) && index >= 0 && index < count) return;
  refuse(`the index of a ${kind}`, index, `a whole number under ${kind}Count, ${count}`);
}

function mapNamed<D, T, Result>(
  definitions: Record<string, D>,
  make: (definition: D, name: string) => T,
): Result {
  const entries = inOrder(definitions).map(([name, definition]) => [name, make(definition, name)]);
  return Object.freeze(Object.fromEntries(entries));
}

/** A running simulation. Its particles are in one block of Wasm memory, which never grows. */
export class World<S extends Scene = Scene> {
  /** The tick, in seconds. */
  readonly dt: number;
  /** The scene's groups, by name. */
  readonly groups: {
    readonly [Name in keyof Part<S, 'groups'>]: Group<
      RealsOf<S>,
      FieldOf<Part<S, 'groups'>[Name]>,
      ParamOf<Part<S, 'groups'>[Name]>
    >;
  };
  /** Handles to the scene's forces, by name. */
  readonly forces: {
    readonly [Name in keyof Part<S, 'forces'>]: Force<ParamOf<Part<S, 'forces'>[Name]>>;
  };
  /** Handles to the scene's colliders, by name. */
  readonly colliders: Named<Given<S, 'colliders'>, Collider>;
  /** Handles to the scene's emitters, by name. */
  readonly emitters: Named<Given<S, 'emitters'>, Emitter>;
  /** Handles to the scene's bodies, by name. */
  readonly bodies: Named<Given<S, 'bodies'>, Body>;
  /** Handles to the scene's joints, by name. */
  readonly joints: Named<Given<S, 'joints'>, Joint>;
  /** The poses of all bodies, as views. */
  readonly poses: Poses<RealsOf<S>>;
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
  readonly #shapeData: ShapeData;
  readonly #forces: Pool<ForceDefinition, Force>;
  readonly #colliders: Pool<ColliderDefinition, Collider>;
  readonly #emitters: Pool<EmitterDefinition, Emitter>;
  /** @internal */
  readonly bodyPool: BodyPool<Body>;
  readonly #joints: JointPool<Joint>;
  #snapshotter: Snapshotter | undefined;
  readonly #sceneText: string;

  /** @internal */
  constructor(engine: Engine) {
    const { scene, tables, buffer, core } = engine;
    this.engine = engine;
    this.dt = scene.dt;
    this.#sceneText = JSON.stringify(scene);

    const hasSolver = needsSolver(scene);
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
    this.#shapeData = shapeData;
    shapeData.addTable();
    const springBounds = engine.scope.groups.map((_, g) => new SpringBound(engine, g));
    this.#forces = new Pool(engine, shapeData, forceSpec(springBounds));
    this.#colliders = new Pool(engine, shapeData, colliderSpec);
    this.#emitters = new Pool(engine, shapeData, emitterSpec(springBounds));
    this.bodyPool = new BodyPool(engine, Body);
    this.#joints = new JointPool(engine, this.bodyPool, Joint);
    this.poses = new Poses(this.bodyPool);
    engine.hasCollider = (id) => this.#colliders.indexOf(id) >= 0;
    this.events = new Events(engine);
    engine.reportFaults = createFaultReporter(engine, (id) => `${this.#forces.find(id)?.path}`);

    const stores: Record<string, GroupStore> = Object.create(null);
    this.groups = mapNamed(scene.groups, (_, name) => {
      stores[name] = new GroupStore(engine, name, stores, springBounds, shapeData, this.bodyPool);
      return new Group(stores[name]);
    });
    this.forces = mapNamed(scene.forces, (force, name) => this.#forces.add(force, name));
    this.colliders = mapNamed(scene.colliders, (collider, name) =>
      this.#colliders.add(collider, name),
    );
    this.emitters = mapNamed(scene.emitters, (emitter, name) => this.#emitters.add(emitter, name));
    this.bodies = mapNamed(scene.bodies, (body, name) => this.bodyPool.add(body, name));
    this.contents = mapNamed(scene.contents, (content, name) =>
      buildContent(stores, content, `contents.${name}`),
    );
    for (const [name, body] of [...Object.entries(this.bodies), ...Object.entries(this.contents)]) {
      if (body instanceof Body) this.#joints.names.set(name, body.id);
    }
    this.joints = mapNamed(scene.joints, (joint, name) => this.#joints.add(joint, name));
    engine.namedIds = engine.world.nextId;
    engine.events.reserveFor(core);
    Object.freeze(this);
  }

  /** Made at its first use, since most worlds are never hashed or saved. */
  get #state(): Snapshotter {
    const { core, tables } = this.engine;
    this.#snapshotter ??= createSnapshotter({
      core,
      tables,
      scene: this.#sceneText,
      revision: PHYSICS_REVISION,
    });
    return this.#snapshotter;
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
    return Math.min(
      Math.max(substeps.lastCount << substeps.halved, scene.substeps),
      scene.maxSubsteps,
    );
  }

  /** Simulated seconds so far: `tick · dt`. */
  get time(): number {
    return this.tick * this.dt;
  }

  /** An acceleration, in units of length a second squared. */
  get gravity(): Vector {
    return [this.engine.world.gravityX, this.engine.world.gravityY];
  }

  /** The world's memory, in bytes, less its spare room. It rises as events, sub-emitters, swarms or pictures are added. */
  get byteLength(): number {
    const idle = idleSwarmBytes(this.engine) + this.#shapeData.idleBytes;
    return this.engine.buffer.byteLength - idle + this.engine.events.byteLength;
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
    const { core, events } = this.engine;
    if (!(Number.isInteger(ticks) && ticks >= 0 && ticks <= MAX_COUNT)) {
      refuse(
        'the argument of step',
        ticks,
        'a whole number of ticks; createLoop turns seconds into ticks',
      );
    }
    this.engine.compact(this.engine.tickCompactors);
    for (let i = 0; i < ticks; i++) {
      core.step();
      events.publish();
    }
    this.engine.reportFaults();
  };

  /** Changes gravity from the next tick on. `undefined` returns it to its default, which is none. */
  set(changes: Changes<{ readonly gravity: Vector }>): void {
    const { world, scope } = this.engine.live;
    const { gravity } = settingsRule.read(changes, 'world', scope);
    if (!('gravity' in changes)) return;
    if (gravity[0] !== world.gravityX || gravity[1] !== world.gravityY)
      this.engine.core.wakeBodies();
    [world.gravityX, world.gravityY] = gravity;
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

  /** Adds a rigid body, within `limits.bodies`. */
  addBody(definition: BodyDefinition): Body {
    return this.bodyPool.add(definition);
  }

  /** Adds a joint, within `limits.joints`. */
  addJoint(definition: JointDefinition): Joint {
    return this.#joints.add(definition);
  }

  /** The force, collider, emitter, body or joint with this id, if it exists. */
  find(id: number): Force | Collider | Emitter | Body | Joint | undefined {
    const bodies = this.engine.live && this.bodyPool;
    if (typeof id !== 'number') refuse('id', id, 'a number');
    return (
      this.#forces.find(id) ??
      this.#colliders.find(id) ??
      this.#emitters.find(id) ??
      bodies.find(id) ??
      this.#joints.find(id)
    );
  }

  /** How many colliders there are, named or added. */
  get colliderCount(): number {
    return this.#colliders.count;
  }

  /** The collider at an index, in order of id. */
  colliderAt(index: number): Collider {
    checkIndex('collider', index, this.engine.live && this.#colliders.count);
    return this.#colliders.handleAt(this.#colliders.nth(index));
  }

  /** How many bodies there are, the groups' included. */
  get bodyCount(): number {
    return this.bodyPool.count;
  }

  /** The body at an index, in order of id. That is its row in `poses`. */
  bodyAt(index: number): Body {
    checkIndex('body', index, this.poses.count);
    return this.bodyPool.handleAt(index);
  }

  /** How many joints there are, named or added. */
  get jointCount(): number {
    return this.#joints.count;
  }

  /** The joint at an index, in order of id. */
  jointAt(index: number): Joint {
    checkIndex('joint', index, this.engine.settled && this.#joints.count);
    return this.#joints.handleAt(index);
  }

  /** How many of the bodies' contacts and pins found no room in the last tick. If any did, raise `limits.contacts`. */
  get contactOverflow(): number {
    return this.bodyPool.totals.overflow;
  }

  /** Sixteen hex digits over all state. Equal worlds give equal hashes. */
  hash(): string {
    this.engine.core.settle();
    this.engine.compact();
    return this.#state.hash();
  }

  /** All state, with the scene, as bytes. They are written to `into` if they fit there. */
  snapshot(into?: Uint8Array): Uint8Array {
    this.engine.core.settle();
    this.engine.compact();
    return this.#state.snapshot(into);
  }

  /** Returns to a snapshot of any world made from the same scene, or throws and changes nothing. */
  restore(snapshot: Uint8Array): void {
    const { core, events, afterRestore } = this.engine;
    this.engine.compact();
    this.#state.restore(snapshot);
    core.rebuild();
    for (const refresh of afterRestore) refresh();
    events.reserveFor(core);
  }

  /** Ends the world. Safe to repeat; any other call then throws. */
  dispose(): void {
    this.engine.dispose();
  }
}
