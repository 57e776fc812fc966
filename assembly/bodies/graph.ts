// Graph colouring: sorts the contacts into vectors in which, and in whose colour, no two share a body.
// A contact keeps its colour for as long as it lasts, so a stack is solved in the same order on every tick.
import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { Frame } from '../collide/frame';
import { at, LANES, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { bodies } from './body';
import { COLOURS, Pair, pairAt, pairs } from './contact';
import { motionOfFrame, sinkMotion, stillMotion } from './motion';
import { bodyOf, Part } from './part';

const VECTORS_PER_CHUNK: i32 = 32;

/** A vector of contacts. The first four quads from `nx` on, and the last, are a `Pair`'s. */
@unmanaged
export class Constraint {
  /** An address for each lane: the motions to read, where to write them, and the pair. */
  a: v128;
  b: v128;
  toA: v128;
  toB: v128;
  pair: v128;
  nx: v128;
  ny: v128;
  tangentArmA: v128;
  tangentArmB: v128;
  arm1A: v128;
  arm1B: v128;
  arm2A: v128;
  arm2B: v128;
  start1: v128;
  start2: v128;
  friction: v128;
  surfaceSpeed: v128;
  impulse1: v128;
  impulse2: v128;
  tangentImpulse: v128;
  /** A pair's size, and once prepared the fastest that it is pushed out. */
  maxPush: v128;
  inverseInertiaA: v128;
  inverseInertiaB: v128;
  /** As the last substep left them. */
  separation1: v128;
  separation2: v128;
  /** With K the two points' matrix of inverse mass: 1 / K₁₁, 1 / K₂₂, K₁₂, and the second row of K⁻¹. */
  mass1: v128;
  mass2: v128;
  coupling: v128;
  block1: v128;
  block2: v128;
  tangentMass: v128;
  totalImpulse: v128;
  /** As the tick ends, for its `Pair`. */
  depth: v128;
  strain: v128;
  biasRate: v128;
  massScale: v128;
  /** The most bias that each unit of impulse takes to bear. */
  give: v128;
  /** The most impulse that the next substep is warm started with, and what it would be with no load. */
  warmLimit: v128;
  warmRoom: v128;
  restitution: v128;
  kick: v128;
  press: v128;
  approach: v128;
}

export const CONSTRAINT_BYTES: usize = offsetof<Constraint>();

@unmanaged
class Graph {
  constraints: usize;
  capacity: i32;
  count: i32;
  /** The vectors of the stage in hand, and what it does to a run of them. */
  first: i32;
  end: i32;
  work: (first: usize, end: usize) => void;
  /** Whether any contact has restitution or a kick. */
  isBouncy: bool;
  /** Whether direct/unloading.ts has any island to see to. */
  isUnloaded: bool;
}

export const graph = changetype<Graph>(memory.data(offsetof<Graph>(), 8));
/** For each colour, as i32: one past its last lane. It begins with the vector after the last's. */
const ends = memory.data(4 * (COLOURS + 1), 4);
/** What fills a spare lane. */
const spare = memory.data(offsetof<Pair>(), 16);

export function layOutGraph(): void {
  // A contact that finds no colour has a vector to itself.
  graph.capacity = pairs.capacity / LANES + (pairs.capacity >> 2) + COLOURS;
  graph.constraints = reserve(graph.capacity, CONSTRAINT_BYTES);
}

export function constraintAt(index: i32): Constraint {
  return changetype<Constraint>(graph.constraints + <usize>index * CONSTRAINT_BYTES);
}

export function isSpare(pair: Pair): bool {
  return changetype<usize>(pair) === spare;
}

function vectorsFor(lanes: i32): i32 {
  return <i32>(<u32>(lanes + LANES - 1) / <u32>LANES);
}

function takenAt(pair: Pair): u32 {
  const own = bodyOf(pair.own).colours;
  return pair.frame ? own : own | bodyOf(changetype<Part>(pair.shape)).colours;
}

function takeColour(pair: Pair, colour: i32): void {
  pair.colour = colour;
  write<i32>(ends, colour, read<i32>(ends, colour) + 1);
  if (colour === COLOURS) return;
  bodyOf(pair.own).colours |= 1 << colour;
  if (!pair.frame) bodyOf(changetype<Part>(pair.shape)).colours |= 1 << colour;
}

/** Contacts with colliders take the last colours, so that they have the last word. */
function colourPairs(): void {
  memory.fill(ends, 0, 4 * (COLOURS + 1));
  let isBouncy = false;
  let uncoloured: usize = 0;
  for (let p = pairs.count - 1; p >= 0; p--) {
    const pair = pairAt(p);
    if (!pair.count) continue;
    if (pair.restitution + pair.kick > 0) isBouncy = true;
    if (pair.colour < COLOURS && !((takenAt(pair) >> pair.colour) & 1))
      takeColour(pair, pair.colour);
    else {
      pair.next = uncoloured;
      uncoloured = changetype<usize>(pair);
    }
  }
  graph.isBouncy = isBouncy;
  for (; uncoloured; uncoloured = changetype<Pair>(uncoloured).next) {
    const pair = changetype<Pair>(uncoloured);
    const free = ~takenAt(pair) & ((1 << COLOURS) - 1);
    takeColour(pair, !free ? COLOURS : pair.frame ? 31 - clz(free) : ctz(free));
  }
}

function setLane(lane: i32, pair: usize, a: usize, b: usize, toA: usize, toB: usize): void {
  const cell = at<usize>(
    changetype<usize>(constraintAt(<i32>(<u32>lane / <u32>LANES))),
    lane & (LANES - 1),
  );
  store<usize>(cell, a, offsetof<Constraint>('a'));
  store<usize>(cell, b, offsetof<Constraint>('b'));
  store<usize>(cell, toA, offsetof<Constraint>('toA'));
  store<usize>(cell, toB, offsetof<Constraint>('toB'));
  store<usize>(cell, pair, offsetof<Constraint>('pair'));
}

/** Fills the rest of a lane's vector, and returns the first lane of the next. */
function padLanes(lane: i32): i32 {
  const still = changetype<usize>(stillMotion());
  for (; lane & (LANES - 1); lane++) setLane(lane, spare, still, still, sinkMotion(), sinkMotion());
  return lane;
}

export function buildGraph(): void {
  colourPairs();
  for (let colour = 0, lane = 0; colour <= COLOURS; colour++) {
    const count = read<i32>(ends, colour);
    write<i32>(ends, colour, lane);
    lane = LANES * vectorsFor(lane + count);
  }
  for (let p = 0; p < pairs.count; p++) {
    const pair = pairAt(p);
    if (!pair.count) continue;
    const lane = read<i32>(ends, pair.colour);
    if (lane >= LANES * graph.capacity) {
      bodies.overflow += 1;
      pair.count = 0;
      continue;
    }
    const a = pair.frame
      ? motionOfFrame(changetype<Frame>(pair.frame))
      : bodyOf(changetype<Part>(pair.shape)).motion;
    const b = bodyOf(pair.own).motion;
    setLane(lane, changetype<usize>(pair), a, b, pair.frame ? sinkMotion() : a, b);
    write<i32>(ends, pair.colour, pair.colour < COLOURS ? lane + 1 : padLanes(lane + 1));
  }
  for (let colour = 0; colour < COLOURS; colour++) padLanes(read<i32>(ends, colour));
  graph.count = vectorsFor(read<i32>(ends, COLOURS));
}

function workOnChunk(chunk: i32): void {
  const first = graph.first + chunk * VECTORS_PER_CHUNK;
  const end = min(first + VECTORS_PER_CHUNK, graph.end);
  graph.work(changetype<usize>(constraintAt(first)), changetype<usize>(constraintAt(end)));
}

function chunksOfStage(first: i32, end: i32): i32 {
  graph.first = first;
  graph.end = end;
  return (end - first + VECTORS_PER_CHUNK - 1) / VECTORS_PER_CHUNK;
}

/** For work that writes no motion. */
export function forEachConstraint(work: (first: usize, end: usize) => void): void {
  graph.work = work;
  forEachChunk(chunksOfStage(0, graph.count), workOnChunk);
}

export function forEachColour(work: (first: usize, end: usize) => void): void {
  graph.work = work;
  forEachChunkInOrder(
    chunksOfStage(vectorsFor(read<i32>(ends, COLOURS - 1)), graph.count),
    workOnChunk,
  );
  for (let colour = 0, first = 0; colour < COLOURS; colour++) {
    const end = vectorsFor(read<i32>(ends, colour));
    if (end > first) forEachChunk(chunksOfStage(first, end), workOnChunk);
    first = end;
  }
}
