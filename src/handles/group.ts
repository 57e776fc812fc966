import { build } from '../builders/contents.ts';
import type { SpawnOptions } from '../definitions/attributes.ts';
import type { BodyOptions } from '../definitions/body.ts';
import type { FillOptions } from '../definitions/fill.ts';
import {
  formulaRules,
  type GroupDefinition,
  type GroupSettings,
  groupRule,
  settingRules,
} from '../definitions/group.ts';
import type {
  BlobOptions,
  ClothOptions,
  LinkOptions,
  RopeOptions,
  Softness,
  Weave,
} from '../definitions/link.ts';
import { checkPoint } from '../definitions/rules/point.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { encode, object, plainObject } from '../definitions/rules/rules.ts';
import { CALM_ASLEEP, TILE } from '../generated/layout.ts';
import { liveSlot } from '../store/checks.ts';
import { fieldsOf, type GroupRecord } from '../store/columns.ts';
import type { Engine } from '../store/engine.ts';
import type { GroupStore } from '../store/group-store.ts';
import { type Links, refuseFree } from '../store/links.ts';
import type { Members } from '../store/members.ts';
import { ParamWriter } from '../store/params.ts';
import type { Reals } from '../store/reals.ts';
import { Body } from './body.ts';
import type { Changes } from './handle.ts';

const settingsRule = object<Required<GroupSettings>>(settingRules);

/** Carries the point of `teleport`, which thereby stays small enough to inline and boxes no number. */
const destination = new Float64Array(2);

/**
 * A ring of particles. Its views show Wasm memory by slot, and stay valid for the world's life.
 * Positions, velocities and attributes may be written between ticks.
 */
export class Group<
  R extends Reals = Reals,
  Field extends string = string,
  Param extends string = string,
