// Ends a body's tick. Speculative contacts stop what they foresee, but a body may be thrown at a
// collider within the tick. So the disc at the middle of each part is swept, and stops the body where it meets one.

import { Overlap } from '../collide/cast';
import { isOneWay, Response } from '../collide/collider';
import { xOf, yOf } from '../collide/distance';
import { findExit } from '../collide/escape';
import { frameAt, frames } from '../collide/frames';
import { Piece } from '../collide/pieces';
import { findFirstHit, findFirstStillHit, hitCenterAt, openSweep, Sweep } from '../collide/sweep';
import { openList } from '../collide/tree';
import { lengthOf } from '../math/length';
import { gravityStrength, world } from '../memory/world';
import { Body, bodies } from './body';
import { meetAs } from './filter';
import { motionOf } from './motion';
import { listObstacles, manifoldCountOf, separationFrom } from './obstacle';
import { bodyOf, PART_BYTES, Part } from './part';
import { rotate, rotationBy } from './rotation';
import { isSurfacing, mendSeams } from './seams';
import { turnParts } from './shapes';
import { openWorkspace } from './side';
import { isTile } from './tiles';
import {
  CONTACT_SLOP,
  CORE_RADIUS,
  MAX_LIFTS,
  SPECULATIVE_MARGIN,
  STRAY_DISTANCE,
  THIN_PART,
} from './tolerances';

/** This thread's sweep, along the last tick's path of a part's core, which meets what the body does. */
export function sweepCore(
  body: Body,
  part: Part,
  responses: i32 = ~(1 << Response.sense),
  overlap: Overlap = Overlap.holds,
): Sweep {
  const sweep = openSweep(CORE_RADIUS * part.size, 0, responses, overlap);
  const from = rotate(rotationBy(body.prevAngle), part.centerX, part.centerY);
  const to = rotate(rotationBy(body.angle), part.centerX, part.centerY);
  meetAs(sweep, body);
  sweep.x = body.prevX + xOf(from);
  sweep.y = body.prevY + yOf(from);
  sweep.toX = body.positionX + xOf(to);
  sweep.toY = body.positionY + yOf(to);
  sweep.start = 0;
  sweep.end = 1;
  return sweep;
}

/** Whether the last tick may have taken a part's core further than from the part's surface to it. */
export function isFast(body: Body): bool {
  const travel =
    lengthOf(body.positionX - body.prevX, body.positionY - body.prevY) +
    abs(body.angle - body.prevAngle) * body.extent;
  return travel > 0.5 * (1 - CORE_RADIUS) * body.leastPartSize;
}

/** Moves a body outside the solver. If that raises it, it pays with speed along gravity, and so gains no energy. */
function displace(body: Body, x: f64, y: f64): void {
  body.positionX += x;
  body.positionY += y;
  const work = body.gravityScale * (world.gravityX * x + world.gravityY * y);
  if (!(work < 0)) return;
  const downX = world.gravityX / gravityStrength();
  const downY = world.gravityY / gravityStrength();
  const speed = body.velocityX * downX + body.velocityY * downY;
  const change = copysign(sqrt(max(0, speed * speed + 2 * work)), speed) - speed;
  body.velocityX += change * downX;
  body.velocityY += change * downY;
}

/** Leaves a body this share of its path. That is a new path, which strays.ts must sweep. */
export function takeBack(body: Body, share: f64): void {
  const back = 1 - share;
  displace(body, back * (body.prevX - body.positionX), back * (body.prevY - body.positionY));
  body.angle = body.prevAngle + share * (body.angle - body.prevAngle);
  body.pathShare *= share;
  bodies.anyStray = body.isStray = true;
}

/** As much of a shift, at the tick's end, as takes no core into a collider: any, or only a still one. */
function clipShift(body: Body, shift: v128, isStillOnly: bool): v128 {
  let share: f64 = 1;
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const sweep = sweepCore(body, changetype<Part>(next));
    sweep.x = sweep.toX;
    sweep.y = sweep.toY;
    sweep.toX += xOf(shift);
    sweep.toY += yOf(shift);
    sweep.start = 1;
    if (isStillOnly ? findFirstStillHit(sweep) : findFirstHit(sweep))
      share = min(share, max(0, sweep.hit.order));
  }
  return f64x2.mul(shift, f64x2.splat(share));
}

