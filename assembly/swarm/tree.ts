// A tree over the members in Hilbert order: a leaf is a run of LEAF of them, and every other node has
// four children. So the tree is balanced whatever the swarm's shape, and each vector is full.

import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  at,
  dot,
  get,
  IS_F32,
  LANES,
  least,
  leastLane,
  less,
  minus,
  most,
  mostLane,
  plus,
  read,
  root,
  splat,
  sumOfLanes,
  times,
  write,
  zero,
} from '../math/lanes';
import { reserve } from '../memory/reserve';
import { bulkOf, middleOf, widthOf } from '../neighbours/bulk';
import { groupAt, tilesFor } from '../particles/group';
import { sortAlongCurve } from './hilbert';
import { groupOfMember, members, reserveForMembers, swarmRoom } from './members';
import { findWrap, setWrappedLength, WRAP_X, WRAP_Y, wrap } from './wrap';

export const LEAF: i32 = 8;

// Four siblings make a block, in which each field is four Reals side by side. A node is the address
// of its first field, and these are the offsets of the others.
const FIELD: usize = 4 * sizeof<Real>();
/** The centre of mass, and the distance from it within which all the mass lies. */
export const X: usize = 0;
export const Y: usize = FIELD;
export const RADIUS: usize = 2 * FIELD;
export const MASS: usize = 3 * FIELD;
/** The second moments of the mass about its centre. */
export const XX: usize = 4 * FIELD;
export const XY: usize = 5 * FIELD;
export const YY: usize = 6 * FIELD;
/** A u32: the block of its children or, of a leaf, one more than twice its first particle's rank. */
export const CHILDREN: usize = 7 * FIELD;
/** The box round all its particles, with or without mass. */
export const LEFT: usize = 8 * FIELD;
export const RIGHT: usize = 9 * FIELD;
export const BOTTOM: usize = 10 * FIELD;
export const TOP: usize = 11 * FIELD;
const BLOCK_BYTES: usize = 12 * FIELD;
/** A node with no mass, to fill a vector with. */
export const NO_NODE: usize = memory.data(<i32>BLOCK_BYTES, 16);

// The tree has units of its own, in which the fourth power of any distance fits a Real.
/** The width of the bulk of the swarm is scaled to about 2 to this power. */
const BULK_EXPONENT: i32 = 20;
/** The least softening, which keeps two particles at one point from dividing by 0. */
const FINEST: f64 = IS_F32 ? 6e-8 : 1e-60;
const FARTHEST: f64 = IS_F32 ? 1e15 : 1e60;

const MOST_LEVELS: i32 = 16;

@unmanaged
class Tree {
  /** The particles in sorted order, as Reals, padded to whole blocks of leaves. */
  x: usize;
  y: usize;
  mass: usize;
  /** The tree's lengths in one of the world's, which is a power of two; and its unit of mass. */
  scale: f64;
  heaviest: f64;
  squaredSoftening: f64;
  /** The groups whose particles pull. */
  from: i32;
  /** Whether space wraps, and then the shorter side of its box. */
  isWrapped: bool;
  shorterSide: f64;
  blocks: usize;
  /** The level of the one block at the top. Leaves are at level 0. */
  top: i32;
}

export const tree = changetype<Tree>(memory.data(offsetof<Tree>(), 8));
/** The first block of each level. */
const levels = memory.data(4 * MOST_LEVELS, 4);

export function mostBlocks(): i32 {
  return swarmRoom.capacity / (3 * LEAF) + 2 * MOST_LEVELS;
}

export function layOutTree(): void {
  tree.x = reserveForMembers(sizeof<Real>());
  tree.y = reserveForMembers(sizeof<Real>());
  tree.mass = reserveForMembers(sizeof<Real>());
  tree.blocks = reserve(mostBlocks(), BLOCK_BYTES);
}

export function nodeAt(level: i32, index: i32): usize {
  return at<Real>(read<usize>(levels, level) + <usize>(index >> 2) * BLOCK_BYTES, index & 3);
}

