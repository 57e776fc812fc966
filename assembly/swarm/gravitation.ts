// Every member pulls every other, by a fast multipole method. A walk down the tree carries a series
// for the field of all that is far from the node in hand, and a list of the nodes that are not. At a
// leaf, those of the list pull each particle as wholes if they can, and otherwise one by one.
// The result is checked against the exact sum for a few particles, and found again more finely if need be.

import { forEachChunk } from '../chunks';
import { Force } from '../forces/force';
import {
  and,
  at,
  atMost,
  bitsOf,
  dot,
  get,
  LANES,
  least,
  less,
  magnitude,
  minus,
  most,
  or,
  plus,
  put,
  root,
  splat,
  sumOfLanes,
  times,
  write,
  zero,
} from '../math/lanes';
import { gatherAt } from '../math/rows';
import { groupAt } from '../particles/group';
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { addRuns, errorOfSamples, sumSamples } from './direct';
import { addField, EXPANSION_BYTES, Expansion, shiftExpansion } from './expansion';
import { members } from './members';
import {
  BOTTOM,
  buildTree,
  CHILDREN,
  LEAF,
  LEFT,
  MASS,
  mostBlocks,
  NO_NODE,
  nodeAt,
  nodesIn,
  RADIUS,
  RIGHT,
  TOP,
  tree,
  X,
  XX,
  XY,
  Y,
  YY,
} from './tree';
import { offsets, WRAP_X, WRAP_Y } from './wrap';

/** A chunk is a node of this level. */
const CHUNK_LEVEL: i32 = 3;
/** So few are summed exactly, which costs little and conserves momentum. */
const MOST_SUMMED: i32 = 512;
/** So are the pulls of so few, on any number. */
const MOST_SUMMED_SOURCES: i32 = 16;
/**
 * A node's radius may be this share of its distance, times the cube root of the accuracy: as the one
 * that pulls, and as the one that is pulled. The error of a series goes as the cube of that share.
 */
const SOURCE_ANGLE: f64 = 2.05;
const TARGET_ANGLE: f64 = 1.2;
/** Where a few heavy particles do most of the pulling, their errors do not average out. The angles then shrink to this share. */
const UNEVEN_SHARE: f64 = 0.75;
/**
 * In wrapped space a pull flips where its source is half the box away. A node across that line may pull as
 * a whole if it is no wider than this share of the box, times the angle squared.
 */
const SPLIT_SHARE: f64 = 0.3;
/** There the pulls of an even swarm all but cancel, so the angles start at this share. */
const WRAPPED_SHARE: f64 = 0.6;
/** Where pulls cancel, as on a ring, the error is a greater share of what is left. A finer walk aims at this share of the accuracy. */
const RETRY_SHARE: f64 = 0.6;
/** Its angle is no less than this share of the first, which bounds its cost if the pulls cancel to nothing. */
const FINEST_SHARE: f64 = 0.125;

// An entry of a list is the address of a vector of sibling nodes, plus a bit for each that counts.
const ALL_LANES: u32 = (1 << LANES) - 1;
const ADDRESS: u32 = ~15;

/** A thread's place in the tree, and its lists. Each has room for the whole tree. */
@unmanaged
class Walk {
  /** The node in hand: the middle, the size and the radius of its box, and the least distance that it asks for. */
  x: v128;
  y: v128;
  halfWidth: v128;
  halfHeight: v128;
  radius: v128;
  leastDistance: v128;
  /** Entries still to be tried against it, and those found to be near it. */
  queue: usize;
  near: usize;
  /** The nodes found to be far from it. */
  far: usize;
  farEnd: usize;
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
  /** The widest pair of nodes that may lie across the line where a pull flips. */
  split: v128;
  level: i32;
}

const opening = changetype<Opening>(memory.data(offsetof<Opening>(), 16));
/** For each set of four lanes, the swizzle that moves them to the front. */
const packings = memory.data(16 * 16, 16);
const walks = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));
/** After a `Walk`: an expansion for each level, and one for a vector of particles. Then the lists. */
const EXPANSIONS: usize = (offsetof<Walk>() + 15) & ~15;
const LISTS: usize = EXPANSIONS + <usize>(CHUNK_LEVEL + 2) * EXPANSION_BYTES;

