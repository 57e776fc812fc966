import { refuse } from '../../definitions/rules/refuse.ts';
import { Group } from '../group.ts';
import { AT, groupBits, isFiniteIn, type QueryTarget, queryFor, refuseNumbers } from './query.ts';

/** What a ray hit. Make one object, `{}` will do, and pass it to every cast. */
export interface RayHit {
  /** Of the collider or the particle. */
  id: number;
  /** The point on its surface, along x. */
  x: number;
  /** The same along y. */
  y: number;
  /** The x of the unit normal there. */
  normalX: number;
  /** The y of that normal. */
  normalY: number;
  /** How far along the ray, from 0 to 1. It is 0 if the ray starts inside. */
  fraction: number;
}

/**
 * Finds the first collider of a world, or particle of a group, on the line from (x, y) to (toX, toY).
 * Returns whether there is one, and if so fills in `hit`. Rays pass through sensors and, with
 * `group`, through the colliders that it does not meet.
 */
export function castRay(
  target: QueryTarget,
  x: number,
  y: number,
  toX: number,
  toY: number,
  hit: RayHit,
  group?: Group,
): boolean;
/** The same with an object such as `{}`, which a hit makes a whole `RayHit`. */
export function castRay(
  target: QueryTarget,
  x: number,
  y: number,
  toX: number,
  toY: number,
  hit: Partial<RayHit>,
  group?: Group,
): hit is RayHit;
export function castRay(
  target: QueryTarget,
  x: number,
  y: number,
  toX: number,
  toY: number,
  hit: Partial<RayHit>,
  group?: Group,
): boolean {
  const query = queryFor(target);
  if (
    !(
      isFiniteIn(x, target) &&
      isFiniteIn(y, target) &&
      isFiniteIn(toX, target) &&
      isFiniteIn(toY, target)
    )
  ) {
    refuseNumbers('castRay', target, { x, y, toX, toY });
  }
  if (typeof hit !== 'object' || !hit) refuse('castRay: hit', hit, 'an object to write to');
  const groups = groupBits(target, group);
  query[AT.x] = x;
  query[AT.y] = y;
  query[AT.toX] = toX;
  query[AT.toY] = toY;
  query[AT.radius] = 0;
  const hits =
    target instanceof Group
      ? target.engine.core.castRayAtParticles(target.record.at)
      : target.engine.core.castRay(groups);
  if (!hits) return false;
  const fraction = query[AT.fraction];
  hit.id = query[AT.id];
  hit.x = x + fraction * (toX - x);
  hit.y = y + fraction * (toY - y);
  hit.normalX = query[AT.normalX];
  hit.normalY = query[AT.normalY];
  hit.fraction = fraction;
  return true;
}
