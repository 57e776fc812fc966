// The links as the solver holds them: in batches, none of which has two links on one particle, cut
// into vectors. All of this follows from the state, and is kept for as long as it stays true.

import { LANES, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { Link } from './link';
import { linkCapacity } from './table';

/** Each colour is two batches: its links, then its bends. */
export const BATCHES: i32 = 64;
/** The last colour takes what the others cannot, one link to a vector, and is solved in order. */
export const OVERFLOW: i32 = BATCHES - 2;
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
  /** How many vectors from this one on have the same spread and the same `rigid`, or fewer. */
  run: u16;
  /** The byte offsets of the first lane's ends. */
  a: usize;
  b: usize;
  /** Whether all are plain links: with no compliance, and neither slack nor able to tear. */
  rigid: bool;
  bent: bool;
  /** With its creep and its misfit. */
  length: v128;
  /** The velocity that each end gains toward `b`, for each unit of the link's error. */
  gainA: v128;
  gainB: v128;
}

/** The rest. A spare lane repeats the one before it. */
@unmanaged
export class LinkDetails {
  /** An i32 for each lane: the particles' indices, and the address of the `Link`. */
  i: v128;
  j: v128;
  k: v128;
  link: v128;
  gainC: v128;
  /** The share of its error that a link's push removes. */
  correction: v128;
  /** The weights of the substep's change of length: θ in the spring's error, and γ in the damper's. */
  theta: v128;
  gamma: v128;
  tearLength: v128;
  /** 0 for a link that cannot push, and otherwise −∞. */
  leastError: v128;
  /** A mask of those that have torn in this tick. They stop acting at once. */
  torn: v128;
  /** The share of its stretch that more substeps would remove, over its length. 0 in a spare lane. */
  strainScale: v128;
  /** The mass of its heavier end over that of its lighter one, less 1. It is −1 if one end is pinned. */
  overweight: v128;
  /** An i32 for each lane: the index of its figure. */
  figure: v128;
  /** The stretch beyond which projection.ts leaves a link's misfit be. 0 in the lanes that it does not move. */
  mostStretch: v128;
  /** Of those that it moves: their misfit, and their last span. */
  misfit: v128;
  span: v128;
}

/** A connected set of links. The sums are of its last measurement, which a fixed count of substeps never makes. */
@unmanaged
export class Figure {
  /** How many it has, bends aside. */
  links: i32;
  /** The share of its path that it keeps, which is 1 but as a tick ends: see coupling/take-back.ts. */
  keptPath: f32;
  strain: f64;
  creep: f32;
  /** The greatest `overweight` times `strainScale`. */
  sag: f32;
  /** The first of its pins and heavy ends, or −1, and the greatest v² / r of the others about that. */
  anchor: i32;
  whirl: f32;
  /** While it has a misfit: the impulse of the forces on each end of each link in a substep, summed by size. */
  load: f32;
  /** Whether any of its links has a misfit that matters. */
  misfits: bool;
}

@unmanaged
class Constraints {
  vectors: usize;
  details: usize;
  vectorCount: i32;
  /** The vectors of the batch in hand. */
  first: i32;
  end: i32;
  /** The first and the last link of each whole blob. */
  blobs: usize;
  blobCount: i32;
  figures: usize;
  figureCount: i32;
  /** Whether any link ends in a group with contact, whose particles change their order on every tick. */
  reachesContacts: bool;
  /** Whether any link may have creep. */
  creeps: bool;
  /** Whether any figure is to join the projection, and whether any has in this tick. */
  hasNewMisfit: bool;
  projects: bool;
  /** The first tile of the solver that may hold a linked particle. */
  firstTile: i32;
  /** The arrays of the points from which a substep at their present velocities takes the particles. */
  startX: usize;
  startY: usize;
  /** What the vectors were prepared for. The copies are of the solver's particles without contact. */
  copies: usize;
  count: i32;
  contactCount: i32;
  h: f64;
}

export const constraints = changetype<Constraints>(memory.data(offsetof<Constraints>(), 8));
/** For each batch, as i32: one past its last lane. It begins with the vector after the last's. */
export const batchEnds: usize = memory.data(4 * BATCHES, 4);

