// Continuous collision of fluid with bodies that could hold it. Pressure and contacts act on what was
// foreseen, but a body may be stopped, struck or spun after that. So, once the bodies have moved, each
// particle's path is swept in each body's frame. One that would enter a part stays where it was in that
// frame, and the two take an inelastic impulse.

import { Body, bodies, bodyAt } from '../bodies/body';
import { motionOf, pushMotion, stillMotion } from '../bodies/motion';
import { boxesOverlap, PART_BYTES, Part } from '../bodies/part';
import { rotate, rotationBy } from '../bodies/rotation';
import { xOf, yOf } from '../collide/distance';
import { TILE } from '../constants';
import { surface } from '../coupling/candidates';
import { measureSurface } from '../coupling/surface';
import { stopAtColliders } from '../coupling/take-back';
import { isImage } from '../images';
import { openBounds } from '../lane-bounds';
import {
  and,
  any,
  bitsOf,
  dot,
  get,
  LANES,
  laneOf,
  lanesBefore,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  over,
  plus,
  read,
  realAt,
  shareBits,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { reserve } from '../memory/reserve';
import { Fate } from '../particles/fate';
import { tilesFor } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { centerOf } from './boundary-pose';
import { endOf, fluid, neighbours, tileAt } from './fluid';
import { pushParticle } from './impact';
import { HARD_CORE, SUPPORT } from './tolerances';

/** Steps of Newton's method along a path. A flat face takes one, and what has not got by after these has hit. */
const ADVANCES: i32 = 3;

/** A body's move since the last sweep: its centre of mass and its (cos, sin), each as f64x2. */
@unmanaged
class Move {
  from: v128;
  fromRotation: v128;
  to: v128;
  toRotation: v128;
}

/** The address of one for each body. */
const moves = memory.data(4, 4);

export function layOutSweeps(): void {
  store<usize>(moves, reserve(bodies.reserved, offsetof<Move>()));
}

function moveAt(row: i32): Move {
  return changetype<Move>(load<usize>(moves) + <usize>row * offsetof<Move>());
}

/** Fluid that gets into one thick part is pushed out on the side that it came from. */
function needsSweep(body: Body): bool {
  if (body.gone || !(body.particleGroups & solver.fluids)) return false;
  const spacing = (2 * neighbours.leastReach) / SUPPORT;
  return body.endPart - body.firstPart > PART_BYTES || body.leastPartSize < spacing;
}

/** Gives each tile the box round its particles' paths in this substep. */
function boundTiles(): void {
  const xs = solver.fromX;
  const ys = solver.fromY;
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++) {
    const bounds = openBounds();
    for (let k = tile * TILE, end = endOf(tile); k < end; k += LANES) {
      const i = neighbours.first + k;
      const fromX = get(xs, i);
      const fromY = get(ys, i);
      const x = get(solver.x, i);
      const y = get(solver.y, i);
      const lanes = lanesBefore(k, end);
      bounds.include(lanes, least(fromX, x), least(fromY, y), most(fromX, x), most(fromY, y));
    }
    tileAt(tile).low = bounds.low;
    tileAt(tile).high = bounds.high;
  }
}

/** The lanes whose paths, from outside a part, come within half of their gap or of `core`. `surface` has their starts. */
function hitsOf(part: Part, x: v128, y: v128, dx: v128, dy: v128, core: v128): i32 {
  const margin = times(least(core, surface.distance), splat(0.5));
  let lanes = less(zero(), margin);
  let time = zero();
  for (let step = 1; any(lanes); step++) {
    const closing = negate(dot(dx, dy, surface.nx, surface.ny));
    time = plus(time, over(minus(surface.distance, margin), closing));
    lanes = and(lanes, and(less(zero(), closing), less(time, splat(1))));
    if (step === ADVANCES || !any(lanes)) break;
    measureSurface(surface, part, 1, 0, plus(x, times(dx, time)), plus(y, times(dy, time)));
  }
  return bitsOf(lanes);
}

/** Stops the solver's particle `i`, which is at `arm` from the body's centre of mass, against the body along a line. */
function stop(body: Body, i: i32, arm: v128, nx: f64, ny: f64): void {
  const motion = body.asleep ? stillMotion() : motionOf(body);
  const lever = xOf(arm) * ny - yOf(arm) * nx;
  const lagX = motion.vx - realAt(solver.vx, i);
  const lag = lagX * nx + (motion.vy - realAt(solver.vy, i)) * ny + motion.spin * lever;
  const bodyYield = motion.inverseMass + motion.inverseInertia * lever * lever;
  const impulse = lag / (realAt(solver.inverseMass, i) + bodyYield);
  if (!isFinite(impulse)) return;
  pushParticle(i, impulse * nx, impulse * ny, 0, 0);
  if (body.asleep) return;
  body.isHeld = true;
  pushMotion(motion, -impulse * nx, -impulse * ny, -impulse * lever);
}

