import { TILE } from '../constants';
import { advanceBatch, openGroupBatch } from '../free';
import { cosTurns, sinTurns } from '../math/lane-trig';
import {
  LANES,
  laneNumbers,
  least,
  minus,
  most,
  plus,
  put,
  read,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { mix, scramble, streamKey, uniform } from '../math/random';
import { world } from '../memory/world';
import { deliver, newborn, newbornSlots, setLifetime } from '../particles/births';
import { die, Fate } from '../particles/deaths';
import { Group } from '../particles/group';
import { Emitter, markOf } from './emitter';

const steps = memory.data(TILE * <i32>sizeof<Real>(), 16);
const lifeDraws = memory.data(TILE * <i32>sizeof<Real>(), 16);
const fates = memory.data(TILE + 16, 16);

function between(low: f64, high: f64, fraction: v128): v128 {
  return plus(splat(low), times(splat(high - low), fraction));
}

/**
 * Makes the emitter's particles from number `first` on in the claimed slots. They are born at
 * `start`, `start + spacing`, … of the way through the tick, and each is advanced by the rest of it.
 */
export function launch(
  emitter: Emitter,
  group: Group,
  count: i32,
  first: f64,
  start: f64,
  spacing: f64,
): void {
  const key = mix(streamKey(emitter.stream), <u64>first >> 32);
  const salt = <i32>(key >> 32);
  for (let i = 0; i < count; i += LANES) {
    const numbers = i32x4.add(i32x4.splat(<i32>(<u64>first + key) + i), i32x4(0, 1, 2, 3));
    const dice = scramble(numbers);
    const offset = times(plus(splat(i), laneNumbers()), splat(Math.min(spacing, 1)));
    const birth = most(zero(), least(splat(1), plus(splat(start), offset)));
    const speed = between(emitter.speedMin, emitter.speedMax, uniform(dice, salt));
    const angle = between(emitter.angleMin, emitter.angleMax, uniform(dice, salt + 1));
    const turns = times(angle, splat(0.5 / Math.PI));
    put(newborn.x, i, between(emitter.fromX, emitter.positionX, birth));
    put(newborn.y, i, between(emitter.fromY, emitter.positionY, birth));
    put(newborn.vx, i, times(speed, cosTurns(turns)));
    put(newborn.vy, i, times(speed, sinTurns(turns)));
    put(newborn.radii, i, splat(group.radius));
    put(newborn.masses, i, splat(group.mass));
    put(newborn.angle, i, zero());
    put(newborn.spin, i, zero());
    put(steps, i, times(minus(splat(1), birth), splat(world.dt)));
    put(lifeDraws, i, uniform(dice, salt + 2));
  }
  const spread = isFinite(emitter.lifetimeMax) ? emitter.lifetimeMax - emitter.lifetimeMin : 0;
  for (let i = 0; i < count; i++) {
    const lifetime = emitter.lifetimeMin + spread * <f64>read<Real>(lifeDraws, i);
    const age = Math.max(0, 1 - start - <f64>i * spacing);
    const lives = setLifetime(i, lifetime, world.tick + 1, age);
    write<u8>(fates, i, <u8>(lives ? Fate.live : Fate.expired));
    write<u16>(newborn.origin, i, markOf(emitter));
    write<u32>(newborn.color, i, 0xffffffff);
    write<i32>(newborn.tag, i, 0);
  }
  store<u32>(fates + count, 0);

  const batch = openGroupBatch(newborn, 0, count);
  batch.alive = fates;
  batch.slots = newbornSlots;
  batch.steps = steps;
  batch.uniform = false;
  advanceBatch(batch, group);
  deliver(group, count);
  for (let i = 0; i < count; i++) {
    const fate = <i32>read<u8>(fates, i);
    if (fate > Fate.live) die(group, read<i32>(newbornSlots, i), fate);
  }
}
