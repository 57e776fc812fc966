// Where the particles of a body go, to fill a region.
import { cos, sin } from '../../assembly/math/trig.ts';
import type { Region } from '../definitions/region.ts';
import { positive, type Vector } from '../definitions/rules/rules.ts';
import type { GroupStore } from '../store/group-store.ts';
import { ring } from './blob.ts';
import { pointsIn } from './lattice.ts';
import { sequence } from './weave.ts';

/** A point, and whether others wall it in. Whatever touches such a one is inside the body. */
export type Site = readonly [x: number, y: number, inner?: boolean];

function rings(center: Vector, radius: number, spacing: number): Site[] {
  return sequence(Math.round(radius / spacing), (i) => {
    const reach = radius - (i + 0.5) * spacing;
    const count = Math.max(1, Math.round((2 * Math.PI * reach) / spacing));
    return ring(center, count > 1 ? reach : 0, count).map(([x, y]): Site => [x, y, i > 0]);
  }).flat();
}

function lattice(points: Float64Array, angle: number, spacing: number): Site[] {
  const [c, s] = [cos(angle) / spacing, sin(angle) / spacing];
  const ROW = 2 ** 26;
  const cells = sequence(points.length / 2, (i) => {
    const [x, y] = [points[2 * i] - points[0], points[2 * i + 1] - points[1]];
    return Math.round(c * x + s * y) + ROW * Math.round(c * y - s * x);
  });
  const filled = new Set(cells);
  const around = [1, ROW - 1, ROW, ROW + 1];
  return cells.map((cell, i) => [
    points[2 * i],
    points[2 * i + 1],
    around.every((step) => filled.has(cell + step) && filled.has(cell - step)),
  ]);
}

export function fillRegion(
  group: GroupStore,
  region: Region,
  given: number | undefined,
  path: string,
): Site[] {
  const { baseRadius, capacity, count, engine } = group;
  const spacing = positive.read(
    given ?? (2 * baseRadius || undefined),
    `${path}.spacing`,
    engine.scope,
  );
  // This also refuses a circle that is empty or far too large.
  const points = pointsIn(region, spacing, 'square', capacity - count, path);
  const sites =
    region.shape === 'circle'
      ? rings(region.center as Vector, region.radius, spacing)
      : lattice(points, region.shape === 'box' ? (region.angle as number) : 0, spacing);
  // Particles that overlap this much can be touched through the ones in front.
  return spacing < baseRadius ? sites.map(([x, y]) => [x, y]) : sites;
}
