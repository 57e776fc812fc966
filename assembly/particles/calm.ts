// How long each particle has been at rest. A group that cannot sleep has no such column.
import { at, fromInts, IS_F32, read, splat, wholeNumbers, write } from '../math/lanes';
import { Group } from './group';

/** `Calm.asleep`, for the host. */
export const CALM_ASLEEP: i32 = 65535;

/** The values between `restless` and `settled` count the ticks for which a particle has been calm. */
export enum Calm {
  /** Not simulated yet, so it has no anchor. */
  newborn = 0,
  restless = 1,
  /** Calm for long enough to sleep, and simulated only because something near it is not. */
  settled = 65532,
  /** Within a tick: a sleeper that the solver takes as a fixed neighbour. */
  fixed = 65533,
  /** Within a tick: left out of the solver, with its last velocity still to be cleared. */
  dozing = 65534,
  asleep = 65535,
}

export function calmOf(group: Group, slot: i32): i32 {
  return read<u16>(group.calm, slot);
}

export function setCalm(group: Group, slot: i32, calm: Calm): void {
  write<u16>(group.calm, slot, <u16>calm);
}

/** Makes a particle of any group start its count again. */
export function wake(group: Group, slot: i32): void {
  if (group.calm && calmOf(group, slot) > Calm.restless) setCalm(group, slot, Calm.restless);
}

/** The counts of the vector at `slot`, as Reals. */
export function getCalm(group: Group, slot: i32): v128 {
  return fromInts(v128.load16x4_u(at<u16>(group.calm, slot)));
}

/** A mask of the lanes of `counts` that hold this value. */
export function isAt(counts: v128, calm: f64): v128 {
  return v128.eq<Real>(counts, splat(calm));
}

export function putCalm(group: Group, slot: i32, calm: v128): void {
  const whole = wholeNumbers(calm);
  const narrow = i16x8.narrow_i32x4_u(whole, whole);
  if (IS_F32) v128.store64_lane(at<u16>(group.calm, slot), narrow, 0);
  else v128.store32_lane(at<u16>(group.calm, slot), narrow, 0);
}