/** The way out for the core that has gone furthest past its first hit on a collider. */
function wayPastHits(body: Body): v128 {
  let way = f64x2.splat(0);
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const sweep = sweepCore(body, changetype<Part>(next));
    if (!findFirstHit(sweep)) continue;
    const back = f64x2.sub(hitCenterAt(sweep, 1), f64x2(sweep.toX, sweep.toY));
    const normal = rotate(f64x2(sweep.pose.cos, sweep.pose.sin), sweep.hit.nx, sweep.hit.ny);
    const depth = xOf(back) * xOf(normal) + yOf(back) * yOf(normal);
    if (depth > lengthOf(xOf(way), yOf(way))) way = f64x2.mul(normal, f64x2.splat(depth));
  }
  return way;
}

/**
 * The core of a sliver, or of a thin runner, lies within the overlap at which its body rests. Taken back for
 * that, the body could not slide. So it is only moved out by as much, if that is under the slop.
 */
function slideAlongColliders(body: Body): void {
  if (!(body.leastPartSize < THIN_PART * body.size)) return;
  const way = wayPastHits(body);
  if (lengthOf(xOf(way), yOf(way)) < CONTACT_SLOP * body.size) displace(body, xOf(way), yOf(way));
}

/** Whether the last tick's turn bends the path of a core so far from its chord that it may be across a collider. */
function isPathBent(body: Body): bool {
  const turn = body.angle - body.prevAngle;
  return (body.extent * turn * turn) / 8 > 0.5 * CORE_RADIUS * body.leastPartSize;
}

/**
 * Takes a body back to its first time of impact, from which a mobile collider carries it on. It is chords that
 * are swept, so a bent path that is cut short has new ones. While those hit, it is halved at the least.
 */
export function stopAtColliders(body: Body, mostShare: f64 = 1): void {
  let first: f64 = 1;
  let hitPart = changetype<Part>(body.firstPart);
  let hitCenter = f64x2.splat(0);
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const sweep = sweepCore(body, changetype<Part>(next));
    if (!findFirstHit(sweep) || !(sweep.hit.order < first)) continue;
    if (body.isSunk && isSurfacing(body, sweep)) continue;
    first = max(0, sweep.hit.order);
    hitPart = changetype<Part>(next);
    hitCenter = hitCenterAt(sweep, 1);
  }
  if (first === 1) return;
  const isBent = isPathBent(body) && first > 0;
  const angle = body.angle;
  takeBack(body, isBent ? min(first, mostShare) : first);
  // The angle of a body that has run away can be too great to halve its turn.
  if (mostShare < 1 && body.angle === angle) body.angle = body.prevAngle;
  bodies.anyFast = true;
  if (isBent) {
    stopAtColliders(body, 0.5);
    return;
  }
  const core = sweepCore(body, hitPart);
  const carried = clipShift(body, f64x2.sub(hitCenter, f64x2(core.toX, core.toY)), true);
  body.positionX += xOf(carried);
  body.positionY += yOf(carried);
}

/** The way out of the collider that a part is deepest in, if that is further than `way`. */
function wayOut(part: Part, way: v128): v128 {
  const body = bodyOf(part);
  const space = openWorkspace();
  for (let f = 0; f < frames.count; f++) {
    const end = listObstacles(part, frameAt(f), 1, 0, false);
    for (let entry = openList(); entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      for (
        let point = 0;
        !isOneWay(piece.collider) && point < manifoldCountOf(part, piece);
        point++
      ) {
        const margin = SPECULATIVE_MARGIN * body.size;
        let depth = -separationFrom(space, part, frameAt(f), piece, point) - margin;
        if (depth > 0 && isTile(piece.collider)) {
          mendSeams(space, part, piece, false, 0);
          depth = space.count ? -min(space.separation1, space.separation2) - margin : 0;
        }
        if (depth > lengthOf(xOf(way), yOf(way))) way = f64x2(space.nx * depth, space.ny * depth);
      }
    }
  }
  return way;
}

