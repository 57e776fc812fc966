import type { Vector } from '../definitions/rules/rules.ts';

/** Twice the area of a triangle, positive if it runs anticlockwise. */
const turnOf = (a: Vector, b: Vector, c: Vector): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** Cuts a simple polygon, in either winding, into triangles by ear clipping. */
export function triangulate(points: readonly Vector[]): Vector[][] {
  const area = points.reduce(
    (sum, it, i) => sum + turnOf(points[0], points.at(i - 1) ?? it, it),
    0,
  );
  const ring = area < 0 ? [...points].reverse() : [...points];
  const triangles: Vector[][] = [];
  // Counting misses ends the search where rounding has left a sliver with no ear.
  for (let tip = 0, misses = 0; ring.length > 2 && misses < ring.length; ) {
    const [a, b, c] = [-1, 0, 1].map((step) => ring[(tip + step + ring.length) % ring.length]);
    const holds = (p: Vector): boolean =>
      p !== a &&
      p !== b &&
      p !== c &&
      Math.min(turnOf(a, b, p), turnOf(b, c, p), turnOf(c, a, p)) >= 0;
    const turn = turnOf(a, b, c);
    if (turn < 0 || (turn > 0 && ring.some(holds))) misses++;
    else {
      if (turn > 0) triangles.push([a, b, c]);
      ring.splice(tip, 1);
      misses = 0;
    }
    // Moving on after a cut avoids a fan of slivers, each of which costs its bounding box to draw.
    tip = (tip + 1) % ring.length;
  }
  return triangles;
}