/** A light body carries a particle further than the speed that they end with. What that packs is no squeeze. */
function noteJump(i: i32, place: v128): void {
  const x = xOf(place) - realAt(solver.fromX, i) - realAt(solver.vx, i) * solver.h;
  const y = yOf(place) - realAt(solver.fromY, i) - realAt(solver.vy, i) * solver.h;
  if (abs(x) + abs(y) > HARD_CORE * realAt(solver.radius, i)) fluid.jammed = true;
}

function hold(body: Body, move: Move, i: i32, arm: v128, isOver: bool): void {
  if (read<u8>(solver.alive, i) !== <u8>Fate.live || isImage(i)) return;
  if (!isOver) {
    stop(body, i, arm, 1, 0);
    stop(body, i, arm, 0, 1);
  }
  const slot = isOver ? read<i32>(solver.slots, i) : i;
  let place = f64x2.add(move.to, arm);
  if (isOver) place = stopAtColliders(groupOf(i), slot, place);
  else noteJump(i, place);
  write<Real>(isOver ? groupOf(i).x : solver.x, slot, <Real>xOf(place));
  write<Real>(isOver ? groupOf(i).y : solver.y, slot, <Real>yOf(place));
}

/** The x, in a body's frame, of points that are (x, y) from its centre of mass. */
function localX(rotation: v128, x: v128, y: v128): v128 {
  return dot(x, y, splat(xOf(rotation)), splat(yOf(rotation)));
}

function localY(rotation: v128, x: v128, y: v128): v128 {
  return dot(x, y, splat(-yOf(rotation)), splat(xOf(rotation)));
}

function isWithin(x: v128, y: v128, range: v128): v128 {
  return less(dot(x, y, x, y), times(range, range));
}

function sweepVector(body: Body, move: Move, i: i32, isOver: bool): void {
  const fromX = minus(get(isOver ? solver.x : solver.fromX, i), splat(xOf(move.from)));
  const fromY = minus(get(isOver ? solver.y : solver.fromY, i), splat(yOf(move.from)));
  const toX = minus(get(solver.x, i), splat(xOf(move.to)));
  const toY = minus(get(solver.y, i), splat(yOf(move.to)));
  const x = localX(move.fromRotation, fromX, fromY);
  const y = localY(move.fromRotation, fromX, fromY);
  const dx = minus(localX(move.toRotation, toX, toY), x);
  const dy = minus(localY(move.toRotation, toX, toY), y);
  const core = times(get(solver.radius, i), splat(HARD_CORE));
  const reach = plus(core, plus(magnitude(dx), magnitude(dy)));
  const meets = and(
    shareBits(get(solver.groupBits, i), i32x4.splat(body.particleGroups)),
    lanesBefore(i, solver.contactCount),
  );
  let free = bitsOf(and(meets, isWithin(x, y, plus(reach, splat(body.extent)))));
  let hits = 0;
  for (let next = body.firstPart; free && next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    const range = plus(reach, splat(part.perimeter / 2));
    if (!any(isWithin(minus(x, splat(part.centerX)), minus(y, splat(part.centerY)), range)))
      continue;
    measureSurface(surface, part, 1, 0, x, y);
    // One that is in the body already must be free to leave.
    free &= bitsOf(less(zero(), surface.distance));
    hits |= hitsOf(part, x, y, dx, dy, core);
  }
  for (hits &= free; hits; hits &= hits - 1) {
    const arm = rotate(move.toRotation, laneOf(x, ctz(hits)), laneOf(y, ctz(hits)));
    hold(body, move, i + ctz(hits), arm, isOver);
  }
}

function sweepBody(body: Body, move: Move, isOver: bool): void {
  const extent = f64x2.splat(body.extent + neighbours.leastReach);
  const low = f64x2.sub(f64x2.pmin(move.from, move.to), extent);
  const high = f64x2.add(f64x2.pmax(move.from, move.to), extent);
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++) {
    if (!boxesOverlap(low, high, tileAt(tile).low, tileAt(tile).high)) continue;
    for (let k = tile * TILE, end = endOf(tile); k < end; k += LANES)
      sweepVector(body, move, neighbours.first + k, isOver);
  }
}

/**
 * Call in each substep, once the bodies have moved. Call again when the tick `isOver`, since a fast body is
 * then taken back out of the colliders, with no change of speed.
 */
export function sweepFluid(isOver: bool): void {
  let isBounded = false;
  for (let row = 0; neighbours.count && row < bodies.count; row++) {
    const body = bodyAt(row);
    if (!needsSweep(body)) continue;
    const move = moveAt(row);
    const position = f64x2(body.positionX, body.positionY);
    move.from = solver.substep ? move.to : position;
    move.fromRotation = solver.substep ? move.toRotation : rotationBy(body.angle);
    move.to = isOver ? position : centerOf(body);
    move.toRotation = rotationBy(body.angle + (isOver || body.asleep ? 0 : motionOf(body).turn));
    if (isOver && !v128.any_true(v128.xor(move.from, move.to))) continue;
    if (!isBounded) boundTiles();
    isBounded = true;
    sweepBody(body, move, isOver);
  }
}