/** Moves a fast body out of the colliders that it overlaps. A contact is linear in the tick's motion, so a hard hit leaves some. */
export function liftOut(body: Body): void {
  if (!isFast(body)) return;
  for (let lifts = 0; lifts < MAX_LIFTS; lifts++) {
    let way = f64x2.splat(0);
    turnParts(body);
    body.isPosed = false;
    for (let next = body.firstPart; next < body.endPart; next += PART_BYTES)
      way = wayOut(changetype<Part>(next), way);
    if (!v128.any_true(way)) return;
    // The way out of one collider may lead through another.
    way = clipShift(body, way, false);
    displace(body, xOf(way), yOf(way));
  }
}

/**
 * Puts each part whose core is buried in still colliders out at their nearest free face, and returns whether there
 * was one. That jump replaces the tick's motion, in which contacts from all sides can have done no good.
 */
function digOut(body: Body): bool {
  let isDug = false;
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    const sweep = sweepCore(body, part, 1 << Response.bounce, Overlap.counts);
    const core = f64x2(sweep.toX, sweep.toY);
    if (!findFirstStillHit(sweep)) continue;
    const normal = findExit(sweep, core, 1);
    if (!v128.any_true(normal)) continue;
    const offsetX = xOf(core) - body.positionX;
    const offsetY = yOf(core) - body.positionY;
    body.positionX = sweep.toX - offsetX;
    body.positionY = sweep.toY - offsetY;
    turnParts(body);
    body.isPosed = false;
    // The core is out. This is how much further the part reaches behind it.
    let depth: f64 = 0;
    for (let k = 0; k < part.count; k++) {
      const behind =
        (offsetX - part.pointX(k)) * xOf(normal) + (offsetY - part.pointY(k)) * yOf(normal);
      depth = max(depth, behind);
    }
    depth += part.radius - CORE_RADIUS * part.size;
    const shift = clipShift(body, f64x2.mul(normal, f64x2.splat(depth)), false);
    body.prevX = body.positionX += xOf(shift);
    body.prevY = body.positionY += yOf(shift);
    isDug = true;
  }
  return isDug;
}

/** Gives a body the pose and velocity that the solver has reached. Any thread may call it. */
export function finishBody(body: Body): void {
  const motion = motionOf(body);
  body.prevX = body.positionX;
  body.prevY = body.positionY;
  body.prevAngle = body.angle;
  body.forceX = body.forceY = body.torque = 0;
  body.isPosed = body.isStray = body.isTakenBack = false;
  body.pathShare = 1;
  body.isLost = !isFinite(
    <Real>body.positionX +
      <Real>body.positionY +
      motion.dx +
      motion.dy +
      motion.turn +
      motion.vx +
      motion.vy +
      motion.spin,
  );
  // A joint or a pin may be what holds it there.
  if (body.isLost || (body.isSunk && !body.isHeld && digOut(body))) return;
  body.positionX += motion.dx;
  body.positionY += motion.dy;
  body.angle += motion.turn;
  const strayed =
    lengthOf(motion.dx - body.velocityX * world.dt, motion.dy - body.velocityY * world.dt) +
    abs(motion.turn - body.spin * world.dt) * body.extent;
  body.velocityX = motion.vx;
  body.velocityY = motion.vy;
  body.spin = motion.spin;
  if (strayed > STRAY_DISTANCE * body.leastPartSize) bodies.anyStray = body.isStray = true;
  const isQuick = isFast(body);
  if (isQuick) bodies.anyFast = true;
  if (!(frames.colliderCount && (body.isSunk || isQuick))) return;
  slideAlongColliders(body);
  stopAtColliders(body);
}

/** The sweeps square a body's speed, which can overflow where the solver did not. Call after them. */
export function loseIfOverflowed(body: Body): void {
  const pose = body.positionX + body.positionY + body.angle;
  if (isFinite(pose + body.velocityX + body.velocityY + body.spin)) return;
  body.isLost = true;
  body.positionX = body.prevX;
  body.positionY = body.prevY;
  body.angle = body.prevAngle;
  body.velocityX = body.velocityY = body.spin = 0;
}