function listBytes(): usize {
  return <usize>mostBlocks() * 16;
}

export function layOutGravitation(): void {
  reservePerThread(walks, LISTS + <usize>(5 + CHUNK_LEVEL) * listBytes());
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let bits = lanes, to = 4 * lanes; bits; bits &= bits - 1) {
      write<u32>(packings, to++, 0x03020100 + 0x04040404 * ctz(bits));
    }
  }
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

/** The same for some of four i32. */
function appendLanes(end: usize, values: v128, lanes: u32): usize {
  v128.store(end, v128.swizzle(values, v128.load(at<v128>(packings, lanes))));
  return end + (popcnt(lanes) << 2);
}

function addressesOf(nodes: usize): v128 {
  return i32x4.add(i32x4.splat(<i32>nodes), LANES < 4 ? i32x4(0, 8, 0, 0) : i32x4(0, 4, 8, 12));
}

/** `isWrapped` is a constant wherever a function that takes it is inlined. */
function squaredDistances(nodes: usize, x: v128, y: v128, isWrapped: bool): v128 {
  const dx = inline.always(offsets(v128.load(nodes, X), x, WRAP_X, isWrapped));
  const dy = inline.always(offsets(v128.load(nodes, Y), y, WRAP_Y, isWrapped));
  return dot(dx, dy, dx, dy);
}

/** Whether, along an axis, some of each node is more than half the box from some of the node in hand. */
function passesHalfway(low: v128, high: v128, middle: v128, half: v128, axis: usize): v128 {
  const center = times(plus(low, high), splat(0.5));
  const offset = magnitude(inline.always(offsets(center, middle, axis, true)));
  const farthest = plus(offset, plus(minus(high, center), half));
  return less(v128.load(axis), plus(farthest, farthest));
}

/** A bit for each of these nodes that lies across the line where its pull flips, and with `extra` is too wide for that. */
function splitLanes(walk: Walk, nodes: usize, extra: v128): u32 {
  const across = passesHalfway(
    v128.load(nodes, LEFT),
    v128.load(nodes, RIGHT),
    walk.x,
    walk.halfWidth,
    WRAP_X,
  );
  const up = passesHalfway(
    v128.load(nodes, BOTTOM),
    v128.load(nodes, TOP),
    walk.y,
    walk.halfHeight,
    WRAP_Y,
  );
  return bitsOf(and(or(across, up), less(opening.split, plus(v128.load(nodes, RADIUS), extra))));
}

/** A bit for each of these nodes that may pull as a whole on every particle of the leaf at this rank. */
function clearOfLeaf(nodes: usize, rank: i32, softening: v128, isWrapped: bool): u32 {
  let nearest = splat(Infinity);
  let k = rank;
  do {
    const x = v128.load_splat<Real>(at<Real>(tree.x, k));
    const y = v128.load_splat<Real>(at<Real>(tree.y, k));
    nearest = least(nearest, inline.always(squaredDistances(nodes, x, y, isWrapped)));
  } while (++k < rank + LEAF);
  const needed = times(v128.load(nodes, RADIUS), opening.source);
  return bitsOf(atMost(times(needed, needed), plus(nearest, softening)));
}

function sumFarFields(walk: Walk, to: Expansion, isWrapped: bool): void {
  const end = walk.farEnd;
  const x = walk.x;
  const y = walk.y;
  const softening = splat(tree.squaredSoftening);
  v128.store(end, i32x4.splat(<i32>NO_NODE));
  for (let entry = walk.far; entry < end; entry += 4 * LANES) {
    const dx = inline.always(offsets(inline.always(gatherAt(entry, X)), x, WRAP_X, isWrapped));
    const dy = inline.always(offsets(inline.always(gatherAt(entry, Y)), y, WRAP_Y, isWrapped));
    const mass = inline.always(gatherAt(entry, MASS));
    const xx = inline.always(gatherAt(entry, XX));
    const xy = inline.always(gatherAt(entry, XY));
    const yy = inline.always(gatherAt(entry, YY));
    inline.always(addField(to, dx, dy, softening, mass, xx, xy, yy, true));
  }
}

