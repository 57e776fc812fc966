// A group's own formulas: `onBirth` and `onTick`.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import { Machine, openMachine } from '../formula/machine';
import { storeOutputs, wrote } from '../formula/outputs';
import { Variable } from '../formula/program';
import { countFaults, run } from '../formula/run';
import { read, write } from '../math/lanes';
import { shapeData } from '../memory/pool';
import { world } from '../memory/world';
import { Fate, markDoomed } from '../particles/fate';
import { chunksOf, endOfChunk, Group, TILES_PER_CHUNK } from '../particles/group';
import { idAt, nextOccupiedTile } from '../particles/ring';
import { newborn, newbornFates, newbornSlots } from './births';
import { kill, reap } from './deaths';

/** Random streams. Each particle's numbers depend on its group already. */
const BIRTH_STREAM: u32 = 1;
const TICK_STREAM: u32 = 2;

function runOnBirth(machine: Machine): void {
  const group = machine.group;
  const data = shapeData.base + 8 * <usize>group.dataStart;
  run(machine, data, group.onBirthProgramStart, group.onBirthProgramLength, BIRTH_STREAM);
  countFaults(changetype<usize>(group) + offsetof<Group>('onBirthFaults'), storeOutputs(machine));
}

function runOnTick(machine: Machine): void {
  const group = machine.group;
  const data = shapeData.base + 8 * <usize>group.dataStart;
  run(machine, data, group.onTickProgramStart, group.onTickProgramLength, TICK_STREAM);
  countFaults(changetype<usize>(group) + offsetof<Group>('onTickFaults'), storeOutputs(machine));
}

function openNewborn(group: Group, count: i32, tick: f64): Machine {
  const machine = openMachine(group, newborn, 0, count, newbornFates, tick);
  machine.slots = newbornSlots;
  return machine;
}

/** Runs `onBirth` on the particles that an emitter is making in this tick. */
export function birthNewborn(group: Group, count: i32, tick: f64): void {
  if (group.onBirthProgramLength) runOnBirth(openNewborn(group, count, tick));
}

/** Runs `onTick` on them, for a tick of a prewarm. */
export function tickNewborn(group: Group, count: i32, tick: f64): void {
  if (group.onTickProgramLength) runOnTick(openNewborn(group, count, tick));
}

/** A `Fate` for each slot of a run, which is live only for those just born. */
const justBorn = memory.data(TILE + 16, 16);

/** Runs `onBirth`, between ticks, on the particles made since the ring's head stood at this lap and slot. */
export function finishBirths(group: Group, lap: f64, slot: i32): void {
  if (!group.onBirthProgramLength) return;
  for (; lap <= group.lap; lap++, slot = 0) {
    const end = lap < group.lap ? group.capacity : group.cursor;
    for (; slot < end; slot += TILE) birthRun(group, lap, slot, min(TILE, end - slot));
  }
}

function birthRun(group: Group, lap: f64, first: i32, count: i32): void {
  let born = 0;
  for (let i = 0; i < count; i++) {
    const slot = first + i;
    const isNew = read<bool>(group.alive, slot) && idAt(group, slot) >= lap * <f64>group.capacity;
    write<u8>(justBorn, i, <u8>(isNew ? Fate.live : Fate.dead));
    born += <i32>isNew;
  }
  if (!born) return;
  store<u32>(justBorn + count, 0);
  runOnBirth(openMachine(group, group, first, count, justBorn, world.tick));
  for (let i = 0; i < count; i++) {
    const slot = first + i;
    if (read<u8>(justBorn, i) === Fate.dead) continue;
    write<Real>(group.prevX, slot, read<Real>(group.x, slot));
    write<Real>(group.prevY, slot, read<Real>(group.y, slot));
    if (read<u8>(justBorn, i) !== Fate.live) kill(group, slot);
  }
}

/** The group in hand. */
const ticking = memory.data(4, 4);

function tickChunk(chunk: i32): void {
  const group = load<Group>(ticking);
  const end = endOfChunk(group, chunk);
  let tile = nextOccupiedTile(group, chunk * TILES_PER_CHUNK, end);
  for (; tile < end; tile = nextOccupiedTile(group, tile + 1, end)) {
    const first = tile * TILE;
    const count = min(TILE, group.capacity - first);
    const machine = openMachine(group, group, first, count, group.alive + first, world.tick);
    runOnTick(machine);
    if (wrote(machine, Variable.alive)) markDoomed(group, tile);
  }
}

/** Runs `onTick` on every particle of a group, and ends those that it kills. */
export function tickGroup(group: Group): void {
  if (!group.onTickProgramLength || !group.count) return;
  store<Group>(ticking, group);
  forEachChunk(chunksOf(group), tickChunk);
  reap(group);
}