> {
  /** Its key in the scene. */
  readonly name: string;
  /** The number of slots, which is the length of each view. */
  readonly capacity: number;
  /** Whether its particles meet each other, as the scene says. */
  readonly contact: 'none' | 'solid' | 'fluid';
  /** Positions along x. To move a particle far, call `teleport`. */
  readonly x: R;
  /** The same along y. */
  readonly y: R;
  /** Velocities along x, in units of length a second. */
  readonly vx: R;
  /** The same along y. */
  readonly vy: R;
  /** `x` a tick ago or, if the line from there would cross a collider, at the last contact. */
  readonly prevX: R;
  /** The same for `y`. */
  readonly prevY: R;
  /** 1 for a slot in use. The other views mean nothing where this is 0. Read only. */
  readonly alive: Uint8Array;
  /** In units of length. Like each attribute's view, it exists if the group declares it. */
  readonly radius: R | undefined;
  /** Each particle's own mass. */
  readonly mass: R | undefined;
  /** In radians. A tick ago it was `angle − spin · dt`. */
  readonly angle: R | undefined;
  /** In radians a second. */
  readonly spin: R | undefined;
  /** 0xRRGGBBAA. */
  readonly color: Uint32Array | undefined;
  /** The game's own integers. */
  readonly tag: Int32Array | undefined;
  /** A view of each of the group's `fields`, by name. */
  readonly fields: { readonly [Name in Field]: R };
  /** The tick on which a particle is gone, modulo 2³². Read only. */
  readonly deathTick: Uint32Array;
  /** Ticks from birth to death, or `Infinity`. Read only. */
  readonly lifeTicks: Float32Array;
  /**
   * How many are alive in each tile, so that the renderer can skip empty ones.
   * @internal
   */
  readonly tileCounts: Int32Array;
  /** Views of its links. */
  readonly links: Links<R>;

  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly record: GroupRecord;
  /** @internal */
  readonly bodies: Members | undefined;
  readonly #store: GroupStore;
  readonly #path: string;
  readonly #params: ParamWriter;
  readonly #calm: Uint16Array | undefined;

  /** @internal */
  constructor(store: GroupStore) {
    const { engine, record, name } = store;
    const { buffer } = engine;
    const { capacity, contact } = engine.scene.groups[name];
    const reals = (address: number): R => store.column(address) as R;
    const optional = (address: number): R | undefined => (address ? reals(address) : undefined);
    this.engine = engine;
    this.record = record;
    this.name = name;
    this.capacity = capacity;
    this.contact = contact;
    this.x = reals(record.x);
    this.y = reals(record.y);
    this.vx = reals(record.vx);
    this.vy = reals(record.vy);
    this.prevX = reals(record.prevX);
    this.prevY = reals(record.prevY);
    this.alive = new Uint8Array(buffer, record.alive, capacity);
    this.radius = optional(record.radii);
    this.mass = optional(record.masses);
    this.angle = optional(record.angle);
    this.spin = optional(record.spin);
    this.color = record.color ? new Uint32Array(buffer, record.color, capacity) : undefined;
    this.tag = record.tag ? new Int32Array(buffer, record.tag, capacity) : undefined;
    const fields = fieldsOf(engine, record).map(([field, address]) => [field, reals(address)]);
    this.fields = Object.freeze(Object.fromEntries(fields));
    this.#path = `groups.${name}`;
    this.#params = new ParamWriter(store.shapeData, this.#path, () => record);
    this.deathTick = new Uint32Array(buffer, record.deathTick, capacity);
    this.lifeTicks = new Float32Array(buffer, record.lifeTicks, capacity);
    this.tileCounts = new Int32Array(buffer, record.tileCounts, Math.ceil(capacity / TILE));
    this.links = store.links as Links<R>;
    this.bodies = store.bodies;
    this.#store = store;
    this.#calm = record.calm ? new Uint16Array(buffer, record.calm, capacity) : undefined;
    Object.freeze(this);
  }

  /** How many particles are alive. */
  get count(): number {
    return this.record.count;
  }

  /** How many have been killed for going non-finite. */
  get lost(): number {
    return this.record.lost;
  }

  /** How many times each formula has given a particle an impossible number, since it was set. */
  get faults(): { readonly onBirth: number; readonly onTick: number } {
    return { onBirth: this.record.onBirthFaults, onTick: this.record.onTickFaults };
  }

  /**
   * `get().radius`, with no garbage.
   * @internal
   */
  get baseRadius(): number {
    return this.record.radius;
  }

  /** Adds a particle and returns its id, or −1 if the ring is full and drops spawns. */
  spawn(x: number, y: number, vx = 0, vy = 0, options?: SpawnOptions<Field>): number {
    const id = this.#store.spawner.spawn(x, y, vx, vy, options);
    if (id >= 0 && this.record.onBirthProgramLength) this.#finishBirth();
    return id;
  }

  /** The newest particle is just behind the ring's head. */
  #finishBirth(): void {
    const { lap, cursor } = this.record;
    this.#store.finishBirths(cursor ? lap : lap - 1, (cursor || this.capacity) - 1);
  }

  /** Fills a shape with particles and returns their ids. It never overwrites: all fit, or it throws. */
  fill(options: FillOptions): number[] {
    return build(this.#store, 'fill', options);
  }

  /** Joins two particles, by id, and returns the link's id. It goes when either of them dies. */
  link(a: number, b: number, options: LinkOptions = {}): number {
    return this.#store.linker.link(a, b, options);
  }

  /** Holds the joint between two links at its present angle. The bend is a link, and goes with either. */
  bend(first: number, second: number, options: Softness = {}): number {
    return this.#store.linker.bend(first, second, options);
  }

  /** Removes a link, and returns whether it existed. */
  unlink(link: number): boolean {
    const row = this.links.rowOf(link);
    if (row >= 0) this.engine.core.cutLink(this.record.at, row);
    return row >= 0;
  }

  /** Gives a particle infinite mass. A body turns about a particle that is pinned. */
  pin(id: number): void {
    this.#store.pin(id);
  }

  /** Lets a particle go, with the speed of its last tick. Returns whether it was pinned. */
  unpin(id: number): boolean {
    const slot = this.slotOf(id);
    return this.#store.pins?.unpin(slot) ?? false;
  }

  /** Glides a pinned particle there over the next tick. */
  moveTo(id: number, x: number, y: number): void {
    (this.#store.pins ?? refuseFree(this.#store)).moveTo(id, x, y);
  }

  /** Adds a line of linked particles. Like each builder, it adds all of them or throws. */
  addRope(options: RopeOptions): Weave {
    return build(this.#store, 'rope', options);
  }

  /** Builds a sheet of linked particles. All of it fits, or it throws. */
  addCloth(options: ClothOptions): Weave {
    return build(this.#store, 'cloth', options);
  }

  /** Builds a ring of linked particles with gas inside. All of it fits, or it throws. */
  addBlob(options: BlobOptions): Weave {
    return build(this.#store, 'blob', options);
  }

  /** Builds a rigid body. All of it fits, or it throws. */
  addBody(options: BodyOptions): Body {
    return build(this.#store, 'body', options);
  }

  /** How many rigid bodies the group has. */
  get bodyCount(): number {
    return this.#store.bodyCount;
  }

  /**
   * Fastens a particle to a body, at the point where it is. It then rides along, meets nothing and
   * adds no mass, and its links pull the body there. The group needs room for `links`.
   */
  attach(id: number, body: Body): void {
    const slot = liveSlot(this.#store, id, 'attach: id');
    const { bodies, engine, record } = this;
    if (!(body instanceof Body && body.pool.engine === engine))
      refuse('attach: body', body, 'one of the same world’s bodies');
    if (!bodies) refuse(`groups.${this.name}.links`, 0, '1 or more, for a particle to be attached');
    if (this.bodyOf(id)) refuse('attach: id', id, 'that of a particle which is not on a body yet');
    checkPoint(this.x[slot], this.y[slot], engine.scope);
    engine.core.attach(record.at, slot, body.record.at);
  }

  /** Lets an attached particle go, with the speed of its point. Returns whether it was attached. */
  detach(id: number): boolean {
    const slot = this.slotOf(id);
    if (!(this.bodyOf(id) && this.bodies?.attached[slot])) return false;
    this.engine.core.detach(this.record.at, slot);
    return true;
  }

  /** The body that a live particle is part of or attached to, if any. */
  bodyOf(id: number): Body | undefined {
    const slot = this.slotOf(id);
    const row = this.bodies?.of[slot] ?? -1;
    const { bodyPool } = this.#store;
    return row < 0 || bodyPool.recordAt(row).gone ? undefined : (bodyPool.handleAt(row) as Body);
  }

  /** The slot of a particle, or −1 once it is dead, even if the slot is in use again. */
  slotOf(id: number): number {
    return this.#store.slotOf(id);
  }

  /** The id of the particle in a slot, or −1 if there is none. */
  idAt(slot: number): number {
    return this.#store.idAt(slot);
  }

  /** Seconds since the birth of the particle in a slot. It is 0 for one with no lifetime, or none. */
  ageAt(slot: number): number {
    const { world } = this.engine;
    const ticks = this.lifeTicks[slot];
    if (this.idAt(slot) < 0 || ticks === Infinity) return 0;
    return Math.max(0, ticks - ((this.deathTick[slot] - world.tick) >>> 0)) * world.dt;
  }

  /**
   * Puts a particle somewhere at once, so that no frame draws it on the way, and returns whether it
   * is alive. It keeps its velocity, and takes along the body that it is part of.
   */
  teleport(id: number, x: number, y: number): boolean {
    checkPoint(x, y, this.engine.scope);
    destination[0] = x;
    destination[1] = y;
    return this.#teleport(id);
  }

  #teleport(id: number): boolean {
    const slot = this.slotOf(id);
    if (slot < 0) return false;
    this.#store.pins?.cancelMove(slot);
    const body = this.bodies && this.bodyOf(id);
    if (body) {
      const [x, y] = destination;
      body.set({ position: [body.x + x - this.x[slot], body.y + y - this.y[slot]] });
    } else {
      this.engine.core.addSpans(this.record.at, slot, -1);
      this.x[slot] = this.prevX[slot] = destination[0];
      this.y[slot] = this.prevY[slot] = destination[1];
      this.engine.core.addSpans(this.record.at, slot, 1);
    }
    return true;
  }

  /** Whether a slot holds a particle that slept through the last tick. */
  asleepAt(slot: number): boolean {
    return this.idAt(slot) >= 0 && this.#calm?.[slot] === CALM_ASLEEP;
  }

  /** Removes a particle, and returns whether it was alive. */
  kill(id: number): boolean {
    return this.#store.kill(id);
  }

  /** Removes every particle. */
  clear(): void {
    this.engine.core.clear(this.record.at);
  }

  /** The group's definition as it stands now. */
  get(): GroupDefinition {
    const { scene, scope } = this.engine.live;
    const settings = settingsRule.load({ fields: this.record, data: [] }, '', scope);
    return { ...structuredClone(scene.groups[this.name]), ...settings, ...this.#store.formulas };
  }

  /** Changes settings from the next tick on. A key set to `undefined` returns to its default. */
  set(changes: Changes<GroupSettings>): void {
    const { scope } = this.engine;
    const path = this.#path;
    const current = this.get();
    for (const [key, value] of Object.entries(plainObject(changes, path))) {
      const isFixed = Object.hasOwn(current, key) && !(key in settingRules || key in formulaRules);
      if (isFixed && String(value) !== String(current[key as 'capacity'])) {
        refuse(`${path}.${key}`, value, "left out, since it is fixed for the world's life");
      }
    }
    const next = groupRule.read({ ...current, ...changes }, path, scope);
    if (next.mass < this.record.mass) this.#store.springBound.checkMass(next.mass, `${path}.mass`);
    if (Object.keys(changes).some((key) => key in formulaRules)) this.#store.setFormulas(next);
    if (next.deathEvents || next.contactEvents) this.engine.events.reserveEvents();
    Object.assign(this.record, encode(settingsRule, next as Required<GroupSettings>, scope).fields);
  }

  /** Changes one of the group's `params`, and allocates nothing. */
  setParam(name: Param, value: number): void {
    this.#params.write(name, value);
  }
}
