// Turns a cohort into particles. Its source has put, in `newborn`, where each comes from, the
// velocity of that place, and the colour and tag that it has unless the emitter gives its own.
import { Batch, loseNonFinite } from '../batch';
import { reportsCollisions } from '../collide/report';
import { TILE_BYTES } from '../constants';
import { events } from '../events';
import { advanceBatch, openGroupBatch } from '../free/group-batch';
import { rotate } from '../integrate/rotation';
import {
  clearFields,
  deliver,
  newborn,
  newbornFates,
  newbornSlots,
  setLifetimes,
} from '../life/births';
import { die, kill } from '../life/deaths';
import { birthNewborn, tickNewborn } from '../life/formulas';
import {
  and,
  dot,
  fill,
  get,
  LANES,
  less,
  minus,
  over,
  plus,
  put,
  read,
  root,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { doomedOf } from '../particles/fate';
import { fieldOf } from '../particles/fields';
import { Group } from '../particles/group';
import { triggers } from '../triggers';
import { cohort, Draw, draw, drawn, headings, offsetX, offsetY, seedCohort, turn } from './cohort';
import { datum, Emitter, EmitterShape, markOf } from './emitter';
import { colorByPoint, place } from './shapes';

/** The length of each one's first step, in seconds. Its source fills this too. */
export const firstSteps = memory.data(TILE_BYTES, 16);
const throwX = memory.data(TILE_BYTES, 16);
const throwY = memory.data(TILE_BYTES, 16);

export function launch(emitter: Emitter, group: Group): void {
  seedCohort(emitter.stream);
  drawMotion(emitter);
  drawAttributes(emitter, group);
  drawFields(emitter, group);

  const count = cohort.count;
  const now = world.tick + (cohort.withinTick ? 1 : 0);
  const spread = isFinite(emitter.lifetimeMax) ? emitter.lifetimeMax - emitter.lifetimeMin : 0;
  // However short its life, one made between ticks lasts until the next.
  const least = cohort.withinTick ? emitter.lifetimeMin : Math.max(emitter.lifetimeMin, world.dt);
  draw(drawn, 0, Math.max(0, emitter.lifetimeMin + spread - least), Draw.lifetime);
  setLifetimes(count, least, drawn, now, cohort.lag + 1 - cohort.start, cohort.spacing);
  birthNewborn(group, count, world.tick - cohort.lag);
  if (cohort.withinTick) takeFirstStep(group);
  else {
    loseNonFinite(openNewborn());
    memory.copy(newborn.prevX, newborn.x, TILE_BYTES);
    memory.copy(newborn.prevY, newborn.y, TILE_BYTES);
  }
  deliver(group, count);
  killExpired(group);
  emitter.reached |= 1 << group.index;
  emitter.witness = 0;
  emitter.done = 0;
}

function drawMotion(emitter: Emitter): void {
  const count = cohort.count;
  const shaped = emitter.region_shape !== EmitterShape.point;
  draw(throwX, emitter.speedMin, emitter.speedMax, Draw.speed);
  fill(throwY, count, zero());
  draw(drawn, emitter.angleMin, emitter.angleMax, Draw.angle);
  turn(throwX, throwY, drawn);
  if (cohort.turned) turn(throwX, throwY, headings);
  if (shaped) {
    place(emitter);
    if (cohort.turned) turn(offsetX, offsetY, headings);
    draw(drawn, emitter.radialSpeedMin, emitter.radialSpeedMax, Draw.radialSpeed);
  }
  const inherit = splat(emitter.inherit);
  const swing = splat(emitter.inherit * cohort.turnRate);
  const vxs = newborn.vx;
  const vys = newborn.vy;
  let i = 0;
  do {
    let vx = plus(get(throwX, i), times(get(vxs, i), inherit));
    let vy = plus(get(throwY, i), times(get(vys, i), inherit));
    if (shaped) {
      const x = get(offsetX, i);
      const y = get(offsetY, i);
      const distance = root(dot(x, y, x, y));
      const outward = and(over(get(drawn, i), distance), less(zero(), distance));
      vx = plus(vx, minus(times(x, outward), times(y, swing)));
      vy = plus(vy, dot(y, x, outward, swing));
      put(newborn.x, i, plus(get(newborn.x, i), x));
      put(newborn.y, i, plus(get(newborn.y, i), y));
    }
    put(vxs, i, vx);
    put(vys, i, vy);
    i += LANES;
  } while (i < count);
}

/** A negative range stands for the group's own value. */
function drawOr(to: usize, least: f64, most: f64, purpose: Draw, own: f64): void {
  draw(to, least < 0 ? own : least, least < 0 ? own : most, purpose);
}

function drawAttributes(emitter: Emitter, group: Group): void {
  const count = cohort.count;
  const mark = i16x8.splat(markOf(emitter));
  for (let i = 0; i < count; i += 8) v128.store(newborn.origin + ((<usize>i) << 1), mark);
  if (group.radii) {
    drawOr(newborn.radii, emitter.radiusMin, emitter.radiusMax, Draw.radius, group.radius);
  }
  if (group.masses) drawOr(newborn.masses, emitter.massMin, emitter.massMax, Draw.mass, group.mass);
  if (group.spin) {
    draw(newborn.angle, emitter.rotationMin, emitter.rotationMax, Draw.rotation);
    draw(newborn.spin, emitter.spinMin, emitter.spinMax, Draw.spin);
  }
  if (group.tag && emitter.tag) {
    const tags = emitter.tagMax - emitter.tagMin + 1;
    draw(drawn, 0, 1, Draw.tag);
    for (let i = 0; i < count; i++) {
      write<i32>(newborn.tag, i, <i32>Math.floor(emitter.tagMin + tags * read<Real>(drawn, i)));
    }
  }
  if (group.color) colorByPoint(emitter, newborn.color);
  if (group.color && emitter.colorLength) {
    draw(drawn, 0, 1, Draw.color);
    for (let i = 0; i < count; i++) {
      const pick = <i32>(<f64>emitter.colorLength * read<Real>(drawn, i));
      write<u32>(newborn.color, i, <u32>datum(emitter, emitter.colorStart + pick));
    }
  }
}

function drawFields(emitter: Emitter, group: Group): void {
  clearFields(group, cohort.count);
  for (let k = emitter.fieldsStart; k + 3 <= emitter.fieldsStart + emitter.fieldsLength; k += 3) {
    const field = <i32>datum(emitter, k);
    const to = fieldOf(group, newborn, field);
    if (to) draw(to, datum(emitter, k + 1), datum(emitter, k + 2), Draw.field + field);
  }
}

function openNewborn(): Batch {
  const batch = openGroupBatch(newborn, 0, cohort.count);
  batch.alive = newbornFates;
  batch.slots = newbornSlots;
  return batch;
}

/** Advances each by what is left of the tick of its birth and, in a prewarm, by the ticks since. */
function takeFirstStep(group: Group): void {
  // Whoever hears of a collision looks the particle up by its slot.
  if (reportsCollisions(group)) deliver(group, cohort.count);
  const eventCount = events.count;
  const overflow = world.eventOverflow;
  const dropped = events.dropped;
  const triggerCount = triggers.count;
  for (let tick: f64 = 0; tick <= cohort.lag; tick++) {
    const past = world.tick - cohort.lag + tick;
    if (tick) tickNewborn(group, cohort.count, past);
    const batch = openNewborn();
    batch.tick = past;
    if (!tick) {
      batch.steps = firstSteps;
      batch.uniform = false;
    }
    if (group.spin) rotate(batch, newborn.angle, newborn.spin);
    advanceBatch(batch, group);
  }
  if (!cohort.lag) return;
  // The ticks of a prewarm report no events and set off no sub-emitter.
  events.count = eventCount;
  world.eventOverflow = overflow;
  events.dropped = dropped;
  triggers.count = triggerCount;
}

/** Ends those that did not outlast the tick of their birth. */
function killExpired(group: Group): void {
  for (let i = 0; i < cohort.count; i += 16) {
    for (let bits = doomedOf(newbornFates + i); bits; bits &= bits - 1) {
      const slot = read<i32>(newbornSlots, i + ctz(bits));
      if (cohort.lag || !cohort.withinTick) kill(group, slot);
      else die(group, slot, read<u8>(newbornFates, i + ctz(bits)));
    }
  }
}