export function nodesIn(level: i32): i32 {
  return (((members.count - 1) / LEAF) >> (2 * level)) + 1;
}

function massOf(member: i32): f64 {
  const group = groupOfMember(member);
  if (!(tree.from & (1 << group.index))) return 0;
  return group.masses ? read<Real>(group.masses, read<i32>(members.slots, member)) : group.mass;
}

function chooseUnits(softening: f64): void {
  const across = bulkOf(members.x, members.count);
  const up = bulkOf(members.y, members.count);
  let length = Math.max(Math.max(widthOf(across), widthOf(up)), softening);
  // If the bulk is one point, the rest give the scale.
  for (let i = length ? members.count : 0; i < members.count; i++) {
    const dx = abs(read<Real>(members.x, i) - middleOf(across));
    length = Math.max(length, dx + abs(read<Real>(members.y, i) - middleOf(up)));
  }
  length = Math.max(length, (abs(middleOf(across)) + abs(middleOf(up))) * (1e8 / FARTHEST));
  const exponent = <i32>(reinterpret<u64>(length) >> 52) - 1023;
  tree.scale = NativeMath.scalbn(1, max(-500, min(500, BULK_EXPONENT - exponent)));
  const softened = Math.max(softening * tree.scale, FINEST);
  tree.squaredSoftening = softened * softened;
  tree.heaviest = 0;
  for (let bits = tree.from; bits; bits &= bits - 1) {
    const group = groupAt(ctz(bits));
    if (!group.masses) tree.heaviest = Math.max(tree.heaviest, group.count ? group.mass : 0);
    else for (let i = 0; i < members.count; i++) tree.heaviest = Math.max(tree.heaviest, massOf(i));
  }
}

/**
 * Makes a node of `count` parts, whose places and masses are in three arrays. `block` has the rest of
 * their fields, or is 0 for particles.
 */
function summarise(
  node: usize,
  xs: usize,
  ys: usize,
  masses: usize,
  count: i32,
  block: usize,
): void {
  // Offsets from the first part, so that parts at one point have their centre exactly there.
  let x = v128.load_splat<Real>(xs);
  let y = v128.load_splat<Real>(ys);
  let mass = zero();
  let momentX = zero();
  let momentY = zero();
  let left = splat(Infinity);
  let bottom = left;
  let right = splat(-Infinity);
  let top = right;
  for (let i = 0; i < count; i += LANES) {
    mass = plus(mass, get(masses, i));
    momentX = plus(momentX, times(get(masses, i), minus(get(xs, i), x)));
    momentY = plus(momentY, times(get(masses, i), minus(get(ys, i), y)));
    left = least(left, get(block ? block + LEFT : xs, i));
    right = most(right, get(block ? block + RIGHT : xs, i));
    bottom = least(bottom, get(block ? block + BOTTOM : ys, i));
    top = most(top, get(block ? block + TOP : ys, i));
  }
  const total = sumOfLanes(mass);
  if (total) {
    x = plus(x, splat(sumOfLanes(momentX) / total));
    y = plus(y, splat(sumOfLanes(momentY) / total));
  }
  let xx = zero();
  let xy = zero();
  let yy = zero();
  let radius = zero();
  for (let i = 0; i < count; i += LANES) {
    const dx = minus(get(xs, i), x);
    const dy = minus(get(ys, i), y);
    const part = get(masses, i);
    let reach = root(dot(dx, dy, dx, dy));
    xx = plus(xx, times(times(part, dx), dx));
    xy = plus(xy, times(times(part, dx), dy));
    yy = plus(yy, times(times(part, dy), dy));
    if (block) {
      reach = plus(reach, get(block + RADIUS, i));
      xx = plus(xx, get(block + XX, i));
      xy = plus(xy, get(block + XY, i));
      yy = plus(yy, get(block + YY, i));
    }
    radius = most(radius, and(reach, less(zero(), part)));
  }
  const farX = most(minus(x, left), minus(right, x));
  const farY = most(minus(y, bottom), minus(top, y));
  const corner = mostLane(root(dot(farX, farY, farX, farY)));
  v128.store_lane<Real>(node + X, x, 0);
  v128.store_lane<Real>(node + Y, y, 0);
  store<Real>(node, <Real>Math.min(mostLane(radius), corner), RADIUS);
  store<Real>(node, <Real>total, MASS);
  store<Real>(node, <Real>sumOfLanes(xx), XX);
  store<Real>(node, <Real>sumOfLanes(xy), XY);
  store<Real>(node, <Real>sumOfLanes(yy), YY);
  store<Real>(node, <Real>leastLane(left), LEFT);
  store<Real>(node, <Real>mostLane(right), RIGHT);
  store<Real>(node, <Real>leastLane(bottom), BOTTOM);
  store<Real>(node, <Real>mostLane(top), TOP);
}

