// When an emitter's particles are born. Times come from its age in whole ticks, and counts from
// those times, so nothing drifts.
import { MAX_COUNT, ROUNDING } from '../constants';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { cohort } from './cohort';
import { datum, Emitter, MAX_PREWARM_TICKS } from './emitter';
import { release, tallyBirths } from './release';

/** A prewarm passes over births that the ring would see this many laps of others after. */
const PREWARM_LAPS: f64 = 4;

function periodOf(emitter: Emitter): f64 {
  return emitter.period ? Math.max(emitter.period, world.dt) : 1e300;
}

function lastCycle(emitter: Emitter): f64 {
  return emitter.period ? emitter.cycles - 1 : 0;
}

function cycleAt(emitter: Emitter, time: f64): f64 {
  return Math.min(Math.floor(time / periodOf(emitter)), lastCycle(emitter));
}

/** How long it is on in each cycle. */
function spanOf(emitter: Emitter): f64 {
  return Math.min(emitter.duration, periodOf(emitter));
}

/** The seconds for which it has been on by a time. */
function timeOn(emitter: Emitter, time: f64): f64 {
  const cycle = cycleAt(emitter, time);
  return cycle * spanOf(emitter) + Math.min(time - cycle * periodOf(emitter), spanOf(emitter));
}

function dueBy(emitter: Emitter, time: f64): f64 {
  const due = emitter.epochDue + (timeOn(emitter, time) - emitter.epochTimeOn) * emitter.rate;
  return Math.max(0, Math.min(due, MAX_COUNT));
}

/** Whether it was on at some time in the tick that brought it to its age. */
export function wasOn(emitter: Emitter): bool {
  const end = emitter.age * world.dt;
  return timeOn(emitter, end) - timeOn(emitter, end - world.dt) > world.dt * 1e-6;
}

export function isOver(emitter: Emitter): bool {
  const end = lastCycle(emitter) * periodOf(emitter) + spanOf(emitter);
  return emitter.age * world.dt * (1 + ROUNDING) >= end;
}

/** Ages the emitter by a tick, and by its prewarm if this is its first. */
export function runSchedule(emitter: Emitter): void {
  const warming = emitter.age ? 0 : Math.min(emitter.prewarm / world.dt, MAX_PREWARM_TICKS);
  cohort.withinTick = true;
  for (cohort.lag = Math.floor(warming + 0.5); cohort.lag >= 0; cohort.lag--) runTick(emitter);
  cohort.lag = 0;
  if (emitter.distanceRate && wasOn(emitter)) releaseByDistance(emitter);
}

function runTick(emitter: Emitter): void {
  const from = emitter.age * world.dt;
  // An edit shows as a different past. The count goes on from where it had got to.
  if (dueBy(emitter, from) !== emitter.due) {
    emitter.epochDue = emitter.due;
    emitter.epochTimeOn = Math.max(0, timeOn(emitter, from));
  }
  emitter.age = Math.min(emitter.age + 1, MAX_COUNT);
  const to = emitter.age * world.dt;
  // A tick meets two cycles at most. One more either side allows for rounding.
  const middle = cycleAt(emitter, from);
  for (let near: f64 = -1; near < 3; near++) {
    const cycle = middle + near;
    if (cycle < 0 || cycle > lastCycle(emitter)) continue;
    const begin = cycle * periodOf(emitter);
    const until = Math.min(begin + spanOf(emitter), to);
    if (begin < to && until > from) releaseByRate(emitter, from, until);
    releaseBursts(emitter, cycle, begin);
  }
  emitter.due = dueBy(emitter, to);
}

/** Makes births, unless a prewarm shows that their age or `later` ones will have ended them. */
function releaseIfSeen(emitter: Emitter, births: f64, start: f64, spacing: f64, later: f64): void {
  const expired = cohort.lag * world.dt > emitter.lifetimeMax;
  const crowded = cohort.lag > 0 && later > PREWARM_LAPS * groupAt(emitter.group).capacity;
  if (expired || crowded) tallyBirths(emitter, births);
  else release(emitter, births, start, spacing);
}

function releaseByRate(emitter: Emitter, from: f64, until: f64): void {
  const due = dueBy(emitter, until);
  const slack = Math.min((due + emitter.rate * until) * ROUNDING, 0.5);
  const births = Math.min(Math.floor(due + slack), MAX_COUNT) - emitter.streamed;
  if (!(births > 0 && emitter.rate > 0)) return;
  const spacing = 1 / (emitter.rate * world.dt);
  const start = (until - from) / world.dt - (due - emitter.streamed - 1) * spacing;
  const later = dueBy(emitter, (emitter.age + cohort.lag) * world.dt) - due;
  emitter.streamed += births;
  if (isFinite(start)) releaseIfSeen(emitter, births, start, spacing, later);
}

function releaseBursts(emitter: Emitter, cycle: f64, begin: f64): void {
  const repeats = Math.min(lastCycle(emitter) - cycle, (cohort.lag * world.dt) / periodOf(emitter));
  for (let b = 0; b + 1 < emitter.burstsLength; b += 2) {
    const time = datum(emitter, emitter.burstsStart + b);
    const count = Math.floor(Math.max(0, datum(emitter, emitter.burstsStart + b + 1)));
    const ticks = (begin + time) / world.dt;
    const tick = Math.max(1, Math.ceil(ticks * (1 - ROUNDING)));
    if (tick !== emitter.age || time > emitter.duration) continue;
    releaseIfSeen(emitter, count, ticks - tick + 1, 0, count * repeats);
  }
}

function releaseByDistance(emitter: Emitter): void {
  const dx = emitter.positionX - emitter.fromX;
  const dy = emitter.positionY - emitter.fromY;
  const earned = Math.min(Math.sqrt(dx * dx + dy * dy) * emitter.distanceRate, MAX_COUNT);
  const before = emitter.travel;
  const births = Math.floor(before + earned + 1e-9);
  emitter.travel = Math.max(0, Math.min(before + earned - births, 1));
  if (earned > 1e-300) release(emitter, births, (1 - before) / earned, 1 / earned);
}
