// What is state besides the records of bodies and joints, and what a snapshot of them must satisfy.
import { outlineLength } from '../definitions/body-shape.ts';
import {
  BodiesLayout,
  BodyContactLayout,
  PoolLayout,
  TouchingPairLayout,
} from '../generated/layout.ts';
import { offsetOf } from '../wasm/record.ts';
import { PLAIN_OUTLINE } from './body-room.ts';
import { groupRecord } from './columns.ts';
import type { Engine } from './engine.ts';
import { bisect } from './gaps.ts';
import type { Origin, RegistrySpec } from './registry.ts';
import { FINITE, type IncomingTable, stateColumns } from './state/table.ts';

type Check = NonNullable<RegistrySpec<Origin>['checkIncoming']>;
type Incoming = (table: string) => IncomingTable;

export function addBodyTables(engine: Engine): void {
  const { core, tables } = engine;
  const { at, base, capacity } = engine.record(PoolLayout, core.outlines.value);
  tables.push(
    {
      name: 'outlines',
      capacity,
      count: at + offsetOf(PoolLayout, 'count'),
      columns: [{ name: 'value', type: 'f64', address: base, stride: 8, range: FINITE }],
    },
    {
      name: 'bodyTotals',
      // A world with no room for bodies has no totals.
      capacity: Math.min(1, engine.record(PoolLayout, core.bodies.value).capacity),
      columns: stateColumns(BodiesLayout, core.bodies.value),
    },
  );
  engine.addPoolTable('bodyContacts', BodyContactLayout, core.bodyContacts.value);
  engine.addPoolTable('touches', TouchingPairLayout, core.touchingPairs.value);
}

/** Whether the bodies' runs tile the outlines in order, and each is a whole number of shapes. */
function areOutlinesSound(bodies: IncomingTable, incoming: Incoming): boolean {
  const data = incoming('outlines').column('value');
  const [starts, lengths, groups] = ['dataStart', 'dataLength', 'group'].map((name) =>
    bodies.column(name),
  );
  let at = 0;
  for (let row = 0; row < bodies.rows; row++) {
    const end = at + lengths[row];
    if (starts[row] !== (lengths[row] ? at : 0) || (groups[row] < 0 && !lengths[row])) return false;
    while (at < end) at += data[at + 1] >= 0 && data[at + 2] >= 0 ? outlineLength(data[at]) : NaN;
    if (at !== end) return false;
  }
  return at === data.length;
}

/** Whether each rider has a body, and each body of a group has particles of that group. */
function areRidersSound(bodies: IncomingTable, engine: Engine, incoming: Incoming): boolean {
  const owners = bodies.column('group');
  const hasMember = new Uint8Array(bodies.rows);
  for (const [g, name] of engine.scope.groups.entries()) {
    const record = groupRecord(engine, g);
    if (!record.member) continue;
    const riders = incoming(`members.${name}`);
    const [rows, attached] = [riders.column('body'), riders.column('attached')];
    for (let k = 0; k < riders.rows; k++) {
      if (rows[k] >= bodies.rows) return false;
      if (rows[k] < 0 || attached[k]) continue;
      if (!record.bodies || owners[rows[k]] !== g) return false;
      hasMember[rows[k]] = 1;
    }
  }
  return hasMember.every((has, row) => has || owners[row] < 0);
}

/** The points that need `limits.shapePoints`: all but those of a circle or box of particles. */
function shapePointsOf(bodies: IncomingTable): number {
  const [lengths, groups] = [bodies.column('dataLength'), bodies.column('group')];
  let numbers = 0;
  for (let row = 0; row < bodies.rows; row++)
    if (groups[row] < 0 || lengths[row] > PLAIN_OUTLINE) numbers += lengths[row];
  return numbers / 2;
}

export const checkBodies: Check = (bodies, engine, _, incoming) => {
  if (!areOutlinesSound(bodies, incoming)) return 'its bodies and their shapes differ';
  if (shapePointsOf(bodies) > engine.record(BodiesLayout, engine.core.bodies.value).shapePoints)
    return 'its shapes exceed limits.shapePoints';
  return areRidersSound(bodies, engine, incoming)
    ? undefined
    : 'its bodies and their particles differ';
};

export const checkJoints: Check = (joints, _engine, _data, incoming) => {
  const bodies = incoming('bodies');
  const [ids, asleep] = [bodies.column('id'), bodies.column('asleep')];
  const sleepOf = (id: number): number => {
    const row = bisect(bodies.rows, (k) => ids[k] >= id);
    return ids[row] === id ? asleep[row] : NaN;
  };
  const [a, b] = [joints.column('a'), joints.column('b')];
  for (let row = 0; row < joints.rows; row++) {
    if (a[row] === b[row] || sleepOf(a[row]) !== sleepOf(b[row] || a[row]))
      return `row ${row} of joints is impossible`;
  }
  return undefined;
};
