// How the links are solved: in batches, none of which has two links on one particle, cut into
// vectors. The plan follows from the state alone, and is kept for as long as it stays true.

import { forEachChunk } from '../chunks';
import { at, LANES, read, write, zero } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Fate } from '../particles/fate';
import { groupAt } from '../particles/group';
import { reserveForSolver, solver } from '../solver-arrays';
import { Link, LinkKind, linkAt } from './link';
import { linkCapacity, linkTables } from './table';

/** Each colour is two batches: its links, then its bends. */
export const BATCHES: i32 = 64;
/** The last colour takes what the others cannot, one link to a vector, and is solved in order. */
export const CROWDED: i32 = BATCHES - 2;
export const VECTORS_PER_CHUNK: i32 = 128;

/** How a vector's particles lie in the solver's arrays. The first two need no gather. */
export enum Spread {
  /** Each end's are side by side, as in the columns of a cloth. */
  parallel,
  /** The ends alternate, as along a rope. */
  paired,
  scattered,
}

/** What every substep reads of a vector of links: one cache line. */
@unmanaged
export class LinkVector {
  spread: u16;
  /** How many vectors from this one on have the same spread, or fewer. */
  run: u16;
  /** The byte offsets of the first lane's ends. */
  a: usize;
  b: usize;
  /** Whether any is slack or can tear, and whether any is damped. */
  limited: bool;
  damped: bool;
  bent: bool;
  length: v128;
  /** The share of a link's error by which each end moves toward `b`. */
  shareA: v128;
  shareB: v128;
}

/** The rest. A spare lane repeats the one before it. */
@unmanaged
export class LinkDetails {
  /** An i32 for each lane: the particles' indices, and the address of the `Link`. */
  i: v128;
  j: v128;
  k: v128;
  link: v128;
  shareC: v128;
  /** The weight of the substep's change of length, beside the error itself. */
  damping: v128;
  tearLength: v128;
  /** 0 for a link that cannot push, and otherwise −∞. */
  leastPull: v128;
  /** A mask of those that have torn in this tick. They stop acting at once. */
  torn: v128;
}

@unmanaged
class Plan {
  vectors: usize;
  details: usize;
  /** For each particle, as Real: how far links have moved it in this substep. */
  moveX: usize;
  moveY: usize;
  /** For each particle, a u32 with a bit for each colour that it has a link of. */
  colours: usize;
  /** The solver's arrays that the plan depends on, as they were. */
  copies: usize;
  copied: i32;
  /** The first and the last link of each whole blob. */
  blobs: usize;
  blobCount: i32;
  vectorCount: i32;
  /** The vectors of the batch in hand. */
  first: i32;
  end: i32;
}

export const plan = changetype<Plan>(memory.data(offsetof<Plan>(), 8));
/** For each batch, as i32: one past its last lane. It begins with the vector after the last's. */
export const batchEnds: usize = memory.data(4 * BATCHES, 4);

export function layOutPlan(): void {
  const links = linkCapacity();
  if (!links) return;
  plan.vectors = reserve(links, offsetof<LinkVector>());
  plan.details = reserve(links, offsetof<LinkDetails>());
  plan.blobs = reserve(links, 8);
  plan.moveX = reserveForSolver(sizeof<Real>());
  plan.moveY = reserveForSolver(sizeof<Real>());
  plan.colours = reserveForSolver(4);
  plan.copies = reserveForSolver(6 + sizeof<Real>());
}

export function vectorAt(index: i32): LinkVector {
  return changetype<LinkVector>(plan.vectors + <usize>index * offsetof<LinkVector>());
}

export function detailsOf(links: LinkVector): LinkDetails {
  return changetype<LinkDetails>(
    plan.details +
      ((changetype<usize>(links) - plan.vectors) / offsetof<LinkVector>()) *
        offsetof<LinkDetails>(),
  );
}