function sumWrappedFarFields(walk: Walk, to: Expansion): void {
  inline.always(sumFarFields(walk, to, true));
}

function sumOpenFarFields(walk: Walk, to: Expansion): void {
  inline.always(sumFarFields(walk, to, false));
}

/** Adds the field of the nodes that were found to be far to the expansion of the node in hand. */
function addFarFields(walk: Walk, to: Expansion): void {
  const sum = tree.isWrapped ? sumWrappedFarFields : sumOpenFarFields;
  sum(walk, to);
}

function addWholes(
  to: Expansion,
  entry: usize,
  end: usize,
  x: v128,
  y: v128,
  isWrapped: bool,
): void {
  const softening = splat(tree.squaredSoftening);
  for (; entry < end; entry += 4) {
    const node = load<usize>(entry);
    const dx = inline.always(offsets(v128.load_splat<Real>(node, X), x, WRAP_X, isWrapped));
    const dy = inline.always(offsets(v128.load_splat<Real>(node, Y), y, WRAP_Y, isWrapped));
    const mass = v128.load_splat<Real>(node, MASS);
    const xx = v128.load_splat<Real>(node, XX);
    const xy = v128.load_splat<Real>(node, XY);
    const yy = v128.load_splat<Real>(node, YY);
    inline.always(addField(to, dx, dy, softening, mass, xx, xy, yy, false));
  }
}

/** Finds the accelerations of a leaf, from its expansion and the two lists. */
function finishLeaf(
  walk: Walk,
  rank: i32,
  wholesEnd: usize,
  partsEnd: usize,
  isWrapped: bool,
): void {
  const field = expansionAt(walk, 0);
  const sum = expansionAt(walk, -1);
  const wholes = walk.wholes;
  const parts = walk.parts;
  // Until now, each lane has held the share of different nodes.
  for (let term = changetype<usize>(field), end = term + EXPANSION_BYTES; term < end; term += 16) {
    v128.store(term, splat(sumOfLanes(v128.load(term))));
  }
  for (let k = rank; k < rank + LEAF; k += LANES) {
    const ownX = get(tree.x, k);
    const ownY = get(tree.y, k);
    shiftExpansion(field, sum, minus(ownX, walk.x), minus(ownY, walk.y));
    inline.always(addWholes(sum, wholes, wholesEnd, ownX, ownY, isWrapped));
    inline.always(addRuns(sum, parts, partsEnd, LEAF, ownX, ownY, isWrapped));
    put(members.ax, k, sum.x);
    put(members.ay, k, sum.y);
  }
}

function finishWrappedLeaf(walk: Walk, rank: i32, wholesEnd: usize, partsEnd: usize): void {
  inline.always(finishLeaf(walk, rank, wholesEnd, partsEnd, true));
}

function finishOpenLeaf(walk: Walk, rank: i32, wholesEnd: usize, partsEnd: usize): void {
  inline.always(finishLeaf(walk, rank, wholesEnd, partsEnd, false));
}

function middle(node: usize, low: usize, high: usize): v128 {
  return splat((load<Real>(node + low) + load<Real>(node + high)) / 2);
}

function enterNode(walk: Walk, node: usize): void {
  walk.x = middle(node, LEFT, RIGHT);
  walk.y = middle(node, BOTTOM, TOP);
  const halfWidth = minus(v128.load_splat<Real>(node, RIGHT), walk.x);
  const halfHeight = minus(v128.load_splat<Real>(node, TOP), walk.y);
  walk.halfWidth = halfWidth;
  walk.halfHeight = halfHeight;
  walk.radius = root(dot(halfWidth, halfHeight, halfWidth, halfHeight));
  walk.leastDistance = times(walk.radius, opening.target);
  walk.farEnd = walk.far;
}

/**
 * Moves the nodes of a list that are far from the node in hand to `far`, and those that are not, and
 * have mass, to `near`. Returns the end of that.
 */
