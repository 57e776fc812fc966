// A contact's separation is linear in the tick's turn. For a part that whirls, that takes a corner straight on into a
// wall that its circle never reaches. The gap between the two hulls along the normal, as they truly turn, is a lower
// bound of their distance. So in each substep the contact is given no less than that.

import { xOf, yOf } from '../collide/distance';
import { Frame } from '../collide/frame';
import { at, LANES, read } from '../math/lanes';
import { solver } from '../solver-arrays';
import { bodies, whirls } from './body';
import { Pair } from './contact';
import { measureSeparations } from './contact-solver';
import { Constraint, constraintAt, graph, isSpare } from './graph';
import { project } from './hull';
import { Motion, motionOf } from './motion';
import { bodyOf, Part } from './part';
import { rotationBy, unrotate } from './rotation';

/** The head of a list through `Pair.next`. An entry is the address of a `Constraint` plus a lane. */
let firstEntry: usize = 0;
const LANE_BITS: usize = 3;

function isWhirling(part: Part): bool {
  return part.reach > 0 && whirls(bodyOf(part));
}

/** `field` is the offset of a vector of addresses in a `Constraint`. */
function addressAt<T>(entry: usize, field: usize): T {
  return read<T>((entry & ~LANE_BITS) + field, <i32>(entry & LANE_BITS));
}

function pairOf(entry: usize): Pair {
  return addressAt<Pair>(entry, offsetof<Constraint>('pair'));
}

/** A collider that turns has no one plane that holds it through the tick. */
function needsBound(pair: Pair): bool {
  if (pair.frame) return isWhirling(pair.own) && !changetype<Frame>(pair.frame).turn;
  return isWhirling(pair.own) || isWhirling(changetype<Part>(pair.shape));
}

/** Call once the graph is built. */
export function listWhirls(): void {
  firstEntry = 0;
  for (let v = 0; bodies.anyWhirls && v < graph.count; v++) {
    for (let lane = 0; lane < LANES; lane++) {
      const entry = changetype<usize>(constraintAt(v)) + lane;
      const pair = pairOf(entry);
      if (isSpare(pair) || !needsBound(pair)) continue;
      pair.next = firstEntry;
      firstEntry = entry;
    }
  }
}

/** How far a part reaches from its centre of mass along (x, y) as this substep ends, and by the arc's sagitta before. */
function reachOf(part: Part, x: f64, y: f64): f64 {
  const motion = motionOf(bodyOf(part));
  const step = motion.spin * solver.h;
  const axis = unrotate(rotationBy(motion.turn + step), x, y);
  const reach = yOf(project(part, xOf(axis), yOf(axis))) + (part.reach * step * step) / 8;
  return min(reach, part.reach + part.radius);
}

/** The gap along the normal as this substep ends, less all that the bodies' moves add in the tick. */
function gapOf(pair: Pair): f64 {
  const reach = reachOf(pair.own, -pair.nx, -pair.ny);
  if (pair.frame) return pair.clearance - reach;
  const other = changetype<Part>(pair.shape);
  const x = bodyOf(pair.own).positionX - bodyOf(other).positionX;
  const y = bodyOf(pair.own).positionY - bodyOf(other).positionY;
  return x * pair.nx + y * pair.ny - reach - reachOf(other, pair.nx, pair.ny);
}

/** The turn of one of a lane's motions as this substep ends. */
function turnAt(entry: usize, field: usize): f64 {
  const motion = addressAt<Motion>(entry, field);
  return motion.turn + motion.spin * solver.h;
}

/** Call as a substep begins. */
export function boundWhirls(): void {
  for (let entry = firstEntry; entry; entry = pairOf(entry).next) {
    const pair = pairOf(entry);
    const gap = gapOf(pair);
    const turnA = turnAt(entry, offsetof<Constraint>('a'));
    const turnB = turnAt(entry, offsetof<Constraint>('b'));
    const least1 = gap - (pair.arm1B * turnB - pair.arm1A * turnA);
    const least2 = gap - (pair.arm2B * turnB - pair.arm2A * turnA);
    const cell = at<Real>(entry & ~LANE_BITS, <i32>(entry & LANE_BITS));
    store<Real>(cell, max(pair.separation1, <Real>least1), offsetof<Constraint>('start1'));
    store<Real>(cell, max(pair.separation2, <Real>least2), offsetof<Constraint>('start2'));
    measureSeparations(changetype<Constraint>(entry & ~LANE_BITS));
  }
}
