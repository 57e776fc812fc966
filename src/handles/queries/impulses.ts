import { refuse } from '../../definitions/rules/refuse.ts';
import { Group } from '../group.ts';
import { AT, isFiniteIn, queryFor, refuseNumbers } from './query.ts';

/** Starts a query for the particles in a circle. */
function circleQuery(group: Group, x: number, y: number, radius: number): Float64Array {
  if (!(group instanceof Group))
    refuse('the target of an impulse', group, 'one of a world’s groups');
  const query = queryFor(group);
  if (!(isFiniteIn(x, group) && isFiniteIn(y, group) && isFiniteIn(radius, group) && radius >= 0)) {
    refuseNumbers('impulse', group, { x, y, radius });
  }
  query[AT.x] = query[AT.toX] = x;
  query[AT.y] = query[AT.toY] = y;
  query[AT.radius] = radius;
  return query;
}

/**
 * Gives each particle of a group that overlaps a circle the same impulse, in mass × length / s.
 * Returns how many there are.
 */
export function applyImpulse(
  group: Group,
  x: number,
  y: number,
  radius: number,
  impulseX: number,
  impulseY: number,
): number {
  const query = circleQuery(group, x, y, radius);
  if (!(isFiniteIn(impulseX, group) && isFiniteIn(impulseY, group)))
    refuseNumbers('impulse', group, { impulseX, impulseY });
  query[AT.impulseX] = impulseX;
  query[AT.impulseY] = impulseY;
  query[AT.radialImpulse] = 0;
  return group.engine.core.applyImpulse(group.record.at);
}

/**
 * Like `applyImpulse`, but away from the centre, and falling in a straight line from `strength`
 * there to 0 at `radius`. A negative strength pulls.
 */
export function explode(
  group: Group,
  x: number,
  y: number,
  radius: number,
  strength: number,
): number {
  const query = circleQuery(group, x, y, radius);
  if (!isFiniteIn(strength, group)) refuseNumbers('impulse', group, { strength });
  query[AT.impulseX] = query[AT.impulseY] = 0;
  query[AT.radialImpulse] = strength;
  return group.engine.core.applyImpulse(group.record.at);
}
