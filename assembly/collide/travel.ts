// Takes one particle through its step, from hit to hit.
import { Batch, doom } from '../batch';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Fate } from '../particles/fate';
import { Response } from './collider';
import { Frame } from './frame';
import { frameAt, frames } from './frames';
import { hit, line, Overlap } from './meet';
import { pose, poseAt, turnedX, turnedY } from './pose';
import { reportImpact, reportSensors } from './report';
import { contact, particle, respond, wall } from './respond';
import { nears, path, sweep } from './sweep';
import { noteTouch } from './trail';

/** A particle gives up the rest of its move after this many hits, or this many on one spot unless it bounces. */
const MAX_HITS: i32 = 64;
const MAX_STALLS: i32 = 8;
/** After this many on one spot there is no room for it, and overlaps are left as they are. */
const CRAMPED: i32 = 4;
/** A step is cut into legs in which no frame nearby turns by more than this many radians. */
const MAX_TURN: f64 = 0.125;
const MAX_LEGS: f64 = 64;

const SOLID: i32 = (1 << Response.bounce) | (1 << Response.kill);

let touched: bool = false;
let killed: bool = false;

/** Ends `path` at `hit`. */
function cutShort(): void {
  if (hit.order > 0) {
    path.end = path.start + (path.end - path.start) * hit.order;
    poseAt(path.frame, path.end);
    path.toX = pose.x + turnedX(hit.x, hit.y);
    path.toY = pose.y + turnedY(hit.x, hit.y);
  } else {
    path.end = path.start;
    path.toX = path.x;
    path.toY = path.y;
  }
}

/** Cuts `path` short at its first hit, if it has one. */
function findHit(batch: Batch, stalls: i32): bool {
  path.responses = SOLID;
  path.pressTime = batch.step;
  line.overlap = stalls < CRAMPED ? Overlap.clears : Overlap.holds;
  if (!sweep(frames.count, null, false)) return false;
  cutShort();
  if (!frames.turning) return true;
  // A line in a turning frame is a curve in the others, so they must agree to the shorter path.
  path.pressTime = 0;
  line.overlap = Overlap.holds;
  for (let k = 0; k < CRAMPED && hit.order > 0; k++) {
    const order = hit.order;
    if (!sweep(frames.count, path.frame, false)) {
      hit.order = order;
      break;
    }
    cutShort();
  }
  return true;
}

function travelLeg(batch: Batch, i: i32): void {
  const end = path.end;
  const senses = frames.sensed & path.groups;
  // Where the last mobile collider that it hit would carry it.
  let carrier: Frame | null = null;
  let carriedX: f64 = 0;
  let carriedY: f64 = 0;
  let stalls = 0;
  wall.piece = null;
  for (let hits = 0; hits < MAX_HITS && (stalls < MAX_STALLS || contact.bounced); hits++) {
    const toX = path.toX;
    const toY = path.toY;
    if (senses) {
      // Sensing uses `hit`, so it goes first, over a path cut short in the same way.
      findHit(batch, stalls);
      reportSensors(batch, i);
      path.toX = toX;
      path.toY = toY;
      path.end = end;
    }
    if (!findHit(batch, stalls)) return;
    stalls = hit.order > 0 ? 0 : stalls + 1;
    path.x = path.toX;
    path.y = path.toY;
    path.start = path.end;
    path.toX = toX;
    path.toY = toY;
    path.end = end;
    touched = true;
    killed = hit.piece.collider.response === Response.kill;
    respond();
    noteTouch();
    if (contact.speed || killed) {
      write<Real>(batch.vx, i, <Real>path.vx);
      write<Real>(batch.vy, i, <Real>path.vy);
      reportImpact(batch, i, contact.speed);
    }
    if (killed) break;
    if (!path.frame.collider) continue;
    carrier = path.frame;
    poseAt(path.frame, end);
    carriedX = pose.x + turnedX(hit.x, hit.y);
    carriedY = pose.y + turnedY(hit.x, hit.y);
  }
  // Bounces that never end on one spot are a wedge that has caught it.
  if (stalls >= MAX_STALLS && contact.bounced && !killed) {
    path.vx = contact.wallX;
    path.vy = contact.wallY;
  }
  const rides = carrier !== null && !killed;
  path.toX = rides ? carriedX : path.x;
  path.toY = rides ? carriedY : path.y;
  // Crushed against a still collider, it is the mobile one that it goes through.
  path.pressTime = 0;
  line.overlap = Overlap.holds;
  if (rides && sweep(1, null, false)) cutShort();
}

function countLegs(): f64 {
  let turn: f64 = 0;
  for (let f = 1; f < frames.count; f++) {
    const frame = frameAt(f);
    const isNear = frame.first < frame.bounded || nears(frame, line.radius);
    if (isNear && frame.groups & path.groups) turn = max(turn, abs(frame.turn));
  }
  return min(MAX_LEGS, floor((turn * (path.end - path.start)) / MAX_TURN) + 1);
}

/** Returns whether the particle hit anything. If not, it is left exactly as it was. */
export function travel(batch: Batch, i: i32): bool {
  const step = <f64>read<Real>(batch.steps, i);
  const x = read<Real>(batch.fromX, i);
  path.x = x;
  const y = read<Real>(batch.fromY, i);
  path.y = y;
  const toX = read<Real>(batch.x, i);
  path.toX = toX;
  const toY = read<Real>(batch.y, i);
  path.toY = toY;
  path.vx = read<Real>(batch.vx, i);
  path.vy = read<Real>(batch.vy, i);
  path.groups = load<i32>(batch.groupBits + <usize>i * sizeof<Real>());
  path.rounds = true;
  // A whole step begins exactly where the last one ended, however its length rounds.
  const span = (<Real>step === <Real>batch.step ? batch.step : step) / world.dt;
  const start = batch.end - span;
  path.start = start;
  path.end = batch.end;
  line.radius = max<f64>(0, read<Real>(batch.radius, i));
  particle.restitution = read<Real>(batch.restitution, i);
  particle.friction = read<Real>(batch.friction, i);
  if (batch.oldVx) {
    particle.ax = (path.vx - read<Real>(batch.oldVx, i)) / step;
    particle.ay = (path.vy - read<Real>(batch.oldVy, i)) / step;
  } else {
    particle.ax = batch.uniform ? world.gravityX : read<Real>(batch.ax, i);
    particle.ay = batch.uniform ? world.gravityY : read<Real>(batch.ay, i);
  }
  particle.step = step;
  particle.lag = batch.lags ? step / 2 : 0;

  touched = killed = false;
  const legs = frames.turning ? countLegs() : 1;
  for (let leg: f64 = 1; ; leg++) {
    if (legs > 1) {
      path.end = start + (span * leg) / legs;
      path.toX = touched ? path.x + (path.vx * step) / legs : x + ((toX - x) * leg) / legs;
      path.toY = touched ? path.y + (path.vy * step) / legs : y + ((toY - y) * leg) / legs;
    }
    travelLeg(batch, i);
    if (!(leg < legs) || killed) break;
    path.x = path.toX;
    path.y = path.toY;
    path.start = start + (span * leg) / legs;
  }
  if (!touched) return false;
  write<Real>(batch.x, i, <Real>path.toX);
  write<Real>(batch.y, i, <Real>path.toY);
  write<Real>(batch.vx, i, <Real>path.vx);
  write<Real>(batch.vy, i, <Real>path.vy);
  const isSound = isFinite(<Real>path.toX + <Real>path.toY + <Real>path.vx + <Real>path.vy);
  if (killed || !isSound) doom(batch, i, isSound ? Fate.collided : Fate.lost);
  return true;
}
