// Where the particles of a body go, to fill a region.
import type { Region } from '../definitions/region.ts';
import { positive, type Vector } from '../definitions/rules/rules.ts';
import type { GroupStore } from '../store/group-store.ts';
import { ring } from './blob.ts';
import { pointsIn } from './lattice.ts';
import { sequence } from './weave.ts';

function rings(center: Vector, radius: number, spacing: number): Vector[] {
  return sequence(Math.round(radius / spacing), (i) => {
    const reach = radius - (i + 0.5) * spacing;
    const count = Math.max(1, Math.round((2 * Math.PI * reach) / spacing));
    return ring(center, count > 1 ? reach : 0, count);
  }).flat();
}

export function fillRegion(
  group: GroupStore,
  region: Region,
  given: number | undefined,
  path: string,
): Vector[] {
  const { baseRadius, capacity, count, engine } = group;
  const spacing = positive.read(
    given ?? (2 * baseRadius || undefined),
    `${path}.spacing`,
    engine.scope,
  );
  // This also refuses a circle that is empty or far too large.
  const points = pointsIn(region, spacing, 'square', capacity - count, path);
  if (region.shape === 'circle') return rings(region.center as Vector, region.radius, spacing);
  return sequence(points.length / 2, (i) => [points[2 * i], points[2 * i + 1]]);
}
