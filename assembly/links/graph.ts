// What follows from the graph of the links that are awake: its colouring, its figures and its blobs.

import { at, LANES, read, write } from '../math/lanes';
import { rootOf, unite } from '../math/union-find';
import { strideOf } from '../memory/pool';
import { world } from '../memory/world';
import { Group, groupAt } from '../particles/group';
import { Vertex, vertexOf } from './adjacency';
import {
  BATCHES,
  batchEnds,
  constraints,
  detailsOf,
  figureAt,
  LinkDetails,
  OVERFLOW,
  vectorAt,
  vectorsFor,
} from './constraints';
import { Link, LinkKind, linkAt } from './link';
import { linkCapacity } from './table';

/** In order of group and row, leaving out those that sleep. */
function forEachLink(visit: (link: Link, group: Group) => void): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let row = 0; row < group.linkCount; row++) {
      if (linkAt(group, row).awake) visit(linkAt(group, row), group);
    }
  }
}

function clear(vertex: Vertex): void {
  vertex.colours = 0;
  vertex.link = null;
}

function reset(link: Link, group: Group): void {
  clear(vertexOf(group, link.a));
  clear(vertexOf(groupAt(link.group), link.b));
  if (link.c >= 0) clear(vertexOf(group, link.c));
  link.parent = changetype<usize>(link);
  link.figure = -1;
}

function claimLane(batch: i32): i32 {
  const lane = read<i32>(batchEnds, batch);
  write<i32>(batchEnds, batch, lane + (batch < OVERFLOW ? 1 : LANES));
  return lane;
}

function join(link: Link, vertex: Vertex, colour: i32): void {
  vertex.colours |= 1 << colour;
  const other = vertex.link;
  if (other) unite<Link>(link, other);
  else vertex.link = link;
}

/** Greedy graph colouring: a link takes the first colour that its particles lack. */
function colour(link: Link, group: Group): void {
  const a = vertexOf(group, link.a);
  const b = vertexOf(groupAt(link.group), link.b);
  const c = link.c < 0 ? b : vertexOf(group, link.c);
  // Two colours are kept for links between neighbouring slots, so that those come out paired.
  const kept = link.b === link.a + 1 && link.c < 0 ? 0 : 3;
  const first = ctz(~(a.colours | b.colours | c.colours | kept) | (1 << 31));
  join(link, a, first);
  join(link, b, first);
  if (link.c >= 0) join(link, c, first);
  link.batch = 2 * first + i32(link.c >= 0);
  claimLane(link.batch);
}

/** Adds a link to the next free lane of its batch, and to those after it in that vector. */
function deal(link: Link): void {
  let lane = claimLane(link.batch);
  link.lane = lane;
  const details = changetype<usize>(detailsOf(vectorAt(lane / LANES)));
  for (lane &= LANES - 1; lane < LANES; lane++) {
    store<Link>(at<i32>(details, lane), link, offsetof<LinkDetails>('link'));
  }
}

/** No fewer than the links of a particle. Past the last colour they are not told apart. */
function degreeOf(group: Group, slot: i32): i32 {
  const colours = vertexOf(group, slot).colours;
  return colours >> 31 ? <i32>Math.min(linkCapacity(), i32.MAX_VALUE) : <i32>popcnt(colours);
}

function enter(link: Link, group: Group): void {
  deal(link);
  findBlob(link, group);
  link.degree = max(degreeOf(group, link.a), degreeOf(groupAt(link.group), link.b));
  if (link.c >= 0) link.degree = max(link.degree, degreeOf(group, link.c));
  const root = rootOf(link);
  if (root.figure < 0) {
    root.figure = constraints.figureCount++;
    figureAt(root.figure).links = 0;
    figureAt(root.figure).sag = 0;
    figureAt(root.figure).misfits = false;
    figureAt(root.figure).keptPath = 1;
  }
  link.figure = root.figure;
  if (link.c < 0) figureAt(link.figure).links++;
}

/** Lists the blob whose first link this is, if its ring is whole. */
function findBlob(first: Link, group: Group): void {
  if (!(first.gas > 0)) return;
  const end = changetype<usize>(linkAt(group, group.linkCount));
  let link = first;
  while (link.j !== first.i) {
    const next = changetype<Link>(changetype<usize>(link) + strideOf<Link>());
    if (changetype<usize>(next) === end || !next.awake || next.gas > 0) return;
    if (next.kind !== LinkKind.outline || next.i !== link.j) return;
    link = next;
  }
  write<Link>(constraints.blobs, 2 * constraints.blobCount, first);
  write<Link>(constraints.blobs, 2 * constraints.blobCount++ + 1, link);
}

/** Sorts the links into the vectors of their batches. */
export function buildGraph(): void {
  memory.fill(batchEnds, 0, 4 * BATCHES);
  constraints.vectorCount = constraints.blobCount = constraints.figureCount = 0;
  forEachLink(reset);
  forEachLink(colour);
  for (let batch = 0; batch < BATCHES; batch++) {
    const vectors = vectorsFor(read<i32>(batchEnds, batch));
    write<i32>(batchEnds, batch, constraints.vectorCount * LANES);
    constraints.vectorCount += vectors;
  }
  forEachLink(enter);
}
