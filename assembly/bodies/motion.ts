// Bodies as the solver sees them. A tick keeps each contact's normal and arms, so all that contacts
// do to a body in one substep is also its warm start for the next, with no pass over the contacts.
import { forEachChunk } from '../chunks';
import { colliders } from '../collide/collider';
import { Frame } from '../collide/frame';
import { frameAt, frames } from '../collide/frames';
import { flushTiny, minus, plus, times } from '../math/lanes';
import { QUAD_BYTES } from '../math/rows';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { solver } from '../solver-arrays';
import { awakeAt, Body, bodies, whirls } from './body';

/** Six quads. */
@unmanaged
export class Motion {
  vx: Real;
  vy: Real;
  spin: Real;
  inverseMass: Real;
  /** How far it has come in this tick. */
  dx: Real;
  dy: Real;
  turn: Real;
  inverseInertia: Real;
  /** What the contacts' impulses add to its velocity. */
  warmX: Real;
  warmY: Real;
  warmSpin: Real;
  warmSpare: Real;
  /** Its velocity, but for what the contacts have changed since `warm` was brought up to date. */
  markX: Real;
  markY: Real;
  markSpin: Real;
  markSpare: Real;
  /** What forces add in a substep, and the share that drag then leaves. */
  kickX: Real;
  kickY: Real;
  kickSpin: Real;
  kickSpare: Real;
  keepX: Real;
  keepY: Real;
  keepSpin: Real;
  keepSpare: Real;
}

export const DELTA: usize = QUAD_BYTES;
const WARM: usize = 2 * QUAD_BYTES;
export const MARK: usize = 3 * QUAD_BYTES;
const KICK: usize = 4 * QUAD_BYTES;
const KEEP: usize = 5 * QUAD_BYTES;
const MOTION_BYTES: usize = 6 * QUAD_BYTES;
const MOTIONS_PER_CHUNK: i32 = 1024;

/** In order: one that takes what is written to the fixed, one for each frame of colliders, and the bodies'. */
@unmanaged
class Motions {
  base: usize;
  count: i32;
  /** The substep in the lanes of a quad that move. */
  step: v128;
  stepRest: v128;
}

const motions = changetype<Motions>(memory.data(offsetof<Motions>(), 16));

export function layOutMotions(): void {
  motions.base = reserve(bodies.capacity + colliders.capacity + 2, MOTION_BYTES);
}

function motionAt(index: i32): Motion {
  return changetype<Motion>(motions.base + <usize>index * MOTION_BYTES);
}

/** Nothing reads this one, so threads may all write it, and no bad number spreads through a floor. */
export function sinkMotion(): usize {
  return motions.base;
}

export function motionOfFrame(frame: Frame): usize {
  return changetype<usize>(
    motionAt(1 + <i32>((changetype<usize>(frame) - frames.base) / strideOf<Frame>())),
  );
}

/** That of the still colliders, and of the world. */
export function stillMotion(): Motion {
  return motionAt(1);
}

export function motionOf(body: Body): Motion {
  return changetype<Motion>(body.motion);
}

export function awakeMotionAt(index: i32): Motion {
  return motionAt(1 + frames.count + index);
}

/** The place among the awake of the body whose motion is at an address. It is negative for any other motion. */
export function awakeIndexOf(motion: usize): i32 {
  return <i32>((motion - motions.base) / MOTION_BYTES) - 1 - frames.count;
}

function loadMotion(motion: Motion, body: Body): void {
  const h = solver.h;
  const inverseMass = 1 / body.mass;
  const address = changetype<usize>(motion);
  for (let offset = DELTA; offset < KEEP; offset += 16)
    v128.store(address + offset, i32x4.splat(0));
  body.motion = address;
  body.colours = 0;
  body.isSunk = body.isKilled = body.isHeld = false;
  if (whirls(body)) bodies.anyWhirls = true;
  motion.vx = <Real>body.velocityX;
  motion.vy = <Real>body.velocityY;
  motion.spin = <Real>body.spin;
  motion.inverseMass = <Real>inverseMass;
  motion.inverseInertia = <Real>body.inverseInertia;
  motion.kickX = <Real>(h * (world.gravityX * body.gravityScale + body.forceX * inverseMass));
  motion.kickY = <Real>(h * (world.gravityY * body.gravityScale + body.forceY * inverseMass));
  motion.kickSpin = <Real>(h * body.torque * body.inverseInertia);
  motion.keepX = motion.keepY = <Real>(1 / (1 + h * body.drag));
  motion.keepSpin = <Real>(1 / (1 + h * body.angularDrag));
  motion.keepSpare = 1;
  for (let offset: usize = 0; offset < QUAD_BYTES; offset += 16) {
    v128.store(address + offset, v128.load(address + offset), MARK);
  }
}

