// A link as state. Each group has a table of them, in order of id.

import { MAX_COUNT, MAX_GROUPS, MAX_SUBSTEPS } from '../constants';
import { between, realAt } from '../math/lanes';
import { lengthOf } from '../math/length';
import { strideOf } from '../memory/pool';
import { Group, groupAt } from '../particles/group';
import { solver } from '../solver-arrays';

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
  /** What jumps have added to its span, and projection has yet to remove: see misfit.ts. */
  @state(-1e301, 1e301) misfit: f64;
  /** Stretch that counts as length for now, and the count of substeps that last solved it, or 0: see creep.ts. */
  @state(-1e301, 1e301) creep: f64;
  @state(0, MAX_SUBSTEPS, MAX_SUBSTEPS) substeps: i32;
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

  /** Whether it has gone, and its row waits to be closed up. */
  @internal cut: bool;
  /** Whether it tore in this tick. */
  @internal torn: bool;
  /** The group whose table it is in. */
  @internal owner: u8;
  /** Whether the solver has all of its particles, and where. `k` is `j` but for a bend. */
  @internal awake: bool;
  @internal i: i32;
  @internal j: i32;
  @internal k: i32;
  /** From graph.ts: the batch that solves it, the most links at one of its particles, and its figure. */
  @internal batch: i32;
  @internal degree: i32;
  @internal figure: i32;
  @internal parent: usize;
  /** Its lane among those of all the vectors. */
  @internal lane: i32;
  /** Room for the `Vertex` of each of its particles. */
  @internal vertexA: u64;
  @internal vertexB: u64;
  @internal vertexC: u64;
  /** While the table is being closed up, its new row. */
  @internal moved: i32;
  /** The head of the list of braces that span it, and its own node in each list of adjacency.ts. */
  @internal braces: usize;
  @internal nodeA: u64;
  @internal nodeB: u64;
  @internal nodeC: u64;
  @internal nodeFirst: u64;
  @internal nodeSecond: u64;
}

export function linkAt(group: Group, row: i32): Link {
  return changetype<Link>(group.linkRows + <usize>row * strideOf<Link>());
}

/** The length at which it has no force, for now. */
export function heldLengthOf(link: Link): f64 {
  return link.length + link.creep + link.misfit;
}

function reachOf(link: Link, own: usize, other: usize): f64 {
  const b = realAt(other, link.b);
  return (link.c < 0 ? b : (b + realAt(own, link.c)) / 2) - realAt(own, link.a);
}

/** The distance between a link's ends as the tick in hand began or, between ticks, now. */
export function spanOf(link: Link): f64 {
  const own = groupAt(link.owner);
  const other = groupAt(link.group);
  return lengthOf(reachOf(link, own.x, other.x), reachOf(link, own.y, other.y));
}

/** From its first end to its other, along the axis of one of the solver's arrays. */
export function reachAt(link: Link, array: usize): f64 {
  return (between(array, link.j, link.i) + between(array, link.k, link.i)) / 2;
}

/** Its span as the substep in hand began, for a link that is awake. */
export function startingSpanOf(link: Link): f64 {
  return lengthOf(reachAt(link, solver.fromX), reachAt(link, solver.fromY));
}
