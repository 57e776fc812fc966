// What the contact kernels share. All of it is scratch; recall.ts keeps what outlasts a tick.
//
// A lasting contact is a spring and a dashpot. The spring acts on the contact's compression: the
// part of the overlap that came from motion. The rest, from a spawn or a teleport, is pushed out
// without any speed. Friction is a second spring, along the surface, that slips at Coulomb's limit.
// A new contact is an impact instead, and gets the exact impulse for its restitution.
// While particles move slowly, the geometry is measured once a tick and followed from their moves.
import { SECTORS } from '../constants';
import { LANES } from '../math/lanes';
import { QUAD_BYTES } from '../math/rows';
import { reserve } from '../memory/reserve';
import { layOutList, NeighbourList } from '../neighbours/list';
import { tilesFor } from '../particles/group';

/**
 * The spring and the dashpot, in units of the stiffest that one substep can resolve. They are stable
 * while STIFFNESS + 2 · DAMPING < 4.
 */
export const STIFFNESS: f64 = 2.4;
export const DAMPING: f64 = 0.65;
/** The same along the surface, as a share of those. */
export const SHEAR_SHARE: f64 = 0.5;
/** Likewise the push on overlap that is not compression, and its most in a substep, in radii. */
export const PUSH: f64 = 1.5;
export const MAX_PUSH: f64 = 1;
/** While any push is over this share of that, the pushing goes on in every substep. */
export const LOOSE: f64 = 0.01;
/** The skin of the neighbour list, in least radii. */
export const THIN_SKIN: f64 = 0.1;
export const THICK_SKIN: f64 = 0.8;
/**
 * Fluid nestles between the discs of a body, which would then displace less than its area and float
 * low. This much clearance, in radii, makes up for that: √5 − 2.
 */
export const CLEARANCE: f64 = 0.236;
/** Six equal discs fit round one. This many within reach is a crowd, whose springs are weak. */
const CROWD: i32 = 16;
/** Normals are taken anew once two particles may have moved this far, in least radii. */
export const AIM_TRAVEL: f64 = 0.4;

// The offsets of the vectors that each row of the list has. The normal and every length are
// multiplied by the pair's scale, the root of its stiffness, so that a row fills one cache line.
/** The address of each neighbour's quad. */
export const ROW_QUADS: usize = 0;
export const ROW_NORMAL_X: usize = 16;
export const ROW_NORMAL_Y: usize = 32;
/** Negative for a gap, and NaN from an impact until its impulse has been given. */
export const ROW_COMPRESSION: usize = 48;
export const ROW_SIZE: usize = 64;
/** What most substeps do not read: the sum of the radii, and the scale, negative in a crowd. */
export const FIT_REACH: usize = 0;
export const FIT_SCALE: usize = 16;
const FIT_SIZE: usize = 32;
/** With friction, in an array of their own: the coefficient, and the stretch along the surface. */
export const GRIP_FRICTION: usize = 0;
export const GRIP_SHEAR: usize = 16;
export const GRIP_SIZE: usize = 32;

@unmanaged
class Contacts {
  rows: usize;
  fits: usize;
  grips: usize;
  /** For each particle, a quad: where it was a substep ago, and its move since. */
  quads: usize;
  /** Another: its radius, its yielding (see prepare.ts), its compression and its friction. */
  traits: usize;
  /** For each particle, as Real: its greatest compression. */
  compression: usize;
  /** Its inverse mass times the contacts that share it in an impact. */
  sharing: usize;
  /** SECTORS Reals. */
  shear: usize;
  /** For each vector and each tile, a byte: whether it has an impact in this substep. */
  struck: usize;
  struckTiles: usize;
  /** For each tile, a byte: whether it was pushed much. */
  looseTiles: usize;
  /** How far fluid stays from a solid of its own size, or 0 with no shore. */
  clearance: f64;
  hasFriction: bool;
  /** `motion.travel` when the normals were taken, and whether this substep takes them. */
  aimedAt: f64;
  aims: bool;
}

export const contacts = changetype<Contacts>(memory.data(offsetof<Contacts>(), 8));
export const pairs = changetype<NeighbourList>(memory.data(offsetof<NeighbourList>(), 8));

export function layOutContacts(capacity: i32): void {
  layOutList(pairs, capacity, CROWD);
  contacts.rows = reserve(pairs.rowCapacity, ROW_SIZE);
  contacts.fits = reserve(pairs.rowCapacity, FIT_SIZE);
  contacts.grips = reserve(pairs.rowCapacity, GRIP_SIZE);
  contacts.quads = reserve(capacity + LANES, QUAD_BYTES);
  contacts.compression = reserve(capacity, sizeof<Real>());
  contacts.traits = reserve(capacity + LANES, QUAD_BYTES);
  contacts.sharing = reserve(capacity, sizeof<Real>());
  contacts.shear = reserve(capacity + LANES, SECTORS * sizeof<Real>());
  contacts.struck = reserve(capacity, 1);
  contacts.struckTiles = reserve(tilesFor(capacity), 1);
  contacts.looseTiles = reserve(tilesFor(capacity), 1);
}

export function rowAt(row: i32): usize {
  return contacts.rows + <usize>row * ROW_SIZE;
}

export function fitAt(row: i32): usize {
  return contacts.fits + <usize>row * FIT_SIZE;
}

export function gripAt(row: i32): usize {
  return contacts.grips + <usize>row * GRIP_SIZE;
}