export function layOutConstraints(): void {
  const links = linkCapacity();
  if (!links) return;
  constraints.vectors = reserve(links, offsetof<LinkVector>());
  constraints.details = reserve(links, offsetof<LinkDetails>());
  constraints.blobs = reserve(links, 8);
  constraints.figures = reserve(links, offsetof<Figure>());
  // A particle is without contact while it rides on a body, which takes room for links or bodies.
  let contactless: f64 = 0;
  for (let g = 0; g < world.groupCount; g++) {
    if (groupAt(g).links | groupAt(g).bodies) contactless += groupAt(g).capacity;
  }
  // Each copy is rounded up to whole vectors.
  constraints.copies = reserve(contactless + 16, 6 + sizeof<Real>());
}

export function vectorAt(index: i32): LinkVector {
  return changetype<LinkVector>(constraints.vectors + <usize>index * offsetof<LinkVector>());
}

export function detailsOf(links: LinkVector): LinkDetails {
  const index = (changetype<usize>(links) - constraints.vectors) / offsetof<LinkVector>();
  return changetype<LinkDetails>(constraints.details + index * offsetof<LinkDetails>());
}

/** The velocity toward `b` that a link gives its particle `end` in a substep, for each unit of its error. */
export function gainOf(link: Link, end: i32): f64 {
  if (end !== link.i && end !== link.j) return detailOf(link, offsetof<LinkDetails>('gainC'));
  const gains = end === link.i ? offsetof<LinkVector>('gainA') : offsetof<LinkVector>('gainB');
  return read<Real>(changetype<usize>(vectorAt(link.lane / LANES)) + gains, link.lane % LANES);
}

/** A link's lane of the field of `LinkDetails` at this offset. */
export function detailOf(link: Link, field: usize): f64 {
  const details = changetype<usize>(detailsOf(vectorAt(link.lane / LANES)));
  return read<Real>(details + field, link.lane % LANES);
}

/** The share of a link's stiffness that the substep sets, and not its compliance. */
export function rigidityOf(link: Link): f64 {
  return detailOf(link, offsetof<LinkDetails>('theta'));
}

/** Writes a link's lane of the vector at `address`, and any spare ones that repeat it. */
function setLanes(link: Link, address: usize, value: f64): void {
  const owners =
    changetype<usize>(detailsOf(vectorAt(link.lane / LANES))) + offsetof<LinkDetails>('link');
  for (let lane = link.lane % LANES; lane < LANES && read<Link>(owners, lane) === link; lane++)
    write<Real>(address, lane, <Real>value);
}

export function setDetail(link: Link, field: usize, value: f64): void {
  setLanes(link, changetype<usize>(detailsOf(vectorAt(link.lane / LANES))) + field, value);
}

/** The length that the solver holds a link at. */
export function solvedLengthOf(link: Link): f64 {
  const lengths = changetype<usize>(vectorAt(link.lane / LANES)) + offsetof<LinkVector>('length');
  return read<Real>(lengths, link.lane % LANES);
}

export function setLength(link: Link, length: f64): void {
  setLanes(
    link,
    changetype<usize>(vectorAt(link.lane / LANES)) + offsetof<LinkVector>('length'),
    length,
  );
}

export function forEachSolvedLink(visit: (link: Link) => void): void {
  for (let v = 0; v < constraints.vectorCount; v++) {
    const owners = changetype<usize>(detailsOf(vectorAt(v))) + offsetof<LinkDetails>('link');
    for (let lane = 0; lane < LANES; lane++) {
      const link = read<Link>(owners, lane);
      if (link.lane === v * LANES + lane) visit(link);
    }
  }
}

export function figureAt(index: i32): Figure {
  return changetype<Figure>(constraints.figures + <usize>index * offsetof<Figure>());
}

export function vectorsFor(lanes: i32): i32 {
  return <i32>(<u32>(lanes + LANES - 1) / <u32>LANES);
}

export function chunksFor(vectors: i32): i32 {
  return (vectors + VECTORS_PER_CHUNK - 1) / VECTORS_PER_CHUNK;
}
