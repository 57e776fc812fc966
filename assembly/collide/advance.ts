// The scalar narrow phase, which can answer for any particle: it sweeps the particle to its first
// time of impact, responds, and sweeps again for the rest of the step.
import { Batch, doom, groupBitOf } from '../batch';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Fate } from '../particles/fate';
import { Overlap } from './cast';
import { Response } from './collider';
import { xOf, yOf } from './distance';
import { findExit, isDeep } from './escape';
import { frameAt, frames } from './frames';
import { Particle } from './particle';
import { reportImpact, reportSensors } from './report';
import { respond } from './response';
import { findFirstHit, findFirstStillHit, hitCenterAt, mayReach, openSweep, Sweep } from './sweep';
import { CRAMPED_STALLS, MAX_HITS, MAX_LEG_TURN, MAX_LEGS, MAX_STALLS } from './tolerances';

const SOLID: i32 = (1 << Response.bounce) | (1 << Response.kill);

/** Ends a sweep at its hit. */
function stopAtHit(sweep: Sweep): void {
  if (sweep.hit.order > 0) {
    sweep.end = sweep.start + (sweep.end - sweep.start) * sweep.hit.order;
    const center = hitCenterAt(sweep, sweep.end);
    sweep.toX = xOf(center);
    sweep.toY = yOf(center);
  } else {
    sweep.end = sweep.start;
    sweep.toX = sweep.x;
    sweep.toY = sweep.y;
  }
}

/** Ends a sweep at its first hit, and returns whether it has one. */
function sweepToImpact(sweep: Sweep, pressTime: f64, overlap: Overlap): bool {
  sweep.pressTime = pressTime;
  sweep.overlap = overlap;
  if (!findFirstHit(sweep)) return false;
  stopAtHit(sweep);
  if (!frames.turning) return true;
  // A line in a turning frame is a curve in the others, so they must agree to the shorter path.
  const hit = sweep.hit;
  sweep.pressTime = 0;
  sweep.overlap = Overlap.holds;
  for (let k = 0; k < CRAMPED_STALLS && hit.order > 0; k++) {
    const order = hit.order;
    if (!findFirstHit(sweep, hit.frame)) {
      hit.order = order;
      break;
    }
    stopAtHit(sweep);
  }
  return true;
}

/** Takes a particle along its sweep, from hit to hit. The sweep then ends where the particle does. */
function advanceLeg(batch: Batch, i: i32, particle: Particle, sweep: Sweep): void {
  const hit = sweep.hit;
  const contact = particle.contact;
  const end = sweep.end;
  // Where the last mobile collider that it hit would carry it.
  let carried = f64x2.splat(0);
  let isCarried = false;
  let stalls = 0;
  particle.support.piece = null;
  contact.frame = null;
  for (let hits = 0; hits < MAX_HITS && (stalls < MAX_STALLS || contact.bounced); hits++) {
    const toX = sweep.toX;
    const toY = sweep.toY;
    const overlap = stalls < CRAMPED_STALLS && !particle.released ? Overlap.clears : Overlap.holds;
    if (frames.sensed & sweep.groups) {
      // Sensing overwrites the hit, so it goes first, over a path cut short in the same way.
      sweepToImpact(sweep, batch.step, overlap);
      reportSensors(batch, i, sweep);
      sweep.toX = toX;
      sweep.toY = toY;
      sweep.end = end;
    }
    if (!sweepToImpact(sweep, batch.step, overlap)) return;
    stalls = hit.order > 0 ? 0 : stalls + 1;
    if (hit.gap < 0 && !hit.frame.crushing && isDeep(sweep)) particle.buried = true;
    sweep.x = sweep.toX;
    sweep.y = sweep.toY;
    sweep.start = sweep.end;
    sweep.toX = toX;
    sweep.toY = toY;
    sweep.end = end;
    respond(particle, sweep);

    const touch = hitCenterAt(sweep, 0);
    particle.touchX = xOf(touch);
    particle.touchY = yOf(touch);
    particle.touched = true;
    particle.killed = hit.piece.collider.response === Response.kill;
    if (contact.approach || particle.killed) {
      write<Real>(batch.vx, i, <Real>sweep.vx);
      write<Real>(batch.vy, i, <Real>sweep.vy);
      reportImpact(batch, i, sweep, contact.approach);
    }
    if (particle.killed) break;
    if (!hit.frame.collider) continue;
    isCarried = true;
    carried = hitCenterAt(sweep, end);
  }

  // It gives up the rest of its move. Bounces that never end on one spot are a wedge that has caught it.
  if (stalls >= MAX_STALLS && contact.bounced && !particle.killed) {
    sweep.vx = contact.wallVx;
    sweep.vy = contact.wallVy;
  }
  const rides = isCarried && !particle.killed;
  sweep.toX = rides ? xOf(carried) : sweep.x;
  sweep.toY = rides ? yOf(carried) : sweep.y;
  // Carried against a still collider, it is the mobile one that it goes through.
  sweep.pressTime = 0;
  sweep.overlap = Overlap.holds;
  if (rides && findFirstStillHit(sweep)) stopAtHit(sweep);
}

