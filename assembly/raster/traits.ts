// Works out how each particle of a batch looks. Every trait has a short loop of its own, which
// runs only if the look needs it. One loop with branches would run out of registers.
// V8 moves constant work out of a do-while loop, but repeats it on every turn of a for loop.

import {
  Brush,
  brush,
  brushLanes,
  COLUMN_BYTES,
  Column,
  columnAt,
  Driver,
  Finish,
  has,
  rampsAt,
  STEPS,
} from './brush';
import { add, all, bytesAt, lastLane, length, mix, mul, saturate, sub, toInteger } from './lanes';

/** Particles in a batch: all its traits fit in the first cache. */
export const BATCH = 256;

/** An array of 32-bit values, one for each particle of the batch. Lengths are in device pixels. */
export enum Trait {
  /** NaN for a dead slot. */
  X,
  Y,
  /** The address of the particle's ink: premultiplied colour, squared if it is light. */
  Ink,
  /** A point's area. */
  Amount,
  Radius,
  /** In ticks. */
  Age,
  /** Age as a share of the lifetime. */
  Life,
  Noise,
  TailX,
  TailY,
  Keep,
  // The address of the particle's entry in each ramp.
  ColorStep,
  OpacityStep,
  SizeStep,
}

const TRAITS = memory.data((Trait.SizeStep + 1) * BATCH * 4, 16);
const OWN_INKS = memory.data(BATCH * 16, 16);
/** An ink for each step, spaced as the ramps are. */
const RAMP_INKS = memory.data(STEPS * 32, 16);

/** Where the batch starts in the chunk's 32-bit columns, and its length there, in bytes. */
let start: usize = 0;
let end: usize = 0;

export function traitAt(trait: Trait): usize {
  return TRAITS + <usize>trait * BATCH * 4;
}

function get(trait: Trait, i: usize): v128 {
  return v128.load(traitAt(trait) + i);
}

function put(trait: Trait, i: usize, lanes: v128): void {
  v128.store(traitAt(trait) + i, lanes);
}

function source(column: Column): usize {
  return columnAt(column) + start;
}

/** A value of the batch's particle `i` from its group, or 0 if the group has no such column. */
export function own<T>(column: Column, i: usize): T {
  return has(column) ? load<T>(source(column) + i * 4) : <T>0;
}

export function trait<T>(which: Trait, i: usize): T {
  return load<T>(traitAt(which) + i * 4);
}

function fill(trait: Trait, lanes: v128): void {
  for (let i: usize = 0, last = end; i < last; i += 16) put(trait, i, lanes);
}

function gather(addresses: v128, offset: usize): v128 {
  let lanes = v128.load32_zero(offset + i32x4.extract_lane(addresses, 0));
  lanes = v128.load32_lane(offset + i32x4.extract_lane(addresses, 1), lanes, 1);
  lanes = v128.load32_lane(offset + i32x4.extract_lane(addresses, 2), lanes, 2);
  return v128.load32_lane(offset + i32x4.extract_lane(addresses, 3), lanes, 3);
}

/** Starts a batch, and finds each particle's interpolated place on the screen. */
export function findPlaces(first: usize, count: usize): void {
  start = first * 4;
  end = count * 4;
  const alive = columnAt(Column.alive) + first;
  const alpha = brushLanes(Brush.Alpha);
  const centerX = brushLanes(Brush.CenterX);
  const centerY = brushLanes(Brush.CenterY);
  const scaleX = brushLanes(Brush.ScaleX);
  const scaleY = brushLanes(Brush.ScaleY);
  const originX = brushLanes(Brush.OriginX);
  const originY = brushLanes(Brush.OriginY);
  const xs = source(Column.x);
  let i: usize = 0;
  do {
    const x = mix(v128.load(xs + i, 2 * COLUMN_BYTES), v128.load(xs + i), alpha);
    const y = mix(v128.load(xs + i, 3 * COLUMN_BYTES), v128.load(xs + i, COLUMN_BYTES), alpha);
    const flags = i16x8.extend_low_i8x16_u(v128.load32_zero(alive + (i >> 2)));
    const dead = i32x4.eq(i32x4.extend_low_i16x8_u(flags), i32x4.splat(0));
    put(Trait.X, i, v128.or(add(mul(sub(x, centerX), scaleX), originX), dead));
    put(Trait.Y, i, v128.or(add(mul(sub(y, centerY), scaleY), originY), dead));
    i += 16;
  } while (i < count * 4);
}

