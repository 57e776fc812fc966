// Which arrays a group has, and how they are state.

import { groupRule, isSolved, type ValidGroup } from '../definitions/group.ts';
import { encode, inOrder } from '../definitions/rules/rules.ts';
import type { ValidScene } from '../definitions/validate.ts';
import {
  EditBoxLayout,
  GroupLayout,
  MAX_COUNT,
  MAX_SUBSTEPS,
  SECTORS,
  SolidTouchLayout,
} from '../generated/layout.ts';
import type { Fields } from '../wasm/record.ts';
import type { Engine } from './engine.ts';
import { hasSoundFormulas } from './programs.ts';
import { imageRoomOf } from './spare-room.ts';
import type { Column, ColumnType, Table } from './state/table.ts';
import { stateColumns } from './state/table.ts';

export type GroupRecord = Fields<typeof GroupLayout>;

interface ColumnPlan {
  /** Its name in snapshots, where that is not the name of the record's field. */
  readonly name?: string;
  /** Default: the world's precision. */
  readonly type?: ColumnType;
  /** Left out for a view that users may write anything into. */
  readonly range?: Column['range'];
  /** Default: every group has it. */
  needed?(group: ValidGroup, scene: ValidScene): unknown;
}

const attribute = (name: string, type?: ColumnType): ColumnPlan => ({
  name,
  type,
  needed: (group) => group.attributes.some((given) => given === name),
});

const isFluid = (group: ValidGroup): boolean => group.contact === 'fluid';
const isSolid = (group: ValidGroup): boolean => group.contact === 'solid';

/** Fluid never sleeps. */
const sleeps: ColumnPlan['needed'] = (group, scene) =>
  scene.sleep && isSolved(group) && group.contact !== 'fluid';

const COLUMNS: Partial<Record<keyof GroupRecord, ColumnPlan>> = {
  x: {},
  y: {},
  vx: {},
  vy: {},
  prevX: {},
  prevY: {},
  laps: { name: 'lap', type: 'u32' },
  highLaps: { name: 'highLap', type: 'u32', range: [0, 2 ** 21], needed: () => false },
  deathTick: { type: 'u32' },
  lifeTicks: { type: 'f32', range: [0, Infinity] },
  origin: { type: 'u16' },
  compression: { needed: isSolid },
  excess: { range: [0, 1], needed: isSolid },
  creep: { range: [0, Infinity], needed: (group) => group.contact !== 'none' },
  touching: { type: 'u16', range: [0, 1], needed: isSolid },
  stiffness: { type: 'u16', range: [0, MAX_SUBSTEPS], needed: isSolid },
  squeeze: { needed: isFluid },
  stressXX: { needed: isFluid },
  stressXY: { needed: isFluid },
  calm: { type: 'u16', needed: sleeps },
  stamp: { type: 'u32', needed: sleeps },
  anchorX: { range: [-Infinity, Infinity], needed: sleeps },
  anchorY: { range: [-Infinity, Infinity], needed: sleeps },
  radii: attribute('radius'),
  masses: attribute('mass'),
  angle: attribute('angle'),
  spin: attribute('spin'),
  color: attribute('color', 'u32'),
  tag: attribute('tag', 'i32'),
};

const columnPlans = Object.entries(COLUMNS) as [keyof GroupRecord, ColumnPlan][];

export function groupRecord(engine: Engine, index: number): GroupRecord {
  return engine.record(GroupLayout, engine.core.groups.value + index * GroupLayout.size);
}

/** The name and the address of each of a group's fields. */
export function fieldsOf({ scene, scope }: Engine, record: GroupRecord): [string, number][] {
  const { fields = [] } = scene.groups[scope.groups[record.index]];
  return fields.map((name, k) => [name, record.fields + k * record.fieldStride]);
}

