import { MAX_COUNT, MAX_GROUPS } from '../constants';
import { dataOf, Entry, Pool } from '../memory/pool';

/** Snapshots hold these numbers, so a new shape goes last. */
export enum EmitterShape {
  point,
  line,
  circle,
  ring,
  box,
  polygon,
  points,
}

/** The highest rate, count in a burst, and so on. */
export const MAX_RATE: f64 = 1e12;
/** A prewarm's cost grows with the square of its length. */
export const MAX_PREWARM_TICKS: f64 = 3600;

/** Each `…Start` and `…Length` is a run within the emitter's shape data. */
@record
@unmanaged
export class Emitter extends Entry {
  @state(0, MAX_GROUPS - 1) group: i32;
  /** Which of the seed's random streams is its own. */
  @state() stream: u32;
  @state() positionX: f64;
  @state() positionY: f64;
  @state() heading: f64;

  @state(0, 6) region_shape: i32;
  @state(0, Infinity) region_pointsStart: i32;
  @state(0, Infinity) region_pointsLength: i32;
  @state(0, Infinity) region_trianglesStart: i32;
  @state(0, Infinity) region_trianglesLength: i32;
  @state(0, Infinity) region_colorsStart: i32;
  @state(0, Infinity) region_colorsLength: i32;
  @state() region_aX: f64;
  @state() region_aY: f64;
  @state() region_bX: f64;
  @state() region_bY: f64;
  @state() region_radius: f64;
  @state() region_innerRadius: f64;
  @state() region_sizeX: f64;
  @state() region_sizeY: f64;

  @state(0, MAX_RATE) rate: f64;
  @state(0, MAX_RATE) distanceRate: f64;
  @state(0, Infinity) duration: f64;
  /** 0 if it does not repeat. */
  @state(0, 1e300) period: f64;
  @state(1, Infinity) cycles: f64;
  @state(0, Infinity) prewarm: f64;
  @state(0, Infinity) burstsStart: i32;
  @state(0, Infinity) burstsLength: i32;

  /** Whether it is a sub-emitter. */
  @state(0, 1) trigger: i32;
  @state(0, 1) trigger_on: i32;
  @state() trigger_group: i32;
  @state(0, MAX_RATE) trigger_countMin: f64;
  @state(0, MAX_RATE) trigger_countMax: f64;
  @state() trigger_minSpeed: f64;

  @state() speedMin: f64;
  @state() speedMax: f64;
  @state() angleMin: f64;
  @state() angleMax: f64;
  @state() radialSpeedMin: f64;
  @state() radialSpeedMax: f64;
  @state() inherit: f64;
  @state(0, Infinity) lifetimeMin: f64;
  @state(0, Infinity) lifetimeMax: f64;
  /** A negative radius or mass stands for the group's own. */
  @state() radiusMin: f64;
  @state() radiusMax: f64;
  @state() massMin: f64;
  @state() massMax: f64;
  @state() rotationMin: f64;
  @state() rotationMax: f64;
  @state() spinMin: f64;
  @state() spinMax: f64;
  /** Whether it gives a tag. */
  @state(0, 1) tag: i32;
  @state() tagMin: f64;
  @state() tagMax: f64;
  @state(0, Infinity) colorStart: i32;
  @state(0, Infinity) colorLength: i32;
  /** For each field that it gives: the field's number, and the least and the most of its range. */
  @state(0, Infinity) fieldsStart: i32;
  @state(0, Infinity) fieldsLength: i32;

  /** Its pose when the tick began. */
  @state() fromX: f64;
  @state() fromY: f64;
  @state() fromHeading: f64;
  /** Ticks since it was added or restarted. */
  @state(0, MAX_COUNT) age: f64;
  @state(0, MAX_COUNT) emitted: f64;
  /** The births that its rate has called for, with the fraction of the next, and those made. */
  @state(0, MAX_COUNT) due: f64;
  @state(0, MAX_COUNT) streamed: f64;
  /** `due`, and the seconds that it had been on, when its rate or timing last changed. */
  @state(0, MAX_COUNT) epochDue: f64;
  @state(0, 1e300) epochTimeOn: f64;
  /** The fraction of a birth that the distance moved has earned. */
  @state(0, 1) travel: f64;
  @state(0, 1) done: i32;
  /** A bit for each group that may hold its particles. In the first, none is before `witness`. */
  @state() reached: i32;
  @state(0, Infinity) witness: i32;
}

export const emitters = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

/** What the emitter's particles carry in their `origin` column. */
export function markOf(emitter: Emitter): u16 {
  return <u16>((<u64>emitter.id % 65535) + 1);
}

/** A number from the emitter's shape data. */
export function datum(emitter: Emitter, index: i32): f64 {
  return load<f64>(dataOf(emitter) + ((<usize>index) << 3));
}
