import { read } from '../math/lanes';
import { Group, radiusAt } from '../particles/group';
import { idAt } from '../particles/ring';
import { nextOverlap } from './particles';
import { query } from './query';

/** A ray that starts this near a surface is inside only if it heads in. A share of radius². */
const SURFACE_TOLERANCE: f64 = 1e-6;

/** Returns whether the query's ray hits one of a group's discs, and describes the first hit. */
export function castRayAtParticles(group: Group): bool {
  const x = query.x;
  const y = query.y;
  const dx = query.toX - x;
  const dy = query.toY - y;
  const lengthSquared = dx * dx + dy * dy;
  let nearest: f64 = Infinity;
  let first = -1;
  for (let slot = nextOverlap(group, 0); slot >= 0; slot = nextOverlap(group, slot + 1)) {
    const radius = radiusAt(group, slot) + query.radius;
    const fromX = x - <f64>read<Real>(group.x, slot);
    const fromY = y - <f64>read<Real>(group.y, slot);
    const cross = fromX * dy - fromY * dx;
    const root = sqrt(radius * radius * lengthSquared - cross * cross);
    const skin = fromX * dx + fromY * dy > 0 ? 1 - SURFACE_TOLERANCE : 1 + SURFACE_TOLERANCE;
    const isInside = fromX * fromX + fromY * fromY < radius * radius * skin;
    const fraction = isInside ? 0 : (-fromX * dx - fromY * dy - root) / lengthSquared;
    if (!(radius > 0 && fraction >= 0 && fraction <= 1 && fraction < nearest)) continue;
    nearest = fraction;
    first = slot;
    // Clipping the ray shrinks the box in which the broad phase looks.
    query.toX = x + fraction * dx;
    query.toY = y + fraction * dy;
  }
  if (first < 0) return false;
  const outX = x + nearest * dx - <f64>read<Real>(group.x, first);
  const outY = y + nearest * dy - <f64>read<Real>(group.y, first);
  const length = sqrt(outX * outX + outY * outY);
  query.id = idAt(group, first);
  query.fraction = nearest;
  query.normalX = length > 0 ? outX / length : 0;
  query.normalY = length > 0 ? outY / length : 1;
  return true;
}
