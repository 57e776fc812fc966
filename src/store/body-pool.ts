import { type BodyDefinition, bodyRule, bodySettingsRule, stateRule } from '../definitions/body.ts';
import { type BodyShape, decodeShapes, encodeShapes } from '../definitions/body-shape.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import {
  encode,
  nonNegative,
  positive,
  type Stored,
  type Values,
} from '../definitions/rules/rules.ts';
import { needsSolver } from '../definitions/validate.ts';
import {
  BodiesLayout,
  BodyLayout,
  MassDataLayout,
  PoolLayout,
  PushLayout,
} from '../generated/layout.ts';
import { type Fields, offsetOf } from '../wasm/record.ts';
import { groupBodiesOf } from './body-room.ts';
import { addBodyTables, checkBodies } from './body-tables.ts';
import type { Engine } from './engine.ts';
import { MarkedPool } from './marked-pool.ts';
import type { Members } from './members.ts';
import type { EntryRecord, Origin, RegistrySpec } from './registry.ts';

/** The world's bodies: those that it was given as shapes, and those that groups made of particles. */
export class BodyPool<H extends Origin = Origin> extends MarkedPool<BodyDefinition, H> {
  /** By the index of a group that has room for links or bodies. */
  readonly members: Members[] = [];
  /** For each body, `stride` apart: its record's numbers from `positionX` on. An array boxes none. */
  readonly numbers: Float64Array;
  readonly stride = BodyLayout.size / 8;
  /** The argument of the core's `pushBody` and `setVelocity`. */
  readonly push: Float64Array;
  /** The result of the core's weighing. */
  readonly massData: Fields<typeof MassDataLayout>;
  /** The core's record of the pool, with the fields that only bodies have. */
  readonly totals: Fields<typeof BodiesLayout>;
  readonly #outlines: Fields<typeof PoolLayout>;
  #hasWarned = false;

  constructor(engine: Engine, Handle: RegistrySpec<H>['Handle']) {
    super(engine, { name: 'bodies', layout: BodyLayout, Handle, checkIncoming: checkBodies });
    const { buffer, core } = engine;
    const { base, reserved } = this.rows;
    this.numbers = new Float64Array(
      buffer,
      base + offsetOf(BodyLayout, 'positionX'),
      reserved * this.stride,
    );
    this.push = new Float64Array(buffer, core.push.value, PushLayout.size / 8);
    this.massData = engine.record(MassDataLayout, core.massData.value);
    this.totals = engine.record(BodiesLayout, this.rows.at);
    this.#outlines = engine.record(PoolLayout, core.outlines.value);
    if (needsSolver(engine.scene)) addBodyTables(engine);
  }

  /** A body's shapes, about its centre of mass. A body of particles that has no outline is their discs. */
  shapesAt(index: number): BodyShape[] {
    const { dataStart, dataLength, group } = this.recordAt(index);
    if (!dataLength) return this.members[group].discsOf(this.recordAt(index), index);
    return decodeShapes(
      new Float64Array(this.engine.buffer, this.#outlines.base + 8 * dataStart, dataLength),
    );
  }

  definitionAt(index: number): BodyDefinition {
    const fields = this.recordAt(index);
    const from = { fields, data: [] };
    if (fields.group >= 0) return stateRule.load(from, '', this.engine.scope) as BodyDefinition;
    const { mass, ...settings } = bodySettingsRule.load(from, '', this.engine.scope);
    return { shapes: this.shapesAt(index), ...settings, mass: settings.density ? undefined : mass };
  }

  /** The `limits.shapePoints` that these outlines need, if they are added. */
  pointsWith(data: ArrayLike<number>): number {
    return (this.#outlines.count - this.totals.goneData + data.length) / 2;
  }

  /** Says, once, that a body of particles has had to do without its outline. */
  warnOfDiscs(path: string): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    console.warn(
      `fourbeat: there is no room for the outline of ${path}, so its shape is its particles' discs; limits.shapePoints is ${this.totals.shapePoints}`,
    );
  }

  /** Returns the address at which it has put these outlines, for which there must be room. */
  stageOutlines(data: ArrayLike<number>): number {
    const outlines = this.#outlines;
    this.makeRoom();
    if (outlines.count + data.length > outlines.reserved) this.engine.core.closeUpBodies();
    const address = outlines.base + 8 * outlines.count;
    new Float64Array(this.engine.buffer, address, data.length).set(data);
    return address;
  }

  /** Adds a record whose outlines are staged, and returns its index. The core's `addBody` then starts it. */
  enter(stored: Stored): number {
    const index = this.append(stored);
    const record = Object.assign(this.recordAt(index), stored.fields);
    record.dataLength = stored.data.length;
    record.dataStart = stored.data.length ? this.#outlines.count : 0;
    this.#outlines.count += stored.data.length;
    this.markChanged();
    return index;
  }

  /** Sets the mass and inertia among `fields`, from the outlines at an address. */
  #weigh(fields: Stored['fields'], address: number, length: number, path: string): void {
    const { core, scope } = this.engine;
    core.weighShapes(address, address + 8 * length);
    const { area, polarMoment } = this.massData;
    fields.mass = positive.read(
      fields.density ? fields.density * area : fields.mass,
      `${path}: the mass`,
      scope,
    );
    fields.inertia = nonNegative.read(
      fields.mass * (polarMoment / area),
      `${path}: the inertia`,
      scope,
    );
  }