export function vectorsFor(lanes: i32): i32 {
  return <i32>(<u32>(lanes + LANES - 1) / <u32>LANES);
}

/** Brings a copy of a solver array up to date, notes any change, and returns the copy's end. */
function watch(copy: usize, array: usize, width: usize): usize {
  for (const end = array + <usize>solver.count * width; array < end; array += 16, copy += 16) {
    if (v128.any_true(v128.xor(v128.load(array), v128.load(copy)))) linkTables.changed = true;
    v128.store(copy, v128.load(array));
  }
  return copy;
}

/** Gives each link the first colour that its particles lack, counts the batches, and finds blobs. */
function colour(): void {
  const colours = plan.colours;
  memory.fill(colours, 0, 4 * solver.count);
  memory.fill(batchEnds, 0, 4 * BATCHES);
  plan.blobCount = 0;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    let ring: Link | null = null;
    let ringEnd = 0;
    for (let row = 0; row < group.linkCount; row++) {
      const link = linkAt(group, row);
      const i = read<i32>(group.solverIndex, link.a);
      const j = read<i32>(groupAt(link.group).solverIndex, link.b);
      const k = link.c < 0 ? j : read<i32>(group.solverIndex, link.c);
      link.batch = -1;
      // A link with an end that is left out of the solver sleeps.
      if ((i | j | k) < 0) continue;
      // Two colours are kept for links between neighbouring slots, so that those come out paired.
      const kept = link.b === link.a + 1 && link.c < 0 ? 0 : 3;
      const taken = read<u32>(colours, i) | read<u32>(colours, j) | read<u32>(colours, k) | kept;
      const first = ctz(~taken | (1 << 31));
      write<u32>(colours, i, read<u32>(colours, i) | (1 << first));
      write<u32>(colours, j, read<u32>(colours, j) | (1 << first));
      write<u32>(colours, k, read<u32>(colours, k) | (1 << first));
      link.i = i;
      link.j = j;
      link.k = k;
      link.batch = 2 * first + i32(link.c >= 0);
      claimLane(link.batch);

      if (link.gas > 0) ring = link;
      else if (link.kind !== LinkKind.outline || i !== ringEnd) ring = null;
      ringEnd = j;
      if (!ring || j !== ring.i) continue;
      write<Link>(plan.blobs, 2 * plan.blobCount, ring);
      write<Link>(plan.blobs, 2 * plan.blobCount++ + 1, link);
      ring = null;
    }
  }
}

function claimLane(batch: i32): i32 {
  const lane = read<i32>(batchEnds, batch);
  write<i32>(batchEnds, batch, lane + (batch < CROWDED ? 1 : LANES));
  return lane;
}

/** Sorts the links into the vectors of their batches. */
function deal(): void {
  plan.vectorCount = 0;
  for (let batch = 0; batch < BATCHES; batch++) {
    const vectors = vectorsFor(read<i32>(batchEnds, batch));
    write<i32>(batchEnds, batch, plan.vectorCount * LANES);
    plan.vectorCount += vectors;
  }
  for (let g = 0; g < world.groupCount; g++) {
    for (let row = 0; row < groupAt(g).linkCount; row++) {
      const link = linkAt(groupAt(g), row);
      if (link.batch < 0) continue;
      let lane = claimLane(link.batch);
      const details = changetype<usize>(detailsOf(vectorAt(lane / LANES)));
      for (lane &= LANES - 1; lane < LANES; lane++) {
        store<Link>(at<i32>(details, lane), link, offsetof<LinkDetails>('link'));
      }
    }
  }
}

