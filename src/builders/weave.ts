// What the builders of ropes, cloth and blobs share, and with bodies the spawning of their points.

import type { MatterOptions, Weave, WeaveOptions } from '../definitions/link.ts';
import { checkPoint } from '../definitions/rules/point.ts';
import { nonNegative, type Vector } from '../definitions/rules/rules.ts';
import { checkRoom } from '../store/checks.ts';
import type { GroupStore } from '../store/group-store.ts';

/** Spawns a particle at each point, or throws before the first. There must be room. */
export function spawnAll(group: GroupStore, points: Vector[], options: MatterOptions): number[] {
  const { velocity = [0, 0], mass, lifetime, color, tag } = options;
  for (const [x, y] of points) checkPoint(x, y, group.engine.scope);
  return points.map(([x, y]) => group.spawn(x, y, ...velocity, { mass, lifetime, color, tag }));
}

/** A figure of particles and links. Each refers to others by their places in these lists. */
export interface Pattern {
  readonly points: Vector[];
  readonly edges: [a: number, b: number, kind: number][];
  /** Pairs of edges that a bend would span, and pairs that a diagonal would. */
  readonly joints: Vector[];
  readonly corners?: Vector[];
  readonly pins?: number[];
  /** Given to the first edge. */
  readonly gas?: number;
}

export function weave(
  group: GroupStore,
  options: WeaveOptions & { shearCompliance?: number },
  { points, edges, joints, corners = [], pins = [], gas }: Pattern,
): Weave {
  const { record } = group;
  const { bendCompliance, shearCompliance, compliance, damping, tear, slack } = options;
  const bends = bendCompliance === undefined ? [] : joints;
  const diagonals = shearCompliance === undefined ? [] : corners;
  const count = edges.length + bends.length + diagonals.length;
  checkRoom(group, 'links', record.liveLinks + count);
  const first = group.linker.reserve(count);
  // No link may turn out too long once the particles are there.
  for (const [x, y] of points) {
    const [dx, dy] = [x - points[0][0], y - points[0][1]];
    nonNegative.read(Math.sqrt(9 * (dx * dx + dy * dy)), 'the extent', group.engine.scope);
  }
  const particles = spawnAll(group, points, options);
  const slots = particles.map((id) => group.slotOf(id));
  const brace = (pairs: Vector[], compliance: number | undefined): number[] =>
    pairs.map(([a, b]) =>
      group.linker.brace(
        { compliance, damping, slack: slack && pairs !== bends },
        first + a,
        first + b,
        pairs === bends,
      ),
    );
  const ids = edges
    .map(([a, b, kind], i) =>
      group.linker.append(
        { compliance, damping, tear, slack, gas: i ? 0 : gas },
        slots[a],
        slots[b],
        kind,
      ),
    )
    .concat(brace(diagonals, shearCompliance), brace(bends, bendCompliance));
  for (const i of pins) group.pin(particles[i]);

  const { core } = group.engine;
  if (core.linksOverlap(record.at, first, first + edges.length)) {
    for (const slot of slots) core.joinLinkCluster(record.at, slot, ids[0]);
  }
  return { particles, links: ids };
}

/** How many links to make of a length: as many as let the particles touch, or else 16. */
export function segmentsFor(group: GroupStore, length: number): number {
  const { baseRadius } = group;
  return baseRadius ? Math.max(1, Math.floor(length / (2 * baseRadius) + 1e-6)) : 16;
}

/** The numbers from 0 up to `count`, through `make`. */
export function sequence<T>(count: number, make: (i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}