  add(given: unknown, name?: string): H {
    const { core, scope, scene } = this.engine;
    const path = name === undefined ? 'the new body' : `bodies.${name}`;
    const definition = bodyRule.read(given, path, scope);
    const limit = this.rows.capacity - groupBodiesOf(scene);
    const built = this.members.reduce((sum, { ring }) => sum + ring.record.bodyCount, 0);
    if (this.count - built >= limit) this.refuseFull(path, limit);
    const stored = encode(bodyRule, definition, scope);
    stored.fields.group = -1;
    stored.data = encodeShapes(definition.shapes);
    const [needed, room] = [this.pointsWith(stored.data), this.totals.shapePoints];
    if (needed > room) {
      const fix = `raise it to ${needed} or more`;
      throw new RangeError(`there is no room for ${path}: limits.shapePoints is ${room}; ${fix}`);
    }
    this.#weigh(stored.fields, this.stageOutlines(stored.data), stored.data.length, path);
    if (definition.contactEvents) this.engine.events.reserveEvents();
    const index = this.enter(stored);
    core.addBody(this.recordAt(index).at);
    return this.handleAt(index, name === undefined ? name : path);
  }

  replace(index: number, changes: Values, path: string): void {
    const { core, scope } = this.engine;

    const record: EntryRecord = this.recordAt(index);
    const rule = (record.group < 0 ? bodySettingsRule : stateRule) as typeof bodySettingsRule;
    if (record.group < 0 && 'shapes' in changes)
      refuse(`${path}.shapes`, changes.shapes, 'left as it is; remove the body and add another');
    const old = rule.load({ fields: record, data: [] }, '', scope);
    const isWeighed = 'mass' in changes || 'density' in changes;
    const weight =
      record.group < 0 &&
      (isWeighed ? { mass: undefined, density: undefined } : old.density && { mass: undefined });
    const { fields } = encode(
      rule,
      rule.read({ ...old, ...weight, ...changes }, path, scope),
      scope,
    );
    if (isWeighed)
      this.#weigh(fields, this.#outlines.base + 8 * record.dataStart, record.dataLength, path);
    else delete fields.mass;
    if (fields.contactEvents) this.engine.events.reserveEvents();
    core.openBody(record.at);
    Object.assign(record, fields);
    core.closeBody(record.at, Number('position' in changes || 'angle' in changes));
  }

  remove(index: number): void {
    const record = this.recordAt(index);
    const members = this.members[record.group];
    const slots = members?.slotsOf(record, index) ?? [];
    this.engine.core.dropBody(record.at);
    for (const slot of slots) members.ring.kill(members.ring.idAt(slot));
    this.forget(record.id);
    this.markChanged();
  }
}
