// Links as state. Each group has a dense list of them, in order of id.

import { MAX_COUNT, MAX_GROUPS } from '../constants';
import { read, write } from '../math/lanes';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { Group, groupAt } from '../particles/group';
import { hasDied, notes } from './notes';

/** What a link is part of. Only drawing and a blob's pressure depend on it. */
export enum LinkKind {
  plain,
  row,
  column,
  brace,
  outline,
}

/** Holds particle `a` at a distance from `b` or, as a bend, from midway between `b` and `c`. */
@record
@unmanaged
export class Link {
  @state(0, MAX_COUNT) id: f64;
  @state(0, 1e301) length: f64;
  @state(0, 1e301) compliance: f64;
  @state(0, 1e301) damping: f64;
  /** The ratio of its length at which it tears, or 0. */
  @state(0, 1e301) tear: f64;
  /** Of the first link of a blob: pressure times area. */
  @state(0, 1e301) gas: f64;
  /** Slots. `c` is −1 but for a bend. */
  @state(0, Infinity) a: i32;
  @state(0, Infinity) b: i32;
  @state(-1, Infinity) c: i32;
  @state(0, MAX_GROUPS - 1) group: i32;
  @state(0, 4) kind: i32;
  @state(0, 1) slack: i32;
  /** Of a brace: the rows of the two earlier links that it spans, and does not outlast. */
  @state(-1, Infinity) first: i32;
  @state(-1, Infinity) second: i32;

  /** Whether it is waiting to be removed. */
  cut: i32;
  /** Its particles in the solver's arrays, and the batch that solves it. */
  @internal i: i32;
  @internal j: i32;
  @internal k: i32;
  @internal batch: i32;
  /** While the list is being closed up, its new row, or −1. */
  @internal moved: i32;
}

export function linkAt(group: Group, row: i32): Link {
  return changetype<Link>(group.linkRows + <usize>row * strideOf<Link>());
}

export function layOutLinks(group: Group): void {
  group.linkRows = reserve(group.links, strideOf<Link>());
  for (let offset = offsetof<Group>('linkIds'); offset <= offsetof<Group>('linkKinds'); offset += 4)
    store<usize>(changetype<usize>(group) + offset, reserve(group.links, 8));
}

/** Takes in the record after the list's last, and shows it in the host's views. */
export function appendLink(group: Group): void {
  const row = group.linkCount++;
  const link = linkAt(group, row);
  link.cut = 0;
  write<f64>(group.linkIds, row, link.id);
  write<Real>(group.linkLengths, row, <Real>link.length);
  write<i32>(group.linkA, row, link.a);
  write<i32>(group.linkB, row, link.b);
  write<u8>(group.linkGroups, row, <u8>link.group);
  write<u8>(group.linkKinds, row, <u8>link.kind);
  notes.planned = false;
}

function isBroken(group: Group, row: i32): bool {
  if (row < 0) return false;
  const link = linkAt(group, row);
  return link.cut !== 0 || hasDied(group, link.a) || hasDied(groupAt(link.group), link.b);
}

function isGone(group: Group, row: i32): bool {
  const link = linkAt(group, row);
  if (link.c >= 0 && hasDied(group, link.c)) return true;
  return isBroken(group, row) || isBroken(group, link.first) || isBroken(group, link.second);
}

/** The row of the link with this id, or −1 if it is gone. */
export function findLink(group: Group, id: f64): i32 {
  for (let low = 0, high = group.linkCount; low < high; ) {
    const row = (low + high) >> 1;
    const found = read<f64>(group.linkIds, row);
    if (found === id) return isGone(group, row) ? -1 : row;
    if (found < id) low = row + 1;
    else high = row;
  }
  return -1;
}

export function cutLink(group: Group, row: i32): void {
  linkAt(group, row).cut = 1;
  notes.unsettled = true;
}

/** Removes the links that are gone, and keeps the order of the rest. */
export function closeUpLinks(group: Group): void {
  const count = group.linkCount;
  let kept = 0;
  for (let row = 0; row < count; row++) linkAt(group, row).moved = isGone(group, row) ? -1 : kept++;
  if (kept === count) return;
  for (let row = 0; row < count; row++) {
    const link = linkAt(group, row);
    if (link.first < 0) continue;
    link.first = linkAt(group, link.first).moved;
    link.second = linkAt(group, link.second).moved;
  }
  notes.planned = false;
  group.linkCount = 0;
  for (let row = 0; row < count; row++) {
    const link = linkAt(group, row);
    if (link.moved < 0) continue;
    memory.copy(
      changetype<usize>(linkAt(group, link.moved)),
      changetype<usize>(link),
      offsetof<Link>(),
    );
    appendLink(group);
  }
}
