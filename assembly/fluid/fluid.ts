// What the fluid kernels share. The model is weakly compressible SPH with Wendland's kernel, whose
// pressure answers only the `squeeze`: the part of the excess density that came from motion.
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { CANDIDATE_BYTES } from '../neighbours/candidates';
import { layOutList, NeighbourList } from '../neighbours/list';
import { Contact, groupAt, tilesFor } from '../particles/group';
import { substeps } from '../substeps';
import { PAIR_BYTES } from './pairs';

/** How far a particle reaches, in radii. Any less, and the fluid sets like a paste. */
export const KERNEL_REACH: f64 = 2;
/** How much farther cohesion reaches. */
export const PULL_RANGE: f64 = 1.3;
/** A dozen neighbours are listed at rest. This many is a crowd, of which only a sample is. */
const CROWD: i32 = 32;
/** Each row of the list has the x and y of each pair's slope: half its kernel's gradient, in tens. */
export const SLOPE_UNIT: f64 = 10;
export const SLOPE_BYTES: usize = 32;

@unmanaged
class Fluid {
  // For each particle, as Real.
  /** Where it is expected in the middle of the tick, and how far it looks for neighbours. */
  x: usize;
  y: usize;
  sight: usize;
  reach: usize;
  /** What turns its sum of the kernel into its density. */
  bias: usize;
  /** The harmonic mean, over its pairs, of their reduced mass times their range squared. */
  inertia: usize;
  /** Its density in the last pass, less that at rest. */
  excess: usize;
  /** The part of that which came from motion, and the rest. */
  squeeze: usize;
  slack: usize;
  /** These two, times a slope, give a mass times a move. */
  pressure: usize;
  push: usize;
  /** Its group's viscosity and cohesion, as their kernels use them. */
  thickness: usize;
  pull: usize;
  /** On the shore, the xx and xy parts of the stress that skew.ts adds for each unit of pressure. */
  skewAlong: usize;
  skewAcross: usize;

  /** For each particle, a pair of Reals: its position, that stress, and its move before and after a rub. */
  places: usize;
  stresses: usize;
  moves: usize;
  rubbed: usize;
  slopes: usize;
  ranges: usize;
  /** For each tile, an i32: how many of its particles are far too close to others. */
  jams: usize;
  /** One less than the bytes in the shore's map. */
  mapMask: i32;
  /** Passes in a tick, and substeps from one to the next: in this tick, and at the least count. */
  passes: i32;
  stride: i32;
  leastStride: i32;
  /** How many rubs each pass has. With no viscosity it is 0, and only the first pass has one. */
  rubs: i32;
  /** The substep that is predicted next. */
  next: i32;
  /** The time from one pass to the next, in seconds. */
  step: f64;
  /** What a kick in this substep is multiplied by, to last until the next pass. */
  share: f64;
  /** Whether radii or masses differ, and whether any group has cohesion. */
  mixed: bool;
  cohesive: bool;
  /** Whether every pass of this tick pushes, and whether this one does. */
  jammed: bool;
  pushes: bool;
}

export const fluid = changetype<Fluid>(memory.data(offsetof<Fluid>(), 8));
export const neighbours = changetype<NeighbourList>(memory.data(offsetof<NeighbourList>(), 8));

export function layOutFluid(capacity: i32): void {
  // At the least count a pass comes on every second substep. Fluid alone has no use for those between.
  fluid.leastStride = 1;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (group.contact === Contact.solid || group.links || group.bodies) fluid.leastStride = 2;
  }
  fluid.passes = (substeps.least + 1) >> 1;
  if (fluid.leastStride === 1) substeps.least = substeps.most = fluid.passes;
  // More substeps come between the same passes: `squeeze` would spring back if their step changed.
  if (capacity) substeps.multiple = fluid.passes;
  layOutList(neighbours, capacity, CROWD, CROWD, 8);
  neighbours.candidates = reserve(capacity, CANDIDATE_BYTES);
  for (let offset: usize = 0; offset <= offsetof<Fluid>('rubbed'); offset += 4) {
    const width = offset < offsetof<Fluid>('places') ? sizeof<Real>() : PAIR_BYTES;
    store<usize>(changetype<usize>(fluid) + offset, reserve(capacity, width));
  }
  fluid.slopes = reserve(neighbours.rowCapacity, SLOPE_BYTES);
  fluid.ranges = reserve(neighbours.rowCapacity, 16);
  fluid.jams = reserve(tilesFor(capacity), 4);
}

export function slopesAt(row: i32): usize {
  return fluid.slopes + <usize>row * SLOPE_BYTES;
}

/** The inverse square of the range of each pair of a row. Unless the fluid is mixed, all rows share one. */
export function rangesAt(row: i32): usize {
  return fluid.ranges + (fluid.mixed ? <usize>row * 16 : 0);
}
