// How links, pins and membership of bodies are state, and what a snapshot of them must satisfy.

import { GroupLayout, LinkKind, LinkLayout } from '../generated/layout.ts';
import { offsetOf } from '../wasm/record.ts';
import { addSparseTable, groupRecord } from './columns.ts';
import type { Engine } from './engine.ts';
import type { Column, Table } from './state/table.ts';
import { stateColumns } from './state/table.ts';

function linkCheck(engine: Engine, index: number, table: string): Table['check'] {
  const { groups } = engine.scope;
  return (incoming) => {
    const links = incoming(table);
    const [id, a, b, c, group, kind, first, second] = 'id a b c group kind first second'
      .split(' ')
      .map((name) => links.column(name));
    const live = groups.map((name, g) =>
      groupRecord(engine, g).solved ? incoming(`groups.${name}`).live : undefined,
    );
    const holds = (g: number, slot: number): unknown => live[g]?.[slot];
    const nextId = incoming('world').column('nextId')[0];
    for (let row = 0; row < links.rows; row++) {
      const spans = (other: number): boolean => other >= 0 && other < row && first[other] < 0;
      const isSound =
        id[row] % 1 === 0 &&
        id[row] < nextId &&
        !(id[row] <= id[row - 1]) &&
        holds(index, a[row]) &&
        holds(group[row], b[row]) &&
        (kind[row] === LinkKind.brace
          ? spans(first[row]) && spans(second[row]) && (c[row] < 0 || holds(index, c[row]))
          : first[row] + second[row] + c[row] === -3);
      if (!isSound) return `row ${row} of ${table} is impossible`;
    }
    return undefined;
  };
}

const flagColumn = (name: string, address: number): Column => ({
  name,
  type: 'u8',
  address,
  stride: 1,
  range: [0, 1],
});

export function addLinkTables(engine: Engine): void {
  const { scene, scope, buffer } = engine;
  const real = (name: string, address: number): Column => ({
    name,
    type: scene.precision,
    address,
    stride: engine.Real.BYTES_PER_ELEMENT,
    range: [-Infinity, Infinity],
  });
  scope.groups.forEach((name, index) => {
    const record = groupRecord(engine, index);
    if (!record.solved) return;
    addSparseTable(engine, 'pins', index, record.pinned, [
      real('x', record.pinX),
      real('y', record.pinY),
      flagColumn('hasTarget', record.hasTarget),
    ]);
    if (!record.member) return;
    new Int32Array(buffer, record.body, record.capacity).fill(-1);
    addSparseTable(engine, 'members', index, record.member, [
      { name: 'body', type: 'i32', address: record.body, stride: 4 },
      flagColumn('attached', record.attached),
      real('x', record.localX),
      real('y', record.localY),
    ]);
    engine.tables.push({
      name: `links.${name}`,
      capacity: record.links,
      count: record.at + offsetOf(GroupLayout, 'linkCount'),
      columns: stateColumns(LinkLayout, record.linkRows),
      check: linkCheck(engine, index, `links.${name}`),
    });
  });
}
