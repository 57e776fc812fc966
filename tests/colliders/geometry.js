// Plain geometry, as a reference for the engine's.

export function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const [dx, dy] = [bx - ax, by - ay];
  const t = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - ax - t * dx, y - ay - t * dy);
}

export function edgesOf({ points, shape, closed }) {
  const edges = points.map((point, i) => [points.at(i - 1), point]);
  return shape === 'chain' && !closed ? edges.slice(1) : edges;
}

export function encloses(points, [x, y]) {
  const crosses = ([[ax, ay], [bx, by]]) =>
    ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  return edgesOf({ points }).filter(crosses).length % 2 === 1;
}

/** How far a point is from the solid of an unposed definition. Negative inside it. */
export function distanceTo(definition, point) {
  const { shape, center, size, a, b, radius = 0, container } = definition;
  const sign = container ? -1 : 1;
  if (shape === 'plane') {
    const { normal, point: on } = definition;
    const height = (point[0] - on[0]) * normal[0] + (point[1] - on[1]) * normal[1];
    return height / Math.hypot(...normal);
  }
  if (shape === 'box') {
    const [x, y] = [0, 1].map((k) => Math.abs(point[k] - center[k]) - size[k] / 2);
    return sign * (Math.hypot(Math.max(x, 0), Math.max(y, 0)) + Math.min(0, Math.max(x, y)));
  }
  if (!definition.points)
    return sign * (distanceToSegment(point, a ?? center, b ?? center) - radius);
  const distance = Math.min(
    ...edgesOf(definition).map((edge) => distanceToSegment(point, ...edge)),
  );
  return shape === 'polygon' && encloses(definition.points, point)
    ? -sign * distance
    : sign * distance;
}

/** A point of the world, in the coordinates of a collider's definition. */
export function unposed({ x, y, angle, pivotX, pivotY }, [px, py]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [pivotX + (px - x) * cos + (py - y) * sin, pivotY + (py - y) * cos - (px - x) * sin];
}

/** A concave outline that holds the disc of radius `0.3 · size` about `center`. */
export function randomStar(random, [x, y], size) {
  const count = 8 + Math.floor(random() * 30);
  const points = Array.from({ length: count }, (_, k) => {
    const angle = (2 * Math.PI * (k + 0.5 * random())) / count;
    const reach = size * (0.4 + 0.6 * random());
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  });
  return random() < 0.5 ? points : points.reverse();
}