/** Tells the core each group's size and arrays, before memory is laid out. */
export function sizeGroups(engine: Engine): void {
  const groups = inOrder(engine.scene.groups);
  engine.world.groupCount = groups.length;
  groups.forEach(([, group], index) => {
    const record = groupRecord(engine, index);
    Object.assign(record, encode(groupRule, group, engine.scope).fields);
    record.index = index;
    record.integrator = Math.max(record.integrator, 0);
    const fields = engine.scope.fields ?? [];
    for (const name of group.fields ?? []) record.fieldBits |= 1 << fields.indexOf(name);
    record.solved = Number(isSolved(group));
    record.imageRoom = imageRoomOf(group);
    for (const [field, { needed }] of columnPlans)
      record[field] = !needed || needed(group, engine.scene) ? 1 : 0;
  });
}

/** Adds a table with a row for some of a group's particles: those whose byte at `alive` is 1. */
export function addSparseTable(
  engine: Engine,
  kind: string,
  index: number,
  alive: number,
  columns: Column[],
): void {
  const group = engine.scope.groups[index];
  const name = `${kind}.${group}`;
  const check: Table['check'] = (incoming) => {
    const [some, particles] = [incoming(name).live, incoming(`groups.${group}`).live];
    for (let slot = 0; slot < some.length; slot++) {
      if (some[slot] && !particles[slot]) return `${name} names a dead particle`;
    }
    return undefined;
  };
  const { capacity } = engine.scene.groups[group];
  engine.tables.push({ name, capacity, alive, columns, check });
}

/** The static friction of a solid group, for each particle that keeps some contact's shear. */
function shearColumns(engine: Engine, record: GroupRecord): Column[] {
  const type = engine.scene.precision;
  const width = engine.Real.BYTES_PER_ELEMENT;
  const length = record.springs * SECTORS;
  return Array.from({ length }, (_, k) => {
    return { name: `sector${k}`, type, address: record.shear + k * width, stride: length * width };
  });
}

export function addGroupTables(engine: Engine): void {
  const { groups } = engine.scope;
  const records = groups.map((_, index) => groupRecord(engine, index));
  engine.tables.push({
    name: 'groups',
    capacity: groups.length,
    columns: stateColumns(GroupLayout, engine.core.groups.value),
    check(incoming) {
      const [cursor, lap, radius] = ['cursor', 'lap', 'radius'].map((name) =>
        incoming('groups').column(name),
      );
      const bad = records.findIndex(
        ({ capacity, contact }, g) =>
          cursor[g] >= capacity ||
          lap[g] % 1 ||
          lap[g] * capacity > MAX_COUNT ||
          (contact && !radius[g]),
      );
      const [bounds, width, height] = ['bounds', 'bounds_sizeX', 'bounds_sizeY'].map((name) =>
        incoming('groups').column(name),
      );
      if (groups.some((_, g) => bounds[g] && !(width[g] && height[g]))) {
        return 'the bounds of a group are empty';
      }
      if (bad >= 0) return `the head or radius of group ${groups[bad]} is impossible`;
      const data = incoming('shapeData').column('value');
      const fields = engine.scope.fields?.length ?? 0;
      const unsound = groups.find(
        (_, g) => !hasSoundFormulas(incoming('groups'), g, ['onBirth', 'onTick'], data, fields),
      );
      return unsound === undefined ? undefined : `a formula of group ${unsound} is damaged`;
    },
  });
  records.forEach((record, index) => {
    const columns: Column[] = columnPlans
      .filter(([field]) => record[field])
      .map(([field, { name = field, type = engine.scene.precision, range }]) => {
        const stride = Number(type.slice(1)) / 8;
        return { name, type, range, address: record[field], stride };
      });
    for (const [name, address] of fieldsOf(engine, record)) {
      const stride = engine.Real.BYTES_PER_ELEMENT;
      columns.push({ name: `fields.${name}`, type: engine.scene.precision, address, stride });
    }
    const { capacity, alive } = record;
    engine.tables.push({ name: `groups.${groups[index]}`, capacity, alive, columns });
    if (record.shear)
      addSparseTable(engine, 'shear', index, record.gripping, shearColumns(engine, record));
  });
  if (records.some(({ calm }) => calm))
    engine.addPoolTable('edits', EditBoxLayout, engine.core.edits.value);
  if (records.some(({ touchEvents }) => touchEvents))
    engine.addPoolTable('solidTouches', SolidTouchLayout, engine.core.solidTouches.value);
}
