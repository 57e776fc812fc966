// Checks the arguments of a query and passes them to the core, making no garbage.

import { refuse } from '../../definitions/rules/refuse.ts';
import { finite, nonNegative } from '../../definitions/rules/rules.ts';
import { QueryLayout } from '../../generated/layout.ts';
import type { Engine } from '../../store/engine.ts';
import { indicesOf } from '../../wasm/record.ts';
import { Group } from '../group.ts';
import { World } from '../world.ts';

/** A world, to ask about its colliders, or a group, to ask about its particles. */
export type QueryTarget = World | Group;

/** @internal */
export const AT = /* @__PURE__ */ indicesOf(QueryLayout);

const records = /* @__PURE__ */ new WeakMap<Engine, Float64Array>();

/** The record that takes the next query to this target. */
export function queryFor(target: QueryTarget): Float64Array {
  if (!(target instanceof World || target instanceof Group)) {
    refuse('the target of a query', target, 'a world or one of its groups');
  }
  const { engine } = target;
  const { core } = engine;
  if (target instanceof World) engine.compact();
  let query = records.get(engine);
  if (!query) {
    query = new Float64Array(engine.buffer, core.query.value, QueryLayout.fields.length);
    records.set(engine, query);
  }
  return query;
}

/** Throws for the first of these arguments that is not a finite number. */
export function refuseNumbers(call: string, target: QueryTarget, values: object): void {
  for (const [name, value] of Object.entries(values)) {
    (name === 'radius' ? nonNegative : finite).read(value, `${call}: ${name}`, target.engine.scope);
  }
}

export const isFiniteIn = (value: number, target: QueryTarget): boolean =>
  typeof value === 'number' && Math.abs(value) <= target.engine.scope.largest;

/** The bits of the groups whose colliders count: one of the world's, or all. */
export function groupBits(target: QueryTarget, group: Group | undefined): number {
  if (group === undefined) return -1;
  if (!(group instanceof Group && group.engine === target.engine)) {
    refuse('the group of a query', group, 'one of the same world’s groups');
  }
  return 1 << group.record.index;
}