export function findAges(): void {
  if (!has(Column.lifeTicks)) {
    fill(Trait.Age, all(Infinity));
    fill(Trait.Life, all(0));
    return;
  }
  const tick = i32x4.splat(((<i32>brush(Brush.TickHigh)) << 16) | <i32>brush(Brush.TickLow));
  const behind = sub(all(1), brushLanes(Brush.Alpha));
  const deaths = source(Column.deathTick);
  const lives = source(Column.lifeTicks);
  const last = end;
  let i: usize = 0;
  do {
    const left = f32x4.convert_i32x4_s(i32x4.sub(v128.load(deaths + i), tick));
    const age = f32x4.pmax(all(0), sub(sub(v128.load(lives + i), left), behind));
    put(Trait.Age, i, age);
    put(Trait.Life, i, saturate(f32x4.div(age, v128.load(lives + i))));
    i += 16;
  } while (i < last);
}

/** Bits that look random and are fixed for each slot, or for each body. */
export function findNoise(slot: i32): void {
  const seeds = has(Column.seed) ? source(Column.seed) : 0;
  let slots = i32x4.add(i32x4.splat(slot), i32x4(1, 2, 3, 4));
  for (let i: usize = 0, last = end; i < last; i += 16, slots = i32x4.add(slots, i32x4.splat(4))) {
    const seed = seeds ? v128.load(seeds + i) : i32x4.splat(-1);
    const chosen = v128.bitselect(slots, v128.not(seed), i32x4.shr_s(seed, 31));
    let bits = i32x4.mul(chosen, i32x4.splat(0x9e3779b1));
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x85ebca6b));
    put(Trait.Noise, i, v128.xor(bits, i32x4.shr_u(bits, 16)));
  }
}

/** Follows the ramp whose driver is at `entry` into `table`, which has 32 bytes a step. */
function findSteps(to: Trait, entry: Brush, table: usize): void {
  const driver = <i32>brush(entry);
  const base = i32x4.splat(<i32>table);
  const from = brushLanes(entry + 1);
  const rate = brushLanes(entry + 2);
  const vx = source(Column.vx);
  const vy = source(Column.vy);
  const last = end;
  if (driver === Driver.Random) {
    let i: usize = 0;
    do {
      const bits = i32x4.shr_u(get(Trait.Noise, i), (entry - Brush.ColorBy) * 3);
      put(to, i, i32x4.add(base, i32x4.shl(v128.and(bits, i32x4.splat(STEPS - 1)), 5)));
      i += 16;
    } while (i < last);
  } else if (driver === Driver.Life || driver === Driver.Speed) {
    let i: usize = 0;
    do {
      const along =
        driver === Driver.Life
          ? get(Trait.Life, i)
          : saturate(mul(sub(length(v128.load(vx + i), v128.load(vy + i)), from), rate));
      put(to, i, i32x4.add(base, i32x4.shl(toInteger(mul(along, all(<f32>(STEPS - 1)))), 5)));
      i += 16;
    } while (i < last);
  } else {
    fill(to, base);
  }
}

/** A surface gets its opacity when it is finished. */
function mixInk(color: v128, opacity: v128, finish: Finish): v128 {
  let ink = f32x4.replace_lane(color, 3, 1);
  if (finish !== Finish.Surface) ink = mul(ink, mul(lastLane(color), opacity));
  return finish === Finish.Light ? mul(ink, ink) : ink;
}