function countLegs(sweep: Sweep): f64 {
  let turn: f64 = 0;
  for (let f = 1; f < frames.count; f++) {
    const frame = frameAt(f);
    if (frame.groups & sweep.groups && mayReach(sweep, frame)) turn = max(turn, abs(frame.turn));
  }
  return min(MAX_LEGS, floor((turn * (sweep.end - sweep.start)) / MAX_LEG_TURN) + 1);
}

function loadParticle(particle: Particle, batch: Batch, i: i32): void {
  const step = <f64>read<Real>(batch.steps, i);
  particle.step = step;
  particle.lag = batch.lags ? step / 2 : 0;
  particle.restitution = read<Real>(batch.restitution, i);
  particle.friction = read<Real>(batch.friction, i);
  if (batch.oldVx) {
    particle.ax = (<f64>read<Real>(batch.vx, i) - read<Real>(batch.oldVx, i)) / step;
    particle.ay = (<f64>read<Real>(batch.vy, i) - read<Real>(batch.oldVy, i)) / step;
  } else {
    particle.ax = batch.uniform ? world.gravityX : read<Real>(batch.ax, i);
    particle.ay = batch.uniform ? world.gravityY : read<Real>(batch.ay, i);
  }
  particle.rolling = batch.spin ? read<Real>(batch.rolling, i) : 0;
  if (particle.rolling) {
    particle.spin = read<Real>(batch.spin, i);
    particle.rollingResistance = read<Real>(batch.rollingResistance, i);
  }
  particle.touched = particle.killed = particle.released = particle.buried = false;
}

function storeParticle(particle: Particle, sweep: Sweep, batch: Batch, i: i32): void {
  write<Real>(batch.x, i, <Real>sweep.toX);
  write<Real>(batch.y, i, <Real>sweep.toY);
  write<Real>(batch.vx, i, <Real>sweep.vx);
  write<Real>(batch.vy, i, <Real>sweep.vy);
  if (particle.rolling) write<Real>(batch.spin, i, <Real>particle.spin);
  const isSound = isFinite(<Real>sweep.toX + <Real>sweep.toY + <Real>sweep.vx + <Real>sweep.vy);
  if (particle.killed || !isSound) doom(batch, i, isSound ? Fate.collided : Fate.lost);
}

/** Returns whether a particle of the batch hit anything. If not, it is left exactly as it was. */
export function advance(particle: Particle, batch: Batch, i: i32): bool {
  loadParticle(particle, batch, i);
  const radius = max<f64>(0, read<Real>(batch.radius, i));
  const sweep = openSweep(radius, groupBitOf(batch, i), SOLID, Overlap.clears);
  const x = read<Real>(batch.fromX, i);
  const y = read<Real>(batch.fromY, i);
  const toX = read<Real>(batch.x, i);
  const toY = read<Real>(batch.y, i);
  const vx = read<Real>(batch.vx, i);
  const vy = read<Real>(batch.vy, i);
  const step = particle.step;
  // A whole step begins exactly where the last one ended, however its length rounds.
  const span = (<Real>step === <Real>batch.step ? batch.step : step) / world.dt;
  const start = batch.end - span;
  sweep.x = x;
  sweep.y = y;
  sweep.toX = toX;
  sweep.toY = toY;
  sweep.vx = vx;
  sweep.vy = vy;
  sweep.start = start;
  sweep.end = batch.end;
  sweep.rounds = true;

  const legs = frames.turning ? countLegs(sweep) : 1;
  for (let leg: f64 = 1; ; leg++) {
    if (legs > 1) {
      const touched = particle.touched;
      sweep.end = start + (span * leg) / legs;
      sweep.toX = touched ? sweep.x + (sweep.vx * step) / legs : x + ((toX - x) * leg) / legs;
      sweep.toY = touched ? sweep.y + (sweep.vy * step) / legs : y + ((toY - y) * leg) / legs;
    }
    advanceLeg(batch, i, particle, sweep);
    if (!(leg < legs) || particle.killed) break;
    sweep.x = sweep.toX;
    sweep.y = sweep.toY;
    sweep.start = start + (span * leg) / legs;
  }
  if (!particle.touched) return false;
  if (particle.buried && !particle.killed && v128.any_true(findExit(sweep, f64x2(x, y), start))) {
    particle.touchX = sweep.toX;
    particle.touchY = sweep.toY;
    sweep.vx = vx;
    sweep.vy = vy;
  }
  storeParticle(particle, sweep, batch, i);
  return true;
}
