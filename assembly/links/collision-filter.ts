// The collision filter within a group: particles of one cluster do not meet. A cluster is linked
// particles that overlap at rest, whose contacts would fight their links for ever.
import { HAS_SOLVER } from '../constants';
import { read, write } from '../math/lanes';
import { Group, radiusAt } from '../particles/group';
import { linkAt } from './link';

const NO_CLUSTER: i32 = -1;
/** Grains in a pile overlap, but stay further apart than this share of their summed radii. */
const DEEP_OVERLAP: f64 = 0.9;
/** A builder's links that are shorter than this many radii hold their ends overlapping. */
const TOUCHING: f64 = 1.99;

function joinCluster(group: Group, slot: i32, cluster: i32): void {
  write<bool>(group.member, slot, true);
  write<bool>(group.attached, slot, false);
  write<i32>(group.body, slot, cluster);
  write<Real>(group.localX, slot, 0);
  write<Real>(group.localY, slot, 0);
}

/** Puts a particle in the cluster that is numbered after the link with this id. */
export function joinLinkCluster(group: Group, slot: i32, link: f64): void {
  joinCluster(group, slot, -2 - <i32>(<u64>link & ((1 << 30) - 1)));
}

/** Whether any of the group's links from row `first` to before `end` holds its ends overlapping. */
export function linksOverlap(group: Group, first: i32, end: i32): bool {
  for (let row = first; row < end; row++) {
    if (<f64>(<Real>linkAt(group, row).length) < TOUCHING * group.radius) return true;
  }
  return false;
}

/** Merges the clusters at a new link's ends, if it holds those two deep in each other. */
export function filterLinkedPair(group: Group, a: i32, b: i32, link: f64, length: f64): void {
  if (!HAS_SOLVER) return;
  const clusters = group.body;
  const near = DEEP_OVERLAP * (radiusAt(group, a) + radiusAt(group, b));
  const dx = <f64>read<Real>(group.x, a) - <f64>read<Real>(group.x, b);
  const dy = <f64>read<Real>(group.y, a) - <f64>read<Real>(group.y, b);
  if (!(length < near && dx * dx + dy * dy < near * near)) return;
  if (read<i32>(clusters, a) >= 0 || read<i32>(clusters, b) >= 0) return;
  const kept = read<i32>(clusters, a) < NO_CLUSTER ? a : b;
  const joined = kept === a ? b : a;
  if (read<i32>(clusters, kept) === NO_CLUSTER) joinLinkCluster(group, kept, link);
  const into = read<i32>(clusters, kept);
  const from = read<i32>(clusters, joined);
  if (from === NO_CLUSTER) joinCluster(group, joined, into);
  else if (from !== into) {
    for (let slot = 0; slot < group.capacity; slot++) {
      if (read<i32>(clusters, slot) === from) write<i32>(clusters, slot, into);
    }
  }
}
