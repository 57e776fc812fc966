// What the stages of index.ts share. All of it is scratch; carry.ts keeps what outlasts a tick.
// Particle i of the fluid is particle `neighbours.first` + i of the solver.
import { TILE } from '../constants';
import { and, at, get, less, splat, times, unless, zero } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { layOutAlike } from '../neighbours/alike';
import { CANDIDATE_BYTES } from '../neighbours/candidates';
import { layOutList, NeighbourList } from '../neighbours/list';
import { tilesFor } from '../particles/group';
import { PAIR_BYTES } from './pairs';
import { FLUID_CROWD, LIST_RANGE, LOOSE_NEIGHBOURS, LOOSE_RISE, SUPPORT } from './tolerances';

/** Each row of the list has the x and y of each pair's slope: see kernel.ts. */
export const SLOPE_BYTES: usize = 32;

/** A tile's own part of the scratch, and what it tells the tick's thread. */
@unmanaged
export class FluidTile {
  /** The corners of the box round its particles, as f64x2: see sweep.ts. */
  low: v128;
  high: v128;
  /** The sums of its particles' squeezes and of their squares. */
  squeezes: f64;
  squares: f64;
  /** How many have any, and the sums of their moves in a pass, in spacings, and of the squares of those. */
  squeezed: f64;
  moveX: f64;
  moveY: f64;
  moveSquares: f64;
  /** The first two for its soft springs alone, and the squeezes that would bear their loads if they were firm. */
  softSqueezes: f64;
  softSquares: f64;
  softLoads: f64;
  /** The sum of its particles' slack. */
  slack: f64;
  /** The viscous weight that all its particles have, or NaN. */
  viscousWeight: f64;
  /** The addresses of its first boundary, of one past its last, and of the end of its room. */
  firstBoundary: usize;
  endBoundary: usize;
  fullBoundary: usize;
  /** How many boundaries the search found for it, whether or not they had room. */
  wanted: i32;
  /** Whether its pairs have ranges of their own. */
  hasRanges: bool;
}

const TILE_STRIDE: usize = 192;

@unmanaged
class Fluid {
  // For each particle, as Real.
  /** Where it is expected at `LIST_TIME`, and its half of the kernel's support. */
  x: usize;
  y: usize;
  reach: usize;
  /** The mass times the area that its spring acts on: see prepare.ts. */
  inertia: usize;
  /** The inverse mass that the solids and bodies near it add to its own. */
  yielding: usize;
  /** Its density in the last pass, less that at rest. */
  excess: usize;
  /** The part of that which came from motion, and the part of this which bears no load. */
  squeeze: usize;
  creep: usize;
  /** The part that did not. */
  slack: usize;
  /** This times a slope gives a mass times a move. */
  pressure: usize;
  viscosity: usize;
  /** Its group's viscosity and cohesion, as their kernels use them. */
  viscousWeight: usize;
  pull: usize;
  /** The sum of its boundaries' slopes. */
  wallX: usize;
  wallY: usize;
  /** The stress that cancels its shear, and the force of that: see shear.ts. */
  stressXX: usize;
  stressXY: usize;
  shearX: usize;
  shearY: usize;

  /** For each particle, a pair of Reals: its position. */
  places: usize;
  /** Its pressure again, and its push: see pressure.ts. */
  loads: usize;
  /** Its stress, and its move in a pass before and after a diffusion step. */
  stresses: usize;
  moves: usize;
  diffused: usize;
  slopes: usize;
  /** For each row, the inverse square of the distance at which each pair's kernel ends. */
  ranges: usize;
  tiles: usize;
  /** Substeps from one pass to the next. */
  stride: i32;
  /** How many diffusion steps each pass has. With no viscosity it is 0, and only the first pass has one. */
  diffusionSteps: i32;
  /** The substep that is predicted next. */
  next: i32;
  /** The time from one pass to the next, in seconds. */
  step: f64;
  /** What a kick in this substep is multiplied by, to last until the next pass. */
  share: f64;
  /** The squeeze that weight and speed explain, and whether it has too little room: see crush.ts. */
  bearable: f64;
  isCrushed: bool;
  /** Whether radii or masses differ, and whether any group has cohesion or friction. */
  mixed: bool;
  cohesive: bool;
  hasFriction: bool;
  /** Whether all particles have one viscous weight. */
  hasUniformViscosity: bool;
  /** Whether it is near any solid or body. */
  meetsMovable: bool;
  /** Whether every pass of this tick pushes, and whether this one does. */
  jammed: bool;
  pushes: bool;
}

export const fluid = changetype<Fluid>(memory.data(offsetof<Fluid>(), 8));
export const neighbours = changetype<NeighbourList>(memory.data(offsetof<NeighbourList>(), 8));

export function layOutScratch(capacity: i32): void {
  layOutList(neighbours, capacity, FLUID_CROWD, FLUID_CROWD, 8);
  layOutAlike();
  neighbours.rowHeight = (2 * LIST_RANGE) / SUPPORT;
  neighbours.columnsPerRow = 4;
  neighbours.isRough = true;
  neighbours.padding = reserve(capacity, sizeof<Real>());
  neighbours.candidates = reserve(capacity, CANDIDATE_BYTES);
  for (let offset: usize = 0; offset <= offsetof<Fluid>('diffused'); offset += 4) {
    const width = offset < offsetof<Fluid>('places') ? sizeof<Real>() : PAIR_BYTES;
    store<usize>(changetype<usize>(fluid) + offset, reserve(capacity, width));
  }
  fluid.slopes = reserve(neighbours.rowCapacity, SLOPE_BYTES);
  fluid.ranges = reserve(neighbours.rowCapacity + 1, 16) + 16;
  fluid.tiles = reserve(tilesFor(capacity), TILE_STRIDE);
}

/** The fluid's part of one of the solver's arrays of Real. */
export function ofFluid(array: usize): usize {
  return at<Real>(array, neighbours.first);
}

export function tileAt(tile: i32): FluidTile {
  return changetype<FluidTile>(fluid.tiles + <usize>tile * TILE_STRIDE);
}

/** One past a tile's last particle. */
export function endOf(tile: i32): i32 {
  return min((tile + 1) * TILE, neighbours.count);
}

export function slopesAt(row: i32): usize {
  return fluid.slopes + <usize>row * SLOPE_BYTES;
}

/** Row −1 holds the range that the pairs of a tile share, if they have none of their own. */
export function rangesAt(row: i32): usize {
  return fluid.ranges + <usize>(row * 16);
}

/** The spacings of the vector at `i`, each being two radii. */
export function spacingAt(i: i32): v128 {
  return times(get(fluid.reach, i), splat(2 / SUPPORT));
}

/** The lanes of the vector at `i` that have fewer neighbours than this. */
export function lanesWithFewer(i: i32, count: f64): v128 {
  return less(get(neighbours.crowding, i), splat(count / FLUID_CROWD));
}

/**
 * Those that are among a few drops, and whose density changes by `change` in a pass. The last of a film
 * under a body are not: they need their whole pressure to get out.
 */
export function looseLanesAt(i: i32, change: v128): v128 {
  const isLoose = and(lanesWithFewer(i, LOOSE_NEIGHBOURS), less(splat(LOOSE_RISE), change));
  return unless(less(zero(), get(fluid.yielding, i)), isLoose);
}