export function loadMotions(): void {
  const first = 1 + frames.count;
  motions.count = first + bodies.awakeCount;
  bodies.anyWhirls = false;
  memory.fill(motions.base, 0, <usize>first * MOTION_BYTES);
  for (let k = 0; k < bodies.awakeCount; k++) loadMotion(motionAt(first + k), awakeAt(k));
  const step = changetype<usize>(motions) + offsetof<Motions>('step');
  for (let lane: usize = 0; lane < 4; lane++)
    store<Real>(step + lane * sizeof<Real>(), lane < 3 ? <Real>solver.h : 0);
}

/** Gives the mobile colliders their velocities in this substep. */
export function driveColliders(): void {
  for (let f = 1; f < frames.count; f++) {
    const motion = motionAt(1 + f);
    motion.vx = <Real>(frameAt(f).moveX / world.dt);
    motion.vy = <Real>(frameAt(f).moveY / world.dt);
    motion.spin = <Real>(frameAt(f).turn / world.dt);
  }
}

function chunkStart(chunk: i32, first: i32): usize {
  return changetype<usize>(motionAt(min(max(chunk * MOTIONS_PER_CHUNK, first), motions.count)));
}

function forEachMotion(work: (chunk: i32) => void): void {
  forEachChunk((motions.count + MOTIONS_PER_CHUNK - 1) / MOTIONS_PER_CHUNK, work);
}

function kickChunk(chunk: i32): void {
  const end = chunkStart(chunk + 1, 0);
  for (let motion = chunkStart(chunk, 1 + frames.count); motion < end; motion += MOTION_BYTES) {
    for (let half = motion; half < motion + QUAD_BYTES; half += 16) {
      const velocity = v128.load(half);
      const warm = plus(v128.load(half, WARM), minus(velocity, v128.load(half, MARK)));
      const kicked = flushTiny(
        plus(times(plus(velocity, v128.load(half, KICK)), v128.load(half, KEEP)), warm),
      );
      v128.store(half, warm, WARM);
      v128.store(half, kicked);
      v128.store(half, kicked, MARK);
    }
  }
}

/** Applies forces, drag and the contacts' warm start. */
export function integrateVelocities(): void {
  forEachMotion(kickChunk);
}

function driftChunk(chunk: i32): void {
  const end = chunkStart(chunk + 1, 0);
  const step = changetype<usize>(motions) + offsetof<Motions>('step');
  for (let motion = chunkStart(chunk, 2); motion < end; motion += MOTION_BYTES) {
    for (let offset: usize = 0; offset < QUAD_BYTES; offset += 16) {
      const half = motion + offset;
      v128.store(
        half,
        plus(v128.load(half, DELTA), times(v128.load(half), v128.load(step + offset))),
        DELTA,
      );
    }
  }
}

export function integratePositions(): void {
  forEachMotion(driftChunk);
}

function remember(chunk: i32, isWarm: bool): void {
  const end = chunkStart(chunk + 1, 0);
  for (let motion = chunkStart(chunk, 1 + frames.count); motion < end; motion += MOTION_BYTES) {
    for (let half = motion; half < motion + QUAD_BYTES; half += 16) {
      const change = minus(v128.load(half), v128.load(half, MARK));
      if (isWarm) v128.store(half, plus(v128.load(half, WARM), change), WARM);
      v128.store(half, v128.load(half), MARK);
    }
  }
}

/** Adds to the warm start what contacts have changed since it was last brought up to date. */
export function keepWarmStart(): void {
  forEachMotion((chunk: i32): void => remember(chunk, true));
}

/** Keeps those changes out of it. */
export function forgetChanges(): void {
  forEachMotion((chunk: i32): void => remember(chunk, false));
}

/** An impulse that is not a contact's between bodies, with its moment. */
export function pushMotion(motion: Motion, x: f64, y: f64, moment: f64): void {
  const dx = <Real>(x * motion.inverseMass);
  const dy = <Real>(y * motion.inverseMass);
  const spin = <Real>(moment * motion.inverseInertia);
  motion.vx += dx;
  motion.vy += dy;
  motion.spin += spin;
  motion.markX += dx;
  motion.markY += dy;
  motion.markSpin += spin;
}
