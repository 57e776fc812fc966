// The particles that an emitter is making at once, and the random numbers that each one draws.
import { TILE, TILE_BYTES } from '../constants';
import { cosTurns, sinTurns } from '../math/lane-trig';
import { dot, fill, get, LANES, minus, plus, put, splat, times } from '../math/lanes';
import { mix, scramble, streamKey, uniform } from '../math/random';

@unmanaged
export class Cohort {
  count: i32;
  /** The emitter's count of births before the first of them. */
  first: f64;
  /** How far through the tick the first is born, and how much later each next one is. */
  start: f64;
  spacing: f64;
  /** Whether they are born within a tick and, in a prewarm, how many ticks before this one. */
  withinTick: bool;
  lag: f64;
  /** Whether any has a heading but 0, and the turn of the emitter in radians a second. */
  turned: bool;
  turnRate: f64;
  salt: i32;
}

export const cohort = changetype<Cohort>(memory.data(offsetof<Cohort>(), 8));

/** Each one's heading, and its place within the emitter's shape. */
export const headings = memory.data(TILE_BYTES, 16);
export const offsetX = memory.data(TILE_BYTES, 16);
export const offsetY = memory.data(TILE_BYTES, 16);
/** Room for numbers that are drawn and used at once. */
export const drawn = memory.data(TILE_BYTES, 16);
const seeds = memory.data(TILE * 4 + 16, 16);

/** Each particle's numbers depend only on the seed, the emitter, its own number and what they are for. */
export enum Draw {
  speed,
  angle,
  radialSpeed,
  lifetime,
  radius,
  mass,
  rotation,
  spin,
  tag,
  color,
  placeU,
  placeV,
  piece,
  /** The first of the world's fields. It stays last. */
  field,
}

export function seedCohort(stream: u32): void {
  const key = streamKey(stream);
  const first = <u64>cohort.first;
  cohort.salt = <i32>(key >> 32);
  // Counting the laps of 2³² in keeps the numbers from repeating.
  const start = i32x4.splat(<i32>(first + mix(key, first >> 32)));
  let i = 0;
  do {
    const numbers = i32x4.add(i32x4.add(start, i32x4.splat(i)), i32x4(0, 1, 2, 3));
    v128.store(seeds + ((<usize>i) << 2), inline.always(scramble(numbers)));
    i += 4;
  } while (i < cohort.count);
}

/** Gives each particle a number from `least` to `most`. */
export function draw(to: usize, least: f64, most: f64, purpose: Draw): void {
  const count = cohort.count;
  const low = splat(least);
  const span = splat(most - least);
  const salt = cohort.salt + purpose;
  if (least === most) fill(to, count, low);
  else {
    let i = 0;
    do {
      const fraction = inline.always(uniform(v128.load(seeds + ((<usize>i) << 2)), salt));
      put(to, i, plus(low, times(span, fraction)));
      i += LANES;
    } while (i < count);
  }
}

/** Turns each particle's vector by its angle. */
export function turn(xs: usize, ys: usize, angles: usize): void {
  let i = 0;
  do {
    const turns = times(get(angles, i), splat(0.5 / Math.PI));
    const cos = inline.always(cosTurns(turns));
    const sin = inline.always(sinTurns(turns));
    const x = get(xs, i);
    const y = get(ys, i);
    put(xs, i, minus(times(x, cos), times(y, sin)));
    put(ys, i, dot(x, y, sin, cos));
    i += LANES;
  } while (i < cohort.count);
}
