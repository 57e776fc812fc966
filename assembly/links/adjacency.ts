// Adjacency lists: the links of each particle, and the braces of each link. They let a death or a
// cut find what goes with it without a search. They are derived from the table, and are not state.

import { at } from '../math/lanes';
import { Group, groupAt } from '../particles/group';
import { Link, linkAt } from './link';

/** A link's place in one doubly linked list. */
@unmanaged
class Node {
  /** The next link's address plus the number of its node, in the low bits, or 0. */
  next: usize;
  /** The address of the head, or of the `next`, that leads here. 0 if the node is in no list. */
  previous: usize;
}

const NODES: usize = 5;
const NODE_BITS: usize = 7;

function nodeOf(tagged: usize): Node {
  const nodes = (tagged & ~NODE_BITS) + offsetof<Link>('nodeA');
  return changetype<Node>(nodes + (tagged & NODE_BITS) * offsetof<Node>());
}

function insert(head: usize, tagged: usize): void {
  const node = nodeOf(tagged);
  node.next = load<usize>(head);
  node.previous = head;
  if (node.next) nodeOf(node.next).previous = changetype<usize>(node);
  store<usize>(head, tagged);
}

/** The head of the list of a particle's links. */
export function linksOf(group: Group, slot: i32): usize {
  return at<usize>(group.linkHeads, slot);
}

/** What graph.ts notes of a particle. Its first link holds it, so a particle with none pays nothing. */
@unmanaged
export class Vertex {
  /** A bit for each colour that it has a link of. */
  colours: u32;
  /** One of those links. */
  link: Link | null;
}

export function vertexOf(group: Group, slot: i32): Vertex {
  const tagged = load<usize>(linksOf(group, slot));
  const vertices = (tagged & ~NODE_BITS) + offsetof<Link>('vertexA');
  return changetype<Vertex>(vertices + (tagged & NODE_BITS) * offsetof<Vertex>());
}

export function bracesOf(link: Link): usize {
  return changetype<usize>(link) + offsetof<Link>('braces');
}

/** The first link of a list, or null. */
export function firstOf(head: usize): Link | null {
  return changetype<Link | null>(load<usize>(head) & ~NODE_BITS);
}

/** Calls `visit` for each link of a particle. */
export function forEachLinkOf(group: Group, slot: i32, visit: (link: Link) => void): void {
  for (let tagged = load<usize>(linksOf(group, slot)); tagged; tagged = nodeOf(tagged).next) {
    visit(changetype<Link>(tagged & ~NODE_BITS));
  }
}

/** Enters a link of this group, which has no braces yet, in its lists. */
export function attach(group: Group, link: Link): void {
  const address = changetype<usize>(link);
  memory.fill(bracesOf(link), 0, offsetof<Link>() - offsetof<Link>('braces'));
  insert(linksOf(group, link.a), address);
  insert(linksOf(groupAt(link.group), link.b), address + 1);
  if (link.c >= 0) insert(linksOf(group, link.c), address + 2);
  if (link.first < 0) return;
  insert(bracesOf(linkAt(group, link.first)), address + 3);
  insert(bracesOf(linkAt(group, link.second)), address + 4);
}

export function detach(link: Link): void {
  for (let k: usize = 0; k < NODES; k++) {
    const node = nodeOf(changetype<usize>(link) + k);
    if (!node.previous) continue;
    store<usize>(node.previous, node.next);
    if (node.next) nodeOf(node.next).previous = node.previous;
  }
}
