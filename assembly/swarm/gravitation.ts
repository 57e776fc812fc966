// Every member pulls every other, by a fast multipole method. A walk down the tree carries a series
// for the field of all that is far from the node in hand, and a list of the nodes that are not. At a
// leaf, those of the list pull each particle as wholes if they can, and otherwise one by one.
import { forEachChunk } from '../chunks';
import { Force } from '../forces/force';
import { at, atMost, bitsOf, dot, fromBits, get, LANES, least, less, minus, most, over, plus, put, root, splat, sumOfLanes, times, zero } from '../math/lanes';
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { addField, EXPANSION_BYTES, Expansion, shiftExpansion } from './expansion';
import { members } from './members';
import { BOTTOM, buildTree, CHILDREN, LEAF, LEFT, MASS, mostBlocks, nodeAt, nodesIn, RADIUS, RIGHT, TOP, tree, X, XX, XY, Y, YY } from './tree';

/** A chunk is a node of this level. */
const CHUNK_LEVEL: i32 = 3;
/** So few are summed exactly, which costs little and conserves momentum. */
const MOST_SUMMED: i32 = 512;
/**
 * A node's radius may be this share of its distance, times the cube root of the accuracy: as the one
 * that pulls, and as the one that is pulled. The error of a series goes as the cube of that share.
 */
const SOURCE_ANGLE: f64 = 2.8;
const TARGET_ANGLE: f64 = 1.4;

// An entry of a list is the address of a vector of sibling nodes, plus a bit for each that counts.
const ALL_LANES: u32 = (1 << LANES) - 1;
const ADDRESS: u32 = ~15;

/** A thread's lists. Each has room for the whole tree. */
@unmanaged
class Walk {
  /** Entries still to be tried against the node in hand, and those found to be far from it. */
  queue: usize;
  far: usize;
  /** Near a leaf: nodes that pull as wholes, and the ranks of the leaves that cannot. */
  wholes: usize;
  parts: usize;
  /** For each level above the leaves, the entries that are left to the children of the node in hand. */
  deferred: usize;
}

@unmanaged
class Opening {
  /** The least distances, in the radii of a source and of a target. */
  source: v128;
  target: v128;
  level: i32;
}

const opening = changetype<Opening>(memory.data(offsetof<Opening>(), 16));
const walks = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));
/** After a `Walk`: an expansion for each level, and one for a vector of particles. Then the lists. */
const EXPANSIONS: usize = 64;
const LISTS: usize = EXPANSIONS + <usize>(CHUNK_LEVEL + 2) * EXPANSION_BYTES;

function listBytes(): usize {
  return <usize>mostBlocks() * 16;
}

export function layOutGravitation(): void {
  reservePerThread(walks, LISTS + <usize>(4 + CHUNK_LEVEL) * listBytes());
}

/** Level −1 is that of the particles. */
function expansionAt(walk: Walk, level: i32): Expansion {
  return partOf<Expansion, Walk>(walk, EXPANSIONS + <usize>(level + 1) * EXPANSION_BYTES);
}

/** Appends an entry if it has any lanes, with no branch. Returns the list's new end. */
function append(end: usize, nodes: usize, lanes: u32): usize {
  store<u32>(end, nodes | lanes);
  return end + ((<usize>(lanes !== 0)) << 2);
}

function appendBlock(end: usize, block: usize): usize {
  end = append(end, block, ALL_LANES);
  return LANES < 4 ? append(end, block + 16, ALL_LANES) : end;
}

function squaredDistances(nodes: usize, x: v128, y: v128): v128 {
  const dx = minus(v128.load(nodes, X), x);
  const dy = minus(v128.load(nodes, Y), y);
  return dot(dx, dy, dx, dy);
}

/** A bit for each of these nodes that may pull as a whole on every particle of the leaf at this rank. */
function clearOfLeaf(nodes: usize, rank: i32, softening: v128): u32 {
  let nearest = splat(Infinity);
  let k = rank;
  do {
    const x = v128.load_splat<Real>(at<Real>(tree.x, k));
    const y = v128.load_splat<Real>(at<Real>(tree.y, k));
    nearest = least(nearest, inline.always(squaredDistances(nodes, x, y)));
  } while (++k < rank + LEAF);
  const needed = times(v128.load(nodes, RADIUS), opening.source);
  return bitsOf(atMost(times(needed, needed), plus(nearest, softening)));
}