function scaled(coordinate: f64): Real {
  const value = coordinate * tree.scale;
  return <Real>(abs(value) < FARTHEST ? value : copysign(FARTHEST, value));
}

/** Lists a tile of particles and makes their leaves. Padding is the last particle again, with no mass. */
function buildLeaves(tile: i32): void {
  const first = tile * TILE;
  const count = members.count;
  const end = min(first + TILE, (count + 4 * LEAF - 1) & -(4 * LEAF));
  const perMass = 1 / tree.heaviest;
  for (let k = first; k < end; k++) {
    const member = read<i32>(members.order, min(k, count - 1));
    if (k < count) write<i32>(members.ranks, member, k);
    write<Real>(tree.x, k, scaled(read<Real>(members.x, member)));
    write<Real>(tree.y, k, scaled(read<Real>(members.y, member)));
    write<Real>(tree.mass, k, <Real>(k < count ? inline.always(massOf(member)) * perMass : 0));
  }
  for (let k = first; k < end; k += LEAF) {
    const node = nodeAt(0, k / LEAF);
    const xs = at<Real>(tree.x, k);
    const ys = at<Real>(tree.y, k);
    const masses = at<Real>(tree.mass, k);
    inline.always(summarise(node, xs, ys, masses, LEAF, 0));
    store<u32>(node, 2 * k + 1, CHILDREN);
  }
}

/** The last block is padded with its last node again, with no mass. */
function buildLevel(level: i32): void {
  const count = nodesIn(level);
  for (let index = 0; index < ((count + 3) & ~3); index++) {
    const node = nodeAt(level, index);
    const block = nodeAt(level - 1, 4 * min(index, count - 1));
    summarise(node, block + X, block + Y, block + MASS, 4, block);
    store<usize>(node, block, CHILDREN);
    if (index < count) continue;
    for (let field = MASS; field <= YY; field += FIELD) store<Real>(node + field, 0);
  }
}

function measureWrap(): void {
  findWrap();
  const width = Math.min(wrap.sizeX * tree.scale, 8 * FARTHEST);
  const height = Math.min(wrap.sizeY * tree.scale, 8 * FARTHEST);
  tree.isWrapped = wrap.sizeX > 0;
  tree.shorterSide = Math.min(width, height);
  setWrappedLength(WRAP_X, width);
  setWrappedLength(WRAP_Y, height);
}

/** Returns false, and builds nothing, if no member pulls. */
export function buildTree(from: i32, softening: f64): bool {
  tree.from = from;
  chooseUnits(softening);
  if (!tree.heaviest) return false;
  measureWrap();
  sortAlongCurve(FINEST / tree.scale);
  store<usize>(levels, tree.blocks);
  forEachChunk(tilesFor(members.count), buildLeaves);
  for (tree.top = 0; nodesIn(tree.top) > 4; buildLevel(++tree.top)) {
    write<usize>(levels, tree.top + 1, nodeAt(tree.top, (nodesIn(tree.top) + 3) & ~3));
  }
  return true;
}
