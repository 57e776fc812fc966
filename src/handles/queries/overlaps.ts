import { ColliderLayout } from '../../generated/layout.ts';
import { offsetOf } from '../../wasm/record.ts';
import { Group } from '../group.ts';
import {
  AT,
  applyFilter,
  checkBuffer,
  isFiniteIn,
  type QueryFilter,
  type QueryTarget,
  queryFor,
  refuseNumbers,
} from './query.ts';

const ID = /* @__PURE__ */ offsetOf(ColliderLayout, 'id');
const MARK = /* @__PURE__ */ offsetOf(ColliderLayout, 'mark');

/** Answers the query that has been written. */
function list(target: QueryTarget, into: Float64Array, filter: QueryFilter | undefined): number {
  checkBuffer(into);
  const { core, view } = target.engine;
  const groups = applyFilter(target, filter);
  let count = 0;
  if (target instanceof Group) {
    const { at } = target.record;
    for (let slot = core.nextOverlap(at, 0); slot >= 0; slot = core.nextOverlap(at, slot + 1)) {
      if (count < into.length) into[count] = core.idAt(at, slot);
      count++;
    }
    return count;
  }
  core.markOverlaps(groups);
  const query = queryFor(target);
  for (let at = query[AT.first]; at <= query[AT.last]; at += ColliderLayout.size) {
    if (view.getFloat64(at + MARK, true) !== query[AT.mark]) continue;
    if (count < into.length) into[count] = view.getFloat64(at + ID, true);
    count++;
  }
  const bodies = core.listBodies(groups);
  for (let k = 0; k < bodies && count + k < into.length; k++) {
    into[count + k] = view.getFloat64(view.getUint32(query[AT.first] + 4 * k, true) + ID, true);
  }
  return count + bodies;
}

/**
 * Finds the colliders and then the bodies of a world, or the particles of a group, that overlap a circle. Writes as many
 * of their ids as fit to `into`, and returns how many there are. With `filter`, only those that it
 * meets count.
 */
export function queryCircle(
  target: QueryTarget,
  x: number,
  y: number,
  radius: number,
  into: Float64Array,
  filter?: QueryFilter,
): number {
  const query = queryFor(target);
  if (
    !(isFiniteIn(x, target) && isFiniteIn(y, target) && isFiniteIn(radius, target) && radius >= 0)
  ) {
    refuseNumbers('query', target, { x, y, radius });
  }
  query[AT.x] = query[AT.toX] = x;
  query[AT.y] = query[AT.toY] = y;
  query[AT.radius] = radius;
  return list(target, into, filter);
}

/** Like `queryCircle`, for those that hold a point. */
export function queryPoint(
  target: QueryTarget,
  x: number,
  y: number,
  into: Float64Array,
  filter?: QueryFilter,
): number {
  return queryCircle(target, x, y, 0, into, filter);
}

/** Like `queryCircle`, for those that overlap the upright box with these two opposite corners. */
export function queryBox(
  target: QueryTarget,
  x: number,
  y: number,
  toX: number,
  toY: number,
  into: Float64Array,
  filter?: QueryFilter,
): number {
  const query = queryFor(target);
  if (
    !(
      isFiniteIn(x, target) &&
      isFiniteIn(y, target) &&
      isFiniteIn(toX, target) &&
      isFiniteIn(toY, target)
    )
  ) {
    refuseNumbers('query', target, { x, y, toX, toY });
  }
  query[AT.x] = Math.min(x, toX);
  query[AT.y] = Math.min(y, toY);
  query[AT.toX] = Math.max(x, toX);
  query[AT.toY] = Math.max(y, toY);
  query[AT.radius] = 0;
  return list(target, into, filter);
}