function classify(walk: Walk, entry: usize, end: usize): usize {
  if (tree.isWrapped) return inline.always(classifyIn(walk, entry, end, true));
  return inline.always(classifyIn(walk, entry, end, false));
}

function classifyIn(walk: Walk, entry: usize, end: usize, isWrapped: bool): usize {
  const x = walk.x;
  const y = walk.y;
  const softening = splat(tree.squaredSoftening);
  let farEnd = walk.farEnd;
  let nearEnd = walk.near;
  for (; entry < end; entry += 4) {
    const nodes = load<u32>(entry) & ADDRESS;
    const lanes = load<u32>(entry) & bitsOf(less(zero(), v128.load(nodes, MASS)));
    const clearance = times(v128.load(nodes, RADIUS), opening.source);
    const needed = most(walk.leastDistance, plus(walk.radius, clearance));
    const square = plus(inline.always(squaredDistances(nodes, x, y, isWrapped)), softening);
    let far = lanes & bitsOf(atMost(times(needed, needed), square));
    if (isWrapped) far &= ~splitLanes(walk, nodes, walk.radius);
    farEnd = inline.always(appendLanes(farEnd, addressesOf(nodes), far));
    nearEnd = inline.always(append(nearEnd, nodes, lanes ^ far));
  }
  walk.farEnd = farEnd;
  return nearEnd;
}

/** All bits if these nodes are leaves, and otherwise none. */
function leafBits(nodes: usize): u32 {
  return -(load<i32>(nodes, CHILDREN) & 1);
}

function childrenOf(nodes: usize): v128 {
  const children = v128.load(nodes, CHILDREN);
  return LANES < 4 ? v128.shuffle<i32>(children, children, 0, 2, 0, 2) : children;
}

function appendChildren(end: usize, nodes: usize, lanes: u32): usize {
  const entries = or(childrenOf(nodes), i32x4.splat(ALL_LANES));
  end = inline.always(appendLanes(end, entries, lanes));
  return LANES < 4 ? appendLanes(end, i32x4.add(entries, i32x4.splat(16)), lanes) : end;
}

/** Sorts a list, and the children of the nodes that must be opened, for the leaf at this rank. */
function visitLeaf(walk: Walk, rank: i32, list: usize, end: usize): void {
  const softening = splat(tree.squaredSoftening);
  const isWrapped = tree.isWrapped;
  let wholesEnd = walk.wholes;
  let partsEnd = walk.parts;
  while (list < end) {
    const nearEnd = classify(walk, list, end);
    list = end = walk.queue;
    for (let entry = walk.near; entry < nearEnd; entry += 4) {
      const nodes = load<u32>(entry) & ADDRESS;
      const clear = isWrapped
        ? clearOfLeaf(nodes, rank, softening, true) & ~splitLanes(walk, nodes, zero())
        : inline.always(clearOfLeaf(nodes, rank, softening, false));
      const wholes = load<u32>(entry) & clear;
      const opened = (load<u32>(entry) & ALL_LANES) ^ wholes;
      const ranks = i32x4.shr_u(childrenOf(nodes), 1);
      wholesEnd = inline.always(appendLanes(wholesEnd, addressesOf(nodes), wholes));
      partsEnd = inline.always(appendLanes(partsEnd, ranks, opened & leafBits(nodes)));
      end = inline.always(appendChildren(end, nodes, opened & ~leafBits(nodes)));
    }
  }
  addFarFields(walk, expansionAt(walk, 0));
  const finish = isWrapped ? finishWrappedLeaf : finishOpenLeaf;
  finish(walk, rank, wholesEnd, partsEnd);
}

