// The link table. A link that goes leaves its row behind, so an edit costs only what it changes.
// The rows are closed up for a tick or a snapshot, and when that happens changes no result.

import { HAS_SOLVER, TILE } from '../constants';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { wake } from '../particles/calm';
import { Group, groupAt, tilesFor } from '../particles/group';
import { attach, bracesOf, detach, firstOf, linksOf } from './adjacency';
import { Link, linkAt } from './link';
import { countLinks, hideLink, layOutViews, showLink } from './views';

/** Rows beyond a group's room, as a share of it, so that a full table is seldom closed up. */
const SPARE_ROWS: f64 = 0.125;

@unmanaged
class LinkTables {
  /** Set by every edit and restore, for prepare.ts to clear. */
  changed: bool;
}

export const linkTables = changetype<LinkTables>(memory.data(offsetof<LinkTables>(), 4));

function rowsOf(group: Group): f64 {
  return group.links + Math.ceil(SPARE_ROWS * group.links);
}

/** The room for links in all groups. */
export function linkCapacity(): f64 {
  let links: f64 = 0;
  for (let g = 0; g < world.groupCount; g++) links += groupAt(g).links;
  return links;
}

/** For a solved group. A link can end in one that has no room for links of its own. */
export function layOutLinks(group: Group): void {
  if (linkCapacity()) group.linkHeads = reserve(tilesFor(group.capacity) * TILE, 4);
  group.linkRows = reserve(rowsOf(group), strideOf<Link>());
  layOutViews(group, rowsOf(group));
}

/** Makes sure of this many rows after the last, for links that the group has room for. */
export function reserveLinks(group: Group, count: i32): void {
  if (!HAS_SOLVER) return;
  if (<f64>group.linkCount + count > rowsOf(group)) closeUpTable(group);
}

function wakeEnds(link: Link): void {
  wake(groupAt(link.owner), link.a);
  wake(groupAt(link.group), link.b);
}

/** Takes in a new link: the record after the table's last. */
export function appendLink(group: Group): void {
  if (!HAS_SOLVER) return;
  const link = enterLink(group);
  link.creep = link.misfit = 0;
  link.substeps = 0;
  wakeEnds(link);
}

function enterLink(group: Group): Link {
  const link = linkAt(group, group.linkCount++);
  link.cut = link.torn = false;
  link.owner = <u8>group.index;
  group.liveLinks++;
  attach(group, link);
  showLink(group, link);
  linkTables.changed = true;
  return link;
}

/** The row of the link with this id, or −1 if it has gone. */
export function findLink(group: Group, id: f64): i32 {
  for (let low = 0, high = group.linkCount; low < high; ) {
    const row = (low + high) >> 1;
    const link = linkAt(group, row);
    if (link.id === id) return link.cut ? -1 : row;
    if (link.id < id) low = row + 1;
    else high = row;
  }
  return -1;
}

function cutAll(head: usize): void {
  for (let link = firstOf(head); link; link = firstOf(head)) cut(link);
}

function cut(link: Link): void {
  const group = groupAt(link.owner);
  link.cut = true;
  group.liveLinks--;
  wakeEnds(link);
  detach(link);
  hideLink(group, link);
  cutAll(bracesOf(link));
}

/** Removes a link, and the braces that span it. */
export function cutLink(group: Group, row: i32): void {
  if (!HAS_SOLVER) return;
  if (!linkAt(group, row).cut) cut(linkAt(group, row));
}

/** Removes the links of a dying particle. */
export function cutLinksOf(group: Group, slot: i32): void {
  if (group.linkHeads) cutAll(linksOf(group, slot));
}

/** Removes the rows of links that have gone, and keeps the order of the rest. */
function closeUpTable(group: Group): void {
  const count = group.linkCount;
  let start = 0;
  while (start < count && !linkAt(group, start).cut) start++;
  let kept = start;
  for (let row = start; row < count; row++) {
    const link = linkAt(group, row);
    if (link.cut) continue;
    detach(link);
    link.moved = kept++;
    if (link.first >= start) link.first = linkAt(group, link.first).moved;
    if (link.second >= start) link.second = linkAt(group, link.second).moved;
  }
  for (let row = start; row < count; row++) {
    const link = linkAt(group, row);
    if (link.cut) continue;
    const to = linkAt(group, link.moved);
    memory.copy(changetype<usize>(to), changetype<usize>(link), offsetof<Link>('braces'));
    attach(group, to);
  }
  group.linkCount = kept;
  countLinks(group);
  linkTables.changed = true;
}

export function closeUpLinks(): void {
  for (let g = 0; g < world.groupCount; g++) {
    if (groupAt(g).linkCount > groupAt(g).liveLinks) closeUpTable(groupAt(g));
  }
}

/** Derives the lists and the views from the tables, after a restore. */
export function rebuildLinks(): void {
  linkTables.changed = true;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (group.linkHeads) memory.fill(group.linkHeads, 0, 4 * <usize>group.capacity);
  }
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    const count = group.linkCount;
    group.linkCount = group.liveLinks = group.shownLinks = 0;
    while (group.linkCount < count) enterLink(group);
  }
}
