import { refuse } from '../../definitions/rules/refuse.ts';
import { Group } from '../group.ts';
import { AT, fits, groupBits, type QueryTarget, questionFor, refuseNumbers } from './question.ts';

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

/** Like the core's `castRay`, for a group's discs. The core finds those within the ray's box. */
function castAtParticles(group: Group, question: Float64Array): boolean {
  const { core } = group.engine;
  const { at } = group.record;
  const x = question[AT.x];
  const y = question[AT.y];
  const dx = question[AT.toX] - x;
  const dy = question[AT.toY] - y;
  const squared = dx * dx + dy * dy;
  const { baseRadius } = group;
  let least = Infinity;
  let first = -1;
  for (let slot = core.nextOverlap(at, 0); slot >= 0; slot = core.nextOverlap(at, slot + 1)) {
    const radius = group.radius ? group.radius[slot] : baseRadius;
    const fromX = x - group.x[slot];
    const fromY = y - group.y[slot];
    const aside = fromX * dy - fromY * dx;
    const depth = Math.sqrt(radius * radius * squared - aside * aside);
    // On the surface, to within rounding, it is inside only if it heads in.
    const skin = fromX * dx + fromY * dy > 0 ? 1 - 1e-6 : 1 + 1e-6;
    const isInside = fromX * fromX + fromY * fromY < radius * radius * skin;
    const fraction = isInside ? 0 : (-fromX * dx - fromY * dy - depth) / squared;
    if (!(radius > 0 && fraction >= 0 && fraction <= 1 && fraction < least)) continue;
    least = fraction;
    first = slot;
    // What lies beyond this hit need not be looked at.
    question[AT.toX] = x + fraction * dx;
    question[AT.toY] = y + fraction * dy;
  }
  if (first < 0) return false;
  const outX = x + least * dx - group.x[first];
  const outY = y + least * dy - group.y[first];
  const length = Math.sqrt(outX * outX + outY * outY);
  question[AT.id] = core.idAt(at, first);
  question[AT.fraction] = least;
  question[AT.normalX] = length ? outX / length : 0;
  question[AT.normalY] = length ? outY / length : 1;
  return true;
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
  const question = questionFor(target);
  if (!(fits(x, target) && fits(y, target) && fits(toX, target) && fits(toY, target))) {
    refuseNumbers('castRay', target, { x, y, toX, toY });
  }
  if (typeof hit !== 'object' || !hit) refuse('castRay: hit', hit, 'an object to write to');
  const groups = groupBits(target, group);
  question[AT.x] = x;
  question[AT.y] = y;
  question[AT.toX] = toX;
  question[AT.toY] = toY;
  question[AT.radius] = 0;
  const hits =
    target instanceof Group
      ? castAtParticles(target, question)
      : target.engine.core.castRay(groups);
  if (!hits) return false;
  const fraction = question[AT.fraction];
  hit.id = question[AT.id];
  hit.x = x + fraction * (toX - x);
  hit.y = y + fraction * (toY - y);
  hit.normalX = question[AT.normalX];
  hit.normalY = question[AT.normalY];
  hit.fraction = fraction;
  return true;
}