function addFarFields(to: Expansion, entry: usize, end: usize, x: v128, y: v128): void {
  const softening = splat(tree.squaredSoftening);
  for (; entry < end; entry += 4) {
    const nodes = load<u32>(entry) & ADDRESS;
    const dx = minus(v128.load(nodes, X), x);
    const dy = minus(v128.load(nodes, Y), y);
    const mass = v128.load(nodes, MASS);
    const xx = v128.load(nodes, XX);
    const xy = v128.load(nodes, XY);
    const yy = v128.load(nodes, YY);
    const mask = fromBits(load<u32>(entry));
    inline.always(addField(to, dx, dy, softening, mass, xx, xy, yy, mask, true));
  }
}

function addWholes(to: Expansion, entry: usize, end: usize, x: v128, y: v128): void {
  const softening = splat(tree.squaredSoftening);
  const mask = i32x4.splat(-1);
  for (; entry < end; entry += 4) {
    const node = load<usize>(entry);
    const dx = minus(v128.load_splat<Real>(node, X), x);
    const dy = minus(v128.load_splat<Real>(node, Y), y);
    const mass = v128.load_splat<Real>(node, MASS);
    const xx = v128.load_splat<Real>(node, XX);
    const xy = v128.load_splat<Real>(node, XY);
    const yy = v128.load_splat<Real>(node, YY);
    inline.always(addField(to, dx, dy, softening, mass, xx, xy, yy, mask, false));
  }
}

function addParts(to: Expansion, entry: usize, end: usize, x: v128, y: v128): void {
  const softening = splat(tree.squaredSoftening);
  const xs = tree.x;
  const ys = tree.y;
  const masses = tree.mass;
  let ax = to.x;
  let ay = to.y;
  for (; entry < end; entry += 4) {
    let offset = at<Real>(0, load<i32>(entry));
    const last = at<Real>(offset, LEAF);
    do {
      const dx = minus(v128.load_splat<Real>(xs + offset), x);
      const dy = minus(v128.load_splat<Real>(ys + offset), y);
      const square = plus(dot(dx, dy, dx, dy), softening);
      const scale = over(v128.load_splat<Real>(masses + offset), times(square, root(square)));
      ax = plus(ax, times(scale, dx));
      ay = plus(ay, times(scale, dy));
      offset += sizeof<Real>();
    } while (offset < last);
  }
  to.x = ax;
  to.y = ay;
}

/** Finds the accelerations of a leaf, whose expansion is about (x, y). */
function finishLeaf(walk: Walk, rank: i32, x: v128, y: v128, wholesEnd: usize, partsEnd: usize): void {
  const field = expansionAt(walk, 0);
  const sum = expansionAt(walk, -1);
  // Until now, each lane has held the share of different nodes.
  for (let term = changetype<usize>(field), end = term + EXPANSION_BYTES; term < end; term += 16) {
    v128.store(term, splat(sumOfLanes(v128.load(term))));
  }
  for (let k = rank; k < rank + LEAF; k += LANES) {
    const ownX = get(tree.x, k);
    const ownY = get(tree.y, k);
    shiftExpansion(field, sum, minus(ownX, x), minus(ownY, y));
    addWholes(sum, walk.wholes, wholesEnd, ownX, ownY);
    addParts(sum, walk.parts, partsEnd, ownX, ownY);
    put(members.ax, k, sum.x);
    put(members.ay, k, sum.y);
  }
}

function middle(node: usize, low: usize, high: usize): v128 {
  return splat((load<Real>(node + low) + load<Real>(node + high)) / 2);
}

