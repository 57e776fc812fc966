// Births from the emitter itself, wherever along its path it is at the moment of each.
import { MAX_COUNT } from '../constants';
import { selectGroup } from '../free/group-batch';
import { claim, newborn } from '../life/births';
import {
  LANES,
  laneNumbers,
  minus,
  most,
  plus,
  put,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { groupAt, WhenFull } from '../particles/group';
import { cohort, headings } from './cohort';
import { Emitter } from './emitter';
import { firstSteps, launch } from './launch';

/** The arguments of `burst`, passed through memory so that no number is boxed. */
@record
@unmanaged
export class Burst {
  x: f64;
  y: f64;
  count: f64;
}

export const bursting = changetype<Burst>(memory.data(offsetof<Burst>(), 8));

/** Makes the particles in `bursting` at once, between ticks. */
export function burst(emitter: Emitter): void {
  cohort.withinTick = false;
  cohort.lag = 0;
  release(emitter, bursting.count, 1, 0);
}

/** Counts births, made or not. */
export function tallyBirths(emitter: Emitter, births: f64): void {
  emitter.emitted = Math.min(emitter.emitted + births, MAX_COUNT);
}

/** Makes `births` particles, at `start`, `start + spacing`, … of the way through the tick. */
export function release(emitter: Emitter, births: f64, start: f64, spacing: f64): void {
  if (!(births >= 1)) return;
  const group = groupAt(emitter.group);
  let left = <i32>Math.min(births, group.capacity);
  // Births that later ones of the same tick would overwrite are passed over.
  let next = group.whenFull === WhenFull.drop ? 0 : births - <f64>left;
  selectGroup(group);
  while (left > 0) {
    const count = claim(group, left, cohort.withinTick);
    if (!count) break;
    cohort.count = count;
    cohort.first = Math.min(emitter.emitted + next, MAX_COUNT);
    cohort.start = Math.max(0, Math.min(start + next * spacing, 1));
    cohort.spacing = Math.min(spacing, 1);
    followPath(emitter);
    if (group.color || group.tag) {
      for (let i = 0; i < count; i++) {
        write<u32>(newborn.color, i, 0xffffffff);
        write<i32>(newborn.tag, i, 0);
      }
    }
    launch(emitter, group);
    next += <f64>count;
    left -= count;
  }
  tallyBirths(emitter, births);
}

/** Counts back from the end, so that what is born at the end is exactly there. */
function along(end: f64, change: f64, rest: v128): v128 {
  return minus(splat(end), times(splat(change), rest));
}

function followPath(emitter: Emitter): void {
  const x = cohort.withinTick ? emitter.positionX : bursting.x;
  const y = cohort.withinTick ? emitter.positionY : bursting.y;
  const moves: f64 = cohort.lag ? 0 : 1;
  const dx = (emitter.positionX - emitter.fromX) * moves;
  const dy = (emitter.positionY - emitter.fromY) * moves;
  const heading = emitter.heading;
  const turn = (heading - emitter.fromHeading) * moves;
  const swing = turn - 2 * Math.PI * nearest(turn / (2 * Math.PI));
  const dt = world.dt;
  const vx = splat(dx / dt);
  const vy = splat(dy / dt);
  const first = splat(1 - cohort.start);
  const spacing = splat(cohort.spacing);
  cohort.turned = heading !== 0 || swing !== 0;
  cohort.turnRate = swing / dt;
  const xs = newborn.x;
  const ys = newborn.y;
  const vxs = newborn.vx;
  const vys = newborn.vy;
  let i = 0;
  do {
    const later = times(plus(splat(i), laneNumbers()), spacing);
    const rest = most(zero(), minus(first, later));
    put(xs, i, along(x, dx, rest));
    put(ys, i, along(y, dy, rest));
    put(vxs, i, vx);
    put(vys, i, vy);
    put(headings, i, along(heading, swing, rest));
    put(firstSteps, i, times(rest, splat(dt)));
    i += LANES;
  } while (i < cohort.count);
}