/** Mixes the ink of each step, for a pass whose colour and opacity follow one driver. */
export function mixRampInks(): void {
  const finish = <i32>brush(Brush.Finish);
  for (let at: usize = 0; at < <usize>STEPS * 32; at += 32) {
    const step = rampsAt() + at;
    v128.store(RAMP_INKS + at, mixInk(v128.load(step), v128.load32_splat(step, 16), finish));
  }
}

export function findInks(): void {
  const shared = <i32>brush(Brush.InkBy);
  if (shared) {
    findSteps(Trait.Ink, shared, RAMP_INKS);
    return;
  }
  findSteps(Trait.ColorStep, Brush.ColorBy, rampsAt());
  findSteps(Trait.OpacityStep, Brush.OpacityBy, rampsAt());
  const finish = <i32>brush(Brush.Finish);
  const tints = has(Column.color) ? source(Column.color) : 0;
  for (let i: usize = 0, last = end; i < last; i += 4) {
    let color = v128.load(load<usize>(traitAt(Trait.ColorStep) + i));
    if (tints) {
      const bytes = bytesAt(tints + i);
      color = mul(color, mul(v128.shuffle<f32>(bytes, bytes, 3, 2, 1, 0), all(1.0 / 255)));
    }
    const opacity = v128.load32_splat(load<usize>(traitAt(Trait.OpacityStep) + i), 16);
    v128.store(OWN_INKS + i * 4, mixInk(color, opacity, finish));
    store<usize>(traitAt(Trait.Ink) + i, OWN_INKS + i * 4);
  }
}

/** The ink in a point: its area, less what softness takes from its edge. */
function pointArea(radius: v128): v128 {
  return mul(mul(radius, radius), all(Mathf.PI * (1 - 0.7 * brush(Brush.Softness))));
}

/** The radius before the `size` ramp. */
function baseRadius(radius: v128): v128 {
  const scaled = add(mul(radius, brushLanes(Brush.ScaleX)), brushLanes(Brush.Rim));
  return f32x4.pmax(brushLanes(Brush.LeastRadius), scaled);
}

/** The light in each point of a pass whose points are all alike. */
export function equalAmount(): v128 {
  const radius = mul(baseRadius(brushLanes(Brush.Radius)), v128.load32_splat(rampsAt(), 20));
  return mul(pointArea(radius), v128.load32_splat(RAMP_INKS, 12));
}

export function findSizes(): void {
  const ramped = brush(Brush.SizeBy) !== 0;
  const radii = has(Column.radius) ? source(Column.radius) : 0;
  const limit = brushLanes(Brush.PointRadius);
  const area = pointArea(all(1));
  let base = baseRadius(brushLanes(Brush.Radius));
  let size = v128.load32_splat(rampsAt(), 20);
  if (ramped) findSteps(Trait.SizeStep, Brush.SizeBy, rampsAt());
  const last = end;
  let i: usize = 0;
  do {
    if (radii) base = baseRadius(v128.load(radii + i));
    if (ramped) size = gather(get(Trait.SizeStep, i), 20);
    const radius = mul(base, size);
    put(Trait.Radius, i, radius);
    put(Trait.Amount, i, v128.and(mul(mul(radius, radius), area), f32x4.lt(radius, limit)));
    i += 16;
  } while (i < last);
}

/** A tail reaches back no further than the particle's birth. */
export function findTails(): void {
  const tail = brushLanes(Brush.Tail);
  const vx = source(Column.vx);
  const vy = source(Column.vy);
  const last = end;
  let i: usize = 0;
  do {
    const age = mul(get(Trait.Age, i), brushLanes(Brush.Dt));
    const back = f32x4.neg(f32x4.pmin(tail, age));
    put(Trait.TailX, i, mul(mul(v128.load(vx + i), back), brushLanes(Brush.ScaleX)));
    put(Trait.TailY, i, mul(mul(v128.load(vy + i), back), brushLanes(Brush.ScaleY)));
    put(Trait.Keep, i, v128.and(brushLanes(Brush.Keep), f32x4.ge(age, tail)));
    i += 16;
  } while (i < last);
}