/** Tries the queue, up to `queueEnd`, against a node whose expansion is about the middle of its box. */
function descend(walk: Walk, level: i32, index: i32, queueEnd: usize): void {
  const node = nodeAt(level, index);
  const x = middle(node, LEFT, RIGHT);
  const y = middle(node, BOTTOM, TOP);
  const halfWidth = minus(v128.load_splat<Real>(node, RIGHT), x);
  const halfHeight = minus(v128.load_splat<Real>(node, TOP), y);
  const radius = root(dot(halfWidth, halfHeight, halfWidth, halfHeight));
  const leastDistance = times(radius, opening.target);
  const softening = splat(tree.squaredSoftening);
  const deferred = walk.deferred + <usize>(level - 1) * listBytes();
  let deferredEnd = deferred;
  let farEnd = walk.far;
  let wholesEnd = walk.wholes;
  let partsEnd = walk.parts;
  for (let entry = walk.queue; entry < queueEnd; entry += 4) {
    const nodes = load<u32>(entry) & ADDRESS;
    const lanes = load<u32>(entry) & bitsOf(less(zero(), v128.load(nodes, MASS)));
    const clearance = times(v128.load(nodes, RADIUS), opening.source);
    const needed = most(leastDistance, plus(radius, clearance));
    const square = plus(inline.always(squaredDistances(nodes, x, y)), softening);
    const far = lanes & bitsOf(atMost(times(needed, needed), square));
    const isLeaves = load<i32>(nodes, CHILDREN) < 0;
    let opened = lanes ^ far;
    farEnd = append(farEnd, nodes, far);
    if (level) {
      // Whichever of the two nodes asks for more of the distance is split.
      const left = isLeaves ? opened : opened & bitsOf(atMost(clearance, leastDistance));
      deferredEnd = append(deferredEnd, nodes, left);
      opened ^= left;
    } else if (opened) {
      const wholes = opened & inline.always(clearOfLeaf(nodes, index * LEAF, softening));
      opened ^= wholes;
      for (let lane = 0; lane < LANES; lane++) {
        store<usize>(wholesEnd, at<Real>(nodes, lane));
        wholesEnd += ((wholes >> lane) & 1) << 2;
        store<i32>(partsEnd, ~load<i32>(at<Real>(nodes, lane), CHILDREN));
        partsEnd += ((opened >> lane) & (<u32>isLeaves)) << 2;
      }
      if (isLeaves) continue;
    }
    for (; opened; opened &= opened - 1) {
      queueEnd = appendBlock(queueEnd, load<usize>(at<Real>(nodes, ctz(opened)), CHILDREN));
    }
  }
  const field = expansionAt(walk, level);
  addFarFields(field, walk.far, farEnd, x, y);
  if (!level) {
    finishLeaf(walk, index * LEAF, x, y, wholesEnd, partsEnd);
    return;
  }
  for (let child = 4 * index, end = min(child + 4, nodesIn(level - 1)); child < end; child++) {
    const below = nodeAt(level - 1, child);
    const dx = minus(middle(below, LEFT, RIGHT), x);
    const dy = minus(middle(below, BOTTOM, TOP), y);
    shiftExpansion(field, expansionAt(walk, level - 1), dx, dy);
    const queue = walk.queue;
    const bytes = deferredEnd - deferred;
    for (let b: usize = 0; b < bytes; b += 16) v128.store(queue + b, v128.load(deferred + b));
    descend(walk, level - 1, child, queue + bytes);
  }
}

function walkChunk(chunk: i32): void {
  const walk = ofThisThread<Walk>(walks);
  walk.queue = changetype<usize>(walk) + LISTS;
  walk.far = walk.queue + listBytes();
  walk.wholes = walk.far + listBytes();
  walk.parts = walk.wholes + listBytes();
  walk.deferred = walk.parts + listBytes();
  memory.fill(changetype<usize>(expansionAt(walk, opening.level)), 0, EXPANSION_BYTES);
  descend(walk, opening.level, chunk, appendBlock(walk.queue, nodeAt(tree.top, 0)));
}

export function findGravitation(force: Force, from: i32): void {
  members.unit = 0;
  if (!buildTree(from, force.softening)) return;
  const isExact = members.count <= MOST_SUMMED;
  // Even an exact sum takes particles that are at one point together.
  const angle = Math.max(isExact ? 0 : Math.cbrt(force.accuracy), 1e-9);
  opening.source = splat(1 / (SOURCE_ANGLE * angle));
  opening.target = splat(1 / (TARGET_ANGLE * angle));
  opening.level = min(CHUNK_LEVEL, tree.top);
  forEachChunk(nodesIn(opening.level), walkChunk);
  members.unit = force.strength * tree.scale * (tree.heaviest * tree.scale);
}
