// What the links of two solids mean for an impact between them.

import { forEachLinkOf } from '../links/adjacency';
import { gainOf, rigidityOf } from '../links/constraints';
import { heldLengthOf, Link, reachAt } from '../links/link';
import { read, realAt } from '../math/lanes';
import { lengthOf } from '../math/length';
import { groupOf, solver } from '../solver-arrays';
import { LINKED_SPAN } from './tolerances';

/** How a pair is linked. The later kinds overrule the earlier. */
export enum Bond {
  none,
  /** A link with no compliance, which holds the two apart. */
  rod,
  /** Any link that is short enough to hold them together. */
  tie,
}

// The arguments and results of a visit to a particle's links. Each thread has its own.
let own: i32 = 0;
let other: i32 = 0;
let normalX: f64 = 0;
let normalY: f64 = 0;
let shift: f64 = 0;
let bond: Bond = Bond.none;
let kick: f64 = 0;

function forEachLinkAt(i: i32, visit: (link: Link) => void): void {
  own = i;
  if (groupOf(i).linkHeads) forEachLinkOf(groupOf(i), read<i32>(solver.slots, i), visit);
}

export function bondOf(i: i32, j: i32): Bond {
  other = j;
  bond = Bond.none;
  forEachLinkAt(i, (link: Link): void => {
    if (link.c >= 0 || (link.i !== other && link.j !== other)) return;
    const reach = realAt(solver.radius, own) + realAt(solver.radius, other);
    if (link.length < LINKED_SPAN * reach) bond = Bond.tie;
    else if (!link.compliance && !link.slack) bond = max(bond, Bond.rod);
  });
  return bond;
}

/** How far `springKickOf` moves a particle along the normal. */
function shiftOf(k: i32): f64 {
  if (k === own) return shift * realAt(solver.inverseMass, k);
  return k === other ? -shift * realAt(solver.inverseMass, k) : 0;
}

function addKick(link: Link): void {
  if (!link.awake || !link.compliance) return;
  const moved = (shiftOf(link.j) + shiftOf(link.k)) / 2 - shiftOf(link.i);
  const x = reachAt(link, solver.fromX) + moved * normalX;
  const y = reachAt(link, solver.fromY) + moved * normalY;
  const span = lengthOf(x, y);
  const error = span - heldLengthOf(link);
  if (span > 0 && (error > 0 || !link.slack))
    kick +=
      ((1 - rigidityOf(link)) * gainOf(link, own) * error * (x * normalX + y * normalY)) / span;
}

/**
 * The speed along (nx, ny) that its springs have yet to give particle `i` in this substep. They are
 * measured with it and `j` brought nearer by `gap`, which is where the two touch.
 */
export function springKickOf(i: i32, j: i32, nx: f64, ny: f64, gap: f64): f64 {
  other = j;
  normalX = nx;
  normalY = ny;
  shift = -gap / (realAt(solver.inverseMass, i) + realAt(solver.inverseMass, j));
  kick = 0;
  forEachLinkAt(i, addKick);
  return kick;
}
