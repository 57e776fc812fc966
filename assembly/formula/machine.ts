// A thread's room for running a formula: the particles in hand, and the registers. None is state.
import { TILE_BYTES } from '../constants';
import { LANES } from '../math/lanes';
import { Columns } from '../particles/columns';
import { Group } from '../particles/group';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { MAX_REGISTERS } from './program';

/** The loops take four vectors at a time. */
export const BLOCK: usize = 64;

/** A value for each particle in hand. */
@unmanaged
export class Value {
  address: usize;
  /** The bytes from one vector to the next: 16, or 0 where one block serves all the particles. */
  stride: usize;
}

@unmanaged
export class Machine {
  /** Up to a tile of particles, with a `Fate` for each. Lanes that are not live decide nothing. */
  count: i32;
  alive: usize;
  /** They are those of `columns` from `first` on, unless they are those of a `Batch` of the solver. */
  group: Group;
  columns: Columns;
  first: i32;
  solverBatch: usize;
  /** An i32 for each, or 0 if their slots run on from `first`. */
  slots: usize;
  /** The moment: a tick, and a fraction of it. */
  tick: f64;
  elapsed: f64;
  /** The bytes in a value that varies, in whole blocks. */
  bytes: usize;
  /** A bit for each variable that the program has written. */
  written: u64;
}

const VARIABLES: usize = 64;
const REGISTERS: usize = 64;
const OUTPUTS: usize = REGISTERS + 8 * MAX_REGISTERS;
const BLOCKS: usize = OUTPUTS + 8 * VARIABLES;
const SCRATCH: usize = BLOCKS + BLOCK * MAX_REGISTERS;
/** The odd block keeps tiles in different cache sets. */
const TILE_STRIDE: usize = <usize>TILE_BYTES + BLOCK;
const TILES: usize = SCRATCH + 2 * TILE_STRIDE;

const machines = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutMachines(): void {
  reservePerThread(machines, TILES + TILE_STRIDE * MAX_REGISTERS);
}

/** This thread's machine, pointed at some of a group's particles as a tick begins. */
export function openMachine(
  group: Group,
  columns: Columns,
  first: i32,
  count: i32,
  alive: usize,
  tick: f64,
): Machine {
  const machine = ofThisThread<Machine>(machines);
  machine.count = (count + LANES - 1) & -LANES;
  machine.bytes = (<usize>count * sizeof<Real>() + BLOCK - 1) & ~(BLOCK - 1);
  machine.alive = alive;
  machine.group = group;
  machine.columns = columns;
  machine.first = first;
  machine.solverBatch = machine.slots = 0;
  machine.tick = tick;
  machine.elapsed = 0;
  machine.written = 0;
  return machine;
}

export function registerOf(machine: Machine, register: i32): Value {
  return changetype<Value>(changetype<usize>(machine) + REGISTERS + 8 * <usize>register);
}

export function outputOf(machine: Machine, variable: i32): Value {
  return changetype<Value>(changetype<usize>(machine) + OUTPUTS + 8 * <usize>variable);
}

/** One of two tiles that belong to no register. */
export function scratchOf(machine: Machine, index: usize): usize {
  return changetype<usize>(machine) + SCRATCH + index * TILE_STRIDE;
}

/** Makes a register stand for an array, which is not copied. */
export function point(machine: Machine, register: i32, array: usize): void {
  registerOf(machine, register).address = array;
  registerOf(machine, register).stride = 16;
}

/** Gives a register its own tile, and returns that. */
export function openTile(machine: Machine, register: i32): usize {
  const tile = changetype<usize>(machine) + TILES + TILE_STRIDE * <usize>register;
  point(machine, register, tile);
  return tile;
}

/** Gives a register its own block, for a value that all the particles share, and returns that. */
export function openBlock(machine: Machine, register: i32): usize {
  const block = changetype<usize>(machine) + BLOCKS + BLOCK * <usize>register;
  registerOf(machine, register).address = block;
  registerOf(machine, register).stride = 0;
  return block;
}

export function setShared(machine: Machine, register: i32, value: f64): void {
  const block = openBlock(machine, register);
  const lanes = v128.splat<Real>(<Real>value);
  v128.store(block, lanes);
  v128.store(block, lanes, 16);
  v128.store(block, lanes, 32);
  v128.store(block, lanes, 48);
}

/** The vector of a value at particle `i`. */
export function lanesOf(value: Value, i: i32): v128 {
  return v128.load(value.address + (<usize>i / LANES) * value.stride);
}
