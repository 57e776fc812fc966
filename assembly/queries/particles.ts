import { TILE, TILE_SHIFT } from '../constants';
import {
  and,
  atMost,
  bitsOf,
  dot,
  get,
  LANES,
  liveLanes,
  minus,
  most,
  plus,
  splat,
  times,
  zero,
} from '../math/lanes';
import { Group } from '../particles/group';
import { countInTile } from '../particles/ring';
import { query } from './query';

/** The first slot from this one on whose particle overlaps the query's box, or −1. */
export function nextOverlap(group: Group, slot: i32): i32 {
  const left = splat(min(query.x, query.toX));
  const right = splat(max(query.x, query.toX));
  const bottom = splat(min(query.y, query.toY));
  const top = splat(max(query.y, query.toY));
  const margin = splat(query.radius);
  const radius = splat(group.radius);
  if (slot >= group.capacity) return -1;
  let i = slot & -LANES;
  do {
    if (!countInTile(group, i >> TILE_SHIFT)) {
      i = (i | (TILE - 1)) + 1;
      continue;
    }
    const x = get(group.x, i);
    const y = get(group.y, i);
    const dx = most(most(minus(left, x), minus(x, right)), zero());
    const dy = most(most(minus(bottom, y), minus(y, top)), zero());
    const reach = plus(margin, group.radii ? get(group.radii, i) : radius);
    const overlaps = atMost(dot(dx, dy, dx, dy), times(reach, reach));
    const found = bitsOf(and(overlaps, liveLanes(group.alive, i))) & (-1 << max(0, slot - i));
    if (found) return i + ctz(found);
    i += LANES;
  } while (i < group.capacity);
  return -1;
}