/** XPBD: with compliance α and damping β, an end moves by w·(C + γ·ΔC) / ((1 + γ)·Σw + α/h²). */
function weigh(links: LinkVector): void {
  const details = changetype<usize>(detailsOf(links));
  const head = load<Link>(details, offsetof<LinkDetails>('link'));
  const h = solver.h;
  let parallel = head.c < 0;
  let paired = parallel;
  links.limited = links.damped = false;
  for (let lane = 0; lane < LANES; lane++) {
    const ints = at<i32>(details, lane);
    const link = load<Link>(ints, offsetof<LinkDetails>('link'));
    store<i32>(ints, link.i, offsetof<LinkDetails>('i'));
    store<i32>(ints, link.j, offsetof<LinkDetails>('j'));
    store<i32>(ints, link.k, offsetof<LinkDetails>('k'));
    if (link.i !== head.i + lane || link.j !== head.j + lane) parallel = false;
    if (link.i !== head.i + 2 * lane || link.j !== link.i + 1) paired = false;

    const part: f64 = link.c < 0 ? 1 : 0.5;
    const wa = <f64>read<Real>(solver.inverseMass, link.i);
    const wb = part * read<Real>(solver.inverseMass, link.j);
    const wc = (1 - part) * read<Real>(solver.inverseMass, link.k);
    const gamma = (link.compliance * link.damping) / h;
    const give = (1 + gamma) * (wa + part * (wb + wc)) + link.compliance / (h * h);
    const fates = read<u8>(solver.alive, link.i) | read<u8>(solver.alive, link.j);
    const acts = give > 0 && (fates | read<u8>(solver.alive, link.k)) <= <u8>Fate.live;
    const scale = acts ? 1 / give : 0;
    const hot = at<Real>(changetype<usize>(links), lane);
    store<Real>(hot, <Real>link.length, offsetof<LinkVector>('length'));
    store<Real>(hot, <Real>(wa * scale), offsetof<LinkVector>('shareA'));
    store<Real>(hot, <Real>(-wb * scale), offsetof<LinkVector>('shareB'));
    const cold = at<Real>(details, lane);
    const tearLength = link.tear > 0 ? link.tear * link.length : Infinity;
    store<Real>(cold, <Real>(-wc * scale), offsetof<LinkDetails>('shareC'));
    store<Real>(cold, <Real>gamma, offsetof<LinkDetails>('damping'));
    store<Real>(cold, <Real>tearLength, offsetof<LinkDetails>('tearLength'));
    store<Real>(cold, link.slack ? 0 : -Infinity, offsetof<LinkDetails>('leastPull'));
    if (link.slack || link.tear > 0 || gamma > 0) links.limited = true;
    if (gamma > 0) links.damped = true;
  }
  links.a = at<Real>(0, head.i);
  links.b = at<Real>(0, head.j);
  links.bent = head.c >= 0;
  changetype<LinkDetails>(details).torn = zero();
  links.spread = <u16>(parallel ? Spread.parallel : paired ? Spread.paired : Spread.scattered);
}

function weighChunk(chunk: i32): void {
  const end = min((chunk + 1) * VECTORS_PER_CHUNK, plan.vectorCount);
  for (let v = end - 1; v >= chunk * VECTORS_PER_CHUNK; v--) {
    const links = vectorAt(v);
    weigh(links);
    links.run =
      v + 1 < end && vectorAt(v + 1).spread === links.spread ? vectorAt(v + 1).run + 1 : 1;
  }
}

export function chunksFor(vectors: i32): i32 {
  return (vectors + VECTORS_PER_CHUNK - 1) / VECTORS_PER_CHUNK;
}

/** Call once a tick, when the solver's arrays are filled and the pins are in place. */
export function planLinks(): void {
  if (!plan.vectors) return;
  let copy = watch(plan.copies, solver.slots, 4);
  copy = watch(copy, solver.groupIndices, 1);
  copy = watch(copy, solver.alive, 1);
  watch(copy, solver.inverseMass, sizeof<Real>());
  if (!linkTables.changed && plan.copied === solver.count) return;
  plan.copied = solver.count;
  linkTables.changed = false;
  colour();
  deal();
  forEachChunk(chunksFor(plan.vectorCount), weighChunk);
}
