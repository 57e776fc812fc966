// Impacts are solved one pair at a time, until no touching pair approaches. Each impulse keeps
// momentum and energy by itself, so their order can create or lose neither. Each particle of an impact
// joins a queue, to be looked at again along its new path.
import { TILE } from '../constants';
import { LANES, read, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { findAlong, MOST_NEAR } from '../neighbours/path';
import { Fate } from '../particles/fate';
import { tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import {
  contacts,
  fieldIn,
  neighbourIn,
  pairs,
  ROW_COMPRESSION,
  ROW_REACH_SQUARED,
  ROW_SIZE,
  reportOf,
  TRAIT_RADIUS,
  traitOf,
} from './contacts';
import { Impact, isLoaded, makeLasting, resolve, rowOf } from './impulse';
import { isStray, sortStrays, strays } from './strays';
import { MOST_IMPACTS, PLASTIC_WEIGHT, ROUNDOFF, SPARE_IMPACTS } from './tolerances';

/** What an impact leaves on each of its particles. */
@unmanaged
class Mark {
  /** When its last impact was, in substeps since the tick began. Its path is straight from then on. */
  time: f32;
  /** The substep that `spent` counts impacts in. */
  substep: u16;
  spent: u8;
  queued: bool;
}

/** A ring with room for every particle, none of which is in it twice. */
@unmanaged
class Queue {
  ring: usize;
  head: i32;
  length: i32;
  marks: usize;
  /** What is left of SPARE_IMPACTS in this substep. */
  spare: i32;
  /** Room for what a stray finds near its path. */
  near: usize;
}

const queue = changetype<Queue>(memory.data(offsetof<Queue>(), 4));
const earliest = changetype<Impact>(memory.data(offsetof<Impact>(), 8));

export function layOutImpacts(capacity: i32): void {
  // A grid needs its keys only while it sorts.
  queue.ring = pairs.keys;
  queue.marks = reserve(capacity, offsetof<Mark>());
  queue.near = reserve(capacity ? 2 * MOST_NEAR : 0, 4);
}

function markOf(i: i32): Mark {
  return changetype<Mark>(queue.marks + <usize>i * offsetof<Mark>());
}

function enqueue(i: i32): void {
  if (markOf(i).queued) return;
  markOf(i).queued = true;
  const place = queue.head + queue.length++;
  write<i32>(queue.ring, place < pairs.count ? place : place - pairs.count, i);
}

function dequeue(): i32 {
  const i = read<i32>(queue.ring, queue.head);
  queue.head = queue.head + 1 < pairs.count ? queue.head + 1 : 0;
  queue.length--;
  markOf(i).queued = false;
  return i;
}

function between(array: usize, i: i32, j: i32): f64 {
  return <f64>read<Real>(array, i) - <f64>read<Real>(array, j);
}

function speedOf(i: i32): f64 {
  return <f64>abs(read<Real>(solver.vx, i)) + <f64>abs(read<Real>(solver.vy, i));
}

/**
 * Makes the pair `impact`, if it touches sooner than that does and closes in by more than `borne`.
 * Both move in straight lines, which end where the solver's arrays have them.
 */
function sweep(impact: Impact, i: i32, j: i32, reachSquared: f64, borne: f64, row: i32): void {
  const start = Math.max(0, <f64>max(markOf(i).time, markOf(j).time) - solver.substep);
  const moveX = between(solver.vx, i, j) * solver.h;
  const moveY = between(solver.vy, i, j) * solver.h;
  const x = between(solver.x, i, j) - moveX * (1 - start);
  const y = between(solver.y, i, j) - moveY * (1 - start);
  const closing = -(x * moveX + y * moveY);
  const gap = x * x + y * y - reachSquared;
  if (!(closing > 0)) return;
  const rate =
    gap > 0 ? Math.sqrt(closing * closing - gap * (moveX * moveX + moveY * moveY)) : closing;
  const wait = gap > 0 ? gap / (closing + rate) : 0;
  if (!(start + wait < impact.time && 2 * rate > borne)) return;
  // What is left of an approach after an impulse with no rebound is rounding.
  const noise = 2 * ROUNDOFF * (speedOf(i) + speedOf(j)) * solver.h;
  if (rate * rate <= noise * noise * reachSquared) return;
  if (read<Real>(contacts.tolerance, j) < 0 || (row < 0 && rowOf(i, j) >= 0)) return;
  impact.j = j;
  impact.row = row;
  impact.time = start + wait;
  impact.x = x + moveX * wait;
  impact.y = y + moveY * wait;
  impact.reachSquared = reachSquared;
  impact.gap = gap;
}

function sweepListed(impact: Impact, i: i32): void {
  const xs = solver.x;
  const ys = solver.y;
  const vxs = solver.vx;
  const vys = solver.vy;
  const x = read<Real>(xs, i);
  const y = read<Real>(ys, i);
  const vx = read<Real>(vxs, i);
  const vy = read<Real>(vys, i);
  const twice = <Real>(2 * solver.h);
  const tolerances = contacts.tolerance;
  const tolerance = read<Real>(tolerances, i);
  let r = firstRowOf(pairs, i);
  const last = r + rowCountOf(pairs, i);
  let fields = fieldIn(r, i, 0);
  do {
    const j = neighbourIn(r, i);
    const dx = x - read<Real>(xs, j);
    const dy = y - read<Real>(ys, j);
    const moveX = (vx - read<Real>(vxs, j)) * twice;
    const moveY = (vy - read<Real>(vys, j)) * twice;
    const opening = dx * moveX + dy * moveY;
    const reachSquared = load<Real>(fields, ROW_REACH_SQUARED);
    const other = read<Real>(tolerances, j);
    // A lasting contact takes an approach of up to this by itself. For an open pair it is NaN.
    const borne =
      load<Real>(fields, ROW_COMPRESSION) + select<Real>(tolerance, other, tolerance < other);
    // Most pairs fail one of these, so they share a branch.
    const gap = dx * dx + dy * dy - reachSquared;
    const closing = (moveX * moveX + moveY * moveY) * 0.5 - opening;
    const mayTouch = i32(gap < 0) | i32(gap < opening);
    if (mayTouch & i32(closing > 0) & i32(!(closing <= borne)) & i32(reachSquared > 0)) {
      sweep(impact, i, j, reachSquared, isNaN(borne) ? 0 : borne, r);
    }
    fields += ROW_SIZE;
  } while (++r < last);
}

function canMeet(i: i32, j: i32): bool {
  const meets = read<i32>(pairs.meets, read<u8>(solver.groupIndices, i));
  const kin = read<i32>(solver.kin, i);
  if (i === j || !((meets >> read<u8>(solver.groupIndices, j)) & 1)) return false;
  return read<u8>(solver.alive, j) <= <u8>Fate.live && !(kin && kin === read<i32>(solver.kin, j));
}

/** Sweeps a stray against the particles near its path, as the bulk sees that. */
function sweepUnlisted(impact: Impact, i: i32): void {
  const moveX = read<Real>(solver.vx, i) * solver.h - strays.frameX;
  const moveY = read<Real>(solver.vy, i) * solver.h - strays.frameY;
  const x = read<Real>(solver.x, i) - moveX;
  const y = read<Real>(solver.y, i) - moveY;
  const radius = <f64>read<Real>(solver.radius, i);
  const age = <f64>(solver.substep + 1 - strays.builtAt);
  const thenX = x - age * strays.frameX;
  const thenY = y - age * strays.frameY;
  const near = queue.near;
  let count = findAlong(pairs, thenX, thenY, moveX, moveY, radius + strays.leash, near, 0);
  count = findAlong(strays, x, y, moveX, moveY, radius, near, count);
  const own = traitOf(i, TRAIT_RADIUS);
  for (let k = 0; k < count; k++) {
    const j = read<i32>(near, k);
    const reach = own + traitOf(j, TRAIT_RADIUS);
    const dx = between(solver.x, i, j);
    const dy = between(solver.y, i, j);
    const opening = 2 * solver.h * (dx * between(solver.vx, i, j) + dy * between(solver.vy, i, j));
    const gap = dx * dx + dy * dy - reach * reach;
    // Where the two end apart and still close in, they have not touched.
    if (i32(gap < 0) | i32(gap < opening) && canMeet(i, j))
      sweep(impact, i, j, reach * reach, 0, -1);
  }
}

/** The impacts that a particle has been charged in this substep. */
function spentBy(i: i32): i32 {
  return markOf(i).substep === solver.substep ? markOf(i).spent : 0;
}

/** Solves the first impact that particle `i` has ahead of it, if any. */
function visit(i: i32): void {
  if (read<u8>(solver.alive, i) > <u8>Fate.live) return;
  const impact = earliest;
  impact.i = i;
  impact.j = -1;
  impact.time = 1;
  sweepListed(impact, i);
  if (isStray(i)) sweepUnlisted(impact, i);
  const j = impact.j;
  if (j < 0) return;
  // The lighter one pays, so that a boulder can be struck by any number of grains.
  const payer = read<Real>(solver.mass, i) <= read<Real>(solver.mass, j) ? i : j;
  const spent = spentBy(payer);
  if (spent >= MOST_IMPACTS) {
    makeLasting(impact);
    return;
  }
  let cost = resolve(impact) ? 1 : PLASTIC_WEIGHT;
  if (cost > 1 && queue.spare > 0) {
    queue.spare -= isLoaded(i, j) ? cost : 1;
    cost = 0;
  }
  markOf(payer).substep = <u16>solver.substep;
  markOf(payer).spent = <u8>(spent + cost);
  markOf(i).time = markOf(j).time = <f32>(solver.substep + impact.time);
  enqueue(j);
  enqueue(i);
}

export function solveImpacts(): void {
  if (!solver.substep) memory.fill(queue.marks, 0, <usize>pairs.count * offsetof<Mark>());
  queue.head = 0;
  queue.spare = SPARE_IMPACTS;
  sortStrays();
  for (let k = 0; k < strays.count; k++) enqueue(read<i32>(strays.indices, k));
  for (let tile = 0; tile < tilesFor(pairs.count); tile++) {
    if (!reportOf(tile).struck) continue;
    for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
      for (let bits = <i32>read<u8>(contacts.struck, i / LANES); bits; bits &= bits - 1)
        enqueue(i + ctz(bits));
    }
  }
  while (queue.length) visit(dequeue());
}
