// A rope's end that is tied inside a body would fight its link for ever, so the two do not meet.
import { bodies } from '../bodies/body';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { Link, linkAt } from './link';

/** A link holds its end inside a body when it and its ends' distance are under this share of their two radii. */
const DEEP: f64 = 0.9;

function filterEnd(link: Link, loose: i32, held: i32): void {
  const cluster = read<i32>(solver.cluster, held);
  if (cluster <= 0 || read<i32>(solver.cluster, loose)) return;
  const near = DEEP * (read<Real>(solver.radius, loose) + read<Real>(solver.radius, held));
  const dx = <f64>read<Real>(solver.x, loose) - read<Real>(solver.x, held);
  const dy = <f64>read<Real>(solver.y, loose) - read<Real>(solver.y, held);
  if (link.length < near && dx * dx + dy * dy < near * near) write<i32>(solver.kin, loose, cluster);
}

/** Call once a tick, after the links are prepared. */
export function filterLinkedBodies(): void {
  if (!bodies.count) return;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let row = 0; row < group.linkCount; row++) {
      const link = linkAt(group, row);
      if (link.c >= 0 || !link.awake) continue;
      filterEnd(link, link.i, link.j);
      filterEnd(link, link.j, link.i);
    }
  }
}
