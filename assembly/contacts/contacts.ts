// What the contact kernels share. All of it is scratch; memory.ts keeps what outlasts a tick.
//
// A lasting contact is a spring and a dashpot. The spring acts on the contact's compression: the
// part of the overlap that came from motion. The rest, from a spawn or a teleport, is pushed out
// without any speed. Friction is a second spring, along the surface, that slips at Coulomb's limit.
// A new contact is an impact instead, and gets the exact impulse for its restitution.
import { SECTORS } from '../constants';
import { LANES } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { QUAD_BYTES } from '../neighbours/gather';
import { layOutList, NeighbourList } from '../neighbours/list';
import { tilesFor } from '../particles/group';

/**
 * The spring and the dashpot, in units of the stiffest that one substep can resolve. They are stable
 * while STIFFNESS + 2 · DAMPING < 4.
 */
export const STIFFNESS: f64 = 1.8;
export const DAMPING: f64 = 0.9;
/** The same along the surface, as a share of those. */
export const SHEAR_SHARE: f64 = 0.5;
/** Likewise the push on overlap that is not compression, and its most in a substep, in radii. */
export const PUSH: f64 = 1.5;
export const MAX_PUSH: f64 = 0.5;
/** The skin of the neighbour list, in least radii. */
export const THIN_SKIN: f64 = 0.1;
export const THICK_SKIN: f64 = 0.8;
/** Six equal discs fit round one. This many within reach is a crowd, which is only pushed apart. */
const CROWD: i32 = 16;

// The offsets of the vectors that each row of the list has.
/** The address of each neighbour's quad. */
export const ROW_QUADS: usize = 0;
/** The sum of the two radii. */
export const ROW_REACH: usize = 16;
/** The share of a contact's force that moves this particle. Negative in a crowd. */
export const ROW_WEIGHT: usize = 32;
/** Negative from an impact until its impulse has been given. */
export const ROW_COMPRESSION: usize = 48;
export const ROW_SIZE: usize = 64;
/** With friction, in an array of their own: the coefficient, and the stretch along the surface. */
export const GRIP_FRICTION: usize = 0;
export const GRIP_SHEAR: usize = 16;
export const GRIP_SIZE: usize = 32;

@unmanaged
class Contacts {
  rows: usize;
  grips: usize;
  /** For each particle, a quad: where it is as the substep begins, and the move that took it there. */
  quads: usize;
  /** For each particle, as Real: its greatest compression. */
  compression: usize;
  /** Its inverse mass, raised if it has many neighbours, and negative in a crowd. */
  yielding: usize;
  /** Its inverse mass times the contacts that share it in an impact. */
  sharing: usize;
  /** SECTORS Reals. */
  shear: usize;
  /** For each vector and each tile, a byte: whether it has an impact in this substep. */
  struck: usize;
  struckTiles: usize;
  hasFriction: bool;
}

export const contacts = changetype<Contacts>(memory.data(offsetof<Contacts>(), 8));
export const pairs = changetype<NeighbourList>(memory.data(offsetof<NeighbourList>(), 8));

export function layOutContacts(capacity: i32): void {
  layOutList(pairs, capacity, CROWD);
  contacts.rows = reserve(pairs.rowCapacity, ROW_SIZE);
  contacts.grips = reserve(pairs.rowCapacity, GRIP_SIZE);
  contacts.quads = reserve(capacity + LANES, QUAD_BYTES);
  contacts.compression = reserve(capacity, sizeof<Real>());
  contacts.yielding = reserve(capacity, sizeof<Real>());
  contacts.sharing = reserve(capacity, sizeof<Real>());
  contacts.shear = reserve(capacity + LANES, SECTORS * sizeof<Real>());
  contacts.struck = reserve(capacity, 1);
  contacts.struckTiles = reserve(tilesFor(capacity), 1);
}

export function rowAt(row: i32): usize {
  return contacts.rows + <usize>row * ROW_SIZE;
}

export function gripAt(row: i32): usize {
  return contacts.grips + <usize>row * GRIP_SIZE;
}
