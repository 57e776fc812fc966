// Brings the particles' numbers into registers. A column that a group lacks reads as 0.
import { Batch, groupIndexOf } from '../batch';
import { HAS_SOLVER } from '../constants';
import {
  and,
  at,
  choose,
  fromInts,
  IS_F32,
  LANES,
  less,
  minus,
  most,
  over,
  plus,
  put,
  read,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { mix, scramble, streamKey, uniform } from '../math/random';
import { rowFrom } from '../math/rows';
import { world } from '../memory/world';
import { Columns, columnAt } from '../particles/columns';
import { Fate } from '../particles/fate';
import { fieldOf } from '../particles/fields';
import { Group, groupAt } from '../particles/group';
import { Machine, openTile, point, scratchOf, setShared } from './machine';
import { FIRST_FIELD, Variable } from './program';

/** The array of Reals that holds a variable, or 0. */
export function realsOf(group: Group, columns: Columns, variable: i32): usize {
  if (variable >= FIRST_FIELD) return fieldOf(group, columns, variable - FIRST_FIELD);
  // `Columns` has the same order, with the previous position after the velocity.
  return columnAt(columns, 4 * <usize>(variable <= Variable.vy ? variable : variable + 2));
}

function inSolver(machine: Machine): bool {
  return HAS_SOLVER && machine.solverBatch !== 0;
}

/** Copies a column, or if `offset` is 0 a variable, from the slots of the solver's live particles. */
function gather<T>(machine: Machine, to: usize, offset: usize, variable: i32): usize {
  const batch = changetype<Batch>(machine.solverBatch);
  let index = -1;
  let array: usize = 0;
  for (let i = 0; i < machine.count; i++) {
    const isLive = read<u8>(machine.alive, i) === Fate.live;
    if (isLive && groupIndexOf(batch, i) !== index) {
      index = groupIndexOf(batch, i);
      const group = groupAt(index);
      array = offset ? columnAt(group, offset) : realsOf(group, group, variable);
    }
    write<T>(to, i, isLive && array ? read<T>(array, read<i32>(machine.slots, i)) : <T>0);
  }
  return to;
}

/** The particles' part of the 32-bit column at this offset of `Columns`. It may be put in `room`. */
function wordsOf(machine: Machine, offset: usize, room: usize): usize {
  if (inSolver(machine)) return gather<u32>(machine, room, offset, 0);
  const column = columnAt(machine.columns, offset);
  if (column) return at<u32>(column, machine.first);
  memory.fill(room, 0, 4 * machine.count);
  return room;
}

function words(array: usize, i: i32): v128 {
  return v128.load(at<u32>(array, i));
}

function slotsAt(machine: Machine, i: i32): v128 {
  return machine.slots ? words(machine.slots, i) : rowFrom(machine.first + i);
}

function readReals(machine: Machine, register: i32, variable: i32): void {
  if (inSolver(machine)) {
    const batch = changetype<Batch>(machine.solverBatch);
    if (variable === Variable.x) point(machine, register, batch.x);
    else if (variable === Variable.y) point(machine, register, batch.y);
    else if (variable === Variable.vx) point(machine, register, batch.vx);
    else if (variable === Variable.vy) point(machine, register, batch.vy);
    else if (variable === Variable.radius) point(machine, register, batch.radius);
    else if (variable === Variable.mass) point(machine, register, batch.mass);
    else gather<Real>(machine, openTile(machine, register), 0, variable);
    return;
  }
  const group = machine.group;
  const array = realsOf(group, machine.columns, variable);
  if (realsOf(group, group, variable)) point(machine, register, at<Real>(array, machine.first));
  else if (variable === Variable.radius) setShared(machine, register, group.radius);
  else setShared(machine, register, variable === Variable.mass ? group.mass : 0);
}

function readTags(machine: Machine, to: usize): void {
  const tags = wordsOf(machine, offsetof<Columns>('tag'), scratchOf(machine, 0));
  for (let i = 0; i < machine.count; i += LANES) put(to, i, fromInts(words(tags, i)));
}

function readChannel(machine: Machine, to: usize, variable: i32): void {
  const colors = wordsOf(machine, offsetof<Columns>('color'), scratchOf(machine, 0));
  const shift = 8 * (Variable.alpha - variable);
  for (let i = 0; i < machine.count; i += LANES) {
    const bytes = and(i32x4.shr_u(words(colors, i), shift), i32x4.splat(255));
    put(to, i, over(fromInts(bytes), splat(255)));
  }
}

function readLifeTicks(machine: Machine, to: usize, scale: f64): void {
  const lives = wordsOf(machine, offsetof<Columns>('lifeTicks'), scratchOf(machine, 0));
  for (let i = 0; i < machine.count; i += LANES) {
    const ticks = IS_F32 ? words(lives, i) : f64x2.promote_low_f32x4(words(lives, i));
    put(to, i, times(ticks, splat(scale)));
  }
}

/** A lifetime tells the moment of birth within its tick. Without one there is only the tick. */
function readAges(machine: Machine, to: usize): void {
  readLifeTicks(machine, to, 1);
  const deaths = wordsOf(machine, offsetof<Columns>('deathTick'), scratchOf(machine, 0));
  const now = i32x4.splat(<i32>(<i64>machine.tick));
  const elapsed = splat(machine.elapsed);
  for (let i = 0; i < machine.count; i += LANES) {
    const life = v128.load(at<Real>(to, i));
    const ticks = i32x4.sub(words(deaths, i), now);
    const left = IS_F32 ? f32x4.convert_i32x4_u(ticks) : f64x2.convert_low_i32x4_u(ticks);
    const since = minus(elapsed, fromInts(ticks));
    const age = choose(less(life, splat(Infinity)), plus(minus(life, left), elapsed), since);
    put(to, i, times(most(zero(), age), splat(world.dt)));
  }
}

export function readVariable(machine: Machine, register: i32, variable: i32): void {
  if (variable <= Variable.spin || variable >= FIRST_FIELD) readReals(machine, register, variable);
  else if (variable === Variable.dt) setShared(machine, register, world.dt);
  else if (variable === Variable.time) {
    setShared(machine, register, (machine.tick + machine.elapsed) * world.dt);
  } else {
    const to = openTile(machine, register);
    if (variable === Variable.tag) readTags(machine, to);
    else if (variable <= Variable.alpha) readChannel(machine, to, variable);
    else if (variable === Variable.age) readAges(machine, to);
    else if (variable === Variable.lifetime) readLifeTicks(machine, to, world.dt);
    else for (let i = 0; i < machine.count; i += LANES) put(to, i, fromInts(slotsAt(machine, i)));
  }
}

/** The lap of the ring in which each particle was born. With its slot, that makes its id. */
function lapsOf(machine: Machine, room: usize): usize {
  if (inSolver(machine)) return gather<u32>(machine, room, offsetof<Group>('laps'), 0);
  const laps = machine.group.laps;
  if (!machine.slots) return at<u32>(laps, machine.first);
  for (let i = 0; i < machine.count; i++) {
    const isLive = read<u8>(machine.alive, i) === Fate.live;
    write<u32>(room, i, isLive ? read<u32>(laps, read<i32>(machine.slots, i)) : 0);
  }
  return room;
}

/** Each number is a hash of the seed, the stream, the tick, and the particle's group and id. */
export function drawRandom(machine: Machine, register: i32, stream: u64): void {
  const to = openTile(machine, register);
  const key = mix(streamKey(stream), <u64>(<i64>machine.tick));
  const laps = lapsOf(machine, scratchOf(machine, 0));
  const indices = inSolver(machine) ? changetype<Batch>(machine.solverBatch).groupIndices : 0;
  const low = i32x4.splat(<i32>key);
  const count = machine.count;
  let groups = i32x4.splat(machine.group.index);
  let i = 0;
  do {
    if (indices) groups = i32x4.extend_low_i16x8_u(v128.load8x8_u(indices + i));
    // A slot takes at most 26 bits, which leaves the rest for the group.
    const place = v128.or(slotsAt(machine, i), i32x4.shl(groups, 26));
    const id = i32x4.add(inline.always(scramble(v128.xor(place, low))), words(laps, i));
    put(to, i, inline.always(uniform(id, <i32>(key >> 32))));
    i += LANES;
  } while (i < count);
}
