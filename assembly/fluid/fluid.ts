// What the fluid kernels share. All of it is scratch; memory.ts keeps what outlasts a tick.
//
// A particle's density is the sum over its neighbours of Wendland's kernel, (1 − q)⁴ (1 + 4q),
// where q is their distance over their two reaches. Pressure is a spring and a dashpot on the squeeze:
// the part of the excess density that came from motion. The rest, from a spawn or a teleport, is
// pushed out without any speed. Every force is equal and opposite along the line of a pair.
import { LANES } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { QUAD_BYTES } from '../neighbours/gather';
import { layOutList, NeighbourList } from '../neighbours/list';

/** Substeps from one pass of the fluid to the next. */
export const STRIDE: i32 = 2;
/** How far a particle reaches, in radii. Less, and the fluid sets like a paste. */
export const REACH: f64 = 2;
/** How much farther cohesion reaches. */
export const PULL_RANGE: f64 = 1.25;
/** The density at which each particle fills (2 · radius)². */
export const REST_DENSITY: f64 = 0.8;
/** The spring, the dashpot and the push, as shares of what would undo an excess in one pass. */
export const SPRING: f64 = 0.35;
export const DASHPOT: f64 = 0.1;
export const RELIEF: f64 = 0.2;
/** The least and the most thickness: how strongly a pass evens out the speeds of a pair. */
export const THINNEST: f64 = 0.05;
export const THICKEST: f64 = 0.4;
/** A dozen are listed at rest. This many is a crowd, which is only pushed apart. */
const CROWD: i32 = 32;

// The offsets of the vectors that each row of the list has.
/** Half the gradient of the pair's density, pointing away from the neighbour. */
export const ROW_SLOPE_X: usize = 16;
export const ROW_SLOPE_Y: usize = 32;
export const FLUID_ROW: usize = 48;

@unmanaged
class Fluid {
  // For each particle, as Real.
  /** Where it is expected halfway through the list's life. */
  x: usize;
  y: usize;
  reach: usize;
  /** How far it looks for neighbours. */
  sight: usize;
  squeeze: usize;
  /** Its group's viscosity and cohesion, as the kernels use them. */
  thickness: usize;
  pull: usize;
  forceX: usize;
  forceY: usize;

  rows: usize;
  /** For each particle, a quad: its position, and its move in a pass. One more lies far away. */
  quads: usize;
  /** Likewise its pressure, push, thickness and pull. */
  loads: usize;
  traits: usize;
  capacity: i32;
  /** The substep that is predicted next. */
  next: i32;
  /** One less than the bytes in the shore's map. */
  mapMask: i32;
  /** The time from one pass to the next, in seconds. */
  step: f64;
  /** Whether all have one radius and mass, and whether any has cohesion. */
  plain: bool;
}

export const fluid = changetype<Fluid>(memory.data(offsetof<Fluid>(), 8));
export const neighbours = changetype<NeighbourList>(memory.data(offsetof<NeighbourList>(), 8));

export function layOutFluid(capacity: i32): void {
  layOutList(neighbours, capacity, CROWD);
  for (let offset: usize = 0; offset < offsetof<Fluid>('rows'); offset += 4) {
    store<usize>(changetype<usize>(fluid) + offset, reserve(capacity, sizeof<Real>()));
  }
  fluid.capacity = capacity + LANES;
  fluid.rows = reserve(neighbours.rowCapacity + 1, FLUID_ROW);
  fluid.quads = reserve(fluid.capacity + 1, QUAD_BYTES);
  fluid.traits = reserve(fluid.capacity + 1, QUAD_BYTES);
  fluid.loads = reserve(fluid.capacity + 1, QUAD_BYTES);
}

export function rowAt(row: i32): usize {
  return fluid.rows + <usize>row * FLUID_ROW;
}

export function partOf(row: usize, part: usize, offset: usize): v128 {
  if (sizeof<Real>() === 4) return v128.load(load<usize>(row + 4 * part) + offset);
  return v128.load(load<usize>(row + 4 * (part >> 1)) + offset + 16 * (part & 1));
}