/** Finds the accelerations under a node. Its expansion holds the field of all that is not in the list. */
function descend(walk: Walk, level: i32, index: i32, list: usize, end: usize): void {
  enterNode(walk, nodeAt(level, index));
  if (!level) {
    visitLeaf(walk, index * LEAF, list, end);
    return;
  }
  const deferred = walk.deferred + <usize>(level - 1) * listBytes();
  let deferredEnd = deferred;
  while (list < end) {
    const nearEnd = classify(walk, list, end);
    list = end = walk.queue;
    for (let entry = walk.near; entry < nearEnd; entry += 4) {
      const nodes = load<u32>(entry) & ADDRESS;
      const lanes = load<u32>(entry) & ALL_LANES;
      // Whichever of the two nodes asks for more of the distance is split.
      const clearance = times(v128.load(nodes, RADIUS), opening.source);
      const kept = lanes & (leafBits(nodes) | bitsOf(atMost(clearance, walk.leastDistance)));
      deferredEnd = inline.always(append(deferredEnd, nodes, kept));
      end = inline.always(appendChildren(end, nodes, lanes ^ kept));
    }
  }
  const x = walk.x;
  const y = walk.y;
  const field = expansionAt(walk, level);
  addFarFields(walk, field);
  for (let child = 4 * index, last = min(child + 4, nodesIn(level - 1)); child < last; child++) {
    const below = nodeAt(level - 1, child);
    const dx = minus(middle(below, LEFT, RIGHT), x);
    const dy = minus(middle(below, BOTTOM, TOP), y);
    shiftExpansion(field, expansionAt(walk, level - 1), dx, dy);
    descend(walk, level - 1, child, deferred, deferredEnd);
  }
}

function walkChunk(chunk: i32): void {
  const walk = ofThisThread<Walk>(walks);
  walk.queue = changetype<usize>(walk) + LISTS;
  walk.near = walk.queue + listBytes();
  walk.far = walk.near + listBytes();
  walk.wholes = walk.far + listBytes();
  walk.parts = walk.wholes + listBytes();
  walk.deferred = walk.parts + listBytes();
  memory.fill(changetype<usize>(expansionAt(walk, opening.level)), 0, EXPANSION_BYTES);
  let end = append(walk.queue, nodeAt(tree.top, 0), ALL_LANES);
  if (LANES < 4) end = append(end, nodeAt(tree.top, LANES), ALL_LANES);
  descend(walk, opening.level, chunk, walk.queue, end);
}

/** 1 if all masses are equal, and near 0 if a few particles have most of the mass. */
function evenness(): f64 {
  let sum = zero();
  let squares = zero();
  for (let k = 0; k < members.count; k += LANES) {
    const mass = get(tree.mass, k);
    sum = plus(sum, mass);
    squares = plus(squares, times(mass, mass));
  }
  return (sumOfLanes(sum) * sumOfLanes(sum)) / (sumOfLanes(squares) * members.count);
}

function walkTree(angle: f64): void {
  // Even an exact sum takes particles that are at one point together.
  angle = Math.max(angle, 1e-9);
  opening.source = splat(1 / (SOURCE_ANGLE * angle));
  opening.target = splat(1 / (TARGET_ANGLE * angle));
  opening.split = splat(SPLIT_SHARE * angle * angle * tree.shorterSide);
  opening.level = min(CHUNK_LEVEL, tree.top);
  forEachChunk(nodesIn(opening.level), walkChunk);
}

/** Walks the tree again with smaller angles, while a sample shows too great an error. */
function refine(angle: f64, accuracy: f64): void {
  const finest = FINEST_SHARE * angle;
  sumSamples();
  for (let error = errorOfSamples(); error > accuracy && angle > finest; error = errorOfSamples()) {
    angle = Math.max(finest, angle * Math.cbrt((RETRY_SHARE * accuracy) / error));
    walkTree(angle);
  }
}

function particlesIn(groups: i32): i32 {
  let count = 0;
  for (let bits = groups; bits; bits &= bits - 1) count += groupAt(ctz(bits)).count;
  return count;
}

export function findGravitation(force: Force, from: i32): void {
  members.unit = 0;
  if (!buildTree(from, force.softening)) return;
  const caution = tree.isWrapped ? WRAPPED_SHARE : UNEVEN_SHARE + (1 - UNEVEN_SHARE) * evenness();
  const isSummed = members.count <= MOST_SUMMED || particlesIn(from) <= MOST_SUMMED_SOURCES;
  const angle = isSummed ? 0 : caution * Math.cbrt(force.accuracy);
  walkTree(angle);
  if (angle) refine(angle, force.accuracy);
  members.unit = force.strength * tree.scale * (tree.heaviest * tree.scale);
}
